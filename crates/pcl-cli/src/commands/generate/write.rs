//! Putting a project on disk.

use std::collections::BTreeMap;
use std::fs;
use std::io;
use std::path::{Path, PathBuf};

use anyhow::{Context, bail};
use pcl_typescript::File;

/// How many of the files that are in the way an error names.
const MOST_NAMED: usize = 10;

/// Writes `generated`, and a copy of each of `data` under its name. Returns how many files that was.
///
/// It looks at every destination before it writes to any.
pub(super) fn project(
    directory: &Path,
    generated: &[File],
    data: &BTreeMap<PathBuf, PathBuf>,
    force: bool,
) -> anyhow::Result<usize> {
    let copies: Vec<_> =
        data.iter().filter(|(name, source)| !is_copy(source, &directory.join(name))).collect();
    let names = generated.iter().map(|file| Path::new(&file.name));
    ensure_room(directory, names.chain(copies.iter().map(|(name, _)| name.as_path())), force)?;
    for file in generated {
        create(&directory.join(&file.name), |path| {
            pcl::write_atomically(path, file.text.as_bytes())
        })?;
    }
    for (name, source) in &copies {
        create(&directory.join(name), |path| copy(source, path))?;
    }
    Ok(generated.len() + copies.iter().filter(|(_, source)| source.is_file()).count())
}

fn is_copy(source: &Path, destination: &Path) -> bool {
    if source.is_dir() {
        return destination.is_dir();
    }
    destination.is_file()
        && fs::read(destination).is_ok_and(|old| fs::read(source).is_ok_and(|new| old == new))
}

fn ensure_room<'a>(
    directory: &Path,
    names: impl Iterator<Item = &'a Path>,
    force: bool,
) -> anyhow::Result<()> {
    let mut existing = Vec::new();
    for name in names {
        let path = directory.join(name);
        match path.symlink_metadata() {
            Ok(old) if old.is_dir() || old.permissions().readonly() => {
                bail!("cannot write `{}`: it is a directory or read-only", path.display())
            }
            Ok(_) => existing.push(name.to_string_lossy()),
            Err(error) if error.kind() == io::ErrorKind::NotFound => {}
            Err(error) => bail!("cannot write `{}`: {error}", path.display()),
        }
    }
    if force || existing.is_empty() {
        return Ok(());
    }
    if existing.len() > MOST_NAMED {
        let rest = existing.drain(MOST_NAMED..).count();
        existing.push(format!("{rest} more").into());
    }
    bail!(
        "`{}` already has {}; pass --force to overwrite",
        directory.display(),
        existing.join(", ")
    )
}

fn create(path: &Path, write: impl FnOnce(&Path) -> io::Result<()>) -> anyhow::Result<()> {
    let parent = path.parent().map_or(Ok(()), fs::create_dir_all);
    parent.and_then(|()| write(path)).with_context(|| format!("cannot write `{}`", path.display()))
}

/// The copy has the permissions of `source`, and is never seen half written.
fn copy(source: &Path, destination: &Path) -> io::Result<()> {
    if source.is_dir() {
        return fs::create_dir_all(destination);
    }
    let file = tempfile::NamedTempFile::new_in(destination.parent().unwrap_or(destination))?;
    fs::copy(source, file.path())?;
    Ok(file.persist(destination).map(drop)?)
}
