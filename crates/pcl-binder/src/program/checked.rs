//! Everything that checking one program yields.

use std::ops::Index;
use std::sync::Arc;

use pcl_diagnostics::{Code, Diagnostic, FileId, SourceMap, Span};
use pcl_schema::Loader;
use pcl_syntax::{Comment, SyntaxTree};
use pcl_types::Types;
use rustc_hash::FxHashSet;

use super::{Program, ProgramId};
use crate::Options;

/// A program and its components, bound, with their sources, types and diagnostics.
///
/// It is complete even when there are errors: what is broken has the error type.
#[derive(Debug)]
pub struct Checked {
    /// Each component before the programs that use it, so the root is last.
    pub(crate) programs: Vec<Program>,
    pub(crate) types: Types,
    pub(crate) sources: SourceMap,
    pub(crate) trees: Vec<SyntaxTree>,
    pub(crate) diagnostics: Vec<Diagnostic>,
}

/// The comments attached to a node, an input or an entry, without their markers.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Comments<'a> {
    /// Those on the lines directly above it.
    pub leading: Vec<&'a str>,
    /// Those after it on its last line.
    pub trailing: Vec<&'a str>,
}

impl Checked {
    pub(crate) fn new(schemas: Arc<dyn Loader>, options: &Options) -> Self {
        Self {
            programs: Vec::new(),
            types: options.types(schemas),
            sources: SourceMap::default(),
            trees: Vec::new(),
            diagnostics: Vec::new(),
        }
    }

    /// Orders the diagnostics, and keeps one of each that every use of a package would repeat.
    pub(crate) fn finish(mut self) -> Self {
        self.diagnostics
            .sort_by_key(|found| found.span().map(|Span { file, range }| (file, range.start)));
        let mut seen = FxHashSet::default();
        self.diagnostics.retain(|found| {
            !matches!(found.code, Code::MissingPackage | Code::InvalidSchema)
                || seen.insert((found.severity, found.message.clone()))
        });
        self
    }

    /// The program that was asked for.
    pub fn root(&self) -> &Program {
        &self[self.root_id()]
    }

    /// The id of the program that was asked for.
    pub fn root_id(&self) -> ProgramId {
        ProgramId::new(self.programs.len() - 1)
    }

    /// Each component directory once, before the programs that use it, and then the root.
    pub fn programs(
        &self,
    ) -> impl DoubleEndedIterator<Item = (ProgramId, &Program)> + ExactSizeIterator {
        self.programs.iter().enumerate().map(|(index, program)| (ProgramId::new(index), program))
    }

    /// The table behind every type of every program.
    pub fn types(&self) -> &Types {
        &self.types
    }

    /// The files that spans point into.
    pub fn sources(&self) -> &SourceMap {
        &self.sources
    }

    /// The syntax tree of a file.
    pub fn syntax(&self, file: FileId) -> &SyntaxTree {
        &self.trees[file.0 as usize]
    }

    /// What was found, by file and position.
    pub fn diagnostics(&self) -> &[Diagnostic] {
        &self.diagnostics
    }

    /// The diagnostics, for a caller that knows more than the binder and can add advice.
    pub fn diagnostics_mut(&mut self) -> &mut [Diagnostic] {
        &mut self.diagnostics
    }

    /// Whether any diagnostic is an error.
    pub fn has_errors(&self) -> bool {
        self.diagnostics.iter().any(Diagnostic::is_error)
    }

    /// Keeps the diagnostics and the files that they point into, and frees the rest.
    pub fn into_diagnostics(self) -> (SourceMap, Vec<Diagnostic>) {
        (self.sources, self.diagnostics)
    }

    /// The comments attached to whatever `span` covers.
    pub fn comments(&self, span: Span) -> Comments<'_> {
        let (tree, source) = (self.syntax(span.file), self.sources[span.file].text());
        let texts =
            |comments: &[Comment]| comments.iter().map(|comment| comment.text(source)).collect();
        Comments {
            leading: texts(tree.comments_before(source, span.range)),
            trailing: texts(tree.comments_after(source, span.range)),
        }
    }
}

impl Index<ProgramId> for Checked {
    type Output = Program;

    fn index(&self, id: ProgramId) -> &Program {
        &self.programs[id.index()]
    }
}

/// The diagnostics of a program, without the program.
#[derive(Debug)]
pub struct Diagnosed(pub(crate) Checked);

impl Diagnosed {
    /// The files that spans point into.
    pub fn sources(&self) -> &SourceMap {
        self.0.sources()
    }

    /// What was found, by file and position.
    pub fn diagnostics(&self) -> &[Diagnostic] {
        self.0.diagnostics()
    }

    /// The diagnostics, for a caller that knows more than the binder and can add advice.
    pub fn diagnostics_mut(&mut self) -> &mut [Diagnostic] {
        self.0.diagnostics_mut()
    }
}
