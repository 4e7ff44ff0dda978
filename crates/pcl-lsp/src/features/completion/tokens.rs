//! The tokens of resources and functions, and the names of methods.

use std::sync::Arc;

use lsp_types::CompletionItemKind as Kind;
use pcl::SmolStr;
use pcl::program::{Keyword, required_properties};
use pcl::schema::{Package, Token};
use pcl::syntax::is_identifier;
use pcl::types::{Shape, Ty, TyKind};

use super::Spot;
use super::candidate::{Candidate, Rank};
use super::snippet::Snippet;
use crate::features::hover;
use crate::query::Site;

pub(super) fn resources(spot: &Spot) -> Vec<Candidate> {
    if !spot.place.is_quoted {
        return Vec::new();
    }
    let mut candidates = package_names(spot);
    for package in packages(spot) {
        let tokens = package.resource_tokens().map(|token| package.short_token(token));
        candidates.extend(tokens.map(|token| Candidate::new(token, Kind::CLASS, Rank::Usual)));
    }
    let is_read = matches!(spot.place.site, Site::Argument(Keyword::Read));
    if !is_read && spot.typed.split_once(':').is_none_or(|(package, _)| package == "pulumi") {
        let providers = available(spot).into_iter().map(|name| format!("pulumi:providers:{name}"));
        candidates.extend(providers.map(|token| Candidate::new(token, Kind::CLASS, Rank::Poor)));
    }
    candidates
}

pub(super) fn functions(spot: &Spot) -> Vec<Candidate> {
    let mut candidates = package_names(spot);
    for package in packages(spot) {
        let tokens = package.function_tokens().filter(|token| !token.name.contains('/'));
        let tokens = tokens.map(|token| package.short_token(token));
        candidates.extend(tokens.map(|token| Candidate::new(token, Kind::FUNCTION, Rank::Usual)));
    }
    candidates
}

pub(super) fn methods(spot: &Spot, receiver: Ty) -> Vec<Candidate> {
    let TyKind::Schema(object) = spot.view.types.kind(receiver) else { return Vec::new() };
    let methods = object.resource().into_iter().flat_map(|resource| &resource.methods);
    let one = |name: &SmolStr| Candidate {
        doc: hover::of_method(&spot.view, receiver, name).unwrap_or_default(),
        ..Candidate::new(name.clone(), Kind::METHOD, Rank::Usual)
    };
    methods.map(|method| one(&method.name)).collect()
}

/// The package that the token names so far, or else those that the program already uses. Opening
/// every schema on offer would take seconds.
fn packages(spot: &Spot) -> Vec<Arc<Package>> {
    match spot.typed.split_once(':') {
        Some((name, _)) => spot.view.package(name).into_iter().collect(),
        None => spot.view.program.packages().filter_map(|(_, used)| used.schema.clone()).collect(),
    }
}

fn available(spot: &Spot) -> Vec<SmolStr> {
    spot.view.types.loader().available()
}

fn package_names(spot: &Spot) -> Vec<Candidate> {
    if spot.typed.contains(':') {
        return Vec::new();
    }
    let one = |name| Candidate {
        is_prefix: true,
        ..Candidate::new(format!("{name}:"), Kind::MODULE, Rank::Good)
    };
    available(spot).into_iter().chain(["pulumi".into()]).map(one).collect()
}

/// Makes a resource's token bring its closing quote and a body with the required inputs, if the
/// block has none yet. Says whether it did.
pub(super) fn add_body(spot: &Spot, candidate: &mut Candidate) -> bool {
    let body = (candidate.kind == Kind::CLASS).then(|| body(spot, &candidate.label)).flatten();
    body.map(|body| (candidate.is_snippet, candidate.text) = (body.has_stops(), body.finish()))
        .is_some()
}

fn body(spot: &Spot, text: &str) -> Option<Snippet> {
    let Site::Argument(keyword) = spot.place.site else { return None };
    let (view, is_read) = (&spot.view, keyword == Keyword::Read);
    let after = if spot.is_closed { spot.place.range.end + 1 } else { spot.cursor.offset };
    let rest = &view.text[after as usize..];
    let ends_line = rest.lines().next().is_none_or(|line| line.trim().is_empty());
    (ends_line && !rest.trim_start().starts_with('{')).then_some(())?;
    let token = Token::parse(text).ok()?;
    // A provider's inputs are seldom required, and each would open another schema.
    let accepted = (!token.is_provider()).then(|| {
        let package = view.package(token.package_name())?;
        let resource = package.resource(token).ok()??;
        let shape = if is_read { Shape::ResourceState } else { Shape::ResourceInputs };
        Some(view.types.schema_object(&package, shape(resource)))
    });
    let accepted = accepted.flatten().unwrap_or(Ty::DYNAMIC);
    let names = required_properties(view.types, accepted, is_identifier).into_iter();
    let inputs = names.filter_map(|name| Some((name, view.types.property(accepted, name)?)));
    let inputs: Vec<_> = is_read.then_some(("id", Ty::ID)).into_iter().chain(inputs).collect();
    let start = Snippet::new(view).text(text).text("\" {\n");
    let filled = if inputs.is_empty() {
        start.around("  ", "")
    } else {
        start.properties(view, &inputs, "  ")
    };
    Some(filled.text("\n}"))
}
