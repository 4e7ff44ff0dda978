//! Where source files come from: the disk, memory, or the disk with unsaved text laid over it.

mod disk;
mod listing;
mod paths;

use std::collections::BTreeMap;
use std::ffi::OsString;
use std::io::{self, ErrorKind};
use std::path::{Path, PathBuf};
use std::sync::Arc;

pub use disk::{read_source, write_atomically};
pub(crate) use listing::{Listing, is_source};
pub(crate) use paths::{or_current, parent};
use pcl_binder::{Source, Sources, normalize};
use rustc_hash::FxHashMap;

use crate::error::describe;
use crate::project::Projects;

/// A view of the files that programs are read from.
///
/// It remembers which project each directory belongs to, so make a new one, which is free, when a
/// `Pulumi.yaml` may have changed. Source files are read afresh each time.
#[derive(Clone, Debug)]
pub struct Files {
    has_disk: bool,
    /// By the identity of the directory, and then by name.
    overlay: FxHashMap<PathBuf, BTreeMap<OsString, Arc<[u8]>>>,
    pub(crate) projects: Arc<Projects>,
}

impl Files {
    /// The files on disk.
    pub fn disk() -> Self {
        Self { has_disk: true, ..Self::memory() }
    }

    /// No files but those that are [added](Self::with).
    pub fn memory() -> Self {
        Self { has_disk: false, overlay: FxHashMap::default(), projects: Arc::default() }
    }

    /// Adds a file, or hides the one at `path`. It may be a `Pulumi.yaml`.
    #[must_use]
    pub fn with(mut self, path: impl AsRef<Path>, contents: impl AsRef<[u8]>) -> Self {
        self.insert(path.as_ref(), contents.as_ref());
        self
    }

    /// Adds a file, or hides the one at `path`, in place.
    pub fn insert(&mut self, path: &Path, contents: &[u8]) {
        let name = path.file_name().unwrap_or_default();
        let directory = self.overlay_key(parent(path));
        self.overlay.entry(directory).or_default().insert(name.into(), contents.into());
        if !is_source(name) {
            self.projects = Arc::default();
        }
    }

    /// The contents of a file, or of one that is too large just enough to be refused.
    pub fn read(&self, path: &Path) -> io::Result<Vec<u8>> {
        self.overlaid(path)
            .map_or_else(|| self.on_disk(|| disk::read(path)), |bytes| Ok(bytes.to_vec()))
    }

    /// The same, for a file that nobody named, and that is therefore not waited for if it is a pipe.
    pub(crate) fn read_regular(&self, path: &Path) -> io::Result<Vec<u8>> {
        self.overlaid(path)
            .map_or_else(|| self.on_disk(|| disk::read_regular(path)), |bytes| Ok(bytes.to_vec()))
    }

    /// What is in a directory. The error for a file is [`ErrorKind::NotADirectory`].
    pub(crate) fn list(&self, directory: &Path) -> io::Result<Listing> {
        let listed = self.on_disk(|| Listing::of(or_current(directory)));
        match self.overlay_of(directory) {
            Some(overlay) => Ok(listed.unwrap_or_default().under(overlay)),
            None if self.overlaid(directory).is_some() => Err(ErrorKind::NotADirectory.into()),
            None => listed,
        }
    }

    /// The directory that holds `directory`, in the terms in which that is named.
    pub(crate) fn above(&self, directory: &Path) -> Option<PathBuf> {
        if directory.file_name().is_some() {
            return Some(parent(directory).into());
        }
        let real = self.on_disk(|| or_current(directory).canonicalize()).ok()?;
        real.parent().map(|_| directory.join(".."))
    }

    fn on_disk<T>(&self, read: impl FnOnce() -> io::Result<T>) -> io::Result<T> {
        if self.has_disk { read() } else { Err(ErrorKind::NotFound.into()) }
    }

    fn overlaid(&self, path: &Path) -> Option<&[u8]> {
        Some(self.overlay_of(parent(path))?.get(path.file_name()?)?)
    }

    fn overlay_of(&self, directory: &Path) -> Option<&BTreeMap<OsString, Arc<[u8]>>> {
        if self.overlay.is_empty() { None } else { self.overlay.get(&self.overlay_key(directory)) }
    }

    fn overlay_key(&self, directory: &Path) -> PathBuf {
        self.on_disk(|| or_current(directory).canonicalize())
            .unwrap_or_else(|_| normalize(directory))
    }
}

impl Sources for Files {
    fn identify(&self, directory: &Path) -> Result<PathBuf, String> {
        self.on_disk(|| or_current(directory).canonicalize()).or_else(|cause| {
            let key = normalize(directory);
            if self.overlay.contains_key(&key) { Ok(key) } else { Err(describe(&cause)) }
        })
    }

    fn read_directory(&self, directory: &Path) -> Result<Vec<Source>, String> {
        Ok(self.list(directory).map_err(|cause| describe(&cause))?.read(directory))
    }
}
