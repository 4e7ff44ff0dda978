//! Something that could be written, before it is chosen and dressed for the editor.

use lsp_types::{
    CompletionItem, CompletionItemKind, CompletionItemTag, Documentation, InsertTextFormat, Range,
    TextEdit, Uri,
};
use pcl::SmolStr;
use pcl::types::Ty;

use super::Deferred;
use super::snippet::Snippet;
use crate::query::View;

/// The groups of a list, from its top.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Rank {
    Best,
    Good,
    Usual,
    Poor,
    Deprecated,
}

pub(super) struct Candidate {
    pub(super) label: SmolStr,
    pub(super) kind: CompletionItemKind,
    pub(super) rank: Rank,
    /// What is inserted.
    pub(super) text: String,
    pub(super) is_snippet: bool,
    /// Whether it is only the start of a string.
    pub(super) is_prefix: bool,
    pub(super) ty: Option<Ty>,
    /// What is shown after the type.
    pub(super) detail: String,
    pub(super) doc: String,
}

impl Candidate {
    pub(super) fn new(label: impl Into<SmolStr>, kind: CompletionItemKind, rank: Rank) -> Self {
        let label = label.into();
        let (text, detail, doc) = (label.to_string(), String::new(), String::new());
        Self { label, kind, rank, text, is_snippet: false, is_prefix: false, ty: None, detail, doc }
    }

    pub(super) fn inserting(self, snippet: Snippet) -> Self {
        Self { is_snippet: snippet.has_stops(), text: snippet.finish(), ..self }
    }

    pub(super) fn into_item(
        self,
        view: &View,
        order: usize,
        range: Range,
        uri: &Uri,
    ) -> CompletionItem {
        let detail = self.ty.map(|ty| view.types.brief(ty)).unwrap_or_default() + &self.detail;
        let deferred = match self.kind {
            CompletionItemKind::CLASS => Some(false),
            CompletionItemKind::FUNCTION if self.doc.is_empty() => Some(true),
            _ => None,
        };
        CompletionItem {
            label: self.label.into(),
            kind: Some(self.kind),
            detail: (!detail.is_empty()).then(|| detail.trim_start().into()),
            documentation: (!self.doc.is_empty())
                .then(|| Documentation::MarkupContent(view.workspace.client.markup(self.doc))),
            tags: (self.rank == Rank::Deprecated).then(|| vec![CompletionItemTag::DEPRECATED]),
            sort_text: Some(format!("{order:03}")),
            insert_text_format: self.is_snippet.then_some(InsertTextFormat::SNIPPET),
            text_edit: Some(TextEdit::new(range, self.text).into()),
            data: deferred
                .map(|is_function| serde_json::json!(Deferred { uri: uri.clone(), is_function })),
            ..CompletionItem::default()
        }
    }
}

/// Keeps those that `typed` may be meant as: first any that hold it whole, the shortest ahead.
pub(super) fn keep_best(candidates: &mut Vec<Candidate>, typed: &str, limit: usize) {
    let typed = typed.to_ascii_lowercase();
    candidates.retain(|candidate| matches_loosely(&candidate.label, &typed));
    candidates.sort_by_cached_key(|Candidate { label, rank, .. }| {
        let is_scattered = !label.to_ascii_lowercase().contains(&typed);
        (is_scattered, *rank, if typed.is_empty() { 0 } else { label.len() }, label.clone())
    });
    candidates.truncate(limit);
}

/// Whether the characters of `typed` occur in `name` in order, in either case.
pub(crate) fn matches_loosely(name: &str, typed: &str) -> bool {
    let mut rest = name.chars();
    typed.chars().all(|wanted| rest.any(|char| char.eq_ignore_ascii_case(&wanted)))
}
