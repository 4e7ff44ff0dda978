//! The files of one directory that matter to a program.

use std::collections::BTreeMap;
use std::ffi::{OsStr, OsString};
use std::path::Path;
use std::sync::Arc;
use std::{fs, io};

use pcl_binder::Source;

use super::disk;
use crate::error::describe;
use crate::project::Project;

#[derive(Default)]
pub(crate) struct Listing {
    sources: BTreeMap<OsString, Entry>,
    /// Knowing this from the listing saves looking for it.
    pub(crate) has_project_file: bool,
}

enum Entry {
    Regular,
    /// A link, a pipe or a device.
    Special,
    Overlaid(Arc<[u8]>),
}

/// Whether a file of this name is part of its directory's program.
pub(crate) fn is_source(name: &OsStr) -> bool {
    name.as_encoded_bytes().ends_with(b".pp")
}

impl Listing {
    pub(super) fn of(directory: &Path) -> io::Result<Self> {
        let mut listing = Self::default();
        for entry in fs::read_dir(directory)? {
            let entry = entry?;
            let kind = entry.file_type()?;
            if !kind.is_dir() {
                listing.add(
                    entry.file_name(),
                    if kind.is_file() { Entry::Regular } else { Entry::Special },
                );
            }
        }
        Ok(listing)
    }

    pub(super) fn under(mut self, overlay: &BTreeMap<OsString, Arc<[u8]>>) -> Self {
        for (name, bytes) in overlay {
            self.add(name.clone(), Entry::Overlaid(Arc::clone(bytes)));
        }
        self
    }

    fn add(&mut self, name: OsString, entry: Entry) {
        self.has_project_file |= Project::is_file_name(&name);
        if is_source(&name) {
            self.sources.insert(name, entry);
        }
    }

    pub(crate) fn source_count(&self) -> usize {
        self.sources.len()
    }

    /// The source files, in name order.
    pub(crate) fn read(&self, directory: &Path) -> Vec<Source> {
        let read = |(name, entry): (&OsString, &Entry)| {
            let path = directory.join(name);
            let bytes = match entry {
                Entry::Regular => disk::read(&path),
                Entry::Special if path.is_dir() || is_editor_lock(name) => return None,
                Entry::Special => disk::read_regular(&path),
                Entry::Overlaid(bytes) => Ok(bytes.to_vec()),
            };
            // A program may have thousands of small files, and keeps them all.
            let bytes = bytes.map(|mut bytes| {
                bytes.shrink_to(bytes.len().next_power_of_two());
                bytes
            });
            Some(Source { path, bytes: bytes.map_err(|cause| describe(&cause)) })
        };
        self.sources.iter().filter_map(read).collect()
    }
}

/// Emacs marks a file that has unsaved changes with a link to nowhere, named `.#FILE`.
fn is_editor_lock(name: &OsStr) -> bool {
    name.as_encoded_bytes().starts_with(b".#")
}
