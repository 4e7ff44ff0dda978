//! `pcl fmt` as edits. A file with a syntax error is left alone.

use lsp_types::{DocumentFormattingParams, DocumentRangeFormattingParams, TextEdit, Uri};
use pcl::diagnostics::TextRange;

use crate::query::View;
use crate::workspace::Workspace;

pub(crate) fn whole(
    workspace: &Workspace,
    request: DocumentFormattingParams,
) -> Option<Vec<TextEdit>> {
    line_edits(workspace, &request.text_document.uri)
}

pub(crate) fn range(
    workspace: &Workspace,
    request: DocumentRangeFormattingParams,
) -> Option<Vec<TextEdit>> {
    let mut edits = line_edits(workspace, &request.text_document.uri)?;
    let (start, end) = (request.range.start, request.range.end);
    // A selection of whole lines ends at the start of the next.
    let last = end.line - u32::from(end.character == 0 && end.line > start.line);
    edits.retain(|edit| (start.line..=last).contains(&edit.range.start.line));
    Some(edits)
}

/// The formatter joins and splits no lines, so an edit for each keeps the editor's marks in place.
fn line_edits(workspace: &Workspace, uri: &Uri) -> Option<Vec<TextEdit>> {
    let view = View::of(workspace, uri)?;
    let (formatted, positions) = (pcl::format(view.file, view.text).ok()?, view.positions());
    let (mut edits, mut start) = (Vec::new(), 0);
    for (old, new) in view.text.split('\n').zip(formatted.split('\n')) {
        if old != new {
            let end = start + old.trim_end_matches('\r').len() as u32;
            edits.push(positions.edit(TextRange::new(start, end), new.trim_end_matches('\r')));
        }
        start += old.len() as u32 + 1;
    }
    Some(edits)
}
