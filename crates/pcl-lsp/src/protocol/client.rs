//! What the editor has said that it can do.

use lsp_types::{MarkupContent, MarkupKind};
use serde_json::Value;

use super::Encoding;

/// The capabilities that change an answer.
#[derive(Clone, Copy, Default)]
pub(crate) struct Client {
    pub(crate) encoding: Encoding,
    pub(crate) has_snippets: bool,
    pub(crate) nests_symbols: bool,
    pub(crate) refreshes_hints: bool,
    refuses_markdown: bool,
}

impl Client {
    /// Reads the parameters of `initialize` loosely, so that a part we do not use cannot fail it.
    pub(crate) fn new(parameters: &Value) -> Self {
        let at = |pointer: &str| parameters["capabilities"].pointer(pointer);
        let has = |pointer: &str| at(pointer).is_some_and(|value| value == true);
        let lists = |pointer: &str, item: &str| {
            Some(at(pointer)?.as_array()?.iter().any(|listed| listed == item))
        };
        let has_utf8 = lists("/general/positionEncodings", "utf-8") == Some(true);
        Self {
            encoding: if has_utf8 { Encoding::Utf8 } else { Encoding::Utf16 },
            has_snippets: has("/textDocument/completion/completionItem/snippetSupport"),
            nests_symbols: has("/textDocument/documentSymbol/hierarchicalDocumentSymbolSupport"),
            refreshes_hints: has("/workspace/inlayHint/refreshSupport"),
            refuses_markdown: lists("/textDocument/hover/contentFormat", "markdown") == Some(false),
        }
    }

    /// Markdown, which reads well enough as it stands if the editor cannot render it.
    pub(crate) fn markup(self, value: String) -> MarkupContent {
        let kind = if self.refuses_markdown { MarkupKind::PlainText } else { MarkupKind::Markdown };
        MarkupContent { kind, value }
    }
}
