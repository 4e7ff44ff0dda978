//! Finds the project that a directory belongs to, looking in each directory once.

use std::ffi::OsString;
use std::io::ErrorKind;
use std::path::Path;
use std::sync::{Arc, PoisonError, RwLock};

use rustc_hash::FxHashMap;

use super::{FILE_NAMES, Project, ProjectError, Yaml};
use crate::Files;
use crate::files::Listing;

type Found = Result<Option<Arc<Project>>, ProjectError>;

/// What was found from each directory.
#[derive(Debug, Default)]
pub(crate) struct Projects(RwLock<FxHashMap<OsString, Found>>);

impl Files {
    /// The project of the nearest `Pulumi.yaml` in or above `directory`.
    pub fn project(&self, directory: &Path) -> Result<Option<Arc<Project>>, ProjectError> {
        let Projects(known) = &*self.projects;
        if let Some(found) =
            known.read().unwrap_or_else(PoisonError::into_inner).get(directory.as_os_str())
        {
            return found.clone();
        }
        let found = self.project_in(directory).unwrap_or_else(|| self.project_above(directory));
        known
            .write()
            .unwrap_or_else(PoisonError::into_inner)
            .insert(directory.into(), found.clone());
        found
    }

    pub(crate) fn project_of_listed(&self, directory: &Path, listing: &Listing) -> Found {
        if listing.has_project_file {
            self.project(directory)
        } else {
            self.project_above(directory)
        }
    }

    fn project_above(&self, directory: &Path) -> Found {
        self.above(directory).map_or(Ok(None), |above| self.project(&above))
    }

    fn project_in(&self, directory: &Path) -> Option<Found> {
        FILE_NAMES.iter().find_map(|name| {
            let path = directory.join(name);
            match self.read_regular(&path) {
                Ok(bytes) => {
                    Some(Project::parse(&path, bytes).map(|project| Some(Arc::new(project))))
                }
                // The second test is for a directory that may not be searched.
                Err(cause) if cause.kind() == ErrorKind::NotFound || !path.exists() => None,
                Err(cause) => Some(Err(Yaml::unreadable(&path, &cause))),
            }
        })
    }
}
