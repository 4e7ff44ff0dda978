//! Reading and replacing one file.

use std::fs::{self, File};
use std::io::{self, Read, Write};
use std::path::Path;

use pcl_binder::MAX_SOURCE_BYTES;

use super::{or_current, parent};

/// Most source files fit in this many bytes.
const USUAL_SIZE: usize = 8 << 10;

/// All of a source, or of one that is too large just enough to be refused.
pub fn read_source(reader: impl Read) -> io::Result<Vec<u8>> {
    read_rest(reader, Vec::with_capacity(USUAL_SIZE))
}

fn read_rest(reader: impl Read, mut bytes: Vec<u8>) -> io::Result<Vec<u8>> {
    reader.take((MAX_SOURCE_BYTES + 1 - bytes.len()) as u64).read_to_end(&mut bytes)?;
    Ok(bytes)
}

pub(super) fn read(path: &Path) -> io::Result<Vec<u8>> {
    let file = File::open(path)?;
    let mut bytes = Vec::with_capacity(USUAL_SIZE);
    // Only a file that turns out to be large is asked for its size.
    if (&file).take(USUAL_SIZE as u64).read_to_end(&mut bytes)? == USUAL_SIZE {
        let size = file.metadata()?.len().min(MAX_SOURCE_BYTES as u64 + 1) as usize;
        // With few different sizes, one file gets the memory that another has freed.
        bytes.reserve_exact((size + 1).next_multiple_of(8 * USUAL_SIZE) - USUAL_SIZE);
        return read_rest(file, bytes);
    }
    Ok(bytes)
}

/// Opening a pipe waits for a writer, perhaps for ever.
pub(super) fn read_regular(path: &Path) -> io::Result<Vec<u8>> {
    if fs::metadata(path)?.is_file() { read(path) } else { Err(not_regular()) }
}

fn not_regular() -> io::Error {
    io::Error::other("it is not a regular file")
}

/// Creates or replaces a file by renaming, so that it is never seen half written.
///
/// A symbolic link is followed and kept, as are the permissions. A read-only file is refused.
pub fn write_atomically(path: &Path, contents: &[u8]) -> io::Result<()> {
    let path = path.canonicalize().unwrap_or_else(|_| path.into());
    let old = fs::metadata(&path).ok();
    match &old {
        Some(old) if !old.is_file() => return Err(not_regular()),
        Some(old) if old.permissions().readonly() => {
            return Err(io::Error::other("it is read-only"));
        }
        _ => {}
    }
    // Opened by hand so that a new file gets the usual permissions, and not a temporary file's.
    let mut file = tempfile::Builder::new()
        .make_in(or_current(parent(&path)), |path| File::create_new(path))?;
    old.map_or(Ok(()), |old| file.as_file().set_permissions(old.permissions()))?;
    file.write_all(contents)?;
    file.as_file().sync_data()?;
    Ok(file.persist(path).map(drop)?)
}
