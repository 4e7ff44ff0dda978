//! Collects syntax errors, at most one to a line.
//!
//! The stages run from the most to the least fundamental, so the error that is kept is the cause:
//! an unclosed string, not the bracket that it swallowed.

use std::collections::BTreeMap;

use pcl_diagnostics::{Applicability, Code, Diagnostic, Edit, FileId, Fix, Span, TextRange};

/// Past this many errors the text is hardly HCL, and more would only cost memory.
const MAX_ERRORS: usize = 1000;

pub(crate) struct Reporter<'t> {
    pub(crate) text: &'t str,
    file: FileId,
    diagnostics: Vec<Diagnostic>,
    /// The start and end of each line that has an error.
    lines: BTreeMap<u32, u32>,
    /// Errors that count only if the line at some offset has none.
    doubtful: Vec<(u32, Diagnostic)>,
}

impl<'t> Reporter<'t> {
    pub(crate) fn new(file: FileId, text: &'t str) -> Self {
        Self { text, file, diagnostics: Vec::new(), lines: BTreeMap::new(), doubtful: Vec::new() }
    }

    pub(crate) fn span(&self, range: TextRange) -> Span {
        range.in_file(self.file)
    }

    /// An error that has yet to be reported.
    pub(crate) fn error(
        &self,
        code: Code,
        message: impl Into<String>,
        range: TextRange,
        label: impl Into<String>,
    ) -> Diagnostic {
        Diagnostic::new(code, message).primary(self.span(range), label)
    }

    /// A fix for editors to offer, which puts `text` in place of `range`.
    pub(crate) fn fix(&self, title: &str, range: TextRange, text: impl Into<String>) -> Fix {
        let edits = vec![Edit { span: self.span(range), text: text.into() }];
        Fix { title: title.to_owned(), applicability: Applicability::Guess, edits }
    }

    /// Records an error, unless its line has one already.
    #[cold]
    pub(crate) fn report(&mut self, diagnostic: Diagnostic) {
        let offset = diagnostic.span().map_or(0, |span| span.range.start);
        if self.has_error_at(offset) || self.diagnostics.len() == MAX_ERRORS {
            return;
        }
        let (before, after) = self.text.as_bytes().split_at(offset as usize);
        let start = memchr::memrchr(b'\n', before).map_or(0, |at| at + 1);
        let end = before.len() + memchr::memchr(b'\n', after).unwrap_or(after.len());
        self.lines.insert(start as u32, end as u32);
        self.diagnostics.push(diagnostic);
    }

    /// Records an error, unless any stage finds its likely cause on the line of `offset`.
    pub(crate) fn report_unless_explained(&mut self, offset: u32, diagnostic: Diagnostic) {
        if self.doubtful.len() < MAX_ERRORS {
            self.doubtful.push((offset, diagnostic));
        }
    }

    fn has_error_at(&self, offset: u32) -> bool {
        self.lines.range(..=offset).next_back().is_some_and(|(_, &end)| offset <= end)
    }

    pub(crate) fn finish(mut self) -> Vec<Diagnostic> {
        for (offset, diagnostic) in std::mem::take(&mut self.doubtful) {
            if !self.has_error_at(offset) {
                self.report(diagnostic);
            }
        }
        self.diagnostics.sort_by_key(Diagnostic::span);
        if let Some(last) = self.diagnostics.get_mut(MAX_ERRORS - 1) {
            last.notes.push(format!("only {MAX_ERRORS} syntax errors of a file are reported"));
        }
        self.diagnostics
    }
}
