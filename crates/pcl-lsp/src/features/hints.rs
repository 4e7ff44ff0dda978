//! Inlay hints.

use lsp_types::{InlayHint, InlayHintKind, InlayHintParams};
use pcl::program::{Node, NodeKind};

use crate::query::View;
use crate::workspace::Workspace;

pub(crate) fn types_of_locals(
    workspace: &Workspace,
    request: InlayHintParams,
) -> Option<Vec<InlayHint>> {
    let view = View::of(workspace, &request.text_document.uri)?;
    let positions = view.positions();
    let wanted = positions.offsets(request.range);
    let is_hinted = |node: &&Node| {
        matches!(node.kind, NodeKind::Local(_))
            && wanted.touches(node.name.span.range.end)
            && !view.types.holds_error(node.ty)
    };
    let hint = |node: &Node| InlayHint {
        position: positions.position(node.name.span.range.end),
        label: format!(": {}", view.types.brief(node.ty)).into(),
        kind: Some(InlayHintKind::TYPE),
        text_edits: None,
        tooltip: None,
        padding_left: None,
        padding_right: None,
        data: None,
    };
    Some(view.nodes().filter(is_hinted).map(hint).collect())
}
