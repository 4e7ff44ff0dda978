//! Adding expressions and variables, and what is noted about each on the way.

use pcl_binder::{self as bound, Builtin};
use pcl_types::Ty;
use smol_str::SmolStr;

use super::Lowerer;
use crate::{Expr, ExprId, ExprKind, Variable, VariableId};

/// What holds for an expression or any of its parts.
#[derive(Clone, Copy, Default)]
pub(super) struct Facts {
    /// It draws on `secret(..)`, a secret config or a property that its schema marks secret.
    pub(super) is_secret: bool,
    /// It can fail or call a provider, so it must not move out of a branch.
    pub(super) is_pinned: bool,
    /// It can fail after it has yielded an eventual.
    pub(super) fails_later: bool,
}

impl std::ops::BitOrAssign for Facts {
    fn bitor_assign(&mut self, other: Self) {
        self.is_secret |= other.is_secret;
        self.is_pinned |= other.is_pinned;
        self.fails_later |= other.fails_later;
    }
}

impl Lowerer<'_> {
    pub(super) fn push(&mut self, origin: bound::ExprId, kind: ExprKind, ty: Ty) -> ExprId {
        let mut facts = Facts::default();
        kind.for_each_part(&mut |part| facts |= self.facts(part));
        match &kind {
            ExprKind::Error => facts.is_pinned = true,
            ExprKind::Node(node) => facts.is_secret = self.declared[node].is_secret,
            ExprKind::Variable(variable) => {
                self.out.variables[variable.index()].is_used = true;
                facts.is_secret = self.secret_variables[variable.index()];
            }
            ExprKind::Call { builtin: Builtin::Secret, .. } => facts.is_secret = true,
            ExprKind::Call { builtin: Builtin::Unsecret, .. } => facts.is_secret = false,
            ExprKind::Call { builtin, .. } => facts.is_pinned |= can_fail(*builtin),
            ExprKind::Invoke(_) | ExprKind::MethodCall(_) => {
                (facts.is_pinned, facts.fails_later) = (true, true)
            }
            ExprKind::Apply(apply) => facts.fails_later |= self.facts(apply.body).is_pinned,
            ExprKind::Convert(value) => {
                facts.is_pinned |= self.can_fail_to_convert(self.ty(*value), ty)
            }
            ExprKind::For(each) => {
                facts.is_pinned |= self.types.is_optional(self.ty(each.collection))
            }
            _ => {}
        }
        self.facts.push(facts);
        self.out.exprs.push(Expr { kind, ty, target: Ty::DYNAMIC, origin });
        ExprId(self.out.exprs.len() as u32 - 1)
    }

    pub(super) fn facts(&self, id: ExprId) -> Facts {
        self.facts[id.index()]
    }

    pub(super) fn variable(
        &mut self,
        name: impl Into<SmolStr>,
        ty: Ty,
        is_secret: bool,
    ) -> VariableId {
        self.secret_variables.push(is_secret);
        self.out.variables.push(Variable { name: name.into(), ty, is_used: false });
        VariableId(self.out.variables.len() as u32 - 1)
    }

    pub(super) fn refer(&mut self, origin: bound::ExprId, variable: VariableId) -> ExprId {
        self.push(origin, ExprKind::Variable(variable), self.out[variable].ty)
    }

    fn can_fail_to_convert(&self, from: Ty, to: Ty) -> bool {
        self.types.conversion(self.types.resolved(from), self.types.resolved(to))
            != pcl_types::Grade::Safe
    }
}

fn can_fail(builtin: Builtin) -> bool {
    use Builtin::*;
    !matches!(
        builtin,
        Min | Max
            | Join
            | Split
            | ToBase64
            | Sha1
            | ToJson
            | Stack
            | Project
            | Organization
            | Cwd
            | RootDirectory
    )
}
