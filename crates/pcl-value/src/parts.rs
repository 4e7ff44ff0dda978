//! The storage behind lists and objects: shared, and summarised once.

use std::sync::{Arc, OnceLock};

use smol_str::SmolStr;

use crate::summary::{Holds, Summary};
use crate::{Marks, Value, descend};

/// An element of a list or an entry of an object.
pub(crate) trait Part {
    fn value_mut(&mut self) -> &mut Value;

    /// With the punctuation that goes with it.
    fn summary(&self) -> Summary;
}

impl Part for Value {
    #[inline]
    fn value_mut(&mut self) -> &mut Value {
        self
    }

    #[inline]
    fn summary(&self) -> Summary {
        Value::summary(self).plus(Summary::leaf(Holds::empty(), 1))
    }
}

impl Part for (SmolStr, Value) {
    #[inline]
    fn value_mut(&mut self) -> &mut Value {
        &mut self.1
    }

    #[inline]
    fn summary(&self) -> Summary {
        Summary::text(&self.0).plus(self.1.summary()).plus(Summary::leaf(Holds::empty(), 2))
    }
}

#[derive(Clone, Default)]
pub(crate) struct Parts<T>(Arc<Stored<T>>);

#[derive(Default)]
struct Stored<T> {
    items: Box<[T]>,
    summary: Summary,
    marks: OnceLock<Marks>,
}

const BRACKETS: Summary = Summary { holds: Holds::empty(), size: 2 };

impl<T: Part> Parts<T> {
    #[inline]
    pub(crate) fn new(items: Vec<T>) -> Self {
        let summary = items.iter().fold(BRACKETS, |summary, item| summary.plus(item.summary()));
        Self(Arc::new(Stored { items: items.into(), summary, marks: OnceLock::new() }))
    }

    #[inline]
    pub(crate) fn items(&self) -> &[T] {
        &self.0.items
    }

    #[inline]
    pub(crate) fn summary(&self) -> Summary {
        self.0.summary.plus(Summary::leaf(Holds::ALLOCATION, 0))
    }

    /// The marks of all parts, once asked for: a loop may ask on each round.
    #[inline]
    pub(crate) fn marks(&self) -> &OnceLock<Marks> {
        &self.0.marks
    }

    /// The address, if there are other owners, so that one walk may meet it again.
    #[inline]
    pub(crate) fn shared_address(&self) -> Option<usize> {
        (Arc::strong_count(&self.0) > 1).then(|| Arc::as_ptr(&self.0).addr())
    }

    /// Applies `change` to each value where it lies, and tells whether it could: not if there are
    /// other owners.
    #[inline]
    pub(crate) fn edit(&mut self, mut change: impl FnMut(&mut Value)) -> bool {
        let Some(stored) = Arc::get_mut(&mut self.0) else { return false };
        stored.marks.take();
        stored.summary = descend(|| {
            stored.items.iter_mut().fold(BRACKETS, |summary, item| {
                change(item.value_mut());
                summary.plus(item.summary())
            })
        });
        true
    }
}

impl<T> Drop for Stored<T> {
    fn drop(&mut self) {
        let items = std::mem::take(&mut self.items);
        if self.summary.holds.contains(Holds::ALLOCATION) {
            descend(|| drop(items));
        } else {
            items.into_iter().for_each(std::mem::forget);
        }
    }
}
