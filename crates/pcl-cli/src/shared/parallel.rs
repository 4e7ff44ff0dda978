//! Work on every core, with results in order.

use rayon::prelude::*;

/// The result of `work` for each item. One item starts no thread.
pub(crate) fn map<T: Sync, R: Send>(items: &[T], work: impl Fn(&T) -> R + Sync) -> Vec<R> {
    match items {
        [] | [_] => items.iter().map(work).collect(),
        _ => items.par_iter().map(&work).collect(),
    }
}
