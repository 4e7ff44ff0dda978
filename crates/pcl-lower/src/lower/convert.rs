//! Making conversions explicit.

use pcl_binder as bound;
use pcl_types::{Grade, Ty, TyKind};

use super::Lowerer;
use crate::{ExprId, ExprKind};

impl Lowerer<'_> {
    /// `wanted`, or of a union the member that the checker chose for `origin`, with its `none`.
    pub(super) fn narrow(&self, origin: bound::ExprId, wanted: Ty) -> Ty {
        let wanted = self.types.resolved(wanted);
        if !matches!(self.types.kind(wanted), TyKind::Union(_)) {
            return wanted;
        }
        let chosen = self.types.required(self.types.resolved(self.bound[origin].target));
        match self.types.members(&wanted) {
            members if chosen == Ty::NONE || !members.contains(&chosen) => wanted,
            members if members.contains(&Ty::NONE) => self.types.optional(chosen),
            _ => chosen,
        }
    }

    /// `value` as a `target`. A value that cannot convert, which has been reported, stays as it is.
    pub(super) fn convert(&mut self, value: ExprId, target: Ty) -> ExprId {
        let types = self.types;
        let (given, from) = (self.ty(value), types.resolved(self.ty(value)));
        let required = types.required(target);
        let converted = if self.converts_by_parts(value, required) || self.stays(from, target) {
            value
        } else if matches!(self.out[value].kind, ExprKind::Number(_))
            && matches!(required, Ty::INT | Ty::NUMBER)
        {
            self.out.exprs[value.index()].ty = required;
            value
        } else {
            let to = if types.is_optional(from) { target } else { required };
            self.push(
                self.out[value].origin,
                ExprKind::Convert(value),
                self.shapes.overlay(to, given),
            )
        };
        self.out.exprs[converted.index()].target = target;
        converted
    }

    /// Whether the parts of `value` were lowered for their places in `target` already.
    fn converts_by_parts(&self, value: ExprId, target: Ty) -> bool {
        match self.out[value].kind {
            ExprKind::Tuple(_) | ExprKind::Object(_) | ExprKind::For(_) => {
                !matches!(self.types.kind(target), TyKind::Union(_))
            }
            ExprKind::Conditional { .. } | ExprKind::Null => true,
            _ => false,
        }
    }

    fn stays(&self, from: Ty, to: Ty) -> bool {
        self.types.fits(from, to)
            || self.shapes.is_resource(from)
            || self.types.conversion(from, to) == Grade::Absent
    }

    /// What the place under `key`, or under any key, wants inside a collection that becomes `target`.
    pub(super) fn part_target(&self, target: Ty, key: Option<pcl_types::Key<'_>>) -> Ty {
        let target = self.types.required(target);
        match (self.types.kind(target), key) {
            (TyKind::List(element) | TyKind::Set(element) | TyKind::Map(element), _) => *element,
            (TyKind::Tuple(_) | TyKind::Object(_) | TyKind::Schema(_), Some(key)) => {
                self.types.step(target, key).map_or(Ty::DYNAMIC, |step| step.ty)
            }
            _ => Ty::DYNAMIC,
        }
    }
}
