//! The folder of schemas that the user has added.

use std::fs;
use std::io;
use std::path::{Path, PathBuf};

use pcl_schema::{Package, SchemaError, Version};

use super::file::read_bounded;
use super::folder::FileName;
use crate::write_atomically;

/// The store: a folder of `NAME-VERSION.json` files, which every program can use.
#[derive(Clone, Debug)]
pub struct Store {
    directory: PathBuf,
}

/// A schema that is now in the store.
#[derive(Debug)]
pub struct Added {
    /// The package that it describes.
    pub package: Package,
    /// Its file in the store.
    pub path: PathBuf,
}

/// Why a schema was not added. The store is as it was.
#[derive(Debug, thiserror::Error)]
pub enum AddError {
    /// It cannot be read, or is not a schema.
    #[error("cannot add {0}")]
    Schema(SchemaError),
    /// The store cannot be written to.
    #[error("cannot write `{}`: {cause}", path.display())]
    Write {
        /// The file that was to be written.
        path: PathBuf,
        /// What the system said.
        cause: io::Error,
    },
}

// Not derived: that would make it the source too, and a chain of errors would say it twice.
impl From<SchemaError> for AddError {
    fn from(error: SchemaError) -> Self {
        Self::Schema(error)
    }
}

impl Store {
    /// The store in `directory`, which is created when it is first written to.
    pub fn new(directory: PathBuf) -> Self {
        Self { directory }
    }

    /// Where it is.
    pub fn directory(&self) -> &Path {
        &self.directory
    }

    /// Adds a copy of the schema in `file`.
    pub fn add_file(&self, file: &Path) -> Result<Added, AddError> {
        let origin = file.to_string_lossy();
        let json = read_bounded(file).map_err(|error| SchemaError::new(&origin, error))?;
        self.add(&origin, &json, FileName::of(file).and_then(|name| name.version))
    }

    /// Adds the schema `json`, in place of any of the same package and version.
    ///
    /// `version` counts if the schema states none. Errors name the schema as `origin`.
    pub fn add(
        &self,
        origin: &str,
        json: &[u8],
        version: Option<Version>,
    ) -> Result<Added, AddError> {
        let package = Package::from_bytes(origin, json)?.with_default_version(version);
        package.check_syntax()?;
        let path = self.directory.join(file_name(&package)?);
        match fs::create_dir_all(&self.directory).and_then(|()| write_atomically(&path, json)) {
            Ok(()) => Ok(Added { package, path }),
            Err(cause) => Err(AddError::Write { path, cause }),
        }
    }
}

/// A name that stays inside the store, and under which the search will find the package.
fn file_name(package: &Package) -> Result<String, SchemaError> {
    let name = package.name();
    let version = package.version().map(|version| format!("-{version}")).unwrap_or_default();
    let file = format!("{name}{version}.json");
    let is_plain = name.chars().all(|c| c.is_alphanumeric() || matches!(c, '-' | '_' | '.'));
    if is_plain && FileName::of(Path::new(&file)).is_some_and(|read| read.package == name) {
        Ok(file)
    } else {
        Err(SchemaError::new(package.origin(), format!("{name:?} is not a valid package name")))
    }
}
