//! Whether a value can go to its place as it is, in the eyes of both the compiler and the engine.

use pcl::types::{Grade, Ty, TyKind, with_stack};

use super::Writer;

impl Writer<'_> {
    /// The members of `from` that are null or can become a `to`, unless none can.
    pub(super) fn possible(&self, from: Ty, to: Ty) -> Ty {
        let types = self.types;
        let can = |&member: &Ty| {
            member == Ty::NONE
                || self.is_undefined(member)
                || types.conversion(types.resolved(member), to) != Grade::Absent
        };
        Some(types.union(types.members(&from).iter().copied().filter(can)))
            .filter(|&possible| possible != Ty::NONE)
            .unwrap_or(from)
    }

    /// The type of a property that some member of `ty` has. It is optional if another has not.
    pub(super) fn property(&self, ty: Ty, name: &str) -> Option<Ty> {
        let of_member = |&member: &Ty| match self.types.kind(member) {
            TyKind::Map(element) => Some(*element),
            _ => self.types.property(member, name),
        };
        let found: Vec<_> = self.types.members(&ty).iter().map(of_member).collect();
        found
            .iter()
            .any(Option::is_some)
            .then(|| self.types.union(found.iter().map(|ty| ty.unwrap_or(Ty::NONE))))
    }

    /// Whether a `from` needs no change to pass as a `to`, or no change would help.
    pub(super) fn agrees(&mut self, from: Ty, to: Ty) -> bool {
        if from == to
            || from == Ty::ERROR
            || self.types.members(&to).iter().any(|member| member.is_unchecked())
        {
            return true;
        }
        if let Some(&known) = self.file.agreements.get(&(from, to)) {
            return known;
        }
        self.file.agreements.insert((from, to), true);
        let agrees = with_stack(|| self.compare(from, to));
        self.file.agreements.insert((from, to), agrees);
        agrees
    }

    fn compare(&mut self, from: Ty, to: Ty) -> bool {
        let types = self.types;
        match (types.kind(from), types.kind(to)) {
            (TyKind::Union(members), _) => {
                self.possible(from, to) == from
                    && members.iter().all(|&member| self.agrees(member, to))
            }
            (TyKind::Output(inner) | TyKind::Promise(inner), _) => {
                self.agrees(*inner, types.required(to))
            }
            _ if self.is_undefined(from) => true,
            (TyKind::None, _) => types.is_optional(to),
            (TyKind::Dynamic, _) => !types.required(to).is_scalar(),
            (_, TyKind::Union(members)) => {
                let mut possible = members
                    .iter()
                    .filter(|&&member| {
                        types.conversion(types.resolved(from), member) != Grade::Absent
                    })
                    .peekable();
                possible.peek().is_none() || possible.any(|&member| self.agrees(from, member))
            }
            _ if self.is_resource(from) || self.is_resource(to) => true,
            (TyKind::Constant(value), TyKind::Enum(enumeration)) => {
                enumeration.member(value).is_some()
            }
            _ if self.scalar(from).is_some() && self.scalar(to).is_some() => {
                to.is_scalar() && self.scalar(from) == self.scalar(to)
            }
            (_, TyKind::List(element) | TyKind::Set(element) | TyKind::Map(element)) => {
                self.is_list(from) != self.is_list(to)
                    || self.parts(from).into_iter().all(|part| self.agrees(part, *element))
            }
            _ => types.fields(to).iter().all(|field| {
                self.property(from, &field.name).is_none_or(|given| {
                    !self.is_secret_property(to, &field.name)
                        && self.agrees(given, types.resolved(field.ty))
                })
            }),
        }
    }
}
