//! A heap that is ready before a large program needs it.
//!
//! Page faults are a quarter of the time that a large program takes, so another core takes them
//! ahead of time. A huge program gets huge pages instead. Those would double the memory of a small
//! one, so the allocator starts without them.

use std::sync::Once;

use pcl::Unit;

/// Below this many bytes of source, starting a thread costs more than it saves.
const LARGE_PROGRAM: usize = 256 << 10;

/// Readies the heap for checking `unit`.
pub(crate) fn prepare_for(unit: &Unit) {
    static ONCE: Once = Once::new();
    let size: usize = unit.sources.iter().flat_map(|source| &source.bytes).map(Vec::len).sum();
    if size >= LARGE_PROGRAM {
        ONCE.call_once(|| fault_in(size));
    }
}

#[cfg(target_os = "linux")]
#[expect(unsafe_code, reason = "the allocator cannot be told to do this once it has started")]
fn fault_in(source_size: usize) {
    use rustix::mm::{Advice, madvise};

    /// About what checking allocates for each byte of source, and for the schema members it reads.
    const HEAP_PER_BYTE: usize = 11;
    const HEAP_FOR_SCHEMAS: usize = 7 << 20;
    /// A program of this many bytes fills enough huge pages to pay for them.
    const HUGE_PROGRAM: usize = 2 << 20;
    const STEP: usize = 256 << 10;

    // SAFETY: neither advice changes the contents or the validity of any memory. The system applies
    // it to the mapped part of the range, and reports the rest as an error.
    let advise = |start: usize, length, advice| unsafe {
        madvise(std::ptr::without_provenance_mut(start), length, advice)
    };
    // mimalloc reserves one range of addresses at the start, and fills it upwards.
    let probe = Vec::<u8>::with_capacity(STEP);
    let start = probe.as_ptr().addr().next_multiple_of(STEP);
    let length = (HEAP_FOR_SCHEMAS + HEAP_PER_BYTE * source_size).next_multiple_of(STEP);
    if source_size >= HUGE_PROGRAM {
        _ = rustix::thread::disable_transparent_huge_pages(false);
        _ = advise(start, 2 * length, Advice::LinuxHugepage);
        return;
    }
    // In steps, so that the other thread's own faults do not wait long.
    super::parallel::in_background(move || {
        let mut steps = (start..start + length).step_by(STEP);
        _ = steps.try_for_each(|at| advise(at, STEP, Advice::LinuxPopulateWrite));
    });
}

#[cfg(not(target_os = "linux"))]
fn fault_in(_source_size: usize) {}
