//! The kinds of top-level block.

use super::LOGICAL_NAME;

named! {
    /// The kinds of top-level block.
    Keyword {
        /// A value that the stack's configuration, or a component's user, supplies.
        Config = "config",
        /// A value that the stack or component exports.
        Output = "output",
        /// A resource that the program manages.
        Resource = "resource",
        /// An existing resource, looked up by its id.
        Read = "read",
        /// An instance of the program in another directory.
        Component = "component",
        /// A command that runs around an operation on a resource.
        Hook = "hook",
        /// What the program requires of the engine.
        Pulumi = "pulumi",
        /// The version and parameters of a provider package.
        Package = "package",
    }
}

impl Keyword {
    /// How a block of this kind starts, with optional labels in brackets.
    pub const fn header(self) -> &'static str {
        match self {
            Self::Config => "config NAME [\"TYPE\"]",
            Self::Output => "output NAME [\"TYPE\"]",
            Self::Resource => "resource NAME \"package:module:Type\"",
            Self::Read => "read NAME \"package:module:Type\"",
            Self::Component => "component NAME \"./directory\"",
            Self::Hook => "hook resource|error NAME",
            Self::Pulumi => "pulumi",
            Self::Package => "package",
        }
    }

    /// The attributes that a block of this kind has whatever its labels say.
    pub const fn attributes(self) -> &'static [&'static str] {
        match self {
            Self::Config => &["default", "description", "nullable", "secret", LOGICAL_NAME],
            Self::Output => &["value", "description", LOGICAL_NAME],
            Self::Resource | Self::Component => &[LOGICAL_NAME],
            Self::Read => &["id", LOGICAL_NAME],
            Self::Hook => &["command", "onDryRun", "ignoreErrors"],
            Self::Pulumi => &["requiredVersionRange"],
            Self::Package => {
                &["baseProviderName", "baseProviderVersion", "baseProviderDownloadUrl"]
            }
        }
    }

    pub(super) const fn label_counts(self) -> (usize, usize) {
        match self {
            Self::Config | Self::Output | Self::Component => (1, 2),
            Self::Resource | Self::Read | Self::Hook => (2, 2),
            Self::Pulumi => (0, 0),
            Self::Package => (0, 1),
        }
    }
}
