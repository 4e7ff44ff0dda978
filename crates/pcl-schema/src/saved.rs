//! The saved form of a package: its index, and the members that have been decoded so far.
//!
//! It is four sections (header, entries, tokens, directory of members) and then the members. Every
//! part has a checksum, seeded with this build and the caller's key, so one that is damaged or
//! belongs to anything else is simply not there, and the schema's text is read in its place.

use std::collections::BTreeMap;
use std::sync::Arc;
use std::sync::atomic::Ordering;

use bytemuck::{Pod, Zeroable, bytes_of, bytes_of_mut, cast_slice, cast_slice_mut};
use xxhash_rust::xxh3::{xxh3_64, xxh3_64_with_seed};

use crate::header::Header;
use crate::index::Index;
use crate::storage::{Extent, Storage, schema_text};
use crate::{Member, MemberId, Package};

const BUILD: &str = concat!(env!("CARGO_PKG_VERSION"), "+", env!("PCL_SCHEMA_SOURCE_HASH"));

impl Package {
    /// The package that [`Package::save`] wrote under the same `key`, if `saved` holds it intact.
    ///
    /// The key must change whenever the schema in `source` does.
    pub fn restore(
        origin: &str,
        source: Arc<dyn Storage>,
        saved: Box<dyn Storage>,
        key: &[u8],
    ) -> Option<Self> {
        let mut reader = Reader { storage: saved, offset: 0, seed: seed(BUILD, key) };
        let header: Header = postcard::from_bytes(&reader.section()?).ok()?;
        let format = header.format().ok()?;
        let entries = reader.section()?;
        let tokens = String::from_utf8(reader.section()?).ok()?;
        let members = SavedMembers { directory: reader.section()?, reader };
        let index = Index::new(header, format, entries, tokens);
        Some(Self::new(origin, schema_text(source).ok()?, index, Some(members)))
    }

    /// The bytes for [`Package::restore`], unless nothing is new since it was saved or restored.
    pub fn save(&self, key: &[u8]) -> Option<Vec<u8>> {
        if !self.has_unsaved.swap(false, Ordering::Relaxed) {
            return None;
        }
        self.pack(seed(BUILD, key))
    }

    fn pack(&self, seed: u64) -> Option<Vec<u8>> {
        let (directory, members) = self.pack_members(seed);
        let header = postcard::to_stdvec(&self.index.header).ok()?;
        let tokens = self.index.tokens.as_bytes();
        let sections = [&header, cast_slice(&self.index.entries), tokens, cast_slice(&directory)];
        let frames = sections.map(|section| Frame::new(section, seed));
        let framed =
            frames.iter().zip(sections).flat_map(|(frame, bytes)| [bytes_of(frame), bytes]);
        Some(Vec::from_iter(framed.chain([&members[..]])).concat())
    }

    /// The members that were saved before and those decoded since, end to end, and their places.
    fn pack_members(&self, seed: u64) -> (Vec<Place>, Vec<u8>) {
        let mut packed: BTreeMap<_, _> = self.saved.iter().flat_map(SavedMembers::all).collect();
        for member in self.members.filled().flatten() {
            let pack = || postcard::to_stdvec(member).unwrap_or_default();
            packed.entry(member.id().0).or_insert_with(pack);
        }
        let mut members = Vec::with_capacity(packed.values().map(Vec::len).sum());
        let directory = packed.into_iter().map(|(id, bytes)| {
            let extent = Extent { start: members.len() as u32, len: bytes.len() as u32 };
            members.extend_from_slice(&bytes);
            Place { id, checksum: xxh3_64_with_seed(&bytes, seed) as u32, extent }
        });
        (directory.collect(), members)
    }
}

fn seed(build: &str, key: &[u8]) -> u64 {
    xxh3_64_with_seed(key, xxh3_64(build.as_bytes()))
}

/// What comes before each section.
#[derive(Clone, Copy, PartialEq, Eq, Pod, Zeroable)]
#[repr(C)]
struct Frame {
    len: u64,
    checksum: u64,
}

impl Frame {
    fn new(section: &[u8], seed: u64) -> Self {
        Self { len: section.len() as u64, checksum: xxh3_64_with_seed(section, seed) }
    }
}

/// Where a member is, counted from the end of the sections.
#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C)]
struct Place {
    id: u32,
    checksum: u32,
    extent: Extent,
}

struct Reader {
    storage: Box<dyn Storage>,
    offset: u64,
    seed: u64,
}

impl Reader {
    fn section<T: Pod>(&mut self) -> Option<Vec<T>> {
        let mut frame = Frame::zeroed();
        self.storage.read_at(self.offset, bytes_of_mut(&mut frame)).ok()?;
        let start = self.offset + size_of::<Frame>() as u64;
        self.offset = start.checked_add(frame.len).filter(|&end| end <= self.storage.size())?;
        let mut items = vec![T::zeroed(); usize::try_from(frame.len).ok()? / size_of::<T>()];
        self.storage.read_at(start, cast_slice_mut(&mut items)).ok()?;
        (Frame::new(cast_slice(&items), self.seed) == frame).then_some(items)
    }
}

/// The members in a saved package, each read when it is asked for.
pub(crate) struct SavedMembers {
    /// Sorted by id.
    directory: Vec<Place>,
    /// Stands at the first member.
    reader: Reader,
}

impl SavedMembers {
    pub(crate) fn member(&self, id: MemberId) -> Option<Member> {
        let position = self.directory.binary_search_by_key(&id.0, |place| place.id).ok()?;
        postcard::from_bytes(&self.read(&self.directory[position])?).ok()
    }

    fn all(&self) -> impl Iterator<Item = (u32, Vec<u8>)> {
        self.directory.iter().filter_map(|place| Some((place.id, self.read(place)?)))
    }

    fn read(&self, place: &Place) -> Option<Vec<u8>> {
        let Reader { storage, offset, seed } = &self.reader;
        let mut bytes = vec![0; place.extent.len as usize];
        storage.read_at(offset + u64::from(place.extent.start), &mut bytes).ok()?;
        (xxh3_64_with_seed(&bytes, *seed) as u32 == place.checksum).then_some(bytes)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn what_another_build_saved_is_not_restored() {
        let json = br#"{"name": "t"}"#;
        let restores = |build| {
            let saved = Package::from_bytes("t", json).unwrap().pack(seed(build, b"key")).unwrap();
            Package::restore("t", Arc::new(json.to_vec()), Box::new(saved), b"key").is_some()
        };
        assert!(restores(BUILD));
        assert!(!restores("0.0.1+0"));
    }
}
