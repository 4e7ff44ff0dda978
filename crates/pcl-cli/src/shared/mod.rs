//! What the commands have in common.

pub(crate) mod change;
pub(crate) mod flags;
mod heap;
pub(crate) mod input;
pub(crate) mod output;
pub(crate) mod parallel;
pub(crate) mod walk;

use std::process::ExitCode;

/// How a command ends. An error is printed by the caller, and gives [`Status::Failed`].
pub(crate) type Outcome = anyhow::Result<Status>;

/// An exit status. The greater of two is the worse.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum Status {
    #[default]
    Clean,
    /// A program has errors, or a file would change.
    Problems,
    /// The command could not do its work.
    Failed,
}

impl Status {
    pub(crate) fn problems_if(found: bool) -> Self {
        if found { Self::Problems } else { Self::Clean }
    }
}

impl From<Status> for ExitCode {
    fn from(status: Status) -> Self {
        Self::from(status as u8)
    }
}

/// Leaves `value` to the end of the process, which frees it at no cost.
pub(crate) fn leak<T>(value: T) -> &'static T {
    Box::leak(Box::new(value))
}
