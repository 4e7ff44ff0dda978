//! Operators and conditionals.

use pcl_binder::{self as bound, Operation};
use pcl_syntax::{BinaryOp, UnaryOp};
use pcl_types::Ty;

use super::Lowerer;
use super::apply::{Mark, Need};
use crate::{ExprId, ExprKind, Parameter};

/// An operand that may not be evaluated, with its waits set aside.
pub(super) struct Branch {
    value: ExprId,
    waits: Vec<Parameter>,
}

impl Branch {
    pub(super) fn is_waiting(&self) -> bool {
        !self.waits.is_empty()
    }
}

impl Lowerer<'_> {
    pub(super) fn unary(
        &mut self,
        origin: bound::ExprId,
        op: UnaryOp,
        operand: bound::ExprId,
    ) -> ExprId {
        let ty = self.types.resolved(self.bound[origin].ty);
        let wanted = if op == UnaryOp::Not {
            Ty::BOOL
        } else if ty == Ty::INT {
            ty
        } else {
            Ty::NUMBER
        };
        let operand = self.lower(operand, wanted, Need::Everything);
        self.push(origin, ExprKind::Unary(op, operand), wanted)
    }

    pub(super) fn binary(
        &mut self,
        origin: bound::ExprId,
        first: bound::ExprId,
        rest: &[Operation],
    ) -> ExprId {
        use BinaryOp::*;
        let (wanted, ty) = match rest.first().map(|operation| operation.op) {
            Some(op @ (And | Or)) => return self.logical(origin, op, first, rest),
            Some(Equal | NotEqual) | None => (Ty::DYNAMIC, Ty::BOOL),
            Some(Less | LessOrEqual | Greater | GreaterOrEqual) => (Ty::NUMBER, Ty::BOOL),
            Some(Add | Subtract | Multiply | Divide | Modulo) => (Ty::NUMBER, Ty::NUMBER),
        };
        // Dividing two ints is typed `int`, but does not truncate.
        let is_whole =
            self.bound[origin].ty == Ty::INT && rest.iter().all(|operation| operation.op != Divide);
        let (wanted, ty) = if is_whole { (Ty::INT, Ty::INT) } else { (wanted, ty) };
        let first = self.lower(first, wanted, Need::Everything);
        let rest = rest
            .iter()
            .map(|operation| {
                (operation.op, self.lower(operation.operand, wanted, Need::Everything))
            })
            .collect();
        self.push(origin, ExprKind::Binary { first, rest }, ty)
    }

    /// `a && b` becomes `a ? b : false` if waiting for `b` up front could fail where `a` guards it.
    fn logical(
        &mut self,
        origin: bound::ExprId,
        op: BinaryOp,
        first: bound::ExprId,
        operations: &[Operation],
    ) -> ExprId {
        let mark = self.mark();
        let (mut first, mut rest) = (self.lower(first, Ty::BOOL, Need::Everything), Vec::new());
        for operation in operations {
            let right =
                self.branch(|this| this.lower(operation.operand, Ty::BOOL, Need::Everything));
            if self.can_hoist(&right) {
                rest.push((op, self.hoist(right)));
                continue;
            }
            let left = self.run_of(origin, first, std::mem::take(&mut rest));
            let settled =
                self.branch(|this| this.push(origin, ExprKind::Bool(op == BinaryOp::Or), Ty::BOOL));
            let branches = if op == BinaryOp::And { [right, settled] } else { [settled, right] };
            let choice = self.choose(origin, left, branches, mark, Need::Everything);
            first = self.wait(choice, mark, Need::Everything);
        }
        self.run_of(origin, first, rest)
    }

    fn run_of(
        &mut self,
        origin: bound::ExprId,
        first: ExprId,
        rest: Vec<(BinaryOp, ExprId)>,
    ) -> ExprId {
        if rest.is_empty() {
            first
        } else {
            self.push(origin, ExprKind::Binary { first, rest: rest.into() }, Ty::BOOL)
        }
    }

    /// What both branches convert to: a string beside another scalar makes that a string too.
    pub(super) fn branch_target(&self, target: Ty, branches: [bound::ExprId; 2]) -> Ty {
        let scalars =
            branches.map(|branch| self.types.widen(self.types.resolved(self.bound[branch].ty)));
        let is_mixed = scalars.iter().all(|ty| ty.is_scalar()) && scalars.contains(&Ty::STRING);
        if target.is_unchecked() && is_mixed { Ty::STRING } else { target }
    }

    /// `branch` lowers the branch for when the condition is true or false.
    pub(super) fn conditional(
        &mut self,
        origin: bound::ExprId,
        condition: bound::ExprId,
        need: Need,
        branch: impl Fn(&mut Self, bool) -> ExprId,
    ) -> ExprId {
        let mark = self.mark();
        let condition = self.lower(condition, Ty::BOOL, Need::Everything);
        let branches = [true, false].map(|taken| self.branch(|this| branch(this, taken)));
        self.choose(origin, condition, branches, mark, need)
    }

    /// `mark` is below the waits of `condition`.
    pub(super) fn choose(
        &mut self,
        origin: bound::ExprId,
        condition: ExprId,
        branches: [Branch; 2],
        mark: Mark,
        need: Need,
    ) -> ExprId {
        // The result is secret if either branch is, taken or not.
        let is_secret = branches.iter().any(|branch| self.is_secret(branch));
        let wants_apply = is_secret || need != Need::Nothing || self.is_waiting(mark);
        let hoists = wants_apply && branches.iter().all(|branch| self.can_hoist(branch));
        let [then, otherwise] =
            branches.map(|branch| if hoists { self.hoist(branch) } else { self.confine(branch) });
        let ty = self.shapes.either([self.ty(then), self.ty(otherwise)]);
        let choice = self.push(origin, ExprKind::Conditional { condition, then, otherwise }, ty);
        if is_secret && !hoists {
            let choice = self.close(choice, mark);
            return self.secret(choice);
        }
        choice
    }

    pub(super) fn branch(&mut self, lower: impl FnOnce(&mut Self) -> ExprId) -> Branch {
        let mark = self.mark();
        let value = lower(self);
        Branch { value, waits: self.waits.split_off(mark.0) }
    }

    /// The expressions that would be evaluated up front if `branch` were hoisted.
    fn sources(&self, branch: &Branch) -> impl Iterator<Item = ExprId> {
        let own = self.shapes.may_be_eventual(self.ty(branch.value)).then_some(branch.value);
        branch.waits.iter().map(|wait| wait.source).chain(own)
    }

    fn can_hoist(&self, branch: &Branch) -> bool {
        self.sources(branch).all(|source| !self.facts(source).is_pinned)
    }

    fn is_secret(&self, branch: &Branch) -> bool {
        self.sources(branch).any(|source| self.facts(source).is_secret)
    }

    pub(super) fn hoist(&mut self, branch: Branch) -> ExprId {
        let (mark, target) = (self.mark(), self.out[branch.value].target);
        self.waits.extend(branch.waits);
        let value = self.wait(branch.value, mark, Need::Outside);
        self.out.exprs[value.index()].target = target;
        value
    }

    fn confine(&mut self, branch: Branch) -> ExprId {
        let mark = self.mark();
        self.waits.extend(branch.waits);
        self.close(branch.value, mark)
    }
}
