//! Which files make up the program that a path stands for.

use std::io::{self, ErrorKind};
use std::path::{Path, PathBuf};
use std::sync::Arc;

use pcl_binder::Source;

use crate::files::{Listing, is_source, or_current, parent};
use crate::project::Project;
use crate::{Error, Files};

/// The source files of one program, read and not yet checked.
#[derive(Clone, Debug)]
pub struct Unit {
    /// The directory that paths of components start from. The current one may be the empty path.
    pub directory: PathBuf,
    /// The project that it belongs to.
    pub project: Option<Arc<Project>>,
    /// The files, in name order.
    pub sources: Vec<Source>,
    /// Whether it is one file, taken without the others in its directory.
    pub is_alone: bool,
}

impl Files {
    /// Reads the program that `path` stands for.
    ///
    /// A directory is one program, and the root of a project stands for its `main`. A `*.pp` file in
    /// a project stands for its directory. Any other file stands alone.
    pub fn unit(&self, path: &Path) -> Result<Unit, Error> {
        let path = if path == Path::new(".") { Path::new("") } else { path };
        match self.list(path) {
            Ok(listing) => self.directory_unit(path, &listing),
            Err(cause) if cause.kind() == ErrorKind::NotADirectory => self.file_unit(path),
            Err(cause) => Err(unreadable(path, cause)),
        }
    }

    /// A path that stands for the same program as `path`, and is the same for all its files.
    pub fn program_path<'a>(&self, path: &'a Path) -> &'a Path {
        let directory = parent(path);
        let is_sibling = path.file_name().is_some_and(is_source)
            && self.list(path).is_err_and(|cause| cause.kind() == ErrorKind::NotADirectory)
            && self.project(directory).is_ok_and(|project| {
                project.is_some_and(|project| {
                    project.root != directory || project.main_directory().is_none()
                })
            });
        if is_sibling { directory } else { path }
    }

    /// A program of one file that stands alone, such as standard input.
    pub fn lone_unit(&self, source: Source) -> Result<Unit, Error> {
        let directory = parent(&source.path).to_owned();
        Ok(Unit {
            project: self.project(&directory)?,
            directory,
            sources: vec![source],
            is_alone: true,
        })
    }

    fn directory_unit(&self, directory: &Path, listing: &Listing) -> Result<Unit, Error> {
        let project = self.project_of_listed(directory, listing)?;
        let main = project
            .as_ref()
            .filter(|_| listing.has_project_file)
            .and_then(|project| project.main_directory());
        match main {
            Some(main) => self.listed_unit(main, project),
            None => self.whole_unit(directory.into(), listing, project),
        }
    }

    fn file_unit(&self, path: &Path) -> Result<Unit, Error> {
        let directory = parent(path);
        if path.file_name().is_some_and(Project::is_file_name) {
            return self.unit(directory);
        }
        // A name with a trailing slash, or below a file, also gives "not a directory".
        let bytes = self.read(path).map_err(|cause| unreadable(path, cause))?;
        match self.project(directory)? {
            Some(project) if path.file_name().is_some_and(is_source) => {
                self.listed_unit(directory.into(), Some(project))
            }
            _ => self.lone_unit(Source::new(path, bytes)),
        }
    }

    fn listed_unit(
        &self,
        directory: PathBuf,
        project: Option<Arc<Project>>,
    ) -> Result<Unit, Error> {
        let listing = self.list(&directory).map_err(|cause| unreadable(&directory, cause))?;
        self.whole_unit(directory, &listing, project)
    }

    fn whole_unit(
        &self,
        directory: PathBuf,
        listing: &Listing,
        project: Option<Arc<Project>>,
    ) -> Result<Unit, Error> {
        let sources = listing.read(&directory);
        if sources.is_empty() {
            return Err(Error::NoProgram(or_current(&directory).into()));
        }
        Ok(Unit { directory, project, sources, is_alone: false })
    }
}

fn unreadable(path: &Path, cause: io::Error) -> Error {
    Error::Unreadable { path: or_current(path).into(), cause }
}
