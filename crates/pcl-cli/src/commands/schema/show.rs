//! `pcl schema show`

use std::collections::BTreeSet;
use std::fmt::Write;
use std::path::Path;

use anyhow::{Context, anyhow};
use pcl::SmolStr;
use pcl::diagnostics::suggest::closest;
use pcl::schema::{LoadError, Member, Package, PackageRequest, SchemaError, Token, parse_version};

use super::describe::describe;
use crate::shared::flags::SchemaFlags;
use crate::shared::{Outcome, Status, output};

/// Print the inputs and outputs of a resource or function, or what a type holds
///
/// Given a package or one of its modules, this lists the resources and functions in it.
#[derive(clap::Args)]
pub(crate) struct Arguments {
    /// A token such as `aws:s3:Bucket`, a module such as `aws:s3`, or a package such as `aws`
    #[arg(value_name = "TOKEN[@VERSION]")]
    token: String,

    #[command(flatten)]
    flags: SchemaFlags,
}

pub(super) fn run(Arguments { token, flags }: Arguments) -> Outcome {
    let (request, token) = parse(&token)?;
    let (schemas, here) = (flags.schemas()?, Path::new("."));
    let loader = schemas.loader(here, super::project_root(here)?.as_deref());
    let lines = request.load(&*loader).map_err(explain).and_then(|package| show(&package, token));
    // As for `pcl check`, what a schema lacks is a finding and not a failure to run.
    lines.map(super::print).unwrap_or_else(|error| Ok(output::fail(&error).min(Status::Problems)))
}

fn parse(argument: &str) -> anyhow::Result<(PackageRequest, Option<Token<'_>>)> {
    let versioned = argument.rsplit_once('@').and_then(|(a, b)| Some((a, Some(parse_version(b)?))));
    let (text, version) = versioned.unwrap_or((argument, None));
    let token = text.contains(':').then(|| Token::parse(text)).transpose();
    let token = token.with_context(|| format!("`{text}` is not a token"))?;
    Ok((PackageRequest::new(token.map_or(text, |token| token.package_name()), version), token))
}

fn explain(error: LoadError) -> anyhow::Error {
    let mut text = error.to_string();
    if let LoadError::Missing { notes, help, .. } = error {
        notes.iter().for_each(|note| _ = write!(text, "\n  note: {note}"));
        help.iter().for_each(|help| _ = write!(text, "\n  help: {help}"));
    }
    anyhow!(text)
}

fn show(package: &Package, token: Option<Token<'_>>) -> anyhow::Result<Vec<String>> {
    let Some(token) = token else { return Ok(listing(package, "")) };
    if let Some(member) = find(package, token)? {
        return Ok(describe(package, &member)?);
    }
    let in_module = listing(package, &format!("{}:", token.text));
    if in_module.is_empty() { Err(not_found(package, token)) } else { Ok(in_module) }
}

fn listing(package: &Package, prefix: &str) -> Vec<String> {
    let wanted = members(package).into_iter().filter(|(_, token)| token.starts_with(prefix));
    wanted.map(|(kind, token)| format!("{kind} {token}")).collect()
}

fn not_found(package: &Package, token: Token<'_>) -> anyhow::Error {
    let known = members(package);
    let meant = closest(token.text, known.iter().map(|(_, token)| token.as_str()));
    let help = meant.map(|meant| format!("\n  help: did you mean `{}`?", meant.name));
    anyhow!("{package} has no `{}`{}", token.text, help.unwrap_or_default())
}

fn find(package: &Package, token: Token<'_>) -> Result<Option<Member>, SchemaError> {
    if let Some(resource) = package.resource(token)? {
        return Ok(Some(Member::Resource(resource)));
    }
    if let Some(function) = package.function(token)? {
        return Ok(Some(Member::Function(function)));
    }
    find_type(package, token)
}

/// A type by the schema's spelling, or else by the short one.
fn find_type(package: &Package, token: Token<'_>) -> Result<Option<Member>, SchemaError> {
    if let Some(member) = package.named_type(token.text)? {
        return Ok(Some(member));
    }
    let is_meant = |known: Token<'_>| {
        let module = Some(token.module).filter(|&module| module != "index").unwrap_or_default();
        known.name == token.name && package.canonical_module(known) == module
    };
    let spelling =
        package.type_tokens()?.into_iter().find(|known| Token::parse(known).is_ok_and(is_meant));
    spelling.map_or(Ok(None), |spelling| package.named_type(&spelling))
}

/// The resources and functions that a program can name.
fn members(package: &Package) -> BTreeSet<(&'static str, SmolStr)> {
    let resources = package.resource_tokens().map(|token| ("resource", token));
    let functions = package.function_tokens().filter(|token| !token.name.contains('/'));
    let all = resources.chain(functions.map(|token| ("function", token)));
    all.map(|(kind, token)| (kind, package.short_token(token))).collect()
}
