//! The files that a generated project needs beside its code.

use std::collections::BTreeMap;
use std::fs;
use std::path::{Component, Path, PathBuf};

use anyhow::Context;
use ignore::WalkBuilder;
use pcl::Checked;
use pcl::diagnostics::render::printable;
use pcl::program::Builtin;
use pcl::project::Project;
use pcl_typescript::File;

use super::paths::{self, ROOT, Reading, Text};

#[derive(Default)]
pub(super) struct Data {
    /// The files and directories to copy, by their paths in the project.
    pub(super) files: BTreeMap<PathBuf, PathBuf>,
    /// A line for each place that reads something which is not copied.
    pub(super) warnings: String,
}

/// What `checked` reads, for a project of `generated` files in `out`.
pub(super) fn find(
    checked: &Checked,
    project: Option<&Project>,
    out: &Path,
    generated: &[File],
) -> anyhow::Result<Data> {
    let directory =
        real(checked.root().directory()).context("cannot find the program's directory")?;
    let root = project.and_then(|project| real(&project.root)).unwrap_or_else(|| directory.clone());
    let mut finder = Finder { directory, root, out: real(out), generated, data: Data::default() };
    for reading in paths::readings(checked) {
        let mut gaps = Vec::new();
        for path in &reading.paths {
            gaps.extend(finder.add(&reading, path)?);
        }
        if let (Some(gap), Some(_)) = (gaps.first(), reading.builtin) {
            let source = &checked.sources()[reading.span.file];
            let place = format!(
                "{}:{}",
                source.path().display(),
                source.position(reading.span.range.start).line
            );
            finder.data.warnings += &format!(
                "warning: {}: what is read here is not copied: {gap}\n",
                printable(&place)
            );
        }
    }
    Ok(finder.data)
}

/// Why something is not copied. It does not quote the path, which may be secret.
type Gap = Option<&'static str>;

struct Finder<'a> {
    /// The program's, where relative paths start. It and `root` both become the new project's.
    directory: PathBuf,
    root: PathBuf,
    out: Option<PathBuf>,
    generated: &'a [File],
    data: Data,
}

impl Finder<'_> {
    fn add(&mut self, reading: &Reading, path: &Text) -> anyhow::Result<Gap> {
        let (base, written) = match path.start.strip_prefix(ROOT) {
            Some(rest) => (self.root.clone(), rest.trim_start_matches('/')),
            None => (self.directory.clone(), &*path.start),
        };
        // Of a path that is known in part, the last name is only the start of one.
        let cut = if path.is_whole {
            written.len()
        } else {
            written.rfind('/').map_or(0, |slash| slash + 1)
        };
        let (known, prefix) = written.split_at(cut);
        if Path::new(known).is_absolute() || (reading.builtin.is_none() && !path.is_whole) {
            return Ok(None);
        }
        let Some(name) = inside(known) else {
            return Ok(Some("it is outside the program's directory"));
        };
        let source = base.join(&name);
        let takes_directory =
            matches!(reading.builtin, Some(Builtin::ReadDir | Builtin::FileArchive));
        match (path.is_whole, name.as_os_str().is_empty()) {
            (false, true) if matches!(prefix, "" | ".") => {
                Ok(Some("its path is known only when the program runs"))
            }
            (false, _) => self.add_starting_with(&base, &source, prefix),
            (true, true) => Ok(takes_directory.then_some("it is the program's whole directory")),
            (true, false) if source.is_file() || (takes_directory && source.is_dir()) => {
                self.add_tree(&base, &source)
            }
            (true, false) => Ok((reading.paths.len() == 1).then_some("it does not exist")),
        }
    }

    fn add_starting_with(
        &mut self,
        base: &Path,
        directory: &Path,
        prefix: &str,
    ) -> anyhow::Result<Gap> {
        let mut gap = None;
        for entry in fs::read_dir(directory).into_iter().flatten().flatten() {
            if entry.file_name().as_encoded_bytes().starts_with(prefix.as_bytes()) {
                gap = self.add_tree(base, &entry.path())?.or(gap);
            }
        }
        Ok(gap)
    }

    /// Adds a file, or a directory with all that is below it.
    fn add_tree(&mut self, base: &Path, top: &Path) -> anyhow::Result<Gap> {
        let name = top.strip_prefix(base)?;
        if self.generated.iter().any(|file| name.starts_with(&file.name)) {
            return Ok(Some("a generated file has its name"));
        }
        if self.data.files.contains_key(name) {
            return Ok(None);
        }
        for entry in WalkBuilder::new(top).standard_filters(false).follow_links(true).build() {
            let path = match entry {
                Ok(entry) => entry.into_path(),
                Err(error)
                    if error
                        .io_error()
                        .is_some_and(|it| it.kind() == std::io::ErrorKind::NotFound) =>
                {
                    continue;
                }
                Err(error) => {
                    return Err(error).with_context(|| format!("cannot copy `{}`", top.display()));
                }
            };
            let is_output = self
                .out
                .as_ref()
                .is_some_and(|out| path.starts_with(out) && !base.starts_with(out));
            if (path.is_file() || path.is_dir()) && !is_output {
                self.data.files.insert(path.strip_prefix(base)?.into(), path);
            }
        }
        Ok(None)
    }
}

/// The current directory may be the empty path.
pub(super) fn real(directory: &Path) -> Option<PathBuf> {
    Path::new(".").join(directory).canonicalize().ok()
}

/// A relative path without its `.` and `..`, unless it leads out of where it starts.
fn inside(path: &str) -> Option<PathBuf> {
    let mut cleaned = PathBuf::new();
    for component in Path::new(path).components() {
        match component {
            Component::Normal(name) => cleaned.push(name),
            Component::CurDir => {}
            Component::ParentDir => cleaned.pop().then_some(())?,
            Component::RootDir | Component::Prefix(_) => return None,
        }
    }
    Some(cleaned)
}
