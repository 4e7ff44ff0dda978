//! Renaming, which changes what the program calls a thing and never what the outside does.

mod logical_name;
mod verify;

use lsp_types::{Range, RenameParams, TextDocumentPositionParams, WorkspaceEdit};
use pcl::diagnostics::Edit;
use pcl::program::VariableKind;
use pcl::syntax;

use crate::query::{Occurrence, Role, Symbol, View, occurrences};
use crate::workspace::Workspace;

pub(crate) fn prepare(
    workspace: &Workspace,
    request: TextDocumentPositionParams,
) -> Result<Option<Range>, String> {
    Ok(renamable(workspace, &request)?
        .map(|(view, found)| view.positions().range(found.span.range)))
}

pub(crate) fn rename(
    workspace: &Workspace,
    request: RenameParams,
) -> Result<Option<WorkspaceEdit>, String> {
    let (view, Occurrence { symbol, .. }) = renamable(workspace, &request.text_document_position)?
        .ok_or("there is no name of the program here")?;
    let name = &request.new_name;
    if !syntax::is_identifier(name) {
        return Err(format!(
            "`{name}` is not a name: use letters, digits, `_` and `-`, and start with a letter"
        ));
    }
    if symbol.name(view.checked).text == name {
        return Ok(Some(WorkspaceEdit::default()));
    }
    let all = occurrences(view.checked, view.program_id).into_iter();
    let own = all.filter(|found| found.symbol == symbol);
    let mut edits: Vec<_> =
        own.map(|found| Edit { span: found.span, text: name.clone() }).collect();
    if let Symbol::Node(_, id) = symbol {
        edits.extend(logical_name::keep(view.checked, &view.program[id], name));
    }
    edits.sort_by_key(|edit| edit.span);
    verify::edits(&view, symbol, &edits)
        .map_err(|reason| format!("cannot rename to `{name}`: {reason}"))?;
    Ok(view.locator().workspace_edit(&edits))
}

fn renamable<'a>(
    workspace: &'a Workspace,
    at: &TextDocumentPositionParams,
) -> Result<Option<(View<'a>, Occurrence)>, String> {
    let found = View::at(workspace, at)
        .and_then(|(view, offset)| Some((view, view.occurrence_at(offset)?)));
    let Some((view, found)) = found else { return Ok(None) };
    let written = &view.text[found.span.range];
    match (found.symbol, found.role) {
        (_, Role::Outside) => Err(format!(
            "`{written}` is a logical name, which a rename keeps; rename its declaration in the component"
        )),
        (Symbol::Variable(_, id), _) if view.program[id].kind != VariableKind::Loop => {
            Err(format!("`{written}` is a name that the language gives"))
        }
        _ => Ok(Some((view, found))),
    }
}
