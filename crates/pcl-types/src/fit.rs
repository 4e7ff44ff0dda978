//! Whether a value is of a type already, so that no conversion would change it.

use rustc_hash::FxHashMap;

use crate::convert::padded;
use crate::{Ty, TyKind, Types, with_stack};

impl Types {
    /// Whether every value of `from` is a value of `to` as it stands.
    pub fn fits(&self, from: Ty, to: Ty) -> bool {
        Fitting { types: self, known: FxHashMap::default() }.fits(from, to)
    }
}

struct Fitting<'a> {
    types: &'a Types,
    /// A pair that is still being compared counts as fitting.
    known: FxHashMap<(Ty, Ty), bool>,
}

impl Fitting<'_> {
    fn fits(&mut self, from: Ty, to: Ty) -> bool {
        use TyKind::{Constant, Enum, Output, Promise, Union};
        if from == to || from == Ty::ERROR || to.is_unchecked() {
            return true;
        }
        let types = self.types;
        match (types.kind(from), types.kind(to)) {
            (Union(members), _) => members.iter().all(|&member| self.fits(member, to)),
            (_, Union(members)) => members.iter().any(|&member| self.fits(from, member)),
            (Output(from) | Promise(from), Output(to)) | (Promise(from), Promise(to)) => {
                self.fits(*from, *to)
            }
            (_, Output(to) | Promise(to)) => self.fits(from, *to),
            (Constant(value), Enum(to)) => to.contains(value),
            (Constant(value), _) => value.base() == to,
            _ => types.is_collection(from) && types.is_collection(to) && self.remembered(from, to),
        }
    }

    fn remembered(&mut self, from: Ty, to: Ty) -> bool {
        if let Some(&fits) = self.known.get(&(from, to)) {
            return fits;
        }
        self.known.insert((from, to), true);
        let fits = with_stack(|| self.parts_fit(from, to));
        self.known.insert((from, to), fits);
        fits
    }

    fn parts_fit(&mut self, from: Ty, to: Ty) -> bool {
        use TyKind::{List, Map, Object, Schema, Set, Tuple};
        let types = self.types;
        match (types.kind(from), types.kind(to)) {
            (List(a), List(b)) | (Set(a), Set(b)) | (Map(a), Map(b)) => self.fits(*a, *b),
            (Tuple(parts), List(b)) => parts.iter().all(|a| self.fits(*a, *b)),
            (Tuple(a), Tuple(b)) => {
                a.len() <= b.len() && padded(a, b).all(|(a, b)| self.fits(a, b))
            }
            (Object(_) | Schema(_), Map(b)) => {
                types.fields(from).iter().all(|a| self.fits(a.ty, *b))
            }
            (Object(_) | Schema(_), Object(_) | Schema(_)) => {
                types.property_pairs(from, to).all(|(a, b)| self.fits(a, b))
            }
            _ => false,
        }
    }
}
