//! One checked program, with a record of what was read to check it.

use std::cell::RefCell;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use pcl::diagnostics::FileId;
use pcl::program::Sources;
use pcl::project::{Project, ProjectError};
use pcl::{Checked, Checker, Files, Source};

use super::document::identity;

/// Where a program's own files are.
#[derive(Clone, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Root {
    Directory(PathBuf),
    File(PathBuf),
}

type FoundProject = Result<Option<Arc<Project>>, ProjectError>;

pub(crate) struct Analysis {
    pub(super) root: Root,
    pub(crate) checked: Checked,
    /// If its file is broken, the program is checked as if there were none.
    pub(crate) project: FoundProject,
    /// By file id.
    identities: Vec<PathBuf>,
    /// What the root and each component directory held, those that are missing included.
    reads: Vec<(Root, Vec<Source>)>,
}

impl Analysis {
    pub(super) fn new(checker: &Checker, files: &Files, root: Root) -> Self {
        let (directory, sources) = (root.directory(), root.read(files));
        let project = files.project(directory);
        let usable = project.as_ref().ok().and_then(Option::as_deref);
        let (loader, options) = (checker.loader(directory, usable), checker.options(usable));
        let recorder = Recorder { files, reads: vec![(root.clone(), sources.clone())].into() };
        let checked = pcl::program::check(directory, sources, &recorder, loader, &options);
        let identities = checked.sources().iter().map(|(_, file)| identity(file.path())).collect();
        Self { root, checked, project, identities, reads: recorder.reads.into_inner() }
    }

    /// Whether checking again would read the same. Schemas are not considered.
    pub(super) fn is_current(&self, files: &Files) -> bool {
        let is_unchanged = |(root, then): &(Root, Vec<Source>)| {
            let now = root.read(files);
            let [now, then] = [&now, then].map(|all| all.iter().map(|one| (&one.path, &one.bytes)));
            now.eq(then)
        };
        self.reads.iter().all(is_unchanged)
            && summary(&self.project) == summary(&files.project(self.root.directory()))
    }

    /// The file with the given identity, if it is part of the program or of a component.
    pub(crate) fn file(&self, identity: &Path) -> Option<FileId> {
        self.identities.iter().position(|known| known == identity).map(|at| FileId(at as u32))
    }

    pub(crate) fn identity(&self, file: FileId) -> &Path {
        &self.identities[file.0 as usize]
    }
}

fn summary(project: &FoundProject) -> Result<Option<(&Path, &str)>, String> {
    let project = project.as_ref().map_err(ProjectError::to_string)?;
    Ok(project.as_ref().map(|project| (project.file().path(), project.file().text())))
}

impl Root {
    fn directory(&self) -> &Path {
        match self {
            Self::Directory(directory) => directory,
            Self::File(path) => path.parent().unwrap_or(path),
        }
    }

    fn read(&self, files: &Files) -> Vec<Source> {
        match self {
            Self::Directory(directory) => files.read_directory(directory).unwrap_or_default(),
            Self::File(path) => {
                files.read(path).into_iter().map(|bytes| Source::new(path, bytes)).collect()
            }
        }
    }
}

struct Recorder<'a> {
    files: &'a Files,
    reads: RefCell<Vec<(Root, Vec<Source>)>>,
}

impl Recorder<'_> {
    fn record(&self, directory: &Path, sources: Vec<Source>) {
        self.reads.borrow_mut().push((Root::Directory(directory.into()), sources));
    }
}

impl Sources for Recorder<'_> {
    fn identify(&self, directory: &Path) -> Result<PathBuf, String> {
        self.files.identify(directory).inspect_err(|_| self.record(directory, Vec::new()))
    }

    fn read_directory(&self, directory: &Path) -> Result<Vec<Source>, String> {
        let sources = self.files.read_directory(directory);
        self.record(directory, sources.clone().unwrap_or_default());
        sources
    }
}
