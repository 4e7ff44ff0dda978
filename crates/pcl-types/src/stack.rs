//! Recursion that no nesting overflows.

use std::cell::Cell;

/// Any thread has the stack for this many levels. Asking how much it has is slow the first time.
const SHALLOW: u32 = 16;

thread_local! {
    static DEPTH: Cell<u32> = const { Cell::new(0) };
}

/// Runs one level of a recursive walk, on a new stack segment if the current one is nearly used up.
#[inline]
pub fn with_stack<T>(walk: impl FnOnce() -> T) -> T {
    let depth = DEPTH.replace(DEPTH.get() + 1);
    let result = if depth < SHALLOW { walk() } else { deep(walk) };
    DEPTH.set(depth);
    result
}

#[cold]
fn deep<T>(walk: impl FnOnce() -> T) -> T {
    stacker::maybe_grow(128 << 10, 2 << 20, walk)
}
