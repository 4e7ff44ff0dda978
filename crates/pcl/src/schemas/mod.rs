//! Finds package schemas on disk, and keeps their indexes between runs.
//!
//! Make one [`Schemas`] for the life of the process, and ask it for a loader for each program.

mod cache;
mod file;
mod folder;
mod library;
mod missing;
mod paths;
mod search;
mod store;

use std::io;
use std::path::{Path, PathBuf};
use std::sync::Arc;

pub use cache::{Cache, Removed};
use library::Library;
pub use paths::SchemaPaths;
use pcl_schema::Loader;
use search::Search;
pub use search::{Found, Listing, Source};
pub use store::{AddError, Added, Store};

/// Every schema that programs may use. Each file is opened once, whichever thread asks for it.
///
/// Clones share everything. The cache is written when the last clone and loader are dropped; a
/// process that exits without dropping them, or lives long, calls [`Schemas::save_cache`].
#[derive(Clone, Default)]
pub struct Schemas(Arc<Library>);

/// A path that was given as a schema and cannot be read.
#[derive(Debug, thiserror::Error)]
#[error("cannot read the schema path `{}`: {cause}", path.display())]
pub struct SchemaPathError {
    /// The path, as it was given.
    pub path: PathBuf,
    /// What the system said.
    pub cause: io::Error,
}

impl Schemas {
    /// Schemas from `paths`. Nothing is read yet, but each explicit path must exist.
    pub fn new(paths: SchemaPaths) -> Result<Self, SchemaPathError> {
        for path in &paths.explicit {
            path.metadata().map_err(|cause| SchemaPathError { path: path.clone(), cause })?;
        }
        Ok(Self(Arc::new(Library::new(paths))))
    }

    /// The loader for the program in `directory`, whose `Pulumi.yaml` is in `project_root`.
    ///
    /// Their `schemas` folders are read only if the places before them lack a package.
    pub fn loader(&self, directory: &Path, project_root: Option<&Path>) -> Arc<dyn Loader> {
        Arc::new(Search::new(Arc::clone(&self.0), directory, project_root))
    }

    /// What each place on that loader's way holds, in the order of the search.
    pub fn list(&self, directory: &Path, project_root: Option<&Path>) -> Vec<Listing> {
        Search::new(Arc::clone(&self.0), directory, project_root).list()
    }

    /// Forgets each file and folder that has changed since it was read, and says if any has.
    ///
    /// This takes a system call or a few for each of them, so it can run before every check.
    pub fn refresh(&self) -> bool {
        self.0.refresh()
    }

    /// Writes what was indexed or decoded since the last call to the cache, if it can.
    pub fn save_cache(&self) {
        self.0.save_cache();
    }
}
