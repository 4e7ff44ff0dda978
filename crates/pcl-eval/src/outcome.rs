//! How a run ended.

use pcl::diagnostics::Diagnostic;
use pcl_value::{Object, SmolStr, Urn};

use crate::monitor::SourcePosition;

/// The result of a run.
#[derive(Clone, Debug)]
pub struct Outcome {
    /// Whether it succeeded.
    pub status: Status,
    /// The root stack or component, unless registering it failed.
    pub urn: Option<Urn>,
    /// The outputs that were reached, by logical name.
    pub outputs: Object,
    /// The errors in order of their places, one for each place. None holds a secret.
    pub diagnostics: Vec<Diagnostic>,
    /// The blocks that registered nothing because their `range` is unknown.
    pub unknown_ranges: Vec<UnknownRange>,
}

/// Whether a run succeeded.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Status {
    /// Every declaration ran.
    Succeeded,
    /// The diagnostics say what failed.
    Failed,
    /// The engine has reported a failure or stopped the run, and there is nothing to add.
    AlreadyReported,
}

/// A block whose instances only a deployment can tell.
#[derive(Clone, Debug)]
pub struct UnknownRange {
    /// The type token.
    pub token: SmolStr,
    /// The name, with the prefix of its components and no suffix.
    pub name: SmolStr,
    /// The enclosing component or the stack.
    pub parent: Urn,
    /// Where it is declared.
    pub position: SourcePosition,
}
