//! Why a check could not start.

use std::io;
use std::path::PathBuf;

use crate::project::ProjectError;

/// Why there is no program to check. What is wrong *in* a program is a diagnostic instead.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
pub enum Error {
    /// The path that was given cannot be read.
    #[error("cannot read `{}`: {}", path.display(), describe(cause))]
    Unreadable {
        /// The file or directory.
        path: PathBuf,
        /// What the system said.
        cause: io::Error,
    },
    /// The directory holds no `*.pp` file.
    #[error("there is no `.pp` file in `{}`", .0.display())]
    NoProgram(PathBuf),
    /// The program's `Pulumi.yaml` is broken.
    #[error(transparent)]
    Project(#[from] ProjectError),
}

/// What the system said, without the error's number.
pub(crate) fn describe(error: &io::Error) -> String {
    let text = error.to_string();
    text.split_once(" (os error").map_or(&*text, |(words, _)| words).to_owned()
}
