//! The type that holds the values of two others.

use crate::convert::{Mode, Relation};
use crate::{Eventual, Field, Grade, Ty, TyKind, Types, with_stack};

/// More types than this are joined in halves, since a join that grows at each step is quadratic.
const LONGEST_RUN: usize = 64;

impl Types {
    /// The type of a value that is one of `types`: what they unify to safely, or else their union.
    pub fn join(&self, types: &[Ty]) -> Ty {
        self.join_at(types, Grade::Safe)
    }

    /// The join of a tuple's elements or an object's properties, each step of at least the grade
    /// `needed`. That of a wide one is remembered, since each use of it asks again.
    pub fn join_parts(&self, whole: Ty, needed: Grade) -> Ty {
        let (width, elements) = match self.kind(whole) {
            TyKind::Tuple(elements) => (elements.len(), Some(elements)),
            _ => (self.fields(whole).len(), None),
        };
        let join = || match elements {
            Some(elements) => self.join_at(elements, needed),
            None => self.join_at(&self.property_types(whole), needed),
        };
        if width <= LONGEST_RUN {
            return join();
        }
        *self.joins.lock().entry((whole, needed)).or_insert_with(join)
    }

    fn join_at(&self, types: &[Ty], needed: Grade) -> Ty {
        let pair = |a, b| match Relation::new(self).unify(a, b) {
            (unified, grade) if grade >= needed => unified,
            _ => self.union([a, b]),
        };
        if types.iter().all(|&ty| self.widen(ty) != ty) {
            return self.union(types.iter().copied());
        }
        if types.len() > LONGEST_RUN {
            let (left, right) = types.split_at(types.len() / 2);
            return pair(self.join_at(left, needed), self.join_at(right, needed));
        }
        types.iter().copied().reduce(pair).unwrap_or(Ty::NONE)
    }

    /// The types of an object's properties, in the order in which they are joined.
    pub fn property_types(&self, object: Ty) -> Vec<Ty> {
        let mut types: Vec<Ty> = self.fields(object).iter().map(|field| field.ty).collect();
        types.sort_by_key(|&ty| {
            let (inner, eventual) = self.unwrap(ty);
            (eventual.is_some(), eventual == Some(Eventual::Promise), self.rank(inner))
        });
        types
    }

    fn rank(&self, ty: Ty) -> u8 {
        match self.kind(ty) {
            TyKind::Error | TyKind::Dynamic => 0,
            _ if ty.is_scalar() => 1,
            TyKind::None => 2,
            TyKind::Constant(_) => 3,
            TyKind::Enum(_) => 4,
            TyKind::Union(_) => 6,
            _ => 5,
        }
    }
}

