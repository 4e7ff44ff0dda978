//! The declarations of a document, and of all open programs.

use lsp_types::{
    DocumentSymbol, DocumentSymbolParams, DocumentSymbolResponse, SymbolInformation, SymbolKind,
    WorkspaceSymbolParams,
};
use pcl::diagnostics::Span;
use pcl::program::{ComponentSource, Name, Node, NodeKind};

use super::completion::matches_loosely;
use crate::query::View;
use crate::workspace::{Locator, Workspace};

pub(crate) fn of_document(
    workspace: &Workspace,
    request: DocumentSymbolParams,
) -> Option<DocumentSymbolResponse> {
    let view = View::of(workspace, &request.text_document.uri)?;
    let (locator, nodes) = (view.locator(), view.nodes());
    Some(if workspace.client.nests_symbols {
        DocumentSymbolResponse::Nested(nodes.map(|node| nested(&view, &locator, node)).collect())
    } else {
        DocumentSymbolResponse::Flat(nodes.filter_map(|node| flat(&locator, node)).collect())
    })
}

pub(crate) fn of_workspace(
    workspace: &Workspace,
    request: WorkspaceSymbolParams,
) -> Vec<SymbolInformation> {
    let mut symbols = Vec::new();
    for checked in workspace.analyses().map(|analysis| &analysis.checked) {
        let locator = Locator::new(workspace, checked.sources());
        let nodes =
            checked.programs().flat_map(|(_, program)| program.nodes()).map(|(_, node)| node);
        let wanted = nodes.filter(|node| matches_loosely(&node.name.text, &request.query));
        symbols.extend(wanted.filter_map(|node| flat(&locator, node)));
    }
    // Two programs may share a component.
    let mut seen = rustc_hash::FxHashSet::default();
    symbols.retain(|SymbolInformation { location, .. }| {
        seen.insert((location.uri.to_string(), location.range))
    });
    symbols
}

fn nested(view: &View, locator: &Locator, node: &Node) -> DocumentSymbol {
    let input = |input: &pcl::program::Input| {
        symbol(locator, &input.name, SymbolKind::FIELD, view.program[input.value].span)
    };
    DocumentSymbol {
        detail: Some(detail(view, node)),
        children: Some(node.inputs().iter().map(input).collect()),
        ..symbol(locator, &node.name, kind(node), node.span)
    }
}

#[expect(deprecated, reason = "the field has no default")]
fn symbol(locator: &Locator, name: &Name, kind: SymbolKind, whole: Span) -> DocumentSymbol {
    DocumentSymbol {
        name: label(name),
        kind,
        range: locator.range(whole.cover(name.span)),
        selection_range: locator.range(name.span),
        detail: None,
        children: None,
        tags: None,
        deprecated: None,
    }
}

#[expect(deprecated, reason = "the field has no default")]
fn flat(locator: &Locator, node: &Node) -> Option<SymbolInformation> {
    Some(SymbolInformation {
        name: label(&node.name),
        kind: kind(node),
        location: locator.location(node.span)?,
        container_name: None,
        tags: None,
        deprecated: None,
    })
}

/// The protocol forbids a blank name.
fn label(name: &Name) -> String {
    if name.text.trim().is_empty() { format!("\"{}\"", name.text) } else { name.text.to_string() }
}

fn kind(node: &Node) -> SymbolKind {
    match node.kind {
        NodeKind::Config(_) => SymbolKind::CONSTANT,
        NodeKind::Local(_) => SymbolKind::VARIABLE,
        NodeKind::Output(_) => SymbolKind::PROPERTY,
        NodeKind::Resource(_) | NodeKind::Read { .. } => SymbolKind::OBJECT,
        NodeKind::Component(_) => SymbolKind::MODULE,
        NodeKind::Hook(_) => SymbolKind::EVENT,
        NodeKind::Pulumi { .. } => SymbolKind::NAMESPACE,
    }
}

fn detail(view: &View, node: &Node) -> String {
    let what = match &node.kind {
        NodeKind::Resource(resource) | NodeKind::Read { resource, .. } => {
            resource.token.text.to_string()
        }
        NodeKind::Component(component) => match &component.source {
            ComponentSource::Directory { path: name, .. } | ComponentSource::Token(name) => {
                name.text.to_string()
            }
        },
        NodeKind::Config(_) | NodeKind::Local(_) => view.types.brief(node.ty),
        NodeKind::Output(output) => view.types.brief(view.program[output.value].ty),
        NodeKind::Hook(hook) => hook.kind.label().into(),
        NodeKind::Pulumi { .. } => return String::new(),
    };
    format!("{} {what}", node.kind.keyword())
}
