//! Binding of expressions: each gets its own type here, and its expected type in `expect`.

mod access;
mod call;
mod collection;
mod generic;
mod invoke;
mod method;
mod name;
mod operator;
mod template;
mod traversal;

use pcl_diagnostics::Span;
use pcl_syntax as syntax;
use pcl_types::{Constant, Ty, TyKind, with_stack};
use smol_str::SmolStr;

pub(crate) use access::{Receiver, Site};
pub(crate) use invoke::FunctionType;

use crate::binder::Binder;
use crate::{ExprId, ExprKind};

/// An expression before it has an id.
type Typed = (ExprKind, Ty);

impl Binder<'_> {
    pub(crate) fn bind_expr(&mut self, id: syntax::ExprId) -> ExprId {
        use syntax::ExprKind as Syntax;
        let syntax::Expr { range, kind } = self.file.tree[self.file.bare(id)];
        let span = range.in_file(self.file.id);
        let (kind, ty) = match kind {
            Syntax::Error => (ExprKind::Error(Box::default()), Ty::ERROR),
            Syntax::Null => (ExprKind::Null, Ty::NONE),
            Syntax::Bool(value) => {
                (ExprKind::Bool(value), self.types.constant(Constant::Bool(value)))
            }
            Syntax::Number => self.number(self.file.text[range].into()),
            Syntax::String(text) => self.string(&text.decode(self.file.text)),
            Syntax::Name => self.bind_name(span),
            compound => with_stack(|| self.bind_compound(compound, span)),
        };
        self.add_expr(kind, span, ty)
    }

    fn bind_compound(&mut self, kind: syntax::ExprKind, span: Span) -> Typed {
        use syntax::ExprKind as Syntax;
        let tree = self.file.tree;
        match kind {
            Syntax::Template(parts) => self.bind_template(&tree[parts]),
            Syntax::Tuple(elements) => self.bind_tuple(&tree[elements]),
            Syntax::Object(object) => self.bind_object(object, span),
            Syntax::Unary(op, operand) => self.bind_unary(op, operand),
            Syntax::Binary { first, rest } => self.bind_binary(first, &tree[rest]),
            Syntax::Conditional { condition, then, otherwise } => {
                self.bind_conditional(condition, then, otherwise)
            }
            Syntax::For(each) => self.bind_for(&tree[each], span),
            Syntax::Call(call) => self.bind_call(call, span),
            Syntax::Traversal { base, steps } => self.bind_traversal(base, &tree[steps]),
            _ => (ExprKind::Error(Box::default()), Ty::ERROR),
        }
    }

    fn number(&self, text: SmolStr) -> Typed {
        let ty =
            text.parse().map_or(Ty::NUMBER, |value| self.types.constant(Constant::Number(value)));
        (ExprKind::Number(text), ty)
    }

    fn string(&self, text: &str) -> Typed {
        let ty = self.types.string_constant(text);
        // The literal shares its text with its type.
        match self.types.kind(ty) {
            TyKind::Constant(Constant::String(text)) => (ExprKind::String(text.clone()), ty),
            _ => (ExprKind::String(text.into()), ty),
        }
    }

    fn bind_all(&mut self, ids: &[syntax::ExprId]) -> Box<[ExprId]> {
        ids.iter().map(|&id| self.bind_expr(id)).collect()
    }

    /// `ty` lifted over the types of `operands`.
    fn lift(&self, ty: Ty, operands: impl IntoIterator<Item = ExprId>) -> Ty {
        self.types.lift(ty, operands.into_iter().map(|operand| self[operand].ty))
    }
}
