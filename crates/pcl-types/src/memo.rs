//! A type that is worked out once, in four bytes.

use std::sync::atomic::{AtomicU32, Ordering};

use crate::Ty;

/// Two threads may both work it out, and get the same id.
#[derive(Default)]
pub(crate) struct Memo(AtomicU32);

impl Memo {
    #[inline]
    pub(crate) fn get_or_init(&self, compute: impl FnOnce() -> Ty) -> Ty {
        self.0.load(Ordering::Acquire).checked_sub(1).map_or_else(|| self.init(compute), Ty)
    }

    #[inline(never)]
    fn init(&self, compute: impl FnOnce() -> Ty) -> Ty {
        let ty = compute();
        self.0.store(ty.0 + 1, Ordering::Release);
        ty
    }
}
