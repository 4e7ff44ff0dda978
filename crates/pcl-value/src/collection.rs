//! Shared lists and objects, each of which remembers what it holds and its expanded size.

use std::ops::Deref;
use std::sync::{Arc, OnceLock};

use smol_str::SmolStr;

use crate::equality::same_text;
use crate::{Marks, Value, descend};

/// An immutable sequence of values.
#[derive(Clone, Default)]
pub struct List(Arc<Items<Value>>);

/// An immutable map from strings to values, in byte order of its keys.
#[derive(Clone, Default)]
pub struct Object(Arc<Items<(SmolStr, Value)>>);

bitflags::bitflags! {
    /// What is found anywhere in a value, so that walks can skip the rest.
    #[derive(Clone, Copy, Default, PartialEq, Eq)]
    pub(crate) struct Holds: u8 {
        const UNKNOWN = 1;
        const SECRET = 2;
        const MARK = 4;
        const WIDE_NUMBER = 8;
        const RESOURCE = 16;
    }
}

#[derive(Clone, Copy, Default)]
pub(crate) struct Summary {
    pub(crate) holds: Holds,
    /// About the number of bytes in its JSON.
    pub(crate) size: u64,
}

impl Summary {
    #[inline]
    fn plus(self, value: &Value, overhead: usize) -> Self {
        let part = value.summary();
        let size = self.size.saturating_add(part.size).saturating_add(overhead as u64);
        Self { holds: self.holds | part.holds, size }
    }
}

const BRACKETS: Summary = Summary { holds: Holds::empty(), size: 2 };

#[derive(Default)]
struct Items<T> {
    items: Box<[T]>,
    summary: Summary,
    /// The marks of all parts, once asked for: a loop may ask on each round.
    marks: OnceLock<Marks>,
}

impl<T> Drop for Items<T> {
    fn drop(&mut self) {
        descend(|| drop(std::mem::take(&mut self.items)));
    }
}

/// The address of a collection that has other owners, and so may be met again in one walk.
fn shared_address<T>(items: &Arc<T>) -> Option<usize> {
    (Arc::strong_count(items) > 1).then(|| Arc::as_ptr(items).addr())
}

impl List {
    pub(crate) fn summary(&self) -> Summary {
        self.0.summary
    }

    pub(crate) fn marks(&self) -> &OnceLock<Marks> {
        &self.0.marks
    }

    pub(crate) fn shared_address(&self) -> Option<usize> {
        shared_address(&self.0)
    }
}

impl From<Vec<Value>> for List {
    fn from(items: Vec<Value>) -> Self {
        let summary = items.iter().fold(BRACKETS, |summary, item| summary.plus(item, 1));
        Self(Arc::new(Items { items: items.into(), summary, marks: OnceLock::new() }))
    }
}

impl<T: Into<Value>> FromIterator<T> for List {
    fn from_iter<I: IntoIterator<Item = T>>(items: I) -> Self {
        items.into_iter().map(Into::into).collect::<Vec<_>>().into()
    }
}

impl Deref for List {
    type Target = [Value];

    fn deref(&self) -> &[Value] {
        &self.0.items
    }
}

impl Object {
    /// The value at `key`. Keys that differ only in Unicode normalisation are the same key.
    pub fn get(&self, key: &str) -> Option<&Value> {
        let entries = self.entries();
        match entries.binary_search_by(|(found, _)| found.as_str().cmp(key)) {
            Ok(position) => Some(&entries[position].1),
            Err(_) if key.is_ascii() => None,
            Err(_) => self.iter().find(|(found, _)| same_text(found, key)).map(|(_, value)| value),
        }
    }

    /// The entries, in order of their keys.
    pub fn entries(&self) -> &[(SmolStr, Value)] {
        &self.0.items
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
    pub fn len(&self) -> usize {
        self.entries().len()
    }

    /// Whether there are no entries.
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
        let summary = entries
            .iter()
            .fold(BRACKETS, |summary, (key, value)| summary.plus(value, key.len() + 4));
        Self(Arc::new(Items { items: entries.into(), summary, marks: OnceLock::new() }))
    }

    pub(crate) fn summary(&self) -> Summary {
        self.0.summary
    }

    pub(crate) fn marks(&self) -> &OnceLock<Marks> {
        &self.0.marks
    }

    pub(crate) fn shared_address(&self) -> Option<usize> {
        shared_address(&self.0)
    }
}

/// Of entries with one key, the last wins.
impl From<Vec<(SmolStr, Value)>> for Object {
    fn from(mut entries: Vec<(SmolStr, Value)>) -> Self {
        if !entries.is_sorted_by(|(a, _), (b, _)| a < b) {
            entries.reverse();
            entries.sort_by(|(a, _), (b, _)| a.cmp(b));
            entries.dedup_by(|(a, _), (b, _)| a == b);
        }
        Self::from_sorted(entries)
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
