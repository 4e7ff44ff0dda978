//! Generated files, and writing them.

use std::collections::BTreeMap;
use std::fs;
use std::path::{Component, Path, PathBuf};

use crate::grpc::Status;

/// Contents by relative path.
pub(super) type Output = BTreeMap<PathBuf, Vec<u8>>;

/// Writes each file of `output` below `directory`, whole or not at all.
pub(super) fn write(output: &Output, directory: &Path) -> Result<(), Status> {
    output.iter().try_for_each(|(name, contents)| {
        let path = directory.join(name);
        fs::create_dir_all(path.parent().unwrap_or(directory))
            .and_then(|()| pcl::write_atomically(&path, contents))
            .map_err(|error| Status::unknown(format!("cannot write `{}`: {error}", path.display())))
    })
}

/// `path`, if joining it to a directory cannot lead out of that directory.
pub(super) fn relative(what: &str, path: &str) -> Result<PathBuf, Status> {
    let parts = Path::new(path).components().filter(|&part| part != Component::CurDir);
    if parts.clone().all(|part| matches!(part, Component::Normal(_))) {
        return Ok(parts.collect());
    }
    Err(Status::invalid_argument(format!("the {what} `{path}` leads out of its directory")))
}
