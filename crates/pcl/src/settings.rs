//! How strictly to check, as a project or the command line says it.

use std::str::FromStr;

use pcl_binder::{Lenient, Options};
use pcl_diagnostics::{Code, suggest};

/// One layer of settings. What it leaves open is decided by the layer below, or else strictly.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Settings {
    /// Which mistakes are only warnings.
    pub lenient: Option<Lenient>,
    /// What is not reported.
    pub allow: Vec<Allowed>,
    /// What is an error. In one layer, the more exact rule wins, and then this one.
    pub deny: Vec<Rule>,
    /// Whether an invoke with a result has type `output` and never `promise`.
    pub prefer_output_invokes: Option<bool>,
}

/// The diagnostics that a setting is about. It parses from a code's name or `warnings`.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Rule {
    /// Those with one code.
    Code(Code),
    /// Every warning.
    Warnings,
}

/// A [`Rule`] that may be allowed: the program still runs if its diagnostics are ignored.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Allowed(Rule);

/// Why some text is not a [`Rule`], or not [`Allowed`].
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub enum RuleError {
    /// There is no such code.
    #[error("there is no code `{name}`; {}", advice(name))]
    Unknown {
        /// What was written.
        name: String,
    },
    /// The code marks a program that cannot run.
    #[error("`{0}` cannot be allowed, because a program with that error cannot run")]
    Required(Code),
}

fn advice(name: &str) -> String {
    let names = Code::ALL.iter().map(|code| code.name()).chain(["warnings"]);
    suggest::closest(name, names).map_or("`pcl explain` lists them".into(), |meant| {
        format!("did you mean `{}`?", meant.name)
    })
}

impl Settings {
    /// Lays these settings over `options`.
    pub fn apply(&self, options: &mut Options) {
        options.lenient = self.lenient.unwrap_or(options.lenient);
        options.prefer_output_invokes =
            self.prefer_output_invokes.unwrap_or(options.prefer_output_invokes);
        let is_warning =
            |code: &Code| code.default_severity() == pcl_diagnostics::Severity::Warning;
        let denies_warnings = self.deny.contains(&Rule::Warnings);
        if denies_warnings {
            options.deny_warnings = true;
        } else if self.allow.contains(&Allowed(Rule::Warnings)) {
            options.deny_warnings = false;
            options.deny.retain(|code| !is_warning(code));
            options.allow.extend(Code::ALL.iter().copied().filter(is_warning));
        }
        for code in self.allow.iter().filter_map(|allowed| allowed.0.code()) {
            options.deny.retain(|&denied| denied != code);
            options.allow.push(code);
        }
        options.deny.extend(self.deny.iter().filter_map(|rule| rule.code()));
    }
}

impl Rule {
    fn code(self) -> Option<Code> {
        match self {
            Self::Code(code) => Some(code),
            Self::Warnings => None,
        }
    }
}

impl FromStr for Rule {
    type Err = RuleError;

    fn from_str(name: &str) -> Result<Self, RuleError> {
        let rule = if name == "warnings" {
            Some(Self::Warnings)
        } else {
            Code::from_name(name).map(Self::Code)
        };
        rule.ok_or_else(|| RuleError::Unknown { name: name.into() })
    }
}

impl TryFrom<Rule> for Allowed {
    type Error = RuleError;

    fn try_from(rule: Rule) -> Result<Self, RuleError> {
        match rule {
            Rule::Code(code) if !code.can_be_allowed() => Err(RuleError::Required(code)),
            Rule::Code(_) | Rule::Warnings => Ok(Self(rule)),
        }
    }
}

impl FromStr for Allowed {
    type Err = RuleError;

    fn from_str(name: &str) -> Result<Self, RuleError> {
        name.parse::<Rule>()?.try_into()
    }
}
