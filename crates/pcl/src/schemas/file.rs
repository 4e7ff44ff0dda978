//! Files as a package reads them: by position, because a mapped file that shrinks kills the process.

use std::fs::{File, Metadata};
use std::io::{self, Read};
use std::path::Path;
use std::time::{Duration, SystemTime};

use pcl_schema::{MAX_SCHEMA_BYTES, Storage};
use positioned_io::ReadAt;

/// What tells one state of a file from another without reading it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct Stamp {
    size: u64,
    modified: SystemTime,
    /// When anything about the file last changed. Unlike `modified`, no tool can set it back.
    changed: SystemTime,
    device_and_inode: (u64, u64),
}

impl Stamp {
    pub(super) fn of(metadata: &Metadata) -> Self {
        let modified = metadata.modified().unwrap_or(SystemTime::UNIX_EPOCH);
        #[cfg(unix)]
        let (changed, device_and_inode) = {
            use std::os::unix::fs::MetadataExt;
            let since =
                Duration::new(metadata.ctime().unsigned_abs(), metadata.ctime_nsec() as u32);
            let changed = SystemTime::UNIX_EPOCH.checked_add(since).unwrap_or(modified);
            (changed, (metadata.dev(), metadata.ino()))
        };
        #[cfg(not(unix))]
        let (changed, device_and_inode) = (modified, (0, 0));
        Self { size: metadata.len(), modified, changed, device_and_inode }
    }

    /// Whether any later write will give another stamp.
    ///
    /// File times move in ticks, of up to two seconds where they have no fraction, so a file that
    /// changed in the current tick could change again unseen.
    pub(super) fn is_settled(&self, now: SystemTime) -> bool {
        let since_epoch = self.changed.duration_since(SystemTime::UNIX_EPOCH).unwrap_or_default();
        let tick = Duration::from_millis(if since_epoch.subsec_nanos() == 0 { 2000 } else { 20 });
        now.duration_since(self.changed).unwrap_or_else(|ahead| ahead.duration()) > tick
    }

    /// The key under which the file's index is cached.
    pub(super) fn key(&self) -> Vec<u8> {
        format!("{self:?}").into_bytes()
    }
}

/// An open file.
pub(super) struct Opened {
    file: File,
    pub(super) stamp: Stamp,
}

impl Opened {
    pub(super) fn new(path: &Path) -> io::Result<Self> {
        let file = File::open(path)?;
        Ok(Self { stamp: Stamp::of(&file.metadata()?), file })
    }
}

impl Storage for Opened {
    fn size(&self) -> u64 {
        self.stamp.size
    }

    fn read_at(&self, offset: u64, buffer: &mut [u8]) -> io::Result<()> {
        self.file.read_exact_at(offset, buffer)
    }
}

/// An open schema, which fails once it is rewritten, since its index then points to other text.
pub(super) struct Guarded(pub(super) Opened);

impl Storage for Guarded {
    fn size(&self) -> u64 {
        self.0.size()
    }

    fn read_at(&self, offset: u64, buffer: &mut [u8]) -> io::Result<()> {
        let read = self.0.read_at(offset, buffer);
        // Not the whole stamp: a file that is renamed over or deleted stays readable as it was.
        let (then, now) = (self.0.stamp, Stamp::of(&self.0.file.metadata()?));
        if (then.size, then.modified) == (now.size, now.modified) {
            read
        } else {
            Err(io::Error::other("it changed while it was being read"))
        }
    }
}

/// All of a file or pipe, or else just enough of it to be refused as too large.
pub(super) fn read_bounded(path: &Path) -> io::Result<Vec<u8>> {
    let mut bytes = Vec::new();
    File::open(path)?.take(MAX_SCHEMA_BYTES + 1).read_to_end(&mut bytes)?;
    Ok(bytes)
}

#[cfg(test)]
mod tests {
    use super::*;

    fn settled(changed_ms: u64, now_ms: u64) -> bool {
        let [changed, now] =
            [changed_ms, now_ms].map(|ms| SystemTime::UNIX_EPOCH + Duration::from_millis(ms));
        Stamp { size: 0, modified: changed, changed, device_and_inode: (0, 0) }.is_settled(now)
    }

    #[test]
    fn a_file_settles_one_tick_after_it_changed() {
        assert!(!settled(5_001, 5_010));
        assert!(settled(5_001, 5_030));
        assert!(!settled(5_000, 6_900), "whole seconds suggest a coarse clock");
        assert!(settled(5_000, 7_100));
        assert!(settled(9_001, 5_000), "a clock that is far ahead does not disable the cache");
    }
}
