//! Failures, and the outcome of a run.

use std::collections::BTreeMap;

use pcl::diagnostics::{Diagnostic, Span};
use pcl_value::{Object, Urn};

use super::{Run, Task};
use crate::fault::Fault;
use crate::monitor::Error;
use crate::{Outcome, Status, UnknownRange};

#[derive(Default)]
pub(super) struct Report {
    pub(super) urn: Option<Urn>,
    /// The first error at each place, since a `range` could repeat one a million times.
    errors: BTreeMap<Option<Span>, Diagnostic>,
    pub(super) unknown_ranges: Vec<UnknownRange>,
    /// Whether the engine has stopped the run.
    pub(super) stopped: bool,
}

impl Report {
    pub(super) fn add(&mut self, diagnostic: Diagnostic) {
        self.errors.entry(diagnostic.span()).or_insert(diagnostic);
    }
}

impl Run<'_> {
    /// Reports the failure of a task. It never gets a value, so what waits for it never runs.
    pub(super) fn fail(&mut self, task: Task, fault: Fault) {
        let mut fault = fault.at(self.node(task).name.span);
        if let Some(component) = &self.instances[task.instance].scope.name {
            fault = fault.note(format!("in component `{component}`"));
        }
        self.report.add(fault.into_diagnostic());
    }

    /// Reports how a request for the root went.
    pub(crate) fn note(&mut self, result: Result<(), Error>) {
        match result {
            Ok(()) => {}
            Err(Error::Stopped) => self.report.stopped = true,
            Err(Error::Failed(cause)) => self.report.add(Fault::new(cause).into_diagnostic()),
        }
    }

    /// The root's outputs, once nothing more can run.
    pub(crate) fn conclude(&mut self) -> Object {
        let is_stuck = self.instances.first().is_some_and(|root| !root.is_finished());
        if is_stuck && !self.report.stopped && self.report.errors.is_empty() {
            let fault = Fault::new("values wait for each other in a cycle");
            match self.parked.iter().min_by_key(|task| (task.instance, task.node)) {
                Some(&task) => {
                    let help =
                        "components may read each other only if no output is made from itself";
                    self.fail(
                        task,
                        fault.label("this waits for a value that is made from it").help(help),
                    );
                }
                None => self.report.add(fault.into_diagnostic()),
            }
        }
        self.outputs()
    }

    pub(crate) fn status(&self) -> Status {
        if !self.report.errors.is_empty() {
            Status::Failed
        } else if self.report.stopped || !self.context.failed.is_empty() {
            Status::AlreadyReported
        } else {
            Status::Succeeded
        }
    }

    pub(crate) fn outcome(&self) -> Outcome {
        Outcome {
            status: self.status(),
            urn: self.report.urn.clone(),
            outputs: self.outputs(),
            diagnostics: self.report.errors.values().cloned().collect(),
            unknown_ranges: self.report.unknown_ranges.clone(),
        }
    }

    fn outputs(&self) -> Object {
        self.instances.first().map(|root| root.outputs(true)).unwrap_or_default()
    }
}
