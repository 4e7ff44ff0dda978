//! The door through which a package reads bytes.

use std::io;
use std::sync::Arc;

use encoding_rs::{Encoding, UTF_8};

/// The size of the largest schema that is read.
pub const MAX_SCHEMA_BYTES: u64 = 512 << 20;

/// Bytes that can be read at any position, from any thread.
pub trait Storage: Send + Sync {
    /// How many bytes there are.
    fn size(&self) -> u64;

    /// Fills `buffer` with the bytes at `offset`, or fails.
    fn read_at(&self, offset: u64, buffer: &mut [u8]) -> io::Result<()>;
}

impl Storage for Vec<u8> {
    fn size(&self) -> u64 {
        self.len() as u64
    }

    fn read_at(&self, offset: u64, buffer: &mut [u8]) -> io::Result<()> {
        let rest = usize::try_from(offset).ok().and_then(|offset| self.get(offset..));
        io::Read::read_exact(&mut rest.unwrap_or_default(), buffer)
    }
}

/// What follows the first few bytes of a storage.
struct After(u64, Arc<dyn Storage>);

impl Storage for After {
    fn size(&self) -> u64 {
        self.1.size() - self.0
    }

    fn read_at(&self, offset: u64, buffer: &mut [u8]) -> io::Result<()> {
        self.1.read_at(self.0 + offset, buffer)
    }
}

/// A schema as UTF-8 of a bounded size. Only one in UTF-16 is held in memory for that.
pub(crate) fn schema_text(source: Arc<dyn Storage>) -> io::Result<Arc<dyn Storage>> {
    if source.size() > MAX_SCHEMA_BYTES {
        let limit = MAX_SCHEMA_BYTES >> 20;
        return Err(io::Error::other(format!("it is larger than the limit of {limit} MiB")));
    }
    let start = Extent { start: 0, len: source.size().min(3) as u32 }.read(&*source)?;
    Ok(match Encoding::for_bom(&start) {
        Some((encoding, mark)) if encoding == UTF_8 => Arc::new(After(mark as u64, source)),
        Some(_) => Arc::new(UTF_8.decode(&read_all(&*source)?).0.into_owned().into_bytes()),
        None => source,
    })
}

pub(crate) fn read_all(storage: &dyn Storage) -> io::Result<Vec<u8>> {
    Extent { start: 0, len: storage.size() as u32 }.read(storage)
}

/// A run of bytes in a schema, which is never large enough to need more than 32 bits.
#[derive(
    Clone,
    Copy,
    Debug,
    Default,
    bytemuck::Pod,
    bytemuck::Zeroable,
    serde::Serialize,
    serde::Deserialize,
)]
#[repr(C)]
pub(crate) struct Extent {
    pub(crate) start: u32,
    pub(crate) len: u32,
}

impl Extent {
    pub(crate) fn read(self, storage: &dyn Storage) -> io::Result<Vec<u8>> {
        let mut bytes = vec![0; self.len as usize];
        storage.read_at(self.start.into(), &mut bytes)?;
        Ok(bytes)
    }

    pub(crate) fn range(self) -> std::ops::Range<usize> {
        self.start as usize..self.start as usize + self.len as usize
    }
}
