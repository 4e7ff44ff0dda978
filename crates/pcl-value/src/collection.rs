//! Lists and objects.

use std::cmp::Ordering;
use std::ops::Deref;

use smol_str::SmolStr;

use crate::Value;
use crate::equality::same_text;
use crate::parts::Parts;

/// An immutable sequence of values.
#[derive(Clone, Default)]
pub struct List(pub(crate) Parts<Value>);

/// An immutable map from strings to values, in byte order of its keys.
#[derive(Clone, Default)]
pub struct Object(pub(crate) Parts<(SmolStr, Value)>);

impl From<Vec<Value>> for List {
    fn from(items: Vec<Value>) -> Self {
        Self(Parts::new(items))
    }
}

impl<T: Into<Value>> FromIterator<T> for List {
    fn from_iter<I: IntoIterator<Item = T>>(items: I) -> Self {
        items.into_iter().map(Into::into).collect::<Vec<_>>().into()
    }
}

impl Deref for List {
    type Target = [Value];

    #[inline]
    fn deref(&self) -> &[Value] {
        self.0.items()
    }
}

impl Object {
    /// The value at `key`. Keys that differ only in Unicode normalisation are the same key.
    pub fn get(&self, key: &str) -> Option<&Value> {
        /// Up to here a scan is quicker than a search, since most keys differ in length.
        const FEW: usize = 8;
        let entries = self.entries();
        let position = match entries.len() {
            ..=FEW => entries.iter().position(|(found, _)| found == key),
            _ => entries.binary_search_by(|(found, _)| key_order(found, key)).ok(),
        };
        match position {
            Some(position) => Some(&entries[position].1),
            None if key.is_ascii() => None,
            None => self.iter().find(|(found, _)| same_text(found, key)).map(|(_, value)| value),
        }
    }

    /// The entries, in order of their keys.
    #[inline]
    pub fn entries(&self) -> &[(SmolStr, Value)] {
        self.0.items()
    }

    /// The keys and values, in order.
    pub fn iter(&self) -> impl ExactSizeIterator<Item = (&SmolStr, &Value)> + Clone {
        self.entries().iter().map(|(key, value)| (key, value))
    }

    /// The keys, in order.
    pub fn keys(&self) -> impl ExactSizeIterator<Item = &SmolStr> + Clone {
        self.iter().map(|(key, _)| key)
    }

    /// The values, in order of their keys.
    pub fn values(&self) -> impl ExactSizeIterator<Item = &Value> + Clone {
        self.iter().map(|(_, value)| value)
    }

    /// The number of entries.
    #[inline]
    pub fn len(&self) -> usize {
        self.entries().len()
    }

    /// Whether there are no entries.
    #[inline]
    pub fn is_empty(&self) -> bool {
        self.entries().is_empty()
    }

    /// A copy with `key` set to `value`.
    #[must_use]
    pub fn with(&self, key: impl Into<SmolStr>, value: impl Into<Value>) -> Self {
        self.entries().iter().cloned().chain([(key.into(), value.into())]).collect()
    }

    /// An object with the same keys and the values that `change` gives.
    #[must_use]
    pub fn map(&self, mut change: impl FnMut(&SmolStr, &Value) -> Value) -> Self {
        Self::from_sorted(
            self.iter().map(|(key, value)| (key.clone(), change(key, value))).collect(),
        )
    }

    /// As [`Object::map`], stopping at the first error.
    pub fn try_map<E>(
        &self,
        mut change: impl FnMut(&SmolStr, &Value) -> Result<Value, E>,
    ) -> Result<Self, E> {
        let mut entries = Vec::with_capacity(self.len());
        for (key, value) in self.iter() {
            entries.push((key.clone(), change(key, value)?));
        }
        Ok(Self::from_sorted(entries))
    }

    fn from_sorted(entries: Vec<(SmolStr, Value)>) -> Self {
        Self(Parts::new(entries))
    }

    /// An object with one entry for each key. `merge` is given each later entry's value, in order,
    /// with the key and the value that it has so far.
    pub fn merging(
        mut entries: Vec<(SmolStr, Value)>,
        mut merge: impl FnMut(&SmolStr, &mut Value, Value),
    ) -> Self {
        if !entries.is_sorted_by(|(a, _), (b, _)| key_order(a, b).is_lt()) {
            entries.sort_by(|(a, _), (b, _)| key_order(a, b));
            entries.dedup_by(|(key, later), (kept, value)| {
                (key == kept).then(|| merge(key, value, std::mem::take(later))).is_some()
            });
        }
        Self::from_sorted(entries)
    }
}

/// Byte order. Keys are too short for a call of `memcmp` to pay.
#[inline]
fn key_order(a: &str, b: &str) -> Ordering {
    /// From this length on, it does.
    const LONG: usize = 16;
    if a.len().min(b.len()) < LONG { a.bytes().cmp(b.bytes()) } else { a.cmp(b) }
}

/// Of entries with one key, the last wins.
impl From<Vec<(SmolStr, Value)>> for Object {
    fn from(entries: Vec<(SmolStr, Value)>) -> Self {
        Self::merging(entries, |_, value, later| *value = later)
    }
}

impl<K: Into<SmolStr>, V: Into<Value>> FromIterator<(K, V)> for Object {
    fn from_iter<I: IntoIterator<Item = (K, V)>>(entries: I) -> Self {
        entries
            .into_iter()
            .map(|(key, value)| (key.into(), value.into()))
            .collect::<Vec<_>>()
            .into()
    }
}
