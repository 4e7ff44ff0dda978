//! From the paths on the command line to the programs to check, each once.

use std::path::{Path, PathBuf};

use anyhow::ensure;
use pcl::Files;

use super::Arguments;
use crate::shared::input::SeenPaths;
use crate::shared::{input, walk};

/// Paths that each stand for one program or, with `--syntax-only`, for one file.
pub(super) fn find(files: &Files, arguments: &Arguments) -> anyhow::Result<Vec<PathBuf>> {
    let mut targets = Vec::with_capacity(arguments.paths.len());
    for path in &arguments.paths {
        if arguments.recursive && is_directory(path) {
            targets.extend(below(path, arguments.syntax_only)?);
        } else if arguments.syntax_only && !has_source_suffix(path) && is_directory(path) {
            targets.extend(files.unit(path)?.sources.into_iter().map(|source| source.path));
        } else if arguments.syntax_only {
            targets.push(path.clone());
        } else {
            targets.push(files.program_path(path).into());
        }
    }
    let mut seen = SeenPaths::with_capacity(targets.len());
    let are_new = Vec::from_iter(targets.iter().map(|path| seen.insert(path)));
    Ok(targets
        .into_iter()
        .zip(are_new)
        .filter_map(|(path, is_new)| is_new.then_some(path))
        .collect())
}

/// Taking such a path for a file saves asking the system.
fn has_source_suffix(path: &Path) -> bool {
    path.extension().is_some_and(|suffix| ["pp", "tf", "hcl"].iter().any(|known| suffix == *known))
}

fn is_directory(path: &Path) -> bool {
    !input::is_stdin(path) && path.is_dir()
}

fn below(root: &Path, wants_files: bool) -> anyhow::Result<Vec<PathBuf>> {
    let mut found = walk::sources(root)?;
    ensure!(!found.is_empty(), "there is no `.pp` file below `{}`", root.display());
    if !wants_files {
        found.iter_mut().for_each(|file| _ = file.pop());
        found.sort();
    }
    Ok(found)
}
