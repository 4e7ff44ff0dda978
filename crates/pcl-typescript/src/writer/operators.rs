//! Binary operators.

use pcl::lowered::{ExprId, ExprKind};
use pcl::syntax::BinaryOp;
use pcl::types::{Ty, TyKind};

use super::Writer;
use crate::code::{Code, Tightness};
use crate::helpers::Helper;

impl<'a> Writer<'a> {
    pub(super) fn binary(&mut self, first: ExprId, rest: &[(BinaryOp, ExprId)]) -> Code<'a> {
        let left = self.operand(first);
        let tightness = match rest.first().map(|&(op, _)| op) {
            None => return left,
            Some(BinaryOp::Equal | BinaryOp::NotEqual) => {
                let step = |(left, id): (_, Option<_>), &(op, right): &_| {
                    (self.equality(left, id, op, right), None)
                };
                return rest.iter().fold((left, Some(first)), step).0;
            }
            Some(BinaryOp::Or) => Tightness::Or,
            Some(BinaryOp::And) => Tightness::And,
            Some(
                BinaryOp::Less
                | BinaryOp::LessOrEqual
                | BinaryOp::Greater
                | BinaryOp::GreaterOrEqual,
            ) => Tightness::Comparison,
            Some(BinaryOp::Add | BinaryOp::Subtract) => Tightness::Sum,
            Some(BinaryOp::Multiply | BinaryOp::Divide | BinaryOp::Modulo) => Tightness::Product,
        };
        let rest: Vec<_> =
            rest.iter().map(|&(op, operand)| (op.symbol(), self.operand(operand))).collect();
        left.operated(tightness, rest)
    }

    /// `left_id` is missing if the left side is an earlier comparison.
    fn equality(
        &mut self,
        left: Code<'a>,
        left_id: Option<ExprId>,
        op: BinaryOp,
        right_id: ExprId,
    ) -> Code<'a> {
        let is_null = |id: ExprId| matches!(self.program[id].kind, ExprKind::Null);
        let (is_equal, null) = (op == BinaryOp::Equal, self.js.name("null"));
        let [loose, strict] = if is_equal { ["==", "==="] } else { ["!=", "!=="] };
        if is_null(right_id) {
            return left.operated(Tightness::Equality, [(loose, null)]);
        }
        let (is_left_null, right) = (left_id.is_some_and(is_null), self.operand(right_id));
        if is_left_null {
            right.operated(Tightness::Equality, [(loose, null)])
        } else if left_id.is_some_and(|left| self.compare_natively(left, right_id)) {
            left.operated(Tightness::Equality, [(strict, right)])
        } else {
            let same = self.helper(Helper::Equals, [left, right]);
            if is_equal { same } else { self.js.prefixed("!", same) }
        }
    }

    /// Whether `===` means the same, and the compiler cannot tell that it is always false.
    fn compare_natively(&self, left: ExprId, right: ExprId) -> bool {
        let scalar = |id| self.scalar(self.types.required(self.ty(id)));
        let is_fixed = |id: ExprId| {
            let ty =
                self.types.required(self.types.resolved(self.bound[self.program[id].origin].ty));
            self.types.members(&ty).iter().all(|&member| {
                matches!(self.types.kind(member), TyKind::Constant(_) | TyKind::Enum(_))
            })
        };
        match (scalar(left), scalar(right)) {
            (Some(a), Some(b)) => a == b && !(is_fixed(left) && is_fixed(right)),
            (Some(_), None) => {
                self.ty(right) == Ty::DYNAMIC && !self.types.is_optional(self.ty(left))
            }
            (None, Some(_)) => {
                self.ty(left) == Ty::DYNAMIC && !self.types.is_optional(self.ty(right))
            }
            (None, None) => false,
        }
    }
}
