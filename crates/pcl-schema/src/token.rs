//! Tokens, the names of resources, functions and types, and their canonical forms.

use regex_lite::Regex;

/// A token split into its parts: `pkg:module:Member`, `pkg::Member` or `pkg:Member`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Token<'a> {
    /// The whole token, as written.
    pub text: &'a str,
    /// The first part. See [`Token::package_name`] for the package that defines the member.
    pub package: &'a str,
    /// The middle part, which is `index` if it was left out.
    pub module: &'a str,
    /// The last part.
    pub name: &'a str,
}

/// Why some text is not a token.
#[derive(Clone, Copy, Debug, PartialEq, Eq, thiserror::Error)]
pub enum TokenError {
    /// It has fewer than two parts or more than three.
    #[error("a token has the form `package:module:Member`")]
    Shape,
    /// The first part is empty.
    #[error("the token names no package")]
    NoPackage,
    /// The last part is empty.
    #[error("the token names no member")]
    NoMember,
}

impl<'a> Token<'a> {
    /// Splits `text` at its colons.
    pub fn parse(text: &'a str) -> Result<Self, TokenError> {
        let (package, rest) = text.split_once(':').ok_or(TokenError::Shape)?;
        let (module, name) = rest.split_once(':').unwrap_or(("", rest));
        if name.contains(':') {
            Err(TokenError::Shape)
        } else if package.is_empty() {
            Err(TokenError::NoPackage)
        } else if name.is_empty() {
            Err(TokenError::NoMember)
        } else {
            let module = if module.is_empty() { "index" } else { module };
            Ok(Self { text, package, module, name })
        }
    }

    /// Whether this is `pulumi:providers:NAME`.
    pub fn is_provider(&self) -> bool {
        self.package == "pulumi" && self.module == "providers"
    }

    /// The package to load for this token: `NAME` for `pulumi:providers:NAME`, else the first part.
    pub fn package_name(&self) -> &'a str {
        if self.is_provider() { self.name } else { self.package }
    }
}

/// A schema's `meta.moduleFormat`. Nearly every schema has one of two, which need no regex.
#[derive(Debug)]
pub(crate) enum ModuleFormat {
    Whole,
    BeforeLastSlash,
    /// The package `pulumi`, whose module `pulumi` is its index.
    Builtin,
    Pattern(Regex),
}

impl ModuleFormat {
    pub(crate) fn new(package: &str, pattern: &str) -> Result<Self, regex_lite::Error> {
        Ok(match pattern {
            "" if package == "pulumi" => Self::Builtin,
            "" | "(.*)" => Self::Whole,
            "(.*)(?:/[^/]*)" => Self::BeforeLastSlash,
            _ => Self::Pattern(Regex::new(pattern)?),
        })
    }

    /// The canonical form of a token's module, which is empty for the index.
    pub(crate) fn canonical<'a>(&self, module: &'a str) -> &'a str {
        let captured = match self {
            Self::Whole => Some(module),
            Self::BeforeLastSlash => module.rsplit_once('/').map(|(before, _)| before),
            Self::Builtin => Some(module).filter(|&module| module != "pulumi"),
            Self::Pattern(regex) => {
                regex.captures(module).and_then(|groups| groups.get(1)).map(|group| group.as_str())
            }
        };
        captured.filter(|&module| module != "index").unwrap_or_default()
    }
}
