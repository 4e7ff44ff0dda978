//! Finds source files below a directory.

use std::path::{Path, PathBuf};

use anyhow::Context;
use ignore::WalkBuilder;

/// The `*.pp` files below `root`, in name order.
///
/// What `.gitignore` excludes is left out, and so are hidden directories. Links to directories are
/// not followed, so there are no loops.
pub(crate) fn sources(root: &Path) -> anyhow::Result<Vec<PathBuf>> {
    let is_directory =
        |entry: &ignore::DirEntry| entry.file_type().is_some_and(|kind| kind.is_dir());
    let mut walk = WalkBuilder::new(root);
    walk.hidden(false).ignore(false).require_git(false);
    walk.filter_entry(move |entry| {
        !(is_directory(entry) && entry.file_name().as_encoded_bytes().starts_with(b"."))
    });
    let mut found = Vec::new();
    for entry in walk.build() {
        match entry {
            Ok(entry)
                if entry.file_name().as_encoded_bytes().ends_with(b".pp")
                    && may_be_file(&entry) =>
            {
                found.push(entry.path().strip_prefix(".").unwrap_or(entry.path()).to_owned());
            }
            // An ignore file with a bad pattern is no reason to stop, as it is none for Git.
            Err(error) if error.is_io() => {
                return Err(error).with_context(|| format!("cannot search `{}`", root.display()));
            }
            _ => {}
        }
    }
    found.sort();
    Ok(found)
}

/// Opening a pipe waits for a writer, perhaps for ever. A link to nowhere is kept, to be reported.
fn may_be_file(entry: &ignore::DirEntry) -> bool {
    entry.file_type().is_some_and(|kind| kind.is_file())
        || entry.path().metadata().map_or(true, |target| target.is_file())
}
