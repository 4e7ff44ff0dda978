//! Checks a bound expression against the type that its place expects.
//!
//! The verdict is that of converting the expression's type. But the check follows literals, `for`,
//! branches and locals down to their leaves, to blame the smallest span, to record what each part
//! becomes, and to find what types alone hide: unknown keys and constants that never convert.

mod constant;
mod mismatch;
mod object;
mod place;
mod union;

use pcl_types::{Ty, TyKind, with_stack};

pub use object::required_properties;
pub(crate) use object::{Properties, missing_properties};
pub(crate) use place::Place;
use place::Role;

use crate::binder::Binder;
use crate::{Builtin, Entry, ExprId, ExprKind, For, NodeId, NodeKind};

/// How many locals in a row are followed to a literal.
const MAX_LOCALS_FOLLOWED: usize = 32;

impl Binder<'_> {
    /// Checks `value` as an input of type `expected`. Returns false if it is at fault.
    pub(crate) fn expect(&mut self, value: ExprId, expected: Ty, place: Place) -> bool {
        let (target, place) = self.choose_member(value, expected, place);
        if place.route.is_none() {
            let expr = &mut self.exprs[value.index()];
            (expr.expected, expr.target) = (expected, target);
        }
        // Most values are literals or outputs of exactly the scalar that is expected.
        if target.is_unchecked()
            || (target.is_scalar()
                && self.types.widen(self.types.unwrap(self[value].ty).0) == target)
        {
            return true;
        }
        if self.has_no_parts(value) {
            return self.expect_whole(value, expected, place)
                && self.check_constant(value, expected, place);
        }
        if let ExprKind::Node(local) = self[value].kind {
            return with_stack(|| self.expect_local(value, local, expected, place));
        }
        // The parts are read while the binder records findings, so they are moved out meanwhile.
        let kind = std::mem::replace(&mut self.exprs[value.index()].kind, ExprKind::Null);
        let is_sound = with_stack(|| self.expect_parts(value, &kind, expected, target, place));
        self.exprs[value.index()].kind = kind;
        is_sound.unwrap_or_else(|| self.expect_whole(value, expected, place))
    }

    fn has_no_parts(&self, value: ExprId) -> bool {
        match &self[value].kind {
            ExprKind::Object(_)
            | ExprKind::Tuple(_)
            | ExprKind::For(_)
            | ExprKind::Conditional { .. } => false,
            ExprKind::Call(call) => {
                !matches!(call.builtin, Builtin::Secret | Builtin::Unsecret) || call.expand_last
            }
            ExprKind::Node(id) => {
                self.local_value(*id).is_none()
                    || matches!(self.types.kind(self[value].ty), TyKind::Constant(_))
            }
            _ => true,
        }
    }

    /// Gives no verdict if the parts do not line up with those of `target`.
    fn expect_parts(
        &mut self,
        value: ExprId,
        kind: &ExprKind,
        expected: Ty,
        target: Ty,
        place: Place,
    ) -> Option<bool> {
        let types = self.types;
        let is_resource =
            matches!(types.kind(target), TyKind::Schema(object) if object.resource().is_some());
        let is_literal =
            |entries: &[Entry]| entries.iter().all(|entry| entry.computed_key().is_none());
        Some(match (kind, types.kind(target)) {
            (ExprKind::Object(entries), TyKind::Object(_) | TyKind::Schema(_))
                if is_literal(entries) && !is_resource =>
            {
                if let Some((name, tag, tags)) = self.unknown_tag(entries, expected) {
                    return Some(place.inside(name, |place| self.expect(tag, tags, place)));
                }
                let span = self[value].span;
                let given = Properties {
                    entries: entries.iter().filter_map(Entry::named),
                    span,
                    may_be_partial: self.disregarded.contains(&span),
                };
                self.expect_properties(given, target, place)
            }
            (ExprKind::Object(entries), &TyKind::Map(element)) if is_literal(entries) => {
                self.expect_entries(entries, element, place)
            }
            (ExprKind::Object(entries), &TyKind::Map(element)) => {
                self.expect_whole(value, expected, place)
                    && self.expect_entries(entries, element, place.advisory())
            }
            (ExprKind::Tuple(elements), &(TyKind::List(element) | TyKind::Set(element))) => {
                self.expect_elements(elements.iter().map(|&value| (value, element)), place)
            }
            (ExprKind::Tuple(elements), TyKind::Tuple(positions))
                if elements.len() == positions.len() =>
            {
                self.expect_elements(elements.iter().copied().zip(positions.iter().copied()), place)
            }
            (ExprKind::For(each), &(TyKind::List(element) | TyKind::Set(element)))
                if each.key.is_none() =>
            {
                self.expect_each(each, element, place)
            }
            (ExprKind::For(each), &TyKind::Map(element)) if each.key.is_some() && !each.grouped => {
                self.expect_each(each, element, place)
            }
            (&ExprKind::Conditional { then, otherwise, .. }, _) => {
                self.expect_branches(value, [then, otherwise], expected, place)
            }
            (ExprKind::Call(call), _) => {
                self.expect(call.args[0], expected, Place { is_secret: true, ..place })
            }
            _ => return None,
        })
    }

    /// The verdict of the types alone.
    fn expect_whole(&mut self, value: ExprId, expected: Ty, place: Place) -> bool {
        let given = self.given_type(value, place);
        if place.is_decisive && !self.types.accepts(given, expected) {
            self.report_mismatch(value, given, expected, place);
            return false;
        }
        true
    }

    /// The type by which `value` is judged. That an output may turn out to be null does not make
    /// it fit every optional input of a resource: what it holds otherwise has to convert.
    fn given_type(&self, value: ExprId, place: Place) -> Ty {
        let (types, ty) = (self.types, self[value].ty);
        if place.role != Role::Input || types.eventual_in(ty).is_none() {
            return ty;
        }
        types.union(types.members(&ty).iter().map(|&member| match types.unwrap(member) {
            (inner, Some(_)) => types.required(inner),
            (_, None) => member,
        }))
    }

    fn expect_entries(&mut self, entries: &[Entry], element: Ty, place: Place) -> bool {
        let place = place.with_alternatives(self.alternative_elements(place));
        entries.iter().fold(true, |is_sound, entry| match entry.named() {
            Some((name, _)) if self.disregarded.contains(&name.span) => is_sound,
            Some((name, value)) => {
                place.inside(&name.text, |place| self.expect(value, element, place)) && is_sound
            }
            None => place.each(|place| self.expect(entry.value, element, place)) && is_sound,
        })
    }

    /// Only the first element of the wrong kind is blamed: the others are usually wrong in the same way.
    fn expect_elements(
        &mut self,
        elements: impl Iterator<Item = (ExprId, Ty)>,
        place: Place,
    ) -> bool {
        let mut place = place.with_alternatives(self.alternative_elements(place));
        elements.enumerate().fold(true, |is_sound, (at, (value, ty))| {
            let is_element_sound = place.at(at, |place| self.expect(value, ty, place));
            if !self.types.is_collection(self[value].ty)
                || !self.types.is_collection(self.types.required(ty))
            {
                place.is_decisive &= is_element_sound;
            }
            is_sound && is_element_sound
        })
    }

    fn expect_each(&mut self, each: &For, element: Ty, place: Place) -> bool {
        let may_be_skipped = place.may_be_skipped || each.condition.is_some();
        Place { may_be_skipped, ..place.with_alternatives(self.alternative_elements(place)) }
            .each(|place| self.expect(each.value, element, place))
    }

    /// One branch that converts is enough. If none does, the first that shows why is blamed.
    fn expect_branches(
        &mut self,
        value: ExprId,
        branches: [ExprId; 2],
        expected: Ty,
        place: Place,
    ) -> bool {
        if place.is_decisive && !self.types.accepts(self.given_type(value, place), expected) {
            return branches.into_iter().all(|branch| self.expect(branch, expected, place))
                && self.expect_whole(value, expected, place);
        }
        let place = Place { may_be_skipped: true, ..place.advisory() };
        branches.map(|branch| self.expect(branch, expected, place)) == [true; 2]
    }

    fn expect_local(
        &mut self,
        reference: ExprId,
        local: NodeId,
        expected: Ty,
        place: Place,
    ) -> bool {
        if !self.expect_whole(reference, expected, place) {
            return false;
        }
        let is_new =
            place.locals().count() < MAX_LOCALS_FOLLOWED && self.followed.insert((local, expected));
        let Some(value) = self.local_value(local).filter(|_| is_new) else { return true };
        place
            .advisory()
            .through(local, self[reference].span, |place| self.expect(value, expected, place))
    }

    /// Whether a message may repeat a constant of `value`. One inside an output may be a secret.
    fn may_quote(&self, value: ExprId, place: Place) -> bool {
        !place.is_secret && self.types.eventual_in(self[value].ty).is_none()
    }

    fn local_value(&self, id: NodeId) -> Option<ExprId> {
        match self.node(id)?.kind {
            NodeKind::Local(value) => Some(value),
            _ => None,
        }
    }
}
