//! The folder in which indexes are kept between runs.
//!
//! It is only ever a speed-up: a file that cannot be read or written is passed over in silence.

use std::cmp::Reverse;
use std::fs::{self, Metadata};
use std::hash::BuildHasher;
use std::io::{self, Write};
use std::path::{self, Path, PathBuf};

use rustc_hash::FxBuildHasher;

use super::file::Opened;

/// Begins the name of every file that is ours; the folder may hold others.
const PREFIX: &str = "pcl-index-";
const MAX_FILES: usize = 256;
const MAX_BYTES: u64 = 256 << 20;

/// The cache of schema indexes.
#[derive(Clone, Debug)]
pub struct Cache {
    directory: PathBuf,
}

/// What [`Cache::clean`] deleted.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Removed {
    /// How many files.
    pub files: usize,
    /// Their total size.
    pub bytes: u64,
}

impl Cache {
    /// The cache in `directory`, which is created when it is first written to.
    pub fn new(directory: PathBuf) -> Self {
        Self { directory }
    }

    /// Where it is.
    pub fn directory(&self) -> &Path {
        &self.directory
    }

    /// Deletes every cached index, and nothing else that the folder holds.
    pub fn clean(&self) -> io::Result<Removed> {
        let mut removed = Removed::default();
        for (path, metadata) in unless_absent(self.files())? {
            unless_absent(fs::remove_file(path))?;
            removed.files += 1;
            removed.bytes += metadata.len();
        }
        Ok(removed)
    }

    /// What was last written for the schema at `schema`, whatever that held then.
    pub(super) fn open(&self, schema: &Path) -> Option<Opened> {
        Opened::new(&self.path_for(schema).ok().filter(|path| path.is_file())?).ok()
    }

    /// Writes by rename, so that no other process sees half a file.
    pub(super) fn write(&self, schema: &Path, bytes: &[u8]) -> io::Result<()> {
        // Passing `ulimit -f` is not an error but a fatal signal.
        #[cfg(unix)]
        if let Some(limit) = rustix::process::getrlimit(rustix::process::Resource::Fsize).current
            && bytes.len() as u64 > limit
        {
            return Err(io::ErrorKind::FileTooLarge.into());
        }
        fs::create_dir_all(&self.directory)?;
        let mut file = tempfile::Builder::new().prefix(PREFIX).tempfile_in(&self.directory)?;
        file.write_all(bytes)?;
        file.persist(self.path_for(schema)?)?;
        self.trim()
    }

    /// Deletes the files written longest ago, until the rest are within the limits.
    fn trim(&self) -> io::Result<()> {
        let mut files = self.files()?;
        files.sort_by_key(|(_, metadata)| Reverse(metadata.modified().ok()));
        let mut bytes = 0;
        for (newer, (path, metadata)) in files.into_iter().enumerate() {
            bytes += metadata.len();
            if newer >= MAX_FILES || bytes > MAX_BYTES {
                unless_absent(fs::remove_file(path))?;
            }
        }
        Ok(())
    }

    /// Named after the schema's path, so that the index of a new schema there replaces the old.
    fn path_for(&self, schema: &Path) -> io::Result<PathBuf> {
        let hash = FxBuildHasher.hash_one(path::absolute(schema)?.as_os_str());
        Ok(self.directory.join(format!("{PREFIX}{hash:016x}")))
    }

    fn files(&self) -> io::Result<Vec<(PathBuf, Metadata)>> {
        let entries = fs::read_dir(&self.directory)?.flatten();
        let ours = entries.filter(|entry| entry.file_name().to_string_lossy().starts_with(PREFIX));
        let files = ours.filter_map(|entry| Some((entry.path(), entry.metadata().ok()?)));
        Ok(files.filter(|(_, metadata)| !metadata.is_dir()).collect())
    }
}

/// Another process may have deleted the same thing first.
fn unless_absent<T: Default>(result: io::Result<T>) -> io::Result<T> {
    match result {
        Err(error) if error.kind() == io::ErrorKind::NotFound => Ok(T::default()),
        other => other,
    }
}
