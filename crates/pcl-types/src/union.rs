//! Unions and optional types.

use std::hash::BuildHasher;

use rustc_hash::FxBuildHasher;

use crate::{Ty, TyKind, Types};

type Members = smallvec::SmallVec<[Ty; 8]>;

/// A union with more constants than this holds their base types instead, so that growing one a
/// member at a time stays linear.
const MAX_CONSTANTS: usize = 128;

impl Types {
    /// The union of `members`: flat and without duplicates. Of no members it is `none`.
    pub fn union(&self, members: impl IntoIterator<Item = Ty>) -> Ty {
        let mut flat = Members::new();
        members.into_iter().for_each(|member| flat.extend_from_slice(self.members(&member)));
        normalize(&mut flat);
        if flat.len() > MAX_CONSTANTS
            && flat.iter().filter(|&&member| self.widen(member) != member).count() > MAX_CONSTANTS
        {
            flat.iter_mut().for_each(|member| *member = self.widen(*member));
            normalize(&mut flat);
        }
        match flat[..] {
            [] => Ty::NONE,
            [only] | [only @ Ty::ERROR, ..] => only,
            _ => self.find_or_add(
                FxBuildHasher.hash_one(("union", &flat[..])),
                |known| matches!(known, TyKind::Union(known) if **known == *flat),
                || TyKind::Union(flat[..].into()),
            ),
        }
    }

    /// `ty` or `none`.
    pub fn optional(&self, ty: Ty) -> Ty {
        self.union([ty, Ty::NONE])
    }

    /// The members of a union, or else `ty` alone.
    pub fn members<'a>(&'a self, ty: &'a Ty) -> &'a [Ty] {
        match self.kind(*ty) {
            TyKind::Union(members) => members,
            _ => std::slice::from_ref(ty),
        }
    }

    /// Whether `ty` is `none` or a union with `none`.
    pub fn is_optional(&self, ty: Ty) -> bool {
        self.members(&ty).contains(&Ty::NONE)
    }

    /// A union without its `none`; any other type as it is.
    #[inline]
    pub fn required(&self, ty: Ty) -> Ty {
        match (self.entry(ty), self.kind(ty)) {
            (Some(entry), _) if entry.present != Ty::NONE => entry.present,
            (_, TyKind::Union(members)) if members.contains(&Ty::NONE) => {
                self.without_none(members)
            }
            _ => ty,
        }
    }

    #[inline(never)]
    fn without_none(&self, members: &[Ty]) -> Ty {
        self.union(members.iter().copied().filter(|&member| member != Ty::NONE))
    }
}

fn normalize(members: &mut Members) {
    members.sort_unstable();
    members.dedup();
}
