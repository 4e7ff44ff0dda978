//! What a path on the command line stands for.

use std::ffi::OsStr;
use std::io;
use std::path::Path;

use pcl::{Checked, Checker, Error, Files, Source, Unit};
use rustc_hash::{FxBuildHasher, FxHashSet};

use super::{heap, leak, output};

/// Whether `path` is `-`.
pub(crate) fn is_stdin(path: &Path) -> bool {
    path.as_os_str() == "-"
}

/// The paths that have been met. `./a` and `a` are one.
pub(crate) struct SeenPaths<'a>(FxHashSet<&'a OsStr>);

impl<'a> SeenPaths<'a> {
    pub(crate) fn with_capacity(count: usize) -> Self {
        Self(FxHashSet::with_capacity_and_hasher(count, FxBuildHasher))
    }

    /// Says whether `path` is new.
    pub(crate) fn insert(&mut self, path: &'a Path) -> bool {
        self.0.insert(path.strip_prefix(".").unwrap_or(path).as_os_str())
    }
}

/// One file, or standard input.
pub(crate) fn source(files: &Files, path: &Path) -> Result<Source, Error> {
    let (path, bytes) = if is_stdin(path) {
        (Path::new("<stdin>"), pcl::read_source(io::stdin()))
    } else {
        (path, files.read(path))
    };
    bytes
        .map(|bytes| Source::new(path, bytes))
        .map_err(|cause| Error::Unreadable { path: path.into(), cause })
}

/// The program of a directory, a file or standard input.
pub(crate) fn unit(files: &Files, path: &Path) -> Result<Unit, Error> {
    let unit =
        if is_stdin(path) { files.lone_unit(source(files, path)?) } else { files.unit(path) };
    unit.inspect(heap::prepare_for)
}

/// Checks the one program that a command works on, and writes its diagnostics to standard error.
pub(crate) fn check_and_report(checker: &Checker, files: &Files, unit: Unit) -> &'static Checked {
    let checked = leak(checker.check_unit(files, unit));
    output::report(checked.sources(), checked.diagnostics());
    checked
}
