//! The fixes of diagnostics, as code actions.

use lsp_types::{CodeAction, CodeActionKind, CodeActionParams};
use pcl::diagnostics::{Applicability, Diagnostic, Fix};

use super::diagnostics::convert;
use crate::query::View;
use crate::workspace::{Locator, Workspace};

pub(crate) fn quick_fixes(
    workspace: &Workspace,
    request: CodeActionParams,
) -> Option<Vec<CodeAction>> {
    let view = View::of(workspace, &request.text_document.uri)?;
    if request.context.only.is_some_and(|kinds| !kinds.contains(&CodeActionKind::QUICKFIX)) {
        return None;
    }
    let locator = &view.locator();
    let wanted = locator.positions(view.file).offsets(request.range);
    let is_near = |found: &&Diagnostic| {
        found.span().is_some_and(|span| {
            span.file == view.file
                && span.range.start <= wanted.end
                && wanted.start <= span.range.end
        })
    };
    let near = view.checked.diagnostics().iter().filter(is_near);
    Some(
        near.flat_map(|found| found.fixes.iter().filter_map(|fix| action(locator, found, fix)))
            .collect(),
    )
}

fn action(locator: &Locator, found: &Diagnostic, fix: &Fix) -> Option<CodeAction> {
    Some(CodeAction {
        title: fix.title.clone(),
        kind: Some(CodeActionKind::QUICKFIX),
        diagnostics: Some(vec![convert(locator, found)]),
        edit: Some(locator.workspace_edit(&fix.edits)?),
        is_preferred: Some(fix.applicability == Applicability::Certain),
        ..CodeAction::default()
    })
}
