//! How strictly a program is checked.

use std::sync::Arc;

use pcl_diagnostics::{Code, Severity};
use pcl_schema::Loader;
use pcl_types::Types;

/// The settings of a check. The default is strict.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Options {
    /// Which mistakes are only warnings.
    pub lenient: Lenient,
    /// Codes that are not reported. Those that [cannot be allowed](Code::can_be_allowed) still are.
    pub allow: Vec<Code>,
    /// Codes that are errors, whatever `lenient` and `allow` say.
    pub deny: Vec<Code>,
    /// Whether every warning that is not allowed is an error.
    pub deny_warnings: bool,
    /// Whether an invoke with a result has type `output` and never `promise`. No verdict changes.
    pub prefer_output_invokes: bool,
}

/// The switches of lenient mode, for programs that a converter has only half translated.
///
/// With any of them on, the errors that can be allowed are warnings.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Lenient {
    /// An undeclared name is `dynamic`.
    pub allow_missing_variables: bool,
    /// Inputs and the properties of a schema's object types are optional, and unknown ones are `dynamic`.
    pub allow_missing_properties: bool,
    /// Unknown packages and resource types, bad inputs, and any mistake in a resource's expressions pass.
    pub skip_resource_checks: bool,
    /// An invoke of an unknown package or function is `dynamic`.
    pub skip_invoke_checks: bool,
    /// Iterating what is not a collection yields `dynamic`.
    pub skip_range_checks: bool,
}

impl Lenient {
    /// Every switch on, as `--lenient` has it.
    pub const ALL: Self = Self {
        allow_missing_variables: true,
        allow_missing_properties: true,
        skip_resource_checks: true,
        skip_invoke_checks: true,
        skip_range_checks: true,
    };
}

impl Options {
    /// An empty table of types, as these options want it.
    pub(crate) fn types(&self, schemas: Arc<dyn Loader>) -> Types {
        Types::new(schemas).with_all_properties_optional(self.lenient.allow_missing_properties)
    }

    /// The severity of a finding after `allow` and `deny`, or `None` if it is not to be reported.
    pub fn level(&self, code: Code, severity: Severity) -> Option<Severity> {
        if self.deny.contains(&code) {
            Some(Severity::Error)
        } else if code.can_be_allowed() && self.allow.contains(&code) {
            None
        } else {
            Some(if self.deny_warnings { Severity::Error } else { severity })
        }
    }
}
