//! Whether a value of one type can be given where another is expected.

use rustc_hash::FxHashMap;

use crate::{Ty, TyKind, Types, with_stack};

/// How well one type converts to another. A compound takes the least grade of its parts.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub enum Grade {
    /// No value converts.
    Absent,
    /// Some values convert. Checks accept this.
    Unsafe,
    /// Every value converts.
    Safe,
}

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub(crate) enum Mode {
    /// The target is taken as it stands.
    Exact,
    /// The target also takes eventuals, at every level.
    Input,
    /// As `Exact`, but two objects or two tuples get the grade of their merge.
    Unifying,
}

pub(crate) type Query = (Mode, Ty, Ty);

impl Types {
    /// The grade of converting `from` to exactly `to`.
    pub fn conversion(&self, from: Ty, to: Ty) -> Grade {
        self.grade((Mode::Exact, from, to))
    }

    /// The grade of giving `from` as an input of type `to`, which takes eventuals at every level.
    pub fn input_conversion(&self, from: Ty, to: Ty) -> Grade {
        self.grade((Mode::Input, from, to))
    }

    /// Whether `from` may be given as an input of type `to`.
    pub fn accepts(&self, from: Ty, to: Ty) -> bool {
        self.input_conversion(from, to) != Grade::Absent
    }

    fn grade(&self, query @ (mode, from, to): Query) -> Grade {
        if !(self.has_parts(from) && self.has_parts(to)) {
            return Relation::new(self).grade(mode, from, to);
        }
        if let Some(&grade) = self.grades.lock().get(&query) {
            return grade;
        }
        let grade = Relation::new(self).grade(mode, from, to);
        self.grades.lock().insert(query, grade);
        grade
    }

    /// Whether `ty` is, or may be, a collection, so that comparing it can take many steps.
    fn has_parts(&self, ty: Ty) -> bool {
        match self.kind(ty) {
            TyKind::Output(inner) | TyKind::Promise(inner) => self.has_parts(*inner),
            TyKind::Union(members) => members.iter().any(|&member| self.has_parts(member)),
            _ => self.is_collection(ty),
        }
    }

    /// Whether `ty` is a list, set or tuple.
    pub fn is_sequence(&self, ty: Ty) -> bool {
        matches!(self.kind(ty), TyKind::List(_) | TyKind::Set(_) | TyKind::Tuple(_))
    }

    /// Whether `ty` is a list, set, tuple, map or object.
    pub fn is_collection(&self, ty: Ty) -> bool {
        use TyKind::{List, Map, Object, Schema, Set, Tuple};
        matches!(self.kind(ty), List(_) | Set(_) | Map(_) | Tuple(_) | Object(_) | Schema(_))
    }
}

/// The working memory of one question about types.
///
/// A pair met again while it is being compared counts as safe. Answers that rest on that
/// assumption live no longer than the question, so no answer depends on what was asked before.
pub(crate) struct Relation<'a> {
    pub(crate) types: &'a Types,
    grades: FxHashMap<Query, Grade>,
    pub(crate) merges: FxHashMap<(Ty, Ty), (Ty, Grade)>,
}

impl<'a> Relation<'a> {
    pub(crate) fn new(types: &'a Types) -> Self {
        Self { types, grades: FxHashMap::default(), merges: FxHashMap::default() }
    }

    pub(crate) fn grade(&mut self, mode: Mode, from: Ty, to: Ty) -> Grade {
        use TyKind::{Constant, Dynamic, Enum, Output, Promise, Union};
        if from == to || from == Ty::ERROR || to.is_unchecked() {
            return Grade::Safe;
        }
        let types = self.types;
        match (types.kind(from), types.kind(to)) {
            (Output(from) | Promise(from), _) if mode == Mode::Input => self.grade(mode, *from, to),
            (Union(members), _) => self.grade_members(mode, members, to),
            (Dynamic, _) => Grade::Unsafe,
            (_, Union(members)) => self.best_member(mode, from, members),
            (Output(from) | Promise(from), Output(to)) | (Promise(from), Promise(to)) => {
                self.grade(mode, *from, *to)
            }
            (Output(_), _) | (Promise(_), _) => Grade::Absent,
            (_, Output(to) | Promise(to)) => self.grade(mode, from, *to),
            (Constant(_), Constant(_)) => Grade::Absent,
            (Constant(value), Enum(to)) => safe_if(to.contains(value)),
            (Enum(from), Enum(to)) if mode == Mode::Input => {
                safe_if(from.values().any(|value| to.contains(&value))).min(Grade::Unsafe)
            }
            (Enum(from), Constant(value)) if mode == Mode::Input => {
                safe_if(from.contains(value)).min(Grade::Unsafe)
            }
            (Enum(from), _) if mode == Mode::Input => scalar_grade(from.base(), to),
            (_, Constant(value)) => scalar_grade(from, value.base()).min(Grade::Unsafe),
            (_, Enum(to)) => scalar_grade(from, to.base()).min(Grade::Unsafe),
            (Constant(value), _) => scalar_grade(value.base(), to),
            _ if types.is_collection(from) && types.is_collection(to) => {
                self.remembered(mode, from, to)
            }
            _ => scalar_grade(from, to),
        }
    }