impl Relation<'_> {
    fn unify(&mut self, a: Ty, b: Ty) -> (Ty, Grade) {
        match (a, b) {
            _ if a == b => return (a, Grade::Safe),
            (Ty::ERROR, _) | (_, Ty::ERROR) => return (Ty::ERROR, Grade::Safe),
            (Ty::DYNAMIC, other) | (other, Ty::DYNAMIC) => return (other, Grade::Unsafe),
            _ => {}
        }
        let forward = self.grade(Mode::Unifying, a, b);
        let backward = self.grade(Mode::Unifying, b, a);
        match forward.cmp(&backward) {
            std::cmp::Ordering::Greater => (b, forward),
            std::cmp::Ordering::Less => (a, backward),
            _ if forward == Grade::Absent => (self.types.union([a, b]), Grade::Safe),
            _ => with_stack(|| self.break_tie(a, b, forward)),
        }
    }

    fn break_tie(&mut self, a: Ty, b: Ty, tie: Grade) -> (Ty, Grade) {
        use TyKind::{List, Map, Object, Output, Promise, Schema, Set, Tuple, Union};
        let types = self.types;
        let into = |wrap: fn(&Types, Ty) -> Ty, (ty, grade): (Ty, Grade)| (wrap(types, ty), grade);
        match (types.kind(a), types.kind(b)) {
            (Union(_), Union(_)) => (types.union([a, b]), Grade::Safe),
            (Union(members), _) => self.distribute(members, b),
            (_, Union(members)) => self.distribute(members, a),
            (Tuple(_), Tuple(_)) | (Object(_) | Schema(_), Object(_) | Schema(_)) => {
                self.merge(a, b)
            }
            (List(x), List(y) | Set(y)) | (Set(x), List(y)) => {
                into(Types::list, self.unify(*x, *y))
            }
            (List(x), Tuple(parts)) | (Tuple(parts), List(x)) => {
                into(Types::list, self.absorb(*x, parts))
            }
            (Set(x), Set(y)) => into(Types::set, self.unify(*x, *y)),
            (Set(x), Tuple(parts)) | (Tuple(parts), Set(x)) => {
                (types.set(self.absorb(*x, parts).0), Grade::Unsafe)
            }
            (Map(x), Map(y)) => into(Types::map, self.unify(*x, *y)),
            (Map(x), Object(_) | Schema(_)) => {
                into(Types::map, self.absorb(*x, &types.property_types(b)))
            }
            (Object(_) | Schema(_), Map(x)) => {
                into(Types::map, self.absorb(*x, &types.property_types(a)))
            }
            (Output(x), Output(y)) => into(Types::output, self.unify(*x, *y)),
            (Promise(x), Promise(y)) => into(Types::promise, self.unify(*x, *y)),
            _ if a.is_scalar() && b.is_scalar() => {
                let preferred = [Ty::STRING, Ty::NUMBER, Ty::INT, Ty::BOOL];
                (preferred.into_iter().find(|&ty| ty == a || ty == b).unwrap_or(a), tie)
            }
            _ => (a, tie),
        }
    }

    /// The union of each member unified with `other`.
    fn distribute(&mut self, members: &[Ty], other: Ty) -> (Ty, Grade) {
        let (unified, grade) =
            self.unify_each(members.iter().map(|&member| (Some(member), Some(other))));
        (self.types.union(unified), grade)
    }

    /// `element` unified with every part in turn.
    fn absorb(&mut self, element: Ty, parts: &[Ty]) -> (Ty, Grade) {
        parts.iter().fold((element, Grade::Safe), |(element, least), &part| {
            let (unified, grade) = self.unify(element, part);
            (unified, least.min(grade))
        })
    }

    /// Two tuples or two objects as one: what they share is unified, and the rest is optional.
    pub(crate) fn merge(&mut self, a: Ty, b: Ty) -> (Ty, Grade) {
        if let Some(&merged) = self.merges.get(&(a, b)) {
            return merged;
        }
        self.merges.insert((a, b), (a, Grade::Safe));
        let merged = match (self.types.kind(a), self.types.kind(b)) {
            (TyKind::Tuple(a), TyKind::Tuple(b)) => self.merge_tuples(a, b),
            _ => self.merge_objects(a, b),
        };
        self.merges.insert((a, b), merged);
        merged
    }

    fn merge_tuples(&mut self, a: &[Ty], b: &[Ty]) -> (Ty, Grade) {
        let positions = 0..a.len().max(b.len());
        let (elements, grade) =
            self.unify_each(positions.map(|at| (a.get(at).copied(), b.get(at).copied())));
        (self.types.tuple(elements), grade)
    }

    fn merge_objects(&mut self, a: Ty, b: Ty) -> (Ty, Grade) {
        let types = self.types;
        let mut names: Vec<_> =
            types.fields(a).iter().chain(types.fields(b)).map(|field| &field.name).collect();
        names.sort();
        names.dedup();
        let (merged, grade) = self.unify_each(
            names.iter().map(|name| (types.property(a, name), types.property(b, name))),
        );
        (
            types.object(
                names.into_iter().zip(merged).map(|(name, ty)| Field::new(name.clone(), ty)),
            ),
            grade,
        )
    }

    fn unify_each(
        &mut self,
        pairs: impl Iterator<Item = (Option<Ty>, Option<Ty>)>,
    ) -> (Vec<Ty>, Grade) {
        let mut least = Grade::Safe;
        let unified = pairs.map(|pair| match pair {
            (Some(a), Some(b)) => {
                let (unified, grade) = self.unify(a, b);
                least = least.min(grade);
                unified
            }
            (a, b) => self.types.optional(a.or(b).unwrap_or(Ty::NONE)),
        });
        (unified.collect(), least)
    }
}
