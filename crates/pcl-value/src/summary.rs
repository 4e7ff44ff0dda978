//! What a value holds at any depth and how large it is, which each collection remembers.

use crate::{ArchiveSource, Kind, Value};

/// The most bytes that a value may take where it is expanded: as a string, JSON or wire data.
pub const MAX_EXPANDED_SIZE: u64 = 256 << 20;

/// A value is larger than [`MAX_EXPANDED_SIZE`] when written out.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
#[error("the value is larger than the limit of 256 MiB when written out")]
pub struct TooLarge;

bitflags::bitflags! {
    /// What is found anywhere in a value, so that walks can skip the rest.
    #[derive(Clone, Copy, Default, PartialEq, Eq)]
    pub(crate) struct Holds: u8 {
        const UNKNOWN = 1;
        const SECRET = 2;
        const MARK = 4;
        const WIDE_NUMBER = 8;
        const RESOURCE = 16;
        /// An asset or an archive.
        const ASSET = 32;
        /// Memory that dropping it must give back.
        const ALLOCATION = 64;
    }
}

#[derive(Clone, Copy, Default)]
pub(crate) struct Summary {
    pub(crate) holds: Holds,
    /// About the number of bytes in its JSON.
    pub(crate) size: u32,
}

impl Summary {
    /// Of a value with no parts.
    #[inline]
    pub(crate) fn leaf(holds: Holds, size: usize) -> Self {
        Self { holds, size: size.try_into().unwrap_or(u32::MAX) }
    }

    #[inline]
    pub(crate) fn text(text: &crate::SmolStr) -> Self {
        let holds = if text.is_heap_allocated() { Holds::ALLOCATION } else { Holds::empty() };
        Self::leaf(holds, text.len() + 2)
    }

    #[inline]
    pub(crate) fn plus(self, other: Self) -> Self {
        Self { holds: self.holds | other.holds, size: self.size.saturating_add(other.size) }
    }
}

impl Value {
    /// Whether the value or any part is unknown. A resource counts as its reference, which is known.
    #[inline]
    pub fn holds_unknown(&self) -> bool {
        self.holds(Holds::UNKNOWN)
    }

    /// Whether the value or any part is secret. A resource counts as its reference.
    #[inline]
    pub fn holds_secret(&self) -> bool {
        self.holds(Holds::SECRET)
    }

    /// Whether the value or any part is secret or has dependencies. A resource counts as its reference.
    #[inline]
    pub fn holds_marks(&self) -> bool {
        self.holds(Holds::MARK)
    }

    /// Whether the value or any part is a resource.
    #[inline]
    pub fn holds_resource(&self) -> bool {
        self.holds(Holds::RESOURCE)
    }

    /// Fails if the value is too large to write out. Takes constant time.
    #[inline]
    pub fn check_size(&self) -> Result<(), TooLarge> {
        if u64::from(self.summary().size) > MAX_EXPANDED_SIZE { Err(TooLarge) } else { Ok(()) }
    }

    #[inline]
    pub(crate) fn holds(&self, wanted: Holds) -> bool {
        self.summary().holds.intersects(wanted)
    }

    #[inline(always)]
    pub(crate) fn summary(&self) -> Summary {
        let mut summary = match &self.kind {
            Kind::Number(number) => number.summary(),
            Kind::String(text) => Summary::text(text),
            Kind::List(list) => list.0.summary(),
            Kind::Object(object) => object.0.summary(),
            other => rare_summary(other),
        };
        if !self.marks.is_empty() {
            summary.holds |= Holds::MARK | Holds::ALLOCATION;
            summary
                .holds
                .set(Holds::SECRET, self.is_secret() || summary.holds.contains(Holds::SECRET));
        }
        summary
    }
}

/// Of any kind but the four that most values have.
fn rare_summary(kind: &Kind) -> Summary {
    let files = |size| Summary::leaf(Holds::ASSET | Holds::ALLOCATION, size);
    match kind {
        Kind::Unknown => Summary::leaf(Holds::UNKNOWN, 38),
        Kind::Bytes(bytes) => Summary::leaf(Holds::ALLOCATION, bytes.len() + 2),
        Kind::Asset(asset) => files(asset.source.field().1.len() + 150),
        Kind::Archive(archive) => match &archive.source {
            ArchiveSource::Assets(assets) => assets.0.summary().plus(files(0)),
            ArchiveSource::Path(text) | ArchiveSource::Uri(text) => files(text.len() + 150),
        },
        Kind::Resource(resource) => {
            Summary::leaf(Holds::RESOURCE | Holds::ALLOCATION, resource.urn.as_str().len() + 100)
        }
        _ => Summary::leaf(Holds::empty(), 5),
    }
}
