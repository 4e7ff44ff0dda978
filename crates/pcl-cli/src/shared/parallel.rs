//! Work on every core, with results in order.

use std::sync::LazyLock;
use std::thread;

use rayon::prelude::*;
use rayon::{ThreadPool, ThreadPoolBuilder};

/// Items differ in size, so a thread takes few at a time and none is left with a long tail.
const BATCH: usize = 8;

/// The calling thread works too. There is no pool if the system refuses to start threads.
static POOL: LazyLock<Option<ThreadPool>> = LazyLock::new(|| {
    let caller = Core::current();
    let pool = ThreadPoolBuilder::new()
        .use_current_thread()
        .start_handler(move |_| caller.leave())
        .build();
    thread::yield_now();
    pool.ok()
});

/// Runs `work` on another core, if there is one, without waiting for it. From now on the calling
/// thread is in the pool, so the checker shares its own work too.
pub(crate) fn in_background(work: impl FnOnce() + Send + 'static) {
    POOL.as_ref().inspect(|pool| pool.spawn(work));
}

/// The result of `work` for each item. One item starts no thread.
pub(crate) fn map<T: Sync, R: Send>(items: &[T], work: impl Fn(&T) -> R + Sync) -> Vec<R> {
    match (items.len() > 1).then(|| POOL.as_ref()).flatten() {
        Some(pool) => pool.install(|| items.par_iter().with_max_len(BATCH).map(&work).collect()),
        None => items.iter().map(work).collect(),
    }
}

/// The core that a thread runs on.
///
/// A scheduler may keep a new thread on its parent's core for longer than a whole command takes.
/// So the parent yields once, and the new thread's first act is to leave.
#[derive(Clone, Copy)]
struct Core(#[cfg(target_os = "linux")] usize);

#[cfg(target_os = "linux")]
impl Core {
    fn current() -> Self {
        Self(rustix::thread::sched_getcpu())
    }

    /// Keeps the calling thread off this core. The system refuses that if there is no other.
    fn leave(self) {
        if let Ok(mut cores) = rustix::thread::sched_getaffinity(None) {
            cores.unset(self.0);
            _ = rustix::thread::sched_setaffinity(None, &cores);
        }
    }
}

#[cfg(not(target_os = "linux"))]
impl Core {
    fn current() -> Self {
        Self()
    }

    fn leave(self) {}
}
