//! The one place where a finding gets its severity.

use pcl_diagnostics::suggest::{self, Suggestion};
use pcl_diagnostics::{Diagnostic, Severity};
use pcl_types::Ty;

use crate::{Lenient, Options};

/// How many names one program may compare in search of suggestions. Without a limit, thousands
/// of mistakes among thousands of names would take quadratic time.
const SUGGESTION_BUDGET: usize = 300_000;

/// The diagnostics of one program.
pub(crate) struct Reporter<'a> {
    pub(crate) options: &'a Options,
    pub(crate) found: Vec<Diagnostic>,
    comparisons: std::cell::Cell<usize>,
}

impl<'a> Reporter<'a> {
    pub(crate) fn new(options: &'a Options) -> Self {
        Self { options, found: Vec::new(), comparisons: 0.into() }
    }

    /// Records a finding that no lenient switch excuses.
    pub(crate) fn report(&mut self, diagnostic: Diagnostic) -> Ty {
        self.report_excusable(diagnostic, false)
    }

    /// Records a finding, as a warning if it is `excused`. Returns the type with which to go on:
    /// the error type after an error, so that nothing follows from it, and else `dynamic`.
    pub(crate) fn report_excusable(&mut self, diagnostic: Diagnostic, excused: bool) -> Ty {
        let Some(severity) = self.severity(&diagnostic, excused) else { return Ty::DYNAMIC };
        self.found.push(diagnostic.severity(severity));
        if severity == Severity::Error { Ty::ERROR } else { Ty::DYNAMIC }
    }

    /// The severity with which a finding would be recorded.
    pub(crate) fn severity(&self, diagnostic: &Diagnostic, excused: bool) -> Option<Severity> {
        let is_lenient = self.options.lenient != Lenient::default();
        let softened = excused || (is_lenient && diagnostic.code.can_be_allowed());
        self.options
            .level(diagnostic.code, if softened { Severity::Warning } else { diagnostic.severity })
    }

    /// Whether any of the budget for suggestions is spent.
    pub(crate) fn has_searched(&self) -> bool {
        self.comparisons.get() > 0
    }

    /// The candidate that `written` was probably meant to be.
    pub(crate) fn closest<'n>(
        &self,
        written: &str,
        candidates: impl IntoIterator<Item = &'n str>,
    ) -> Option<Suggestion<'n>> {
        if self.comparisons.get() > SUGGESTION_BUDGET {
            return None;
        }
        let counted =
            candidates.into_iter().inspect(|_| self.comparisons.update(|count| count + 1));
        suggest::closest(written, counted)
    }
}
