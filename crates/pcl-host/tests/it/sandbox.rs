//! A temporary directory of files.

use std::fs;
use std::path::PathBuf;

use pcl_host::proto::language::ProgramInfo;
use tempfile::TempDir;

pub(crate) struct Sandbox(TempDir);

impl Sandbox {
    pub(crate) fn new(files: &[(&str, &str)]) -> Self {
        let sandbox = Self(TempDir::new().unwrap());
        files.iter().for_each(|(name, text)| sandbox.write(name, text));
        sandbox
    }

    /// A project with `main.pp` as its program.
    pub(crate) fn project(main: &str) -> Self {
        Self::new(&[("Pulumi.yaml", "name: shop\nruntime: pcl\n"), ("main.pp", main)])
    }

    pub(crate) fn path(&self, name: &str) -> PathBuf {
        self.0.path().canonicalize().unwrap().join(name).components().collect()
    }

    /// The path as the protocol carries it.
    pub(crate) fn field(&self, name: &str) -> String {
        self.path(name).display().to_string()
    }

    pub(crate) fn write(&self, name: &str, text: &str) {
        fs::create_dir_all(self.path(name).parent().unwrap()).unwrap();
        fs::write(self.path(name), text).unwrap();
    }

    pub(crate) fn read(&self, name: &str) -> String {
        fs::read_to_string(self.path(name)).unwrap_or_else(|error| panic!("{name}: {error}"))
    }

    pub(crate) fn info(&self) -> Option<ProgramInfo> {
        Some(ProgramInfo {
            root_directory: self.field(""),
            program_directory: self.field(""),
            entry_point: ".".into(),
            options: None,
        })
    }
}
