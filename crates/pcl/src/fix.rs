//! Applies the fixes that are certain, in memory.
//!
//! Mending an outer name reveals mistakes inside it, so fixing goes in rounds. Each round is
//! checked, and a fix that adds an error which no certain fix mends is left out.

use std::collections::BTreeMap;
use std::path::PathBuf;

use pcl_binder::Checked;
use pcl_diagnostics::{Applicability, Code, Diagnostic, Edit, Fix, Span, TextRange};
use rustc_hash::FxHashSet;

use crate::{Checker, Files, Unit};

/// A round mends one level of nesting, of which there are at most 512.
const MOST_ROUNDS: usize = 600;

/// Each failed trial costs a whole check, so the search for the harmless fixes is bounded.
const MOST_FAILED_TRIALS: usize = 200;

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
        let mut fixer = Fixer { checker: self, files, unit, failed_trials: 0 };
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
    failed_trials: usize,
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

    /// Tries all fixes at once, and then halves of those that do harm.
    fn round(&mut self, state: &State) -> Option<State> {
        let fixes = disjoint_fixes(state.checked.diagnostics());
        let (mut accepted, mut best, mut untried) = (Vec::new(), None, vec![&fixes[..]]);
        while let Some(group) = untried.pop().filter(|group| !group.is_empty()) {
            if let Some(next) = self.trial(state, &[&accepted, group].concat()) {
                accepted.extend(group);
                best = Some(next);
            } else if self.failed_trials < MOST_FAILED_TRIALS && group.len() > 1 {
                let (first, second) = group.split_at(group.len() / 2);
                untried.extend([second, first]);
            }
        }
        best
    }

    fn trial(&mut self, state: &State, fixes: &[&Fix]) -> Option<State> {
        let edits = Edits::new(fixes);
        let next = self.check(edits.applied_to(state, fixes));
        let known: FxHashSet<_> = errors(&state.checked)
            .map(|error| identity(&state.checked, error, |span| edits.moved(span)))
            .collect();
        let is_new = |error: &Diagnostic| {
            !known.contains(&identity(&next.checked, error, |span| span.range.start))
        };
        let does_harm =
            errors(&next.checked).any(|error| certain(error).is_none() && is_new(error));
        self.failed_trials += usize::from(does_harm);
        (!does_harm).then_some(next)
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
) -> (Code, Option<(&'a std::path::Path, u32)>) {
    (error.code, error.span().map(|span| (checked.sources()[span.file].path(), offset(span))))
}

/// The certain fixes, less each that touches an earlier one. That gets its turn in the next round.
fn disjoint_fixes(diagnostics: &[Diagnostic]) -> Vec<&Fix> {
    let mut taken = BTreeMap::new();
    let mut take = |fix: &&Fix| {
        let is_free = |Edit { span, .. }: &Edit| {
            let before = taken.range(..=(span.file, span.range.end)).next_back();
            before.is_none_or(|(&(file, _), &end)| file != span.file || end < span.range.start)
        };
        let are_free = fix.edits.iter().all(is_free);
        if are_free {
            taken.extend(
                fix.edits
                    .iter()
                    .map(|Edit { span, .. }| ((span.file, span.range.start), span.range.end)),
            );
        }
        are_free
    };
    diagnostics.iter().filter_map(certain).filter(|fix| take(fix)).collect()
}

/// Edits in order, each with the offset at which its text starts once all are applied.
struct Edits<'a>(Vec<(&'a Edit, u32)>);

impl<'a> Edits<'a> {
    fn new(fixes: &[&'a Fix]) -> Self {
        let mut sorted: Vec<&Edit> = fixes.iter().flat_map(|fix| &fix.edits).collect();
        sorted.sort_by_key(|edit| edit.span);
        let mut edits = Self(Vec::with_capacity(sorted.len()));
        for edit in sorted {
            edits.0.push((edit, edits.moved(edit.span)));
        }
        edits
    }

    /// Where `span` starts once the edits are applied.
    fn moved(&self, span: Span) -> u32 {
        let offset = span.range.start;
        let earlier = self.0.partition_point(|(edit, _)| {
            (edit.span.file, edit.span.range.start) <= (span.file, offset)
        });
        match self.0[..earlier].last().filter(|(edit, _)| edit.span.file == span.file) {
            None => offset,
            Some(&(edit, start)) if offset < edit.span.range.end => start,
            Some(&(edit, start)) => start + edit.text.len() as u32 + (offset - edit.span.range.end),
        }
    }

    fn applied_to(&self, state: &State, fixes: &[&Fix]) -> Changes {
        let mut changes = state.changes.clone();
        for edits in self.0.chunk_by(|(a, _), (b, _)| a.span.file == b.span.file) {
            let id = edits[0].0.span.file;
            let (path, text) =
                (state.checked.sources()[id].path(), state.checked.sources()[id].text());
            let unchanged = || Change {
                path: path.into(),
                before: text.into(),
                after: String::new(),
                fixes: 0,
            };
            let change = changes.entry(path.into()).or_insert_with(unchanged);
            change.after = edited(text, edits.iter().map(|&(edit, _)| edit));
            change.fixes += fixes.iter().filter(|fix| fix.edits[0].span.file == id).count();
        }
        changes
    }
}

fn edited<'a>(text: &str, edits: impl Iterator<Item = &'a Edit>) -> String {
    let (mut out, mut done) = (String::with_capacity(text.len()), 0);
    for edit in edits {
        out += &text[TextRange::new(done, edit.span.range.start)];
        out += &edit.text;
        done = edit.span.range.end;
    }
    out + &text[done as usize..]
}
