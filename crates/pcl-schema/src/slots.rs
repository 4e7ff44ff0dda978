//! A table of values that are each computed once, and read without a lock.

use std::sync::OnceLock;

/// Slots are made a page at a time, so that a large package that is barely used costs little.
const PAGE: usize = 16;

type Page<T> = Box<[OnceLock<T>; PAGE]>;

pub(crate) struct Slots<T>(Box<[OnceLock<Page<T>>]>);

impl<T> Slots<T> {
    pub(crate) fn new(len: usize) -> Self {
        Self((0..len.div_ceil(PAGE)).map(|_| OnceLock::new()).collect())
    }

    pub(crate) fn get_or_init(&self, position: usize, compute: impl FnOnce() -> T) -> &T {
        let page = self.0[position / PAGE].get_or_init(Box::default);
        page[position % PAGE].get_or_init(compute)
    }

    /// The values computed so far, in order.
    pub(crate) fn filled(&self) -> impl Iterator<Item = &T> {
        let pages = self.0.iter().filter_map(OnceLock::get);
        pages.flat_map(|page| page.iter().filter_map(OnceLock::get))
    }
}
