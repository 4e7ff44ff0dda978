//! A heap that is ready before a large program needs it.
//!
//! Page faults are a quarter of the time that a large program takes, so another core takes them
//! ahead of time. Huge pages are no cure: they double the memory of a small program, and in a
//! virtual machine that gives free memory back they can double the time of a large one.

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
#[expect(unsafe_code, reason = "the allocator has no way to be asked for this")]
fn fault_in(source_size: usize) {
    use rustix::mm::{Advice, madvise};

    /// About what checking allocates for each byte of source, and for the schema members it reads.
    const HEAP_PER_BYTE: usize = 9;
    const HEAP_FOR_SCHEMAS: usize = 3 << 20;
    /// Small enough that the checking thread's own faults do not wait long.
    const STEP: usize = 256 << 10;

    // mimalloc reserves one range of addresses at the start, and fills it upwards.
    let probe = Vec::<u8>::with_capacity(STEP);
    let start = probe.as_ptr().addr().next_multiple_of(STEP);
    let end = start + HEAP_FOR_SCHEMAS + HEAP_PER_BYTE * source_size;
    // SAFETY: this advice changes neither the contents nor the validity of any memory. For an
    // address that is not mapped, the system reports an error.
    let populate = |at| unsafe {
        madvise(std::ptr::without_provenance_mut(at), STEP, Advice::LinuxPopulateWrite)
    };
    super::parallel::in_background(move || _ = (start..end).step_by(STEP).try_for_each(populate));
}

#[cfg(not(target_os = "linux"))]
fn fault_in(_source_size: usize) {}