    /// Safe if every member is, absent if every member is, and else unsafe.
    fn grade_members(&mut self, mode: Mode, members: &[Ty], to: Ty) -> Grade {
        let mut grades = members.iter().map(|&member| self.grade(mode, member, to));
        let first = grades.next().unwrap_or(Grade::Safe);
        if first != Grade::Unsafe && grades.all(|grade| grade == first) {
            first
        } else {
            Grade::Unsafe
        }
    }

    fn best_member(&mut self, mode: Mode, from: Ty, members: &[Ty]) -> Grade {
        if members.binary_search(&from).is_ok() {
            return Grade::Safe;
        }
        members.iter().map(|&member| self.grade(mode, from, member)).max().unwrap_or(Grade::Absent)
    }

    fn remembered(&mut self, mode: Mode, from: Ty, to: Ty) -> Grade {
        if let Some(&grade) = self.grades.get(&(mode, from, to)) {
            return grade;
        }
        self.grades.insert((mode, from, to), Grade::Safe);
        let grade = with_stack(|| self.grade_collections(mode, from, to));
        self.grades.insert((mode, from, to), grade);
        grade
    }

    fn grade_collections(&mut self, mode: Mode, from: Ty, to: Ty) -> Grade {
        use TyKind::{List, Map, Object, Schema, Set, Tuple};
        let types = self.types;
        let fields = |ty| types.fields(ty).iter();
        match (types.kind(from), types.kind(to)) {
            (Tuple(_), Tuple(_)) | (Object(_) | Schema(_), Object(_) | Schema(_))
                if mode == Mode::Unifying =>
            {
                self.merge(from, to).1
            }
            (List(a) | Set(a), List(b)) | (Set(a), Set(b)) | (Map(a), Map(b)) => {
                self.grade(mode, *a, *b)
            }
            (List(a), Set(b)) => self.grade(mode, *a, *b).min(Grade::Unsafe),
            (List(a) | Set(a), Tuple(bs)) => {
                self.least(mode, bs.iter().map(|b| (*a, *b))).min(Grade::Unsafe)
            }
            (Tuple(parts), List(b)) => self.least(mode, parts.iter().map(|a| (*a, *b))),
            (Tuple(parts), Set(b)) => {
                self.least(mode, parts.iter().map(|a| (*a, *b))).min(Grade::Unsafe)
            }
            (Tuple(parts), Tuple(bs)) if parts.len() <= bs.len() => {
                self.least(mode, padded(parts, bs))
            }
            (Map(a), Object(_) | Schema(_)) => {
                self.least(mode, fields(to).map(|field| (*a, field.ty))).min(Grade::Unsafe)
            }
            (Object(_) | Schema(_), Map(b)) => {
                self.least(mode, fields(from).map(|field| (field.ty, *b)))
            }
            (Object(_) | Schema(_), Object(_) | Schema(_)) => {
                self.least(mode, types.property_pairs(from, to))
            }
            _ => Grade::Absent,
        }
    }

    fn least(&mut self, mode: Mode, pairs: impl Iterator<Item = (Ty, Ty)>) -> Grade {
        let mut least = Grade::Safe;
        for (from, to) in pairs {
            least = least.min(self.grade(mode, from, to));
            if least == Grade::Absent {
                break;
            }
        }
        least
    }
}

/// Each position of `to` beside that of `from`, which is `none` past its end.
pub(crate) fn padded<'a>(from: &'a [Ty], to: &'a [Ty]) -> impl Iterator<Item = (Ty, Ty)> + 'a {
    from.iter().copied().chain(std::iter::repeat(Ty::NONE)).zip(to.iter().copied())
}

fn safe_if(holds: bool) -> Grade {
    if holds { Grade::Safe } else { Grade::Absent }
}

fn scalar_grade(from: Ty, to: Ty) -> Grade {
    match (from, to) {
        _ if !(from.is_scalar() && to.is_scalar()) => Grade::Absent,
        (_, Ty::STRING | Ty::ID) | (Ty::INT, Ty::NUMBER) => Grade::Safe,
        _ if from == to => Grade::Safe,
        _ => Grade::Unsafe,
    }
}
