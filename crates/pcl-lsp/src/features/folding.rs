//! What can be folded: blocks, brackets, heredocs and runs of comments.

use lsp_types::{FoldingRange, FoldingRangeKind, FoldingRangeParams};
use pcl::diagnostics::TextRange;
use pcl::syntax::{Comment, ExprKind, Item};

use crate::query::{View, for_each_part};
use crate::workspace::Workspace;

pub(crate) fn ranges(
    workspace: &Workspace,
    request: FoldingRangeParams,
) -> Option<Vec<FoldingRange>> {
    let view = View::of(workspace, &request.text_document.uri)?;
    let positions = view.positions();
    let fold = |(range, kind): (TextRange, Option<FoldingRangeKind>)| {
        let lines = positions.range(range);
        // The line of a closing bracket stays in sight.
        let end_line = lines.end.line.checked_sub(u32::from(kind.is_none()))?;
        let start_line = lines.start.line;
        (start_line < end_line).then(|| FoldingRange {
            start_line,
            end_line,
            kind,
            ..FoldingRange::default()
        })
    };
    let code = enclosures(&view).into_iter().map(|range| (range, None));
    let comments = comment_runs(&view).map(|range| (range, Some(FoldingRangeKind::Comment)));
    let mut folds: Vec<_> = code.chain(comments).filter_map(fold).collect();
    folds.sort_by_key(|fold| (fold.start_line, std::cmp::Reverse(fold.end_line)));
    folds.dedup_by_key(|fold| fold.start_line);
    Some(folds)
}

fn enclosures(view: &View) -> Vec<TextRange> {
    let (mut ranges, mut items, mut exprs) = (Vec::new(), view.items().to_vec(), Vec::new());
    while let Some(item) = items.pop() {
        match item {
            Item::Attribute(attribute) => exprs.push(attribute.value),
            Item::Block(block) => {
                ranges.push(block.range);
                items.extend(&view.tree[block.body.items]);
            }
        }
    }
    while let Some(expr) = exprs.pop().map(|id| &view.tree[id]) {
        let is_open = matches!(
            expr.kind,
            ExprKind::Unary(..)
                | ExprKind::Binary { .. }
                | ExprKind::Conditional { .. }
                | ExprKind::Traversal { .. }
        );
        ranges.extend((!is_open).then_some(expr.range));
        for_each_part(view.tree, expr, &mut |part| exprs.push(part));
    }
    ranges
}

fn comment_runs(view: &View) -> impl Iterator<Item = TextRange> {
    let are_adjacent = |first: &Comment, second: &Comment| {
        let gap = &view.text[TextRange::new(first.range.end, second.range.start)];
        gap.trim().is_empty() && gap.matches('\n').count() == 1
    };
    let runs = view.tree.comments().chunk_by(are_adjacent);
    runs.filter_map(|run| run.iter().map(|comment| comment.range).reduce(TextRange::cover))
}
