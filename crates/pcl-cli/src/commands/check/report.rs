//! Prints what was found, and the summary.

use pcl::diagnostics::render::{Format, Renderer};
use rustc_hash::FxHashSet;

use super::Findings;
use crate::shared::output::{self, count};
use crate::shared::{Status, parallel};

/// Reports each path that could not be checked, and returns the rest.
pub(super) fn failures(
    results: Vec<Result<Findings, pcl::Error>>,
    renderer: Renderer,
) -> anyhow::Result<(Vec<Findings>, Status)> {
    let (mut programs, mut status) = (Vec::with_capacity(results.len()), Status::Clean);
    let mut seen = FxHashSet::default();
    for result in results {
        match result {
            Ok(findings) => programs.push(findings),
            // One broken project fails each of its programs.
            Err(error) if !seen.insert(error.to_string()) => {}
            Err(pcl::Error::Project(broken)) => {
                output::print(renderer.render(&broken.sources, [&*broken.diagnostic]))?;
                status = Status::Failed;
            }
            Err(error @ pcl::Error::NoProgram(_)) => {
                status = output::fail(&anyhow::anyhow!("{error}; `-r` searches below it too"));
            }
            Err(error) => status = output::fail(&error.into()),
        }
    }
    Ok((programs, status))
}

pub(super) fn print(
    programs: &[Findings],
    tally: &Tally,
    renderer: Renderer,
) -> anyhow::Result<()> {
    let faulty: Vec<_> =
        programs.iter().filter(|program| !program.diagnostics.is_empty()).collect();
    let mut texts =
        parallel::map(&faulty, |program| renderer.render(&program.sources, &program.diagnostics));
    if renderer.format != Format::Json && !programs.is_empty() {
        texts.push(tally.summary());
    }
    output::print(texts.concat())
}

pub(super) struct Tally {
    /// How many programs or files were checked.
    checked: String,
    pub(super) errors: usize,
    warnings: usize,
    fixable: usize,
    pub(super) fixed: usize,
    pub(super) suggests_fix: bool,
}

impl Tally {
    pub(super) fn of(programs: &[Findings], noun: &str) -> Self {
        let all = || programs.iter().flat_map(|program| &program.diagnostics);
        let errors = all().filter(|found| found.is_error()).count();
        Self {
            checked: count(programs.len(), noun),
            errors,
            warnings: all().count() - errors,
            fixable: all().filter_map(pcl::fix::certain).count(),
            fixed: 0,
            suggests_fix: false,
        }
    }

    pub(super) fn problems(&self) -> String {
        match (self.errors, self.warnings) {
            (0, 0) => "no problems".into(),
            (errors, 0) => count(errors, "error"),
            (0, warnings) => count(warnings, "warning"),
            (errors, warnings) => {
                format!("{} and {}", count(errors, "error"), count(warnings, "warning"))
            }
        }
    }

    fn summary(&self) -> String {
        let (checked, problems) = (&self.checked, self.problems());
        if self.fixed > 0 {
            format!(
                "Checked {checked}: fixed {}, leaving {problems}.\n",
                count(self.fixed, "problem")
            )
        } else if self.fixable > 0 && self.suggests_fix {
            format!("Checked {checked}: {problems} ({} fixable with `--fix`).\n", self.fixable)
        } else {
            format!("Checked {checked}: {problems}.\n")
        }
    }
}
