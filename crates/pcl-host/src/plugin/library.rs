//! The components that a plugin's directory holds.

use std::collections::BTreeMap;
use std::fs;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use pcl::project::Project;
use pcl::{Checked, Files};

use crate::grpc::Status;
use crate::loader::EngineLoader;
use crate::program::Location;
use crate::{check, packages, report};

const MANIFESTS: [&str; 2] = ["PulumiPlugin.yaml", "PulumiPlugin.yml"];

/// A plugin's components, all checked.
pub(super) struct Library {
    /// The package's name.
    pub(super) name: String,
    /// By type token.
    pub(super) components: BTreeMap<String, Checked>,
}

impl Library {
    /// Checks every component. The package is named by the manifest, or else `default_name`.
    pub(super) fn load(
        location: &Location,
        default_name: &str,
        loader: EngineLoader,
    ) -> Result<Self, Status> {
        let project = project(location)?;
        let name = project.name.clone().unwrap_or_else(|| default_name.into());
        let loader = Arc::new(loader.with_defaults(packages::described(&location.directory)));
        let mut components = BTreeMap::new();
        for directory in component_directories(&location.directory)? {
            let checked =
                check::program(&directory, project.clone(), loader.clone()).map_err(refuse)?;
            if checked.has_errors() {
                let errors = report::errors(
                    &pcl_eval::masked_sources(&checked),
                    checked.diagnostics(),
                    &location.root,
                );
                return Err(refuse(format!("the plugin `{name}` has errors:\n{errors}")));
            }
            let is_top = directory == location.directory;
            if is_top && checked.root().nodes().len() == 0 {
                continue; // It has only the `package` blocks that `pulumi package add` wrote.
            }
            let own_name = if is_top { Path::new(&name) } else { &directory };
            let token = pcl_eval::component_token(&name, own_name).to_string();
            if components.insert(token.clone(), checked).is_some() {
                return Err(refuse(format!(
                    "two directories of the plugin are both the component `{token}`"
                )));
            }
        }
        if components.is_empty() {
            let place = location.directory.display();
            return Err(refuse(format!("there is no component in `{place}` or directly below it")));
        }
        Ok(Self { name, components })
    }

    pub(super) fn component(&self, token: &str) -> Result<&Checked, Status> {
        self.components.get(token).ok_or_else(|| {
            let known: Vec<_> = self.components.keys().map(|token| format!("`{token}`")).collect();
            Status::not_found(format!(
                "the plugin has no component `{token}`, only {}",
                known.join(", ")
            ))
        })
    }
}

fn refuse(cause: impl ToString) -> Status {
    Status::failed_precondition(cause.to_string())
}

fn manifest(location: &Location) -> Option<PathBuf> {
    MANIFESTS.iter().map(|name| location.root.join(name)).find(|path| path.is_file())
}

/// The manifest has a name and runtime options as `Pulumi.yaml` does.
fn project(location: &Location) -> Result<Arc<Project>, Status> {
    let Some(path) = manifest(location) else { return check::project(location).map_err(refuse) };
    Project::parse(&path, fs::read(&path)?).map(Arc::new).map_err(refuse)
}

/// Whether `location` is a plugin's and not a project's.
pub(crate) fn is_plugin(location: &Location) -> bool {
    let project = Files::disk().project(&location.root).ok().flatten();
    manifest(location).is_some() && project.is_none_or(|project| project.root != location.root)
}

/// Those of `directory` and the visible directories in it that hold a program, in name order.
pub(crate) fn component_directories(directory: &Path) -> Result<Vec<PathBuf>, Status> {
    let unreadable = |error| refuse(format!("cannot read `{}`: {error}", directory.display()));
    let mut candidates = vec![directory.to_owned()];
    for entry in fs::read_dir(directory).map_err(unreadable)? {
        let entry = entry.map_err(unreadable)?;
        if !entry.file_name().as_encoded_bytes().starts_with(b".") {
            candidates.push(entry.path());
        }
    }
    candidates.retain(|candidate| check::unit(&Files::disk(), candidate).is_ok());
    candidates.sort();
    Ok(candidates)
}
