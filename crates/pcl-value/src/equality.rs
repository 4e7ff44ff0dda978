//! Comparing values without recursion, and without expanding shared parts.

use rustc_hash::FxHashSet;
use unicode_normalization::UnicodeNormalization;

use crate::{ArchiveSource, Kind, List, Object, Value};

impl Value {
    /// PCL's `==`: compares contents, ignoring marks and Unicode normalisation, and converting
    /// nothing. `None` if the answer rests on an unknown.
    #[inline]
    pub fn equals(&self, other: &Self) -> Option<bool> {
        match (&self.kind, &other.kind) {
            (Kind::Number(a), Kind::Number(b)) => Some(a.equals(b)),
            (Kind::String(a), Kind::String(b)) => Some(same_text(a, b)),
            _ => self.equals_deeply(other),
        }
    }

    fn equals_deeply(&self, other: &Self) -> Option<bool> {
        let mut comparison = Comparison::new(false);
        let same = comparison.run(self, other);
        (!same || !comparison.met_unknown).then_some(same)
    }
}

impl PartialEq for Value {
    fn eq(&self, other: &Self) -> bool {
        Comparison::new(true).run(self, other)
    }
}

impl PartialEq for List {
    fn eq(&self, other: &Self) -> bool {
        Value::from(self.clone()) == Value::from(other.clone())
    }
}

impl PartialEq for Object {
    fn eq(&self, other: &Self) -> bool {
        Value::from(self.clone()) == Value::from(other.clone())
    }
}

/// Whether two strings are equal in Unicode's normal form C.
pub(crate) fn same_text(a: &str, b: &str) -> bool {
    a == b || !(a.is_ascii() && b.is_ascii()) && a.nfc().eq(b.nfc())
}

struct Comparison<'a> {
    /// Whether marks and bytes count, and an unknown equals only an unknown.
    exact: bool,
    met_unknown: bool,
    waiting: Vec<(&'a Value, &'a Value)>,
    compared: FxHashSet<(*const (), *const ())>,
}

impl<'a> Comparison<'a> {
    fn new(exact: bool) -> Self {
        Self { exact, met_unknown: false, waiting: Vec::new(), compared: FxHashSet::default() }
    }

    fn run(&mut self, a: &'a Value, b: &'a Value) -> bool {
        let mut next = Some((a, b));
        while let Some((a, b)) = next {
            if self.exact && a.marks != b.marks || !self.same_surface(&a.kind, &b.kind) {
                return false;
            }
            next = self.waiting.pop();
        }
        true
    }

    /// Compares the outermost level, and queues the parts.
    fn same_surface(&mut self, a: &'a Kind, b: &'a Kind) -> bool {
        match (a, b) {
            (Kind::Unknown, _) | (_, Kind::Unknown) if !self.exact => {
                self.met_unknown = true;
                true
            }
            (Kind::Null, Kind::Null) | (Kind::Unknown, Kind::Unknown) => true,
            (Kind::Bool(a), Kind::Bool(b)) => a == b,
            (Kind::Number(a), Kind::Number(b)) if self.exact => a == b,
            (Kind::Number(a), Kind::Number(b)) => a.equals(b),
            (Kind::String(a), Kind::String(b)) if self.exact => a == b,
            (Kind::String(a), Kind::String(b)) => same_text(a, b),
            (Kind::Bytes(a), Kind::Bytes(b)) => a == b,
            (Kind::List(a), Kind::List(b)) if a.len() == b.len() => {
                if self.is_new(a, b) {
                    self.waiting.extend(a.iter().zip(b.iter()));
                }
                true
            }
            (Kind::Object(a), Kind::Object(b)) => self.same_keys(a, b),
            (Kind::Asset(a), Kind::Asset(b)) => a.source == b.source,
            (Kind::Archive(a), Kind::Archive(b)) => match (&a.source, &b.source) {
                (ArchiveSource::Assets(a), ArchiveSource::Assets(b)) => self.same_keys(a, b),
                (a, b) => a == b,
            },
            (Kind::Resource(a), Kind::Resource(b)) => {
                a.urn == b.urn && (!self.exact || a.id == b.id)
            }
            _ => false,
        }
    }

    fn same_keys(&mut self, a: &'a Object, b: &'a Object) -> bool {
        if a.len() != b.len() {
            return false;
        }
        !self.is_new(a.entries(), b.entries())
            || a.iter().zip(b.iter()).all(|((key, value), (other_key, other))| {
                let other =
                    if key == other_key { Some(other) } else { b.get(key).filter(|_| !self.exact) };
                other.map(|other| self.waiting.push((value, other))).is_some()
            })
    }

    fn is_new<T>(&mut self, a: &[T], b: &[T]) -> bool {
        self.compared.insert((a.as_ptr().cast(), b.as_ptr().cast()))
    }
}
