//! The syntax that surrounds an offset.

use pcl::syntax::{
    Attribute, Block, Expr, ExprId, ExprKind, Item, List, ObjectKey, Step, StepKind, SyntaxTree,
    TemplatePart,
};

/// What touches one offset, from the outside in.
#[derive(Default)]
pub(crate) struct Cursor<'a> {
    pub(crate) offset: u32,
    pub(crate) blocks: Vec<&'a Block>,
    pub(crate) attribute: Option<&'a Attribute>,
    pub(crate) exprs: Vec<&'a Expr>,
}

impl<'a> Cursor<'a> {
    pub(crate) fn new(tree: &'a SyntaxTree, offset: u32) -> Self {
        let mut cursor = Self { offset, ..Self::default() };
        let mut body = tree.root();
        while let Some(item) = tree[body.items].iter().rfind(|item| item.range().touches(offset)) {
            match item {
                Item::Block(block) => {
                    cursor.blocks.push(block);
                    body = block.body;
                }
                Item::Attribute(attribute) => {
                    cursor.attribute = Some(attribute);
                    cursor.descend(tree, attribute.value);
                    break;
                }
            }
        }
        cursor
    }

    fn descend(&mut self, tree: &'a SyntaxTree, outermost: ExprId) {
        let offset = self.offset;
        let touches = |id: ExprId| tree[id].range.touches(offset);
        let mut next = Some(outermost).filter(|&id| touches(id));
        while let Some(expr) = next.take().map(|id| &tree[id]) {
            self.exprs.push(expr);
            for_each_part(tree, expr, &mut |part| {
                // A missing part is an error that touches its neighbour.
                if touches(part) && !matches!(tree[part].kind, ExprKind::Error) {
                    next = Some(part);
                }
            });
        }
    }
}

/// Calls `visit` with each expression that stands directly in `expr`.
pub(crate) fn for_each_part(tree: &SyntaxTree, expr: &Expr, visit: &mut impl FnMut(ExprId)) {
    match expr.kind {
        ExprKind::Error | ExprKind::Null | ExprKind::Bool(_) | ExprKind::Number => {}
        ExprKind::String(_) | ExprKind::Name => {}
        ExprKind::LoneInterpolation(inner) | ExprKind::Paren(inner) | ExprKind::Unary(_, inner) => {
            visit(inner);
        }
        ExprKind::Template(parts) => visit_template(tree, parts, visit),
        ExprKind::Tuple(elements) => tree[elements].iter().copied().for_each(visit),
        ExprKind::Call(call) => tree[call.args].iter().copied().for_each(visit),
        ExprKind::Object(object) => {
            for item in &tree[object.items] {
                if let ObjectKey::Expr(key) = item.key {
                    visit(key);
                }
                visit(item.value);
            }
        }
        ExprKind::Binary { first, rest } => {
            visit(first);
            tree[rest].iter().for_each(|operation| visit(operation.operand));
        }
        ExprKind::Conditional { condition, then, otherwise } => {
            [condition, then, otherwise].into_iter().for_each(visit);
        }
        ExprKind::For(id) => {
            let each = &tree[id];
            let parts = [Some(each.collection), each.key, Some(each.value), each.condition];
            parts.into_iter().flatten().for_each(visit);
        }
        ExprKind::Traversal { base, steps } => {
            visit(base);
            visit_steps(tree, steps, visit);
        }
    }
}

fn visit_template(tree: &SyntaxTree, parts: List<TemplatePart>, visit: &mut impl FnMut(ExprId)) {
    for &part in &tree[parts] {
        match part {
            TemplatePart::Text(_) => {}
            TemplatePart::Interpolation(value) => visit(value),
            TemplatePart::If { condition, then, otherwise, .. } => {
                visit(condition);
                visit_template(tree, then, visit);
                visit_template(tree, otherwise, visit);
            }
            TemplatePart::For(each) => {
                visit(tree[each].collection);
                visit_template(tree, tree[each].body, visit);
            }
        }
    }
}

fn visit_steps(tree: &SyntaxTree, steps: List<Step>, visit: &mut impl FnMut(ExprId)) {
    for step in &tree[steps] {
        match step.kind {
            StepKind::Attribute(_) => {}
            StepKind::Index(key) | StepKind::LegacyIndex(key) => visit(key),
            StepKind::Splat { each, .. } => visit_steps(tree, each, visit),
        }
    }
}
