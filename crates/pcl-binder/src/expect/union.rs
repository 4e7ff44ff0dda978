//! Which member of a union a value is meant as.

use pcl_schema::{Property, TypeKind};
use pcl_types::{Constant, Grade, Ty, TyKind};

use super::Place;
use crate::binder::Binder;
use crate::{Entry, ExprId, ExprKind};

impl Binder<'_> {
    /// The member of `expected` that suits `value` best. The others become the place's alternatives.
    pub(super) fn choose_member<'p>(
        &self,
        value: ExprId,
        expected: Ty,
        place: Place<'p>,
    ) -> (Ty, Place<'p>) {
        let types = self.types;
        let present = types.required(expected);
        if self[value].ty == Ty::NONE && present != expected {
            return (Ty::NONE, place);
        }
        let TyKind::Union(members) = types.kind(present) else { return (present, place) };
        let rated = members.iter().map(|&member| (self.suitability(value, member), member));
        // Ids depend on the order of files, so text breaks ties.
        let by_text = |a, b| types.display(b).cmp(&types.display(a));
        let best = rated.rev().max_by(|a, b| a.0.cmp(&b.0).then_with(|| by_text(a.1, b.1)));
        let target = best.map_or(present, |(_, member)| member);
        let others = members.iter().copied().filter(|&member| member != target);
        (target, place.with_alternatives(types.union(others.chain([place.alternatives]))))
    }

    /// A key by which members are compared; greater is better.
    fn suitability(&self, value: ExprId, member: Ty) -> impl Ord + use<> {
        let (types, ty) = (self.types, self[value].ty);
        let grade = types.input_conversion(ty, member);
        let (constants, keys) = match &self[value].kind {
            ExprKind::Object(entries) => self.shared_keys(entries, member),
            _ => (0, 0),
        };
        let seen = types.peel(ty).0;
        let same_shape = (types.is_collection(seen), types.is_sequence(seen))
            == (types.is_collection(member), types.is_sequence(member));
        let is_enum_member = grade == Grade::Safe && matches!(types.kind(member), TyKind::Enum(_));
        let fits = types.fits(types.resolved(ty), member);
        (
            grade != Grade::Absent,
            !member.is_unchecked(),
            same_shape,
            constants,
            keys,
            is_enum_member,
            fits,
            grade,
        )
    }

    /// How many of a literal's entries match a constant of `member`, and how many it has at all.
    fn shared_keys(&self, entries: &[Entry], member: Ty) -> (usize, usize) {
        let types = self.types;
        let shared = entries.iter().filter_map(Entry::named).filter_map(|(name, value)| {
            Some((types.property(member, &name.text)?, self[value].ty))
        });
        shared.fold((0, 0), |(constants, keys), (wanted, given)| {
            let is_same_constant = types.required(wanted) == given && types.widen(given) != given;
            (constants + usize::from(is_same_constant), keys + 1)
        })
    }

    /// An entry whose constant matches no member of a union of objects that each fix that
    /// property, with the constants that would. Nothing then says which member was meant.
    pub(super) fn unknown_tag<'e>(
        &self,
        entries: &'e [Entry],
        expected: Ty,
    ) -> Option<(&'e str, ExprId, Ty)> {
        let types = self.types;
        let TyKind::Union(members) = types.kind(types.required(expected)) else { return None };
        let constant = |ty| Some(ty).filter(|&ty| types.widen(ty) != ty);
        entries.iter().filter_map(Entry::named).find_map(|(name, value)| {
            let given = constant(self[value].ty)?;
            let tag = |&member| constant(types.required(types.property(member, &name.text)?));
            let tags: Vec<Ty> = members.iter().map(tag).collect::<Option<_>>()?;
            let is_refused = !tags.contains(&given) && !self.disregarded.contains(&name.span);
            is_refused.then(|| (name.text.as_str(), value, types.union(tags)))
        })
    }

    /// The one member of a discriminated union that an object literal names.
    pub(super) fn discriminated(
        &self,
        object: Ty,
        property: &Property,
        value: ExprId,
    ) -> Option<Ty> {
        let (TypeKind::Union(union), ExprKind::Object(entries)) =
            (&property.ty.kind, &self[value].kind)
        else {
            return None;
        };
        let discriminator = union.discriminator.as_ref()?;
        let mut named = entries.iter().filter_map(Entry::named);
        let (_, tag) = named.rfind(|(name, _)| name.text == discriminator.property)?;
        let TyKind::Constant(Constant::String(tag)) = self.types.kind(self[tag].ty) else {
            return None;
        };
        let TyKind::Schema(object) = self.types.kind(object) else { return None };
        let member = self.types.referenced(&object.package, discriminator.select(tag)?);
        matches!(self.types.kind(member), TyKind::Schema(_)).then_some(member)
    }

    /// What the alternatives expect under the key `name`.
    pub(super) fn alternative_property(&self, place: Place, name: &str) -> Ty {
        self.in_alternatives(place, |member| match self.types.kind(member) {
            TyKind::Map(element) => Some(*element),
            TyKind::Schema(object) if object.declared().next().is_none() => Some(Ty::DYNAMIC),
            _ => self.types.property(member, name),
        })
    }

    /// What the alternatives expect of an element.
    pub(super) fn alternative_elements(&self, place: Place) -> Ty {
        self.in_alternatives(place, |member| match self.types.kind(member) {
            TyKind::List(element) | TyKind::Set(element) | TyKind::Map(element) => Some(*element),
            _ => self.types.is_collection(member).then_some(Ty::DYNAMIC),
        })
    }

    fn in_alternatives(&self, place: Place, part: impl Fn(Ty) -> Option<Ty>) -> Ty {
        if place.alternatives == Ty::NONE {
            return Ty::NONE;
        }
        let members = self.types.members(&place.alternatives).iter();
        self.types.union(
            members.filter_map(
                |&member| if member.is_unchecked() { Some(member) } else { part(member) },
            ),
        )
    }
}
