//! `pcl fmt`

use std::borrow::Cow;
use std::cell::RefCell;
use std::path::{Path, PathBuf};

use anyhow::ensure;
use pcl::diagnostics::render::printable;
use pcl::diagnostics::{Diagnostic, SourceMap};
use pcl::{Files, Formatter};
use rustc_hash::FxHashSet;

use crate::shared::input::SeenPaths;
use crate::shared::{Outcome, Status, change, input, leak, output, parallel, walk};

#[derive(clap::Args)]
pub(crate) struct Arguments {
    /// Files of any suffix, directories to search for `.pp` files, or `-` for standard input
    #[arg(default_value = ".", value_name = "PATH")]
    pub(super) paths: Vec<PathBuf>,

    /// Change nothing; list the files that would change, and exit with 1 if there are any
    #[arg(long)]
    check: bool,

    /// Like --check, but show the changes
    #[arg(long)]
    diff: bool,
}

/// What a path on the command line turned out to be.
enum Found {
    File(anyhow::Result<Layout>),
    Directory(Vec<anyhow::Result<Layout>>, Vec<PathBuf>),
}

/// What formatting one file came to. Thousands are kept, nearly all of them unchanged.
enum Layout {
    Unchanged,
    Changed(Box<Change>),
    Invalid(Box<(SourceMap, Vec<Diagnostic>)>),
}

struct Change {
    path: PathBuf,
    before: String,
    after: String,
}

pub(crate) fn run(arguments: Arguments) -> Outcome {
    let arguments = leak(arguments);
    let dry_run = arguments.check || arguments.diff;
    let is_filter = !dry_run && arguments.paths.iter().any(|path| input::is_stdin(path));
    ensure!(!is_filter || arguments.paths.len() == 1, "`-` cannot be formatted with other paths");
    let mut tally = Tally::default();
    let changes = tally.sift(lay_out_all(&arguments.paths, is_filter));
    if is_filter {
        changes.iter().try_for_each(|change| output::print(&change.after))?;
        return Ok(tally.status);
    }
    let changed =
        if dry_run { tally.show(&changes, arguments.diff)? } else { tally.write(&changes) };
    let verb = if dry_run { "would change" } else { "formatted" };
    let (changed, unchanged) = (output::count(changed, "file"), tally.unchanged);
    let failed =
        if tally.failed > 0 { format!(", {} with errors", tally.failed) } else { String::new() };
    output::eprint(format!("{changed} {verb}, {unchanged} already formatted{failed}.\n"));
    Ok(tally.status)
}

/// Formats each file that `paths` stand for, once.
fn lay_out_all(paths: &[PathBuf], is_filter: bool) -> Vec<anyhow::Result<Layout>> {
    let files = Files::disk();
    let found = parallel::map(paths, |path| find(&files, path, is_filter));
    let (mut seen, mut layouts) =
        (SeenPaths::with_capacity(paths.len()), Vec::with_capacity(paths.len()));
    for (path, found) in paths.iter().zip(found) {
        match found {
            Found::File(layout) => layouts.extend(seen.insert(path).then_some(layout)),
            Found::Directory(each, below) => {
                let named = leak(below).iter().zip(each);
                layouts
                    .extend(named.filter_map(|(path, layout)| seen.insert(path).then_some(layout)));
            }
        }
    }
    layouts
}

/// Formats the file at `path`, or those below it.
fn find(files: &Files, path: &Path, is_filter: bool) -> Found {
    // Most paths are files, and reading them first saves asking what they are.
    let layout = lay_out(files, path, is_filter);
    if layout.is_ok() || !path.is_dir() {
        return Found::File(layout);
    }
    match walk::sources(path) {
        Ok(below) => {
            let each = parallel::map(&below, |path| lay_out(files, path, is_filter));
            Found::Directory(each, below)
        }
        Err(error) => Found::File(Err(error)),
    }
}

thread_local! {
    static FORMATTER: RefCell<Formatter> = RefCell::default();
}

/// Formats one file in memory. A filter has to pass on even text that stays the same.
fn lay_out(files: &Files, path: &Path, is_filter: bool) -> anyhow::Result<Layout> {
    let mut sources = SourceMap::default();
    let (file, problem) = input::source(files, path)?.add_to(&mut sources);
    let (path, before) = (sources[file].path(), sources[file].text());
    let format = || FORMATTER.with_borrow_mut(|formatter| formatter.format(file, before));
    Ok(match problem.map_or_else(format, |problem| Err(vec![problem])) {
        Ok(Cow::Borrowed(_)) if !is_filter => Layout::Unchanged,
        Ok(after) => Layout::Changed(Box::new(Change {
            path: path.into(),
            before: before.into(),
            after: after.into(),
        })),
        Err(errors) => Layout::Invalid(Box::new((sources, errors))),
    })
}

/// A link and its target are one file, which must be replaced once, by its own name if that is here.
fn without_links(mut changes: Vec<Change>) -> Vec<Change> {
    changes.sort_by_cached_key(|change| change.path.is_symlink());
    let mut seen = FxHashSet::default();
    changes.retain(|change| change.path.canonicalize().map_or(true, |real| seen.insert(real)));
    changes
}

#[derive(Default)]
struct Tally {
    status: Status,
    unchanged: usize,
    failed: usize,
}

impl Tally {
    fn fail(&mut self, status: Status) {
        self.status = self.status.max(status);
        self.failed += 1;
    }

    /// Reports the files that could not be formatted, and returns the changes to the others.
    fn sift(&mut self, layouts: Vec<anyhow::Result<Layout>>) -> Vec<Change> {
        let mut changes = Vec::new();
        for layout in layouts {
            match layout {
                Ok(Layout::Unchanged) => self.unchanged += 1,
                Ok(Layout::Changed(change)) => changes.push(*change),
                Ok(Layout::Invalid(invalid)) => {
                    let (sources, errors) = *invalid;
                    output::report(&sources, &errors);
                    self.fail(Status::Problems);
                }
                Err(error) => self.fail(output::fail(&error)),
            }
        }
        without_links(changes)
    }

    /// Prints the changes, or only where they are, and returns how many there are.
    fn show(&mut self, changes: &[Change], as_diff: bool) -> anyhow::Result<usize> {
        let shown = parallel::map(changes, |Change { path, before, after }| {
            if as_diff {
                change::diff(path, before, after)
            } else {
                format!("{}\n", printable(&path.to_string_lossy()))
            }
        });
        output::print(shown.concat())?;
        self.status = self.status.max(Status::problems_if(!changes.is_empty()));
        Ok(changes.len())
    }

    /// Makes the changes, and returns how many were made.
    fn write(&mut self, changes: &[Change]) -> usize {
        let results = parallel::map(changes, |Change { path, before, after }| {
            change::write(path, before, after)
        });
        let errors: Vec<_> = results.into_iter().filter_map(Result::err).collect();
        errors.iter().for_each(|error| self.fail(output::fail(error)));
        changes.len() - errors.len()
    }
}
