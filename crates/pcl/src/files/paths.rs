//! Arithmetic on paths. The empty path is the current directory, so that its files show bare.

use std::path::Path;

/// `directory` as the system and people know it.
pub(crate) fn or_current(directory: &Path) -> &Path {
    if directory.as_os_str().is_empty() { Path::new(".") } else { directory }
}

/// The directory that holds a file.
pub(crate) fn parent(path: &Path) -> &Path {
    path.parent().unwrap_or(Path::new(""))
}
