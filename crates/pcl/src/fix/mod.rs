//! Applies the fixes that are certain, in memory.
//!
//! Mending an outer name reveals mistakes inside it, so fixing goes in rounds. Each round is
//! checked, and a fix that adds an error which no certain fix mends is left out.

mod edits;

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};

pub use edits::edited;
use edits::{Edits, disjoint_fixes};
use pcl_binder::Checked;
use pcl_diagnostics::{Applicability, Code, Diagnostic, Fix, Span};
use rustc_hash::FxHashSet;

use crate::{Checker, Files, Unit};

/// A round mends one level of nesting, of which there are at most 512.
const MOST_ROUNDS: usize = 600;

/// Each halving costs two checks, so the search for harmless fixes among suspects is bounded.
const MOST_HALVINGS: usize = 32;

/// A program after its fixes.
#[derive(Debug)]
pub struct Fixed {
    /// The program with the new text.
    pub checked: Checked,
    /// The files that differ, components' too, by path.
    pub changes: Vec<Change>,
}

/// The new text of one file.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Change {
    /// The file.
    pub path: PathBuf,
    /// Its text as it was read.
    pub before: String,
    /// Its text with the fixes.
    pub after: String,
    /// How many fixes that took.
    pub fixes: usize,
}

type Changes = BTreeMap<PathBuf, Change>;

impl Checker {
    /// Checks `unit`, and applies certain fixes until none is left. No file is written.
    pub fn fix(&self, files: &Files, unit: &Unit) -> Fixed {
        let mut fixer = Fixer { checker: self, files, unit, halvings: 0 };
        let mut state = fixer.check(Changes::new());
        for _ in 0..MOST_ROUNDS {
            match fixer.round(&state) {
                Some(next) => state = next,
                None => break,
            }
        }
        let changes = state.changes.into_values().filter(|change| change.before != change.after);
        Fixed { checked: state.checked, changes: changes.collect() }
    }
}

/// The fix of a diagnostic that may be applied without asking.
pub fn certain(diagnostic: &Diagnostic) -> Option<&Fix> {
    diagnostic
        .fixes
        .iter()
        .find(|fix| fix.applicability == Applicability::Certain && !fix.edits.is_empty())
}

struct Fixer<'a> {
    checker: &'a Checker,
    files: &'a Files,
    unit: &'a Unit,
    halvings: usize,
}

struct State {
    changes: Changes,
    checked: Checked,
}

impl Fixer<'_> {
    fn check(&self, changes: Changes) -> State {
        let (mut files, mut unit) = (self.files.clone(), self.unit.clone());
        for change in changes.values() {
            match unit.sources.iter_mut().find(|source| source.path == change.path) {
                Some(source) => source.bytes = Ok(change.after.clone().into()),
                None => files.insert(&change.path, change.after.as_bytes()),
            }
        }
        State { checked: self.checker.check_unit(&files, unit), changes }
    }

    /// Tries all fixes at once. Of a group that does harm it sets the likely culprits aside, and
    /// tries those in halves.
    fn round(&mut self, state: &State) -> Option<State> {
        let fixes = disjoint_fixes(state.checked.diagnostics());
        let (mut accepted, mut best, mut untried) = (Vec::new(), None, vec![fixes]);
        while let Some(mut group) = untried.pop().filter(|group| !group.is_empty()) {
            match self.trial(state, &[&accepted[..], &group].concat()) {
                Ok(next) => {
                    accepted.extend(group);
                    best = Some(next);
                }
                Err(suspects) => {
                    let is_suspect =
                        |fix: &&Fix| fix.edits.iter().any(|edit| suspects.contains(&edit.span));
                    let (suspected, others): (Vec<_>, Vec<_>) =
                        group.iter().copied().partition(is_suspect);
                    if !suspected.is_empty() && !others.is_empty() {
                        untried.extend([suspected, others]);
                    } else if self.halvings < MOST_HALVINGS && group.len() > 1 {
                        self.halvings += 1;
                        untried.extend([group.split_off(group.len() / 2), group]);
                    }
                }
            }
        }
        best
    }

    /// The state after `fixes`, or else the edit that is nearest before each error that they add.
    fn trial(&self, state: &State, fixes: &[&Fix]) -> Result<State, FxHashSet<Span>> {
        let edits = Edits::new(fixes);
        let next = self.check(edits.applied_to(state.checked.sources(), &state.changes, fixes));
        let known: FxHashSet<_> = errors(&state.checked)
            .map(|error| identity(&state.checked, error, |span| edits.moved(span)))
            .collect();
        let is_new = |error: &Diagnostic| {
            !known.contains(&identity(&next.checked, error, |span| span.range.start))
        };
        let added: Vec<_> = errors(&next.checked)
            .filter(|error| certain(error).is_none() && is_new(error))
            .collect();
        if added.is_empty() {
            return Ok(next);
        }
        Err(added.iter().filter_map(|error| edits.nearest_before(error.span()?)).collect())
    }
}

fn errors(checked: &Checked) -> impl Iterator<Item = &Diagnostic> {
    checked.diagnostics().iter().filter(|found| found.is_error())
}

/// What stays the same about an error when the text around it changes.
fn identity<'a>(
    checked: &'a Checked,
    error: &Diagnostic,
    offset: impl Fn(Span) -> u32,
) -> (Code, Option<(&'a Path, u32)>) {
    (error.code, error.span().map(|span| (checked.sources()[span.file].path(), offset(span))))
}
