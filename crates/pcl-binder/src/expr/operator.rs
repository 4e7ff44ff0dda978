//! Unary, binary and conditional operators.

use pcl_syntax::{self as syntax, BinaryOp, UnaryOp};
use pcl_types::Ty;
use smol_str::{SmolStr, format_smolstr};

use super::Typed;
use crate::binder::{Binder, Context};
use crate::expect::Place;
use crate::{ExprId, ExprKind, Operation};

impl Binder<'_> {
    pub(super) fn bind_unary(&mut self, op: UnaryOp, operand: syntax::ExprId) -> Typed {
        let operand = self.bind_expr(operand);
        if let (UnaryOp::Negate, ExprKind::Number(digits)) = (op, &self[operand].kind) {
            // The sign is part of the literal, which takes the place of the one just added.
            let text =
                digits.strip_prefix('-').map_or_else(|| format_smolstr!("-{digits}"), SmolStr::new);
            self.exprs.pop();
            return self.number(text);
        }
        let (takes, gives) = match op {
            UnaryOp::Not => (Ty::BOOL, Ty::BOOL),
            UnaryOp::Negate if self[operand].ty == Ty::INT => (Ty::NUMBER, Ty::INT),
            UnaryOp::Negate => (Ty::NUMBER, Ty::NUMBER),
        };
        let is_sound = self.expect(
            operand,
            takes,
            Place::operand(format_args!("an operand of `{}`", op.symbol())),
        );
        (ExprKind::Unary(op, operand), if is_sound { self.lift(gives, [operand]) } else { gives })
    }

    pub(super) fn bind_binary(
        &mut self,
        first: syntax::ExprId,
        rest: &[syntax::Operation],
    ) -> Typed {
        let first = self.bind_expr(first);
        let mut is_sound = rest.first().is_none_or(|next| self.check_operand(first, next.op));
        let mut left = self[first].ty;
        let operations = rest.iter().map(|&syntax::Operation { op, operand, .. }| {
            let may_be_skipped = matches!(op, BinaryOp::And | BinaryOp::Or);
            let context =
                Context { conditional: self.context.conditional || may_be_skipped, ..self.context };
            let operand = self.within(context, |binder| {
                let operand = binder.bind_expr(operand);
                // After one bad operand the others are usually bad in the same way: `"a" + "b"`.
                is_sound = is_sound && binder.check_operand(operand, op);
                operand
            });
            let right = self[operand].ty;
            left = self.types.lift(result_type(op, left, right), [left, right]);
            Operation { op, operand, ty: left }
        });
        let rest = operations.collect();
        let is_broken = !is_sound && !self.is_excused();
        (ExprKind::Binary { first, rest }, if is_broken { Ty::ERROR } else { left })
    }

    fn check_operand(&mut self, operand: ExprId, op: BinaryOp) -> bool {
        let takes = match op {
            BinaryOp::Equal | BinaryOp::NotEqual => return true,
            BinaryOp::And | BinaryOp::Or => Ty::BOOL,
            _ => Ty::NUMBER,
        };
        let subject = format_args!("an operand of `{}`", op.symbol());
        self.expect(
            operand,
            takes,
            if op == BinaryOp::Add { Place::addend(subject) } else { Place::operand(subject) },
        )
    }

    pub(super) fn bind_conditional(
        &mut self,
        condition: syntax::ExprId,
        then: syntax::ExprId,
        otherwise: syntax::ExprId,
    ) -> Typed {
        let condition = self.bind_condition(condition);
        let [then, otherwise] =
            self.conditionally(|binder| [then, otherwise].map(|branch| binder.bind_expr(branch)));
        let either = self.types.join(&[self[then].ty, self[otherwise].ty]);
        (ExprKind::Conditional { condition, then, otherwise }, self.lift(either, [condition]))
    }

    pub(super) fn bind_condition(&mut self, condition: syntax::ExprId) -> ExprId {
        let condition = self.bind_expr(condition);
        self.expect(condition, Ty::BOOL, Place::operand(format_args!("a condition")));
        condition
    }
}

fn result_type(op: BinaryOp, left: Ty, right: Ty) -> Ty {
    use BinaryOp::{Add, Divide, Modulo, Multiply, Subtract};
    match op {
        Add | Subtract | Multiply | Divide | Modulo if left == Ty::INT && right == Ty::INT => {
            Ty::INT
        }
        Add | Subtract | Multiply | Divide | Modulo => Ty::NUMBER,
        _ => Ty::BOOL,
    }
}
