//! Huge pages for large programs.
//!
//! Page faults are a quarter of the time that a large program takes. Huge pages remove them, but
//! would double the memory of a small one, so the allocator starts without them.

use pcl::Unit;

/// A program of this many bytes fills several huge pages.
const LARGE_PROGRAM: usize = 256 << 10;

/// Readies the heap for checking `unit`.
pub(crate) fn prepare_for(unit: &Unit) {
    let size: usize = unit.sources.iter().flat_map(|source| &source.bytes).map(Vec::len).sum();
    if size >= LARGE_PROGRAM {
        use_huge_pages();
    }
}

#[cfg(target_os = "linux")]
#[expect(unsafe_code, reason = "the allocator cannot be told to do this once it has started")]
fn use_huge_pages() {
    use rustix::mm::{Advice, madvise};

    const HUGE_PAGE: usize = 2 << 20;
    /// The address space that mimalloc reserves at the start, and fills upwards.
    const ARENA: usize = 1 << 30;

    let mut probe = Box::new(0u8);
    let start = (&raw mut *probe).map_addr(|address| address.next_multiple_of(HUGE_PAGE));
    _ = rustix::thread::disable_transparent_huge_pages(false);
    // SAFETY: this advice changes neither the contents nor the validity of any memory. The system
    // applies it to the mapped part of the range, and reports the rest as an error.
    _ = unsafe { madvise(start.cast(), ARENA, Advice::LinuxHugepage) };
}

#[cfg(not(target_os = "linux"))]
fn use_huge_pages() {}
