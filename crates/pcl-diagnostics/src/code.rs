//! The table of diagnostic codes. Names are stable: users put them in flags and project files.

use std::fmt;

use crate::Severity;

#[derive(Clone, Copy, PartialEq)]
enum Class {
    Error,
    /// An error that Pulumi's own binder lets pass, so users may allow it.
    AllowableError,
    Warning,
}

macro_rules! codes {
    ($(#[doc = $summary:literal] $variant:ident = $name:literal, $class:ident;)*) => {
        /// The kind of a [`Diagnostic`](crate::Diagnostic).
        #[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
        #[non_exhaustive]
        pub enum Code {
            $(#[doc = $summary] $variant,)*
        }

        impl Code {
            /// Every code, in the order of the manual.
            pub const ALL: &[Self] = &[$(Self::$variant),*];

            /// The kebab-case name.
            pub const fn name(self) -> &'static str {
                match self { $(Self::$variant => $name,)* }
            }

            /// One sentence that says what the code means.
            pub const fn summary(self) -> &'static str {
                match self { $(Self::$variant => $summary.trim_ascii(),)* }
            }

            const fn class(self) -> Class {
                match self { $(Self::$variant => Class::$class,)* }
            }
        }
    };
}

codes! {
    /// A source file or directory cannot be read.
    UnreadableSource = "unreadable-source", Error;
    /// A source file is not UTF-8.
    InvalidEncoding = "invalid-encoding", Error;
    /// A stated limit on size or depth is passed.
    LimitExceeded = "limit-exceeded", Error;
    /// `Pulumi.yaml` cannot be read or holds a bad setting.
    InvalidProject = "invalid-project", Error;
    /// The text does not follow the grammar.
    UnexpectedToken = "unexpected-token", Error;
    /// A bracket, comment, interpolation or directive is never closed.
    UnclosedDelimiter = "unclosed-delimiter", Error;
    /// A quoted string or heredoc is never closed.
    UnclosedString = "unclosed-string", Error;
    /// A string holds an escape that does not exist.
    InvalidEscape = "invalid-escape", Error;
    /// A number is malformed.
    InvalidNumber = "invalid-number", Error;
    /// An attribute is set twice in one block.
    DuplicateAttribute = "duplicate-attribute", Error;
    /// No schema is found for a package.
    MissingPackage = "missing-package", Error;
    /// A schema, or a member of it that the program uses, is broken.
    InvalidSchema = "invalid-schema", Error;
    /// A `package` block is malformed or repeated.
    InvalidPackage = "invalid-package", Error;
    /// A token is not of the form `package:module:Member`.
    InvalidToken = "invalid-token", Error;
    /// The package has no such resource type.
    UnknownResource = "unknown-resource", Error;
    /// The package has no such function.
    UnknownInvoke = "unknown-invoke", Error;
    /// The resource has no such method.
    UnknownMethod = "unknown-method", Error;
    /// A `read` block names a provider or a component resource.
    UnreadableResource = "unreadable-resource", Error;
    /// A block has too few or too many labels.
    InvalidLabels = "invalid-labels", Error;
    /// A type label is not a type.
    InvalidType = "invalid-type", Error;
    /// A block stands where none is allowed.
    UnexpectedBlock = "unexpected-block", Error;
    /// A value that must be known without running is computed.
    ExpectedLiteral = "expected-literal", Error;
    /// A name is declared twice.
    DuplicateName = "duplicate-name", Error;
    /// Nodes depend on each other in a cycle.
    CircularReference = "circular-reference", Error;
    /// A component's directory cannot be read or holds no program.
    MissingComponent = "missing-component", Error;
    /// Component directories include each other.
    ComponentCycle = "component-cycle", Error;
    /// A name is not declared.
    UnknownName = "unknown-name", Error;
    /// There is no such builtin.
    UnknownFunction = "unknown-function", Error;
    /// An object, resource or component has no such property.
    UnknownProperty = "unknown-property", Error;
    /// There is no such option.
    UnknownOption = "unknown-option", Error;
    /// A required property or attribute is not set.
    MissingProperty = "missing-property", Error;
    /// A call has too few or too many arguments.
    ArgumentCount = "argument-count", Error;
    /// A value does not convert to the type that its place expects.
    TypeMismatch = "type-mismatch", Error;
    /// A value that is not a collection is iterated.
    NotIterable = "not-iterable", Error;
    /// A property or element is read from a value that has none.
    InvalidAccess = "invalid-access", Error;
    /// A hook is of an unknown kind, or of the wrong kind for its event.
    InvalidHook = "invalid-hook", Error;
    /// An option that lists property paths holds something else.
    InvalidPropertyPath = "invalid-property-path", Error;
    /// A nested object has a key that the schema's type lacks.
    UnknownNestedProperty = "unknown-nested-property", AllowableError;
    /// A top-level block is of an unknown type.
    UnknownBlock = "unknown-block", AllowableError;
    /// A block has an attribute that means nothing there.
    UnknownAttribute = "unknown-attribute", AllowableError;
    /// A value can never convert to the type that its place expects.
    ImpossibleConversion = "impossible-conversion", AllowableError;
    /// The schema marks a resource, function or property as deprecated.
    Deprecated = "deprecated", Warning;
    /// A local or config is never read.
    Unused = "unused", Warning;
    /// An object literal repeats a key.
    DuplicateKey = "duplicate-key", Warning;
    /// A property is written in the wrong case.
    WrongCase = "wrong-case", Warning;
    /// Two nodes have one logical name.
    DuplicateLogicalName = "duplicate-logical-name", Warning;
    /// A bool is given for a number.
    BoolForNumber = "bool-for-number", Warning;
    /// A name is used as a key of a list.
    NameAsIndex = "name-as-index", Warning;
    /// A property or element is read from `null`.
    NullAccess = "null-access", Warning;
    /// A `package` block has a label.
    PackageLabel = "package-label", Warning;
    /// An expression or a registration failed when run.
    RunFailure = "run-failure", Error;
    /// Required config is not set.
    MissingConfig = "missing-config", Error;
    /// A config value does not parse as its declared type.
    InvalidConfig = "invalid-config", Error;
    /// A mock is malformed or matches nothing.
    InvalidMock = "invalid-mock", Error;
    /// A config key is given that the program does not declare.
    UnknownConfig = "unknown-config", Warning;
    /// An output has no value.
    EmptyOutput = "empty-output", Warning;
}

impl Code {
    /// The code with the given kebab-case name.
    pub fn from_name(name: &str) -> Option<Self> {
        Self::ALL.iter().copied().find(|code| code.name() == name)
    }

    /// The severity in strict mode, when nothing is allowed or denied.
    pub fn default_severity(self) -> Severity {
        if self.class() == Class::Warning { Severity::Warning } else { Severity::Error }
    }

    /// Whether users may silence the code. Other errors leave a program that cannot run.
    pub fn can_be_allowed(self) -> bool {
        self.class() != Class::Error
    }
}

impl fmt::Display for Code {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(self.name())
    }
}
