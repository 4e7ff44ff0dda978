//! What travels with a value: whether it is secret, and the resources that it depends on.

use std::sync::{Arc, LazyLock};

use rustc_hash::FxHashSet;

use crate::summary::Holds;
use crate::{Kind, Urn, Value};

/// The secret mark and a set of dependencies. Most values have neither, which costs nothing.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Marks(Option<Arc<Present>>);

#[derive(Debug, PartialEq, Eq)]
struct Present {
    secret: bool,
    /// Sorted, without repeats.
    dependencies: Box<[Urn]>,
}

impl Marks {
    /// Not secret, and depending on nothing.
    pub const NONE: Self = Self(None);

    /// The given marks.
    pub fn new(secret: bool, dependencies: impl IntoIterator<Item = Urn>) -> Self {
        let mut dependencies: Vec<Urn> = dependencies.into_iter().collect();
        dependencies.sort();
        dependencies.dedup();
        let present = secret || !dependencies.is_empty();
        Self(present.then(|| Arc::new(Present { secret, dependencies: dependencies.into() })))
    }

    /// The secret mark alone.
    pub fn secret() -> Self {
        static SECRET: LazyLock<Marks> = LazyLock::new(|| Marks::new(true, []));
        SECRET.clone()
    }

    /// Whether there is no mark.
    #[inline]
    pub fn is_empty(&self) -> bool {
        self.0.is_none()
    }

    /// Whether the secret mark is set.
    #[inline]
    pub fn is_secret(&self) -> bool {
        self.0.as_ref().is_some_and(|marks| marks.secret)
    }

    /// The resources depended on, sorted.
    pub fn dependencies(&self) -> &[Urn] {
        self.0.as_ref().map_or(&[], |marks| &marks.dependencies)
    }

    /// The dependencies alone.
    #[must_use]
    pub fn without_secret(&self) -> Self {
        if self.is_secret() { Self::new(false, self.dependencies().to_vec()) } else { self.clone() }
    }

    /// The marks of both.
    #[must_use]
    #[inline]
    pub fn union(&self, other: &Self) -> Self {
        match (&self.0, &other.0) {
            (_, None) => self.clone(),
            (None, _) => other.clone(),
            _ if self.covers(other) => self.clone(),
            _ if other.covers(self) => other.clone(),
            _ => Self::new(
                self.is_secret() || other.is_secret(),
                [self.dependencies(), other.dependencies()].concat(),
            ),
        }
    }

    pub(crate) fn add(&mut self, other: &Self) {
        *self = self.union(other);
    }

    fn covers(&self, other: &Self) -> bool {
        let has = |urn| self.dependencies().binary_search(urn).is_ok();
        self.address() == other.address()
            || (self.is_secret() || !other.is_secret()) && other.dependencies().iter().all(has)
    }

    #[inline]
    fn address(&self) -> Option<usize> {
        self.0.as_ref().map(|marks| Arc::as_ptr(marks).addr())
    }
}

/// Gathers the marks of many values in linear time, where repeated unions would be quadratic.
#[derive(Default)]
pub struct MarkSet {
    /// Those added last. Most sets never have others, and so allocate nothing.
    latest: Marks,
    earlier: Vec<Marks>,
}

impl MarkSet {
    /// Adds `marks`.
    #[inline]
    pub fn add(&mut self, marks: &Marks) {
        if !marks.is_empty() && self.latest.address() != marks.address() {
            self.push(marks);
        }
    }

    fn push(&mut self, marks: &Marks) {
        let earlier = std::mem::replace(&mut self.latest, marks.clone());
        self.earlier.extend((!earlier.is_empty()).then_some(earlier));
    }

    /// Adds the marks found anywhere in `value`.
    #[inline]
    pub fn add_all(&mut self, value: &Value) {
        self.add(&value.marks);
        let (summary, parts) = match &value.kind {
            Kind::List(list) => (list.0.summary(), list.0.marks()),
            Kind::Object(object) => (object.0.summary(), object.0.marks()),
            _ => return,
        };
        if summary.holds.contains(Holds::MARK) {
            self.add(parts.get_or_init(|| marks_of_parts(value)));
        }
    }

    /// The union of all that was added.
    #[inline]
    pub fn finish(self) -> Marks {
        if self.earlier.is_empty() { self.latest } else { self.union() }
    }

    fn union(self) -> Marks {
        let (mut all, mut seen) = (self.earlier, FxHashSet::default());
        all.push(self.latest);
        all.retain(|marks| seen.insert(marks.address()));
        // A set of thousands is shared, and not copied, where the others add nothing to it.
        let largest = all.iter().max_by_key(|marks| marks.dependencies().len());
        if let Some(largest) = largest.filter(|largest| all.iter().all(|it| largest.covers(it))) {
            return largest.clone();
        }
        let dependencies = all.iter().flat_map(Marks::dependencies).cloned();
        Marks::new(all.iter().any(Marks::is_secret), dependencies)
    }
}

fn marks_of_parts(collection: &Value) -> Marks {
    let mut marks = MarkSet::default();
    Value::new(collection.kind.clone()).visit(Holds::MARK, &mut |part| marks.add(&part.marks));
    marks.finish()
}

impl Value {
    /// The marks found anywhere in the value. Shared parts are walked once.
    #[inline]
    pub fn all_marks(&self) -> Marks {
        let mut marks = MarkSet::default();
        marks.add_all(self);
        marks.finish()
    }
}
