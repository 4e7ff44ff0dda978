//! The header of a block, but for tokens.

use lsp_types::CompletionItemKind as Kind;
use pcl::program::{HookKind, Keyword, SCALAR_LABELS, TYPE_CONSTRUCTORS};

use super::Spot;
use super::candidate::{Candidate, Rank};
use super::snippet::{self, Snippet};

pub(super) fn keywords(spot: &Spot, with_block: bool) -> Vec<Candidate> {
    let one = |&keyword: &Keyword| {
        let word = Snippet::new(&spot.view).text(keyword.name());
        let candidate = Candidate::new(keyword.name(), Kind::KEYWORD, Rank::Usual);
        let is_wanted = with_block && spot.view.workspace.client.has_snippets;
        Candidate { detail: keyword.header().into(), doc: keyword.doc().into(), ..candidate }
            .inserting(if is_wanted { rest_of_block(keyword, word.text(" ")) } else { word })
    };
    Keyword::ALL.iter().map(one).collect()
}

fn rest_of_block(keyword: Keyword, start: Snippet) -> Snippet {
    match keyword {
        // Completing the token adds the body, with the inputs that it needs.
        Keyword::Resource | Keyword::Read => start.stop("name").around(" \"", "\""),
        Keyword::Config => start.stop("name").text(" \"").stop("string").around("\" {", "}"),
        Keyword::Output => start.stop("name").around(" {\n  value = ", "\n}"),
        Keyword::Component => start.stop("name").around(" \"./", "\"").around(" {\n  ", "\n}"),
        Keyword::Hook => {
            start.stop("resource").text(" ").stop("name").around(" {\n  command = [", "]\n}")
        }
        Keyword::Pulumi => start.around("{\n  requiredVersionRange = \"", "\"\n}"),
        Keyword::Package => start
            .around("{\n  baseProviderName    = \"", "\"")
            .around("\n  baseProviderVersion = \"", "\"\n}"),
    }
}

pub(super) fn arguments(spot: &Spot, keyword: Keyword) -> Vec<Candidate> {
    match keyword {
        Keyword::Config | Keyword::Output => types(spot),
        Keyword::Component if spot.place.is_quoted => directories(spot).unwrap_or_default(),
        Keyword::Hook => [HookKind::Resource, HookKind::Error]
            .map(|kind| Candidate::new(kind.label(), Kind::KEYWORD, Rank::Usual))
            .into(),
        _ => Vec::new(),
    }
}

/// The label with its last word so far completed.
fn types(spot: &Spot) -> Vec<Candidate> {
    let start = spot.typed.trim_end_matches(char::is_alphabetic);
    let rest = &spot.view.text[spot.cursor.offset as usize..spot.place.range.end as usize];
    let rest = if spot.is_closed { rest.trim_start_matches(char::is_alphabetic) } else { "" };
    let one =
        |name: &str, rank| Candidate::new(format!("{start}{name}"), Kind::TYPE_PARAMETER, rank);
    let begun = |name| Snippet::new(&spot.view).text(start).text(name);
    let scalars =
        SCALAR_LABELS.map(|(name, _)| one(name, Rank::Good).inserting(begun(name).text(rest)));
    let constructors = TYPE_CONSTRUCTORS
        .map(|name| one(name, Rank::Usual).inserting(begun(name).around("(", ")").text(rest)));
    scalars.into_iter().chain(constructors.into_iter().filter(|_| spot.place.is_quoted)).collect()
}

/// The directories in the one that the path has reached.
fn directories(spot: &Spot) -> Option<Vec<Candidate>> {
    let reached = spot.typed.rfind('/').map_or("./", |slash| &spot.typed[..=slash]);
    let listing = spot.view.program.directory().join(reached).read_dir().ok()?;
    let one = |entry: std::fs::DirEntry| {
        let name = entry.file_name().into_string().ok().filter(|name| !name.starts_with('.'))?;
        let path = format!("{reached}{}", snippet::in_string(&name));
        entry.path().is_dir().then(|| Candidate::new(path, Kind::FOLDER, Rank::Usual))
    };
    Some(listing.flatten().filter_map(one).collect())
}
