//! Inputs, options, the keys of objects, and properties after a dot.

use lsp_types::CompletionItemKind;
use pcl::syntax::is_identifier;
use pcl::types::Ty;

use super::Spot;
use super::candidate::{Candidate, Rank};
use super::snippet::{self, Snippet};
use crate::query::{Entry, Keys, Owner};

/// The names that are not set yet, and a snippet for all those that must be.
pub(super) fn settable(spot: &Spot, keys: &Keys) -> Vec<Candidate> {
    let mut entries = spot.view.entries(keys.owner);
    entries.retain(|entry| !keys.given.iter().any(|given| *given == *entry.name));
    let is_body = matches!(keys.owner, Owner::Block(..));
    if is_body {
        entries.retain(|entry| is_identifier(&entry.name));
    }
    let is_bare = keys.is_alone && !spot.place.is_quoted;
    let all_required = is_bare.then(|| all_required(spot, &entries)).flatten();
    let one = |entry: Entry| {
        let (is_block, name) = (entry.is_block, entry.name.clone());
        let start = Snippet::new(&spot.view).text(&match is_body {
            _ if spot.place.is_quoted => snippet::in_string(&name),
            true => name.to_string(),
            false => snippet::key(&name),
        });
        let inserted = match (is_bare, is_block) {
            (true, true) => start.around(" {\n  ", "\n}"),
            (true, false) => start.text(" = "),
            (false, _) => start,
        };
        candidate(entry, is_body).inserting(inserted)
    };
    entries.into_iter().map(one).chain(all_required).collect()
}

fn all_required(spot: &Spot, entries: &[Entry]) -> Option<Candidate> {
    let required = entries.iter().filter(|entry| entry.is_required);
    let required: Vec<(&str, Ty)> =
        required.filter_map(|entry| Some((&*entry.name, entry.ty?))).collect();
    let before = spot.view.text[..spot.place.range.start as usize].trim_end_matches([' ', '\t']);
    if required.len() < 2 || !before.ends_with('\n') {
        return None;
    }
    let names: Vec<_> = required.iter().map(|&(name, _)| name).collect();
    let candidate = Candidate {
        detail: "all that is required".into(),
        ..Candidate::new(names.join(", "), CompletionItemKind::SNIPPET, Rank::Good)
    };
    Some(candidate.inserting(Snippet::new(&spot.view).properties(&spot.view, &required, "")))
}

pub(super) fn readable(spot: &Spot, owner: Owner) -> Vec<Candidate> {
    let entries = spot.view.entries(owner).into_iter();
    let one = |entry: Entry| Candidate {
        text: snippet::in_string(&entry.name),
        ..candidate(entry, false)
    };
    entries.filter(|entry| spot.place.is_quoted || is_identifier(&entry.name)).map(one).collect()
}

fn candidate(entry: Entry, is_body: bool) -> Candidate {
    let is_of_the_language = is_body && entry.ty.is_none();
    let rank = match entry {
        Entry { is_required: true, .. } => Rank::Best,
        Entry { is_deprecated: true, .. } => Rank::Deprecated,
        _ if entry.name.starts_with("__") || entry.is_block => Rank::Poor,
        _ => Rank::Usual,
    };
    let kind =
        if is_of_the_language { CompletionItemKind::KEYWORD } else { CompletionItemKind::FIELD };
    let detail = if entry.is_required { " (required)".into() } else { String::new() };
    Candidate { ty: entry.ty, doc: entry.doc, detail, ..Candidate::new(entry.name, kind, rank) }
}
