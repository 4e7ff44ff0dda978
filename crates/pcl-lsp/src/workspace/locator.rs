//! Spans as the editor knows them.

use std::cell::OnceCell;

use lsp_types::{Location, Range, Uri, WorkspaceEdit};
use pcl::diagnostics::{Edit, FileId, SourceMap, Span};

use super::document::identity;
use super::{Document, Workspace};
use crate::protocol::{Positions, uri};

/// Places the spans of one set of files. It looks at a file only when that is asked for.
pub(crate) struct Locator<'a> {
    workspace: &'a Workspace,
    sources: &'a SourceMap,
    files: Vec<OnceCell<(Option<&'a Document>, Positions<'a>)>>,
}

impl<'a> Locator<'a> {
    pub(crate) fn new(workspace: &'a Workspace, sources: &'a SourceMap) -> Self {
        Self { workspace, sources, files: sources.iter().map(|_| OnceCell::new()).collect() }
    }

    pub(crate) fn positions(&self, file: FileId) -> &Positions<'a> {
        &self.file(file).1
    }

    /// The editor's own spelling if the file is open.
    pub(crate) fn uri(&self, file: FileId) -> Option<Uri> {
        let open = self.file(file).0.map(|document| document.uri.clone());
        open.or_else(|| uri::from_path(self.sources[file].path()))
    }

    pub(crate) fn range(&self, span: Span) -> Range {
        self.positions(span.file).range(span.range)
    }

    pub(crate) fn location(&self, span: Span) -> Option<Location> {
        Some(Location::new(self.uri(span.file)?, self.range(span)))
    }

    pub(crate) fn workspace_edit(&self, edits: &[Edit]) -> Option<WorkspaceEdit> {
        let mut whole = WorkspaceEdit::default();
        for Edit { span, text } in edits {
            let file = whole.changes.get_or_insert_default().entry(self.uri(span.file)?);
            file.or_default().push(self.positions(span.file).edit(span.range, text));
        }
        Some(whole)
    }

    fn file(&self, file: FileId) -> &(Option<&'a Document>, Positions<'a>) {
        self.files[file.0 as usize].get_or_init(|| {
            let source = &self.sources[file];
            let open = self.workspace.document(&identity(source.path()));
            let positions = Positions::new(source.text(), self.workspace.client.encoding);
            (open, if open.is_some() { positions } else { positions.without_byte_order_mark() })
        })
    }
}
