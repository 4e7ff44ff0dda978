//! One file of a checked program, with all that is known around it.

use std::sync::Arc;

use lsp_types::{TextDocumentPositionParams, Uri};
use pcl::Checked;
use pcl::diagnostics::{FileId, TextRange};
use pcl::program::{Expr, Node, Program, ProgramId};
use pcl::schema::{Package, PackageRequest};
use pcl::syntax::{self, ExprKind, Item, SyntaxTree};
use pcl::types::Types;

use crate::protocol::Positions;
use crate::workspace::{Analysis, Locator, Workspace};

#[derive(Clone, Copy)]
pub(crate) struct View<'a> {
    pub(crate) workspace: &'a Workspace,
    pub(crate) analysis: &'a Analysis,
    pub(crate) checked: &'a Checked,
    pub(crate) types: &'a Types,
    pub(crate) program_id: ProgramId,
    pub(crate) program: &'a Program,
    pub(crate) file: FileId,
    pub(crate) text: &'a str,
    pub(crate) tree: &'a SyntaxTree,
}

impl<'a> View<'a> {
    pub(crate) fn new(
        workspace: &'a Workspace,
        analysis: &'a Analysis,
        file: FileId,
    ) -> Option<Self> {
        let checked = &analysis.checked;
        let (program_id, program) =
            checked.programs().find(|(_, program)| program.files().contains(&file))?;
        let (types, text, tree) =
            (checked.types(), checked.sources()[file].text(), checked.syntax(file));
        Some(Self { workspace, analysis, checked, types, program_id, program, file, text, tree })
    }

    /// The view of an open document.
    pub(crate) fn of(workspace: &'a Workspace, uri: &Uri) -> Option<Self> {
        let (document, analysis) = workspace.find(uri)?;
        Self::new(workspace, analysis, analysis.file(&document.identity)?)
    }

    /// The same, with the offset of the position.
    pub(crate) fn at(
        workspace: &'a Workspace,
        at: &TextDocumentPositionParams,
    ) -> Option<(Self, u32)> {
        let view = Self::of(workspace, &at.text_document.uri)?;
        Some((view, view.positions().offset(at.position)))
    }

    pub(crate) fn positions(&self) -> Positions<'a> {
        Positions::new(self.text, self.workspace.client.encoding)
    }

    pub(crate) fn locator(&self) -> Locator<'a> {
        Locator::new(self.workspace, self.checked.sources())
    }

    /// The top-level items.
    pub(crate) fn items(&self) -> &'a [Item] {
        &self.tree[self.tree.root().items]
    }

    /// The nodes that this file declares.
    pub(crate) fn nodes(&self) -> impl Iterator<Item = &'a Node> + use<'a> {
        let file = self.file;
        self.program.nodes().map(|(_, node)| node).filter(move |node| node.span.file == file)
    }

    /// The node that the top-level item over `range` declares.
    pub(crate) fn node(&self, range: TextRange) -> Option<&'a Node> {
        self.nodes().find(|node| node.span.range == range)
    }

    /// What the binder made of an expression, unless it passed over it.
    pub(crate) fn bound(&self, mut expr: &'a syntax::Expr) -> Option<&'a Expr> {
        while let ExprKind::Paren(inner) | ExprKind::LoneInterpolation(inner) = expr.kind {
            expr = &self.tree[inner];
        }
        let span = expr.range.in_file(self.file);
        self.program.exprs().map(|(_, bound)| bound).filter(|bound| bound.span == span).last()
    }

    /// The schema of a package, in the version that the program asks for if it does.
    pub(crate) fn package(&self, name: &str) -> Option<Arc<Package>> {
        let mut requests = self.program.packages().map(|(_, used)| &used.request);
        let request = requests.find(|request| request.name == name).cloned();
        request.unwrap_or_else(|| PackageRequest::new(name, None)).load(&**self.types.loader()).ok()
    }
}
