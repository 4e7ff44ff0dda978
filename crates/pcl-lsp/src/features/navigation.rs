//! Go to definition, references and highlights.

use lsp_types::{
    DocumentHighlight, DocumentHighlightKind, DocumentHighlightParams, GotoDefinitionParams,
    Location, ReferenceParams,
};
use pcl::diagnostics::{Span, TextRange};
use pcl::program::{ComponentSource, NodeKind};

use crate::query::{Occurrence, Role, View, occurrences};
use crate::workspace::{Locator, Workspace};

pub(crate) fn definition(
    workspace: &Workspace,
    request: GotoDefinitionParams,
) -> Option<Vec<Location>> {
    let (view, offset) = View::at(workspace, &request.text_document_position_params)?;
    let targets = match view.occurrence_at(offset) {
        Some(found) => vec![found.symbol.name(view.checked).span],
        None => component_files(&view, offset)?,
    };
    let locator = view.locator();
    targets.into_iter().map(|span| locator.location(span)).collect()
}

/// The start of each file of the component whose path is at `offset`.
fn component_files(view: &View, offset: u32) -> Option<Vec<Span>> {
    let program = view.nodes().find_map(|node| {
        let NodeKind::Component(component) = &node.kind else { return None };
        let ComponentSource::Directory { path, program } = &component.source else { return None };
        program.filter(|_| path.span.range.touches(offset))
    })?;
    Some(
        view.checked[program]
            .files()
            .iter()
            .map(|&file| TextRange::empty(0).in_file(file))
            .collect(),
    )
}

/// Searches every open program, since several may use one component.
pub(crate) fn references(workspace: &Workspace, request: ReferenceParams) -> Option<Vec<Location>> {
    let (view, offset) = View::at(workspace, &request.text_document_position)?;
    let name = view.occurrence_at(offset)?.symbol.name(view.checked);
    let mut locations = Vec::new();
    for analysis in workspace.analyses() {
        let Some(file) = analysis.file(view.analysis.identity(name.span.file)) else { continue };
        let is_wanted = |found: &Occurrence| {
            let other = found.symbol.name(&analysis.checked);
            (other.span == name.span.range.in_file(file) && other.text == name.text)
                && (request.context.include_declaration || found.role != Role::Declaration)
        };
        let locator = Locator::new(workspace, analysis.checked.sources());
        let all =
            analysis.checked.programs().flat_map(|(id, _)| occurrences(&analysis.checked, id));
        locations.extend(all.filter(is_wanted).filter_map(|found| locator.location(found.span)));
    }
    locations.sort_by(|a, b| (a.uri.as_str(), a.range.start).cmp(&(b.uri.as_str(), b.range.start)));
    locations.dedup();
    Some(locations)
}

pub(crate) fn highlights(
    workspace: &Workspace,
    request: DocumentHighlightParams,
) -> Option<Vec<DocumentHighlight>> {
    let (view, offset) = View::at(workspace, &request.text_document_position_params)?;
    let (symbol, positions) = (view.occurrence_at(offset)?.symbol, view.positions());
    let highlight = |found: Occurrence| DocumentHighlight {
        range: positions.range(found.span.range),
        kind: Some(match found.role {
            Role::Declaration => DocumentHighlightKind::WRITE,
            Role::Reference | Role::Outside => DocumentHighlightKind::READ,
        }),
    };
    let all = occurrences(view.checked, view.program_id).into_iter();
    Some(
        all.filter(|found| found.symbol == symbol && found.span.file == view.file)
            .map(highlight)
            .collect(),
    )
}
