//! Checking programs as `pcl check` does, with the engine's schemas or with none.

use std::path::Path;
use std::sync::Arc;

use pcl::program::Sources;
use pcl::project::{Project, ProjectError};
use pcl::schema::{Loader, MemoryLoader};
use pcl::{Checked, Checker, Error, Files, Unit};

use crate::program::Location;

/// The project whose settings apply to a run: the one on disk, or else the one that the request
/// describes. Either runs PCL, which makes unknown blocks and attributes errors.
pub(crate) fn project(location: &Location) -> Result<Arc<Project>, ProjectError> {
    match Files::disk().project(&location.root)? {
        Some(project) if project.runs_pcl() && project.root == location.root => Ok(project),
        _ => {
            let options = &location.options;
            let file = format!(r#"{{"runtime": {{"name": "pcl", "options": {options}}}}}"#);
            Project::parse(&location.root.join("runtime options"), file.into_bytes()).map(Arc::new)
        }
    }
}

/// Checks the program in `directory` as a part of `project`.
pub(crate) fn program(
    directory: &Path,
    project: Arc<Project>,
    loader: Arc<dyn Loader>,
) -> Result<Checked, Error> {
    let files = Files::disk();
    let unit = Unit { project: Some(project), ..unit(&files, directory)? };
    Ok(Checker::with_shared_loader(loader).check_unit(&files, unit))
}

/// All the sources in `directory`, of which there must be some, in no project.
pub(crate) fn unit(files: &Files, directory: &Path) -> Result<Unit, Error> {
    let unreadable =
        |cause| Error::Unreadable { path: directory.into(), cause: std::io::Error::other(cause) };
    let sources = files.read_directory(directory).map_err(unreadable)?;
    if sources.is_empty() {
        return Err(Error::NoProgram(directory.into()));
    }
    Ok(Unit { directory: directory.into(), project: None, sources, is_alone: false })
}

/// Binds whatever is in `directory` with no schemas, which is enough to list its packages.
pub(crate) fn outline(files: &Files, directory: &Path) -> Checked {
    let sources = files.read_directory(directory).unwrap_or_default();
    let unit = Unit { directory: directory.into(), project: None, sources, is_alone: false };
    Checker::with_loader(MemoryLoader::default()).check_unit(files, unit)
}
