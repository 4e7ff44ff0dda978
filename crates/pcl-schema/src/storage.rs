//! The door through which a package reads bytes.

use std::io;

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
