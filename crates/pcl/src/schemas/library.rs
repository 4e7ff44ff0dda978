//! The files and folders that have been read, each once for all threads.

use std::path::{Path, PathBuf};
use std::sync::{Arc, Mutex, MutexGuard, OnceLock, PoisonError};
use std::time::SystemTime;

use pcl_schema::{Package, SchemaError};
use rustc_hash::FxHashMap;

use super::file::{Guarded, Opened, Stamp, read_bounded};
use super::folder::{Contents, FileName};
use super::{Cache, SchemaPaths};

#[derive(Default)]
pub(super) struct Library {
    pub(super) paths: SchemaPaths,
    places: Memo<Arc<Contents>>,
    files: Memo<Loaded>,
}

#[derive(Clone)]
struct Loaded {
    package: Result<Arc<Package>, SchemaError>,
    state: State,
}

/// What is known of the file that a package was read from.
#[derive(Clone, Copy, PartialEq, Eq)]
enum State {
    /// It is the same for as long as it has this stamp.
    Settled(Stamp),
    /// It had only just been written, so its stamp proves nothing.
    Fresh,
    /// It was a pipe, and cannot be read again.
    Consumed,
    Absent,
}

impl Library {
    pub(super) fn new(paths: SchemaPaths) -> Self {
        Self { paths, places: Memo::default(), files: Memo::default() }
    }

    pub(super) fn contents(&self, path: &Path) -> Arc<Contents> {
        self.places.get(path, || Arc::new(Contents::read(path)))
    }

    pub(super) fn package(&self, path: &Path) -> Result<Arc<Package>, SchemaError> {
        self.files.get(path, || load(path, self.paths.cache.as_ref())).package
    }

    pub(super) fn refresh(&self) -> bool {
        let places = self.places.forget(|path, contents| **contents != Contents::read(path));
        let files = self.files.forget(|path, loaded| match loaded.state {
            State::Fresh => true,
            State::Consumed => false,
            State::Settled(_) | State::Absent => loaded.state != State::of(path),
        });
        places || files
    }

    pub(super) fn save_cache(&self) {
        let Some(cache) = &self.paths.cache else { return };
        for (path, loaded) in self.files.all() {
            if let Loaded { package: Ok(package), state: State::Settled(stamp) } = loaded
                && let Some(bytes) = package.save(&stamp.key())
            {
                // The next run is slower for it, and no more.
                _ = cache.write(&path, &bytes);
            }
        }
    }
}

impl Drop for Library {
    fn drop(&mut self) {
        self.save_cache();
    }
}

impl State {
    fn of(path: &Path) -> Self {
        let now = SystemTime::now();
        match path.metadata() {
            Ok(metadata) if metadata.is_file() => {
                let stamp = Stamp::of(&metadata);
                if stamp.is_settled(now) { Self::Settled(stamp) } else { Self::Fresh }
            }
            Ok(_) => Self::Consumed,
            Err(_) => Self::Absent,
        }
    }
}

fn load(path: &Path, cache: Option<&Cache>) -> Loaded {
    let state = State::of(path);
    let version = FileName::of(path).and_then(|name| name.version);
    let package = read(path, state, cache).map(|package| package.with_default_version(version));
    Loaded { package: package.map(Arc::new), state }
}

fn read(path: &Path, state: State, cache: Option<&Cache>) -> Result<Package, SchemaError> {
    let origin = path.to_string_lossy();
    let failed = |error| SchemaError::new(&origin, error);
    if state == State::Consumed {
        return Package::from_bytes(&origin, read_bounded(path).map_err(failed)?);
    }
    let file = Opened::new(path).map_err(failed)?;
    let key = file.stamp.key();
    let source = Arc::new(Guarded(file));
    let saved = cache.and_then(|cache| cache.open(path));
    let restore = |saved| Package::restore(&origin, source.clone(), Box::new(saved), &key);
    saved.and_then(restore).map_or_else(|| Package::from_storage(&origin, source), Ok)
}

/// One value for each path. Threads that want the same path wait for the first; others go on.
struct Memo<T>(Mutex<FxHashMap<PathBuf, Arc<OnceLock<T>>>>);

impl<T> Default for Memo<T> {
    fn default() -> Self {
        Self(Mutex::default())
    }
}

impl<T: Clone> Memo<T> {
    fn get(&self, path: &Path, compute: impl FnOnce() -> T) -> T {
        let known = self.lock().get(path).cloned();
        let slot = known.unwrap_or_else(|| self.lock().entry(path.into()).or_default().clone());
        slot.get_or_init(compute).clone()
    }

    fn all(&self) -> Vec<(PathBuf, T)> {
        let slots = self.lock();
        slots.iter().filter_map(|(path, slot)| Some((path.clone(), slot.get()?.clone()))).collect()
    }

    /// Drops the values that are stale, and says if there were any.
    fn forget(&self, is_stale: impl Fn(&Path, &T) -> bool) -> bool {
        let mut slots = self.lock();
        let before = slots.len();
        slots.retain(|path, slot| !slot.get().is_some_and(|value| is_stale(path, value)));
        slots.len() < before
    }

    fn lock(&self) -> MutexGuard<'_, FxHashMap<PathBuf, Arc<OnceLock<T>>>> {
        self.0.lock().unwrap_or_else(PoisonError::into_inner)
    }
}
