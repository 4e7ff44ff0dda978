//! From a token to the resource type or function that it names.

use std::sync::Arc;

use pcl_diagnostics::suggest::Suggestion;
use pcl_diagnostics::{Applicability, Code, Diagnostic};
use pcl_schema::{Function, LoadError, Package, PackageRequest, Resource, SchemaError, Token};
use pcl_types::Ty;
use smol_str::SmolStr;

use crate::binder::Binder;
use crate::wording::Quoted;
use crate::{Name, SchemaMember};

/// A member of a schema that a token can name.
pub(crate) trait Named: Sized {
    const UNKNOWN: Code;
    const NOUN: &str;
    /// What to say when the token names a member of the other kind.
    const MIXED_UP: &str;
    type Other: Named;

    fn find(package: &Package, token: Token) -> Result<Option<Arc<Self>>, SchemaError>;
    fn tokens(package: &Package) -> impl Iterator<Item = Token<'_>>;
    fn dependencies(&self) -> &[Arc<PackageRequest>];
    fn deprecation(&self) -> Option<&str>;
}

macro_rules! impl_named {
    ($member:ident, $other:ident, $find:ident, $tokens:ident, $code:ident, $noun:literal, $mixed_up:literal) => {
        impl Named for $member {
            const UNKNOWN: Code = Code::$code;
            const NOUN: &str = $noun;
            const MIXED_UP: &str = $mixed_up;
            type Other = $other;

            fn find(package: &Package, token: Token) -> Result<Option<Arc<Self>>, SchemaError> {
                package.$find(token)
            }

            fn tokens(package: &Package) -> impl Iterator<Item = Token<'_>> {
                package.$tokens()
            }

            fn dependencies(&self) -> &[Arc<PackageRequest>] {
                &self.dependencies
            }

            fn deprecation(&self) -> Option<&str> {
                self.deprecation.as_deref()
            }
        }
    };
}

impl_named!(
    Resource,
    Function,
    resource,
    resource_tokens,
    UnknownResource,
    "resource type",
    "this is a function: write `NAME = invoke(TOKEN, { .. })`"
);
impl_named!(
    Function,
    Resource,
    function,
    function_tokens,
    UnknownInvoke,
    "function",
    "this is a resource type: use it in a `resource` or `read` block"
);

/// A member that was found, with the package that has it.
pub(crate) type Found<T> = (Arc<Package>, SchemaMember<T>);

impl Binder<'_> {
    /// The member that `written` names, or the type with which to go on once that is reported.
    /// `excused` says whether an unknown member is only a warning.
    pub(crate) fn resolve_token<T: Named>(
        &mut self,
        written: &Name,
        excused: bool,
    ) -> Result<Found<T>, Ty> {
        let token =
            Token::parse(&written.text).map_err(|error| self.report(malformed(written, error)))?;
        let found = self.packages.load(token.package_name(), &**self.types.loader()).and_then(
            |(id, package)| {
                let member = self.load_member::<T>(&package, token)?;
                Ok((id, package, member))
            },
        );
        match found {
            Ok((id, package, Some(member))) => {
                if let Some(advice) = member.deprecation() {
                    self.report(deprecated(&written.text, written.span, advice));
                }
                Ok((package, SchemaMember { package: id, member }))
            }
            Ok((_, package, None)) => {
                Err(self.report_excusable(self.unknown::<T>(&package, token, written), excused))
            }
            Err(error) => {
                let excused = excused || self.lenient.skip_resource_checks;
                Err(self.report_excusable(self.load_failure(error, written.span), excused))
            }
        }
    }

    fn load_member<T: Named>(
        &self,
        package: &Package,
        token: Token,
    ) -> Result<Option<Arc<T>>, LoadError> {
        let member = T::find(package, token)?;
        for request in member.iter().flat_map(|member| member.dependencies()) {
            request.load(&**self.types.loader())?;
        }
        Ok(member)
    }

    fn unknown<T: Named>(&self, package: &Package, token: Token, written: &Name) -> Diagnostic {
        let message = format!("`{package}` has no {} {}", T::NOUN, Quoted(&written.text));
        let diagnostic = Diagnostic::new(T::UNKNOWN, message)
            .primary(written.span, format!("unknown {}", T::NOUN));
        if let Some(base) =
            package.parameterization().filter(|_| token.is_provider() && package.is_extension())
        {
            return diagnostic.help(format!(
                "an extension has no provider of its own: use `pulumi:providers:{}`",
                base.base_name
            ));
        }
        if token.name == "Provider" {
            return diagnostic
                .help(format!("the provider's token is `pulumi:providers:{}`", package.name()));
        }
        if matches!(T::Other::find(package, token), Ok(Some(_))) {
            return diagnostic.help(T::MIXED_UP);
        }
        let meant = self.closest_token::<T>(package, token);
        let suggestion =
            meant.as_ref().map(|(name, applicability)| Suggestion::new(name, *applicability));
        diagnostic.suggest(written.span, suggestion)
    }

    /// The same name in another module, or else a close name, in the same module if possible.
    fn closest_token<T: Named>(
        &self,
        package: &Package,
        written: Token,
    ) -> Option<(SmolStr, Applicability)> {
        let module = Some(package.canonical_module(written))
            .filter(|module| !module.is_empty())
            .unwrap_or(written.module);
        let module = if module == "index" { "" } else { module };
        let (near, far): (Vec<_>, Vec<_>) =
            T::tokens(package).partition(|&token| package.canonical_module(token) == module);
        let close_in = |tokens: &[Token]| {
            let meant =
                self.reporter.closest(written.name, tokens.iter().map(|token| token.name))?;
            Some((closest_module(package, tokens, meant.name, module)?, meant.applicability))
        };
        let guess = |token| (token, Applicability::Guess);
        match (close_in(&near), closest_module(package, &far, written.name, module)) {
            (certain @ Some((_, Applicability::Certain)), _) => certain,
            (near, moved) => {
                moved.map(guess).or(near).or_else(|| close_in(&far).map(|(token, _)| guess(token)))
            }
        }
    }
}

/// Of the tokens called `name`, the one whose module is most like `module`.
fn closest_module(
    package: &Package,
    tokens: &[Token],
    name: &str,
    module: &str,
) -> Option<SmolStr> {
    let named = tokens.iter().filter(|token| token.name == name);
    let distance =
        |token| pcl_diagnostics::suggest::distance(package.canonical_module(token), module);
    named.map(|&token| (distance(token), package.short_token(token))).min().map(|(_, token)| token)
}

fn malformed(written: &Name, error: pcl_schema::TokenError) -> Diagnostic {
    let diagnostic =
        Diagnostic::new(Code::InvalidToken, format!("{} is not a token", Quoted(&written.text)));
    diagnostic
        .primary(written.span, error.to_string())
        .help("a token looks like `aws:s3:Bucket`; in a block it follows the name")
}

pub(crate) fn deprecated(name: &str, span: pcl_diagnostics::Span, advice: &str) -> Diagnostic {
    let diagnostic = Diagnostic::new(Code::Deprecated, format!("{} is deprecated", Quoted(name)))
        .primary(span, "");
    let advice =
        pcl_schema::strip_examples(advice).split_whitespace().collect::<Vec<_>>().join(" ");
    if advice.is_empty() { diagnostic } else { diagnostic.help(advice) }
}
