//! Where a request says that a program is.

use std::path::{Component, Path, PathBuf};

use pcl_value::wire::Message;

use crate::grpc::Status;
use crate::proto::language::ProgramInfo;

/// A valid [`ProgramInfo`]. The program is all of `directory`, whichever file is its entry point.
#[derive(Clone)]
pub(crate) struct Location {
    /// The directory of `Pulumi.yaml` or `PulumiPlugin.yaml`.
    pub(crate) root: PathBuf,
    pub(crate) directory: PathBuf,
    /// `runtime.options`, as JSON.
    pub(crate) options: String,
}

impl Location {
    pub(crate) fn new(info: Option<&ProgramInfo>) -> Result<Self, Status> {
        let info =
            info.ok_or_else(|| Status::invalid_argument("the request has no program info"))?;
        let root = absolute("root directory", &info.root_directory)?;
        let directory = absolute("program directory", &info.program_directory)?;
        let options = Message::from_struct(info.options.clone().unwrap_or_default())
            .and_then(|options| options.to_json())
            .map_err(|error| Status::invalid_argument(format!("bad runtime options: {error}")))?;
        let parts: Vec<_> = Path::new(&info.entry_point).components().collect();
        match parts[..] {
            [Component::CurDir | Component::Normal(_)] => Ok(Self { root, directory, options }),
            _ => Err(Status::invalid_argument(format!(
                "the entry point `{}` is neither `.` nor a file name",
                info.entry_point
            ))),
        }
    }
}

/// `path`, if it is absolute. The host's own working directory means nothing to the engine.
pub(crate) fn absolute(what: &str, path: &str) -> Result<PathBuf, Status> {
    if Path::new(path).is_absolute() {
        return Ok(path.into());
    }
    Err(Status::invalid_argument(format!("the {what} `{path}` is not an absolute path")))
}
