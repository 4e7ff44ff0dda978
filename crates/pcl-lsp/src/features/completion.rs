//! Completion.
//!
//! The checked document usually tells what is being typed. If not, it is checked again with a word
//! put at the cursor, and then with an open string closed too. The cursor is then on a word or in
//! a string, however unfinished the code.

mod candidate;
mod keys;
mod labels;
mod snippet;
mod tokens;
mod values;

use lsp_types::{CompletionItem, CompletionList, CompletionParams, Documentation};
use pcl::diagnostics::TextRange;
use pcl::program::Keyword;
use serde::{Deserialize, Serialize};

use candidate::Candidate;
pub(super) use candidate::matches_loosely;

use super::hover;
use crate::query::{Cursor, Place, Site, View};
use crate::workspace::Workspace;

/// The word that is put at the cursor.
const STAND_IN: &str = "pclCompletion";

/// The most items in one answer. The editor asks again as more is typed.
const MAX_ITEMS: usize = 200;

pub(crate) fn complete(workspace: &Workspace, request: CompletionParams) -> Option<CompletionList> {
    let (document, offset) = View::at(workspace, &request.text_document_position)?;
    let before = &document.text[..offset as usize];
    let is_in_word = before.ends_with(|char: char| char.is_alphanumeric() || char == '_');
    let word = if is_in_word { "" } else { STAND_IN };
    let may_be_in_string = before.rsplit('\n').next()?.matches('"').count() % 2 == 1;
    let attempt = |word, quote| Attempt { document, offset, word, quote, request: &request }.list();
    (attempt("", "").or_else(|| (!is_in_word).then(|| attempt(word, ""))?))
        .or_else(|| may_be_in_string.then(|| attempt(word, "\""))?)
}

/// The document with a word and a closing quote put at the cursor. Either may be empty.
struct Attempt<'a> {
    document: View<'a>,
    offset: u32,
    word: &'a str,
    quote: &'a str,
    request: &'a CompletionParams,
}

impl Attempt<'_> {
    fn list(&self) -> Option<CompletionList> {
        let View { workspace, analysis, checked, file, text, .. } = self.document;
        if self.word.is_empty() && self.quote.is_empty() {
            return self.list_in(self.document);
        }
        let (before, after) = text.split_at(self.offset as usize);
        let text = [before, self.word, self.quote, after].concat();
        let supposed = workspace.suppose(analysis, [(checked.sources()[file].path(), text)]);
        self.list_in(View::new(workspace, &supposed, supposed.file(analysis.identity(file))?)?)
    }

    fn list_in(&self, view: View) -> Option<CompletionList> {
        let shift = self.word.len() as u32;
        let cursor = Cursor::new(view.tree, self.offset + shift);
        let place = view.gap(&cursor).or_else(|| view.place(&cursor));
        // A string that is broken across lines is not replaced: the protocol allows one line.
        let place = place
            .filter(|it| it.range.start <= self.offset && !view.text[it.range].contains('\n'))?;
        // `:` and `/` are also operators.
        let is_triggered =
            self.request.context.as_ref().is_some_and(|it| it.trigger_character.is_some());
        if is_triggered && !place.is_quoted && !matches!(place.site, Site::Property(_)) {
            return None;
        }
        let typed = TextRange::new(place.range.start, self.offset);
        let is_closed = place.is_quoted
            && self.quote.is_empty()
            && view.text[place.range.end as usize..].starts_with('"');
        let replaced =
            if is_closed { TextRange::new(typed.start, place.range.end - shift) } else { typed };
        let spot =
            Spot { view, cursor: &cursor, place: &place, typed: &view.text[typed], is_closed };
        Some(spot.list(
            &self.document,
            replaced,
            &self.request.text_document_position.text_document.uri,
        ))
    }
}

/// The place that is being completed.
struct Spot<'a> {
    view: View<'a>,
    cursor: &'a Cursor<'a>,
    place: &'a Place<'a>,
    /// The word or string up to the cursor.
    typed: &'a str,
    /// Whether it is a string that has its closing quote.
    is_closed: bool,
}

impl Spot<'_> {
    fn candidates(&self) -> Vec<Candidate> {
        match &self.place.site {
            Site::Keyword { is_alone } => labels::keywords(self, *is_alone),
            Site::Argument(Keyword::Resource | Keyword::Read) => tokens::resources(self),
            Site::Argument(keyword) => labels::arguments(self, *keyword),
            Site::Key(keys) => keys::settable(self, keys),
            Site::Property(owner) => keys::readable(self, *owner),
            Site::Value(expected) => values::of_type(self, *expected),
            Site::Function => values::builtins(self, false).collect(),
            Site::FunctionToken => tokens::functions(self),
            Site::Method(receiver) => tokens::methods(self, *receiver),
        }
    }

    /// The best candidates, as replacements for `range` of `document`.
    fn list(&self, document: &View, range: TextRange, uri: &lsp_types::Uri) -> CompletionList {
        let mut candidates = self.candidates();
        let is_token = matches!(self.place.site, Site::Argument(_) | Site::FunctionToken);
        let is_incomplete = is_token || candidates.len() > MAX_ITEMS;
        if candidates.len() > MAX_ITEMS {
            candidate::keep_best(&mut candidates, self.typed, MAX_ITEMS);
        } else {
            candidates.sort_by(|a, b| (a.rank, &a.label).cmp(&(b.rank, &b.label)));
        }
        let positions = document.positions();
        let item = |(order, mut candidate): (usize, Candidate)| {
            let mut range = range;
            if tokens::add_body(self, &mut candidate) {
                range.end += u32::from(self.is_closed);
            } else if self.place.is_quoted && !self.is_closed && !candidate.is_prefix {
                candidate.text.push('"');
            }
            candidate.into_item(&self.view, order, positions.range(range), uri)
        };
        CompletionList {
            is_incomplete,
            items: candidates.into_iter().enumerate().map(item).collect(),
        }
    }
}

/// What an item carries so that its docs, which are long, are read only if it is looked at.
#[derive(Serialize, Deserialize)]
struct Deferred {
    uri: lsp_types::Uri,
    is_function: bool,
}

pub(crate) fn resolve(workspace: &Workspace, item: CompletionItem) -> CompletionItem {
    let doc = || {
        let Deferred { uri, is_function } = Deferred::deserialize(item.data.as_ref()?).ok()?;
        let describe =
            if is_function { hover::of_function_token } else { hover::of_resource_token };
        describe(&View::of(workspace, &uri)?, &item.label)
    };
    match doc() {
        Some(doc) => CompletionItem {
            documentation: Some(Documentation::MarkupContent(workspace.client.markup(doc))),
            ..item
        },
        None => item,
    }
}
