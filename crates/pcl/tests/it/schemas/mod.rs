mod cache;
mod search;
mod store;

use std::fs;
use std::path::{Path, PathBuf};
use std::time::Duration;

use pcl::schema::{LoadError, PackageRequest, Token};
use pcl::schemas::{Cache, SchemaPaths, Schemas, Store};
use tempfile::TempDir;

/// A directory with every place in it, and a program in `project/program`.
struct Machine(TempDir);

impl Machine {
    fn new() -> Self {
        Self(TempDir::new().unwrap())
    }

    fn path(&self, path: &str) -> PathBuf {
        self.0.path().join(path)
    }

    fn write(&self, path: &str, text: &str) -> PathBuf {
        let path = self.path(path);
        fs::create_dir_all(path.parent().unwrap()).unwrap();
        fs::write(&path, text).unwrap();
        path
    }

    fn schemas(&self, explicit: &[&str]) -> Schemas {
        let paths = SchemaPaths {
            explicit: explicit.iter().map(|path| self.path(path)).collect(),
            environment: vec![self.path("environment")],
            store: Some(Store::new(self.path("store"))),
            pulumi: Some(self.path("pulumi")),
            cache: Some(Cache::new(self.path("cache"))),
        };
        Schemas::new(paths).unwrap()
    }

    /// The mark of the schema that `request` finds.
    fn load(&self, schemas: &Schemas, request: &PackageRequest) -> Result<String, LoadError> {
        let loader = schemas.loader(&self.path("project/program"), Some(&self.path("project")));
        let resource = loader.load(request)?.resource(Token::parse("t:m:R").unwrap())?;
        Ok(resource.unwrap().inputs[0].name.to_string())
    }

    /// What a new process would find for `NAME[@VERSION]`.
    fn find(&self, explicit: &[&str], wanted: &str) -> Result<String, LoadError> {
        self.load(&self.schemas(explicit), &request(wanted))
    }
}

fn request(text: &str) -> PackageRequest {
    let (name, version) = text.split_once('@').unwrap_or((text, ""));
    PackageRequest::new(name, version.parse().ok())
}

/// A schema for `NAME[@VERSION]` whose one resource has one input, called `mark`.
fn schema(package: &str, mark: &str) -> String {
    let (name, version) = package.split_once('@').unwrap_or((package, ""));
    let resource = format!(r#"{{"inputProperties": {{"{mark}": {{"type": "string"}}}}}}"#);
    format!(r#"{{"name": "{name}", "version": "{version}", "resources": {{"t:m:R": {resource}}}}}"#)
}

/// Waits until files written so far are old enough to be cached.
fn settle() {
    std::thread::sleep(Duration::from_millis(40));
}

fn files_in(directory: &Path) -> Vec<PathBuf> {
    let entries = fs::read_dir(directory).into_iter().flatten();
    entries.map(|entry| entry.unwrap().path()).collect()
}
