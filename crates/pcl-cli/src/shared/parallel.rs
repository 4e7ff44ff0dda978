//! Work on every core, with results in order.

use std::sync::LazyLock;
use std::{env, io, thread};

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

/// Whether a second thread is allowed and would have a core.
static HAS_SPARE_CORE: LazyLock<bool> = LazyLock::new(|| {
    env::var_os("RAYON_NUM_THREADS").is_none_or(|threads| threads != "1")
        && thread::available_parallelism().is_ok_and(|cores| cores.get() > 1)
});

/// Runs `work` on another core, without waiting for it. It is skipped if there is none.
#[cfg(target_os = "linux")]
pub(crate) fn in_background(work: impl FnOnce() + Send + 'static) {
    start(work, |work| thread::Builder::new().spawn(work).map(drop));
}

/// Runs `main`, and meanwhile `helper` on another core. That is skipped if there is none.
pub(crate) fn join(main: &mut dyn FnMut(), helper: &mut (dyn FnMut() + Send)) {
    thread::scope(|scope| {
        start(helper, |work| thread::Builder::new().spawn_scoped(scope, work).map(drop));
        main();
    });
}

fn start<'a>(
    work: impl FnOnce() + Send + 'a,
    spawn: impl FnOnce(Box<dyn FnOnce() + Send + 'a>) -> io::Result<()>,
) {
    if *HAS_SPARE_CORE {
        let caller = Core::current();
        _ = spawn(Box::new(move || {
            caller.leave();
            work();
        }));
        thread::yield_now();
    }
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
