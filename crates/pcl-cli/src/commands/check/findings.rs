//! What is kept of each program once it is checked, and what two programs have in common.

use std::path::{Path, PathBuf};

use pcl::diagnostics::{Diagnostic, SourceMap};
use pcl::fix::Change;
use pcl::{Checked, Source};
use rustc_hash::FxHashSet;

use crate::shared::leak;

#[derive(Default)]
pub(super) struct Findings {
    pub(super) sources: SourceMap,
    pub(super) diagnostics: Vec<Diagnostic>,
    directory: PathBuf,
    /// Whether it is all of its directory, and not one file of it.
    pub(super) is_whole: bool,
    /// The directories of its components, by their real paths.
    components: Vec<PathBuf>,
    changes: Vec<Change>,
}

impl Findings {
    pub(super) fn of_syntax(source: Source) -> Self {
        let mut sources = SourceMap::default();
        let diagnostics = source.parse(&mut sources).diagnostics;
        Self::new(sources, diagnostics)
    }

    pub(super) fn of_program(checked: Checked, changes: Vec<Change>, is_only: bool) -> Self {
        if is_only {
            let checked = leak(checked);
            return Self { changes, ..Self::copied(checked.sources(), checked.diagnostics()) };
        }
        let directory = checked.root().directory().into();
        let components = checked
            .programs()
            .rev()
            .skip(1)
            .map(|(_, program)| real(program.directory()))
            .collect();
        let (sources, diagnostics) = checked.into_diagnostics();
        Self { directory, components, changes, ..Self::new(sources, diagnostics) }
    }

    /// Those of a program that is left to the end of the process.
    pub(super) fn copied(sources: &SourceMap, diagnostics: &[Diagnostic]) -> Self {
        Self::new(sources.clone(), diagnostics.into())
    }

    fn new(sources: SourceMap, diagnostics: Vec<Diagnostic>) -> Self {
        if diagnostics.is_empty() {
            Self::default()
        } else {
            Self { sources, diagnostics, ..Self::default() }
        }
    }
}

/// The changes of all programs, with that of a shared component once.
pub(super) fn take_changes(programs: &mut [Findings]) -> Vec<Change> {
    let mut seen = FxHashSet::default();
    let changes = programs.iter_mut().flat_map(|program| std::mem::take(&mut program.changes));
    changes.filter(|change| seen.insert(real(&change.path))).collect()
}

/// Leaves a component to the first program that uses it, and drops it as a program of its own.
pub(super) fn drop_repeats(programs: &mut Vec<Findings>) {
    // The root of a project and its `main` are two paths to one program.
    let mut seen = FxHashSet::default();
    programs.retain(|Findings { is_whole, directory, .. }| {
        !is_whole || seen.insert(directory.strip_prefix(".").unwrap_or(directory).to_owned())
    });
    let used: FxHashSet<PathBuf> =
        programs.iter().flat_map(|program| program.components.clone()).collect();
    if used.is_empty() {
        return;
    }
    // Resolving a path takes a system call per part, so it is kept for those named like a component.
    let names: FxHashSet<_> = used.iter().filter_map(|directory| directory.file_name()).collect();
    let is_among = |directories: &FxHashSet<PathBuf>, directory: &Path| {
        directory.file_name().is_none_or(|name| names.contains(name))
            && directories.contains(&real(directory))
    };
    // Users come first. Of directories that use each other, the first then stands for the rest.
    programs.sort_by_cached_key(|program| is_among(&used, &program.directory));
    let (mut covered, mut reported) = (FxHashSet::default(), FxHashSet::default());
    programs.retain_mut(|Findings { sources, diagnostics, directory, components, .. }| {
        if is_among(&covered, directory) {
            return false;
        }
        covered.extend(components.drain(..));
        let paths: Vec<PathBuf> = sources.iter().map(|(_, file)| real(file.path())).collect();
        diagnostics.retain(|found| {
            let key = |span: pcl::diagnostics::Span| {
                (paths[span.file.0 as usize].clone(), span.range, found.message.clone())
            };
            found.span().is_none_or(|span| reported.insert(key(span)))
        });
        true
    });
}

fn real(path: &Path) -> PathBuf {
    Path::new(".").join(path).canonicalize().unwrap_or_else(|_| path.into())
}
