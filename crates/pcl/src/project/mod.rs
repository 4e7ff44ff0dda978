//! `Pulumi.yaml`, which every command, the language server and the host read alike.

mod config;
mod options;
mod runtime;
mod search;
mod yaml;

use std::ffi::OsStr;
use std::io::{self, ErrorKind};
use std::path::{Path, PathBuf};
use std::sync::Arc;

pub use config::ConfigValue;
use pcl_diagnostics::SourceFile;
pub(crate) use search::Projects;
use serde::Deserialize;
pub use yaml::ProjectError;
use yaml::Yaml;

use crate::files::{is_source, or_current, parent};
use crate::{Files, Settings};

const FILE_NAMES: [&str; 3] = ["Pulumi.yaml", "Pulumi.yml", "Pulumi.json"];

/// A Pulumi project.
#[derive(Debug)]
pub struct Project {
    /// The directory of `Pulumi.yaml`, relative if the program's path was. See [`Self::absolute_root`].
    pub root: PathBuf,
    /// The project's name.
    pub name: Option<String>,
    /// The name of its runtime.
    pub runtime: Option<String>,
    /// Where the program is, from the root.
    pub main: Option<PathBuf>,
    /// What `runtime.options` sets, if the runtime is `pcl`.
    pub settings: Settings,
    stack_config_dir: Option<PathBuf>,
    file: Yaml,
}

#[derive(Default, Deserialize)]
#[serde(rename_all = "camelCase")]
struct Outline {
    name: Option<String>,
    runtime: Option<serde_json::Value>,
    main: Option<PathBuf>,
    stack_config_dir: Option<PathBuf>,
}

impl Project {
    /// Reads the `Pulumi.yaml` at `path`, whose contents are `bytes`.
    pub fn parse(path: &Path, bytes: Vec<u8>) -> Result<Self, ProjectError> {
        let file = Yaml::new(path, Ok(bytes))?;
        let Outline { name, runtime, main, stack_config_dir } = file.read()?.unwrap_or_default();
        let long_form = runtime.as_ref().and_then(|runtime| runtime.get("name"));
        let runtime =
            long_form.or(runtime.as_ref()).and_then(|name| name.as_str()).map(String::from);
        let has_settings = long_form.is_some_and(|name| name == "pcl");
        let settings = if has_settings { options::read(&file)? } else { Settings::default() };
        let root = parent(path).into();
        Ok(Self { root, name, runtime, main, settings, stack_config_dir, file })
    }

    /// Whether a file of this name marks the root of a project.
    pub fn is_file_name(name: &OsStr) -> bool {
        FILE_NAMES.iter().any(|&known| name == known)
    }

    /// Whether Pulumi runs the project's PCL, and does not just keep it beside another language.
    pub fn runs_pcl(&self) -> bool {
        self.runtime.as_deref() == Some("pcl")
    }

    /// `Pulumi.yaml` itself.
    pub fn file(&self) -> &Arc<SourceFile> {
        self.file.source()
    }

    /// The root as an absolute path.
    pub fn absolute_root(&self) -> io::Result<PathBuf> {
        or_current(&self.root).canonicalize()
    }

    /// The directory that `main` names or is in, if the project runs PCL and has a `main`.
    pub fn main_directory(&self) -> Option<PathBuf> {
        let main = self.main.as_deref().filter(|_| self.runs_pcl())?;
        let main = main.strip_prefix(".").unwrap_or(main);
        Some(self.root.join(if main.file_name().is_some_and(is_source) {
            parent(main)
        } else {
            main
        }))
    }

    /// The config values that `Pulumi.yaml` gives every stack, in its order.
    pub fn config(&self) -> Result<Vec<ConfigValue>, ProjectError> {
        config::of_project(&self.file, self.name.as_deref())
    }

    /// The config keys that `Pulumi.yaml` declares secret, whether or not it gives them a value.
    pub fn secret_keys(&self) -> Result<Vec<String>, ProjectError> {
        config::secret_keys(&self.file, self.name.as_deref())
    }

    /// The config values of `Pulumi.STACK.yaml`, or `None` if there is no such file.
    pub fn stack_config(
        &self,
        files: &Files,
        stack: &str,
    ) -> Result<Option<Vec<ConfigValue>>, ProjectError> {
        let (directory, suffix) = self.stack_files();
        let path = directory.join(format!("Pulumi.{stack}{suffix}"));
        match files.read_regular(&path) {
            Err(cause) if cause.kind() == ErrorKind::NotFound => Ok(None),
            bytes => config::of_stack(&Yaml::new(&path, bytes)?, self.name.as_deref()).map(Some),
        }
    }

    /// The stacks that have a `Pulumi.STACK.yaml` on disk, in no order.
    pub fn stacks(&self) -> Vec<String> {
        let (directory, suffix) = self.stack_files();
        let entries = or_current(&directory).read_dir().into_iter().flatten().flatten();
        let names = entries.filter_map(|entry| entry.file_name().into_string().ok());
        names
            .filter_map(|name| Some(name.strip_prefix("Pulumi.")?.strip_suffix(&suffix)?.into()))
            .collect()
    }

    /// The directory of the stacks' files, and how their names end.
    fn stack_files(&self) -> (PathBuf, String) {
        let named = self.stack_config_dir.clone().or_else(|| config::stack_directory(&self.file));
        let extension = self.file().path().extension().unwrap_or_default().display();
        (self.root.join(named.unwrap_or_default()), format!(".{extension}"))
    }
}
