//! The requests that are served: what the editor is told, and who answers each.

use lsp_server::ErrorCode;
use lsp_types::request::{self as r, Request};
use serde::Serialize;
use serde::de::DeserializeOwned;
use serde_json::{Value, json};

use crate::features::{
    actions, completion, folding, formatting, hints, hover, navigation, outline, rename, signature,
};
use crate::protocol::Client;
use crate::workspace::Workspace;

pub(crate) type Answer = Result<Value, (ErrorCode, String)>;

/// The result of `initialize`.
pub(crate) fn introduction(client: Client) -> Value {
    json!({
        "serverInfo": {"name": "pcl", "version": env!("CARGO_PKG_VERSION")},
        "capabilities": {
            "positionEncoding": client.encoding.kind(),
            "textDocumentSync": {
                "openClose": true,
                "change": lsp_types::TextDocumentSyncKind::INCREMENTAL,
                "save": true,
            },
            "completionProvider": {
                "triggerCharacters": [".", "\"", ":", "/"],
                "resolveProvider": true,
            },
            "signatureHelpProvider": {"triggerCharacters": ["(", ","]},
            "codeActionProvider": {"codeActionKinds": [lsp_types::CodeActionKind::QUICKFIX]},
            "renameProvider": {"prepareProvider": true},
            "hoverProvider": true,
            "inlayHintProvider": true,
            "definitionProvider": true,
            "referencesProvider": true,
            "documentHighlightProvider": true,
            "documentSymbolProvider": true,
            "workspaceSymbolProvider": true,
            "foldingRangeProvider": true,
            "documentFormattingProvider": true,
            "documentRangeFormattingProvider": true,
        },
    })
}

pub(crate) fn answer(workspace: &mut Workspace, method: &str, parameters: Value) -> Answer {
    if method == r::Rename::METHOD {
        // Edits to a file that has just changed on disk would land in the wrong places.
        workspace.distrust();
    }
    workspace.settle();
    let call = Call { workspace, parameters };
    match method {
        r::Completion::METHOD => call.with(completion::complete),
        r::ResolveCompletionItem::METHOD => call.with(completion::resolve),
        r::SignatureHelpRequest::METHOD => call.with(signature::help),
        r::CodeActionRequest::METHOD => call.with(actions::quick_fixes),
        r::PrepareRenameRequest::METHOD => call.try_with(rename::prepare),
        r::Rename::METHOD => call.try_with(rename::rename),
        r::HoverRequest::METHOD => call.with(hover::hover),
        r::InlayHintRequest::METHOD => call.with(hints::types_of_locals),
        r::GotoDefinition::METHOD => call.with(navigation::definition),
        r::References::METHOD => call.with(navigation::references),
        r::DocumentHighlightRequest::METHOD => call.with(navigation::highlights),
        r::DocumentSymbolRequest::METHOD => call.with(outline::of_document),
        r::WorkspaceSymbolRequest::METHOD => call.with(outline::of_workspace),
        r::FoldingRangeRequest::METHOD => call.with(folding::ranges),
        r::Formatting::METHOD => call.with(formatting::whole),
        r::RangeFormatting::METHOD => call.with(formatting::range),
        _ => Err((ErrorCode::MethodNotFound, format!("there is no method `{method}`"))),
    }
}

struct Call<'a> {
    workspace: &'a Workspace,
    parameters: Value,
}

impl Call<'_> {
    fn with<P: DeserializeOwned, R: Serialize>(self, feature: fn(&Workspace, P) -> R) -> Answer {
        self.try_with(|workspace, parameters| Ok(feature(workspace, parameters)))
    }

    /// For a feature that may refuse, with a reason that the user is shown.
    fn try_with<P: DeserializeOwned, R: Serialize>(
        self,
        feature: impl FnOnce(&Workspace, P) -> Result<R, String>,
    ) -> Answer {
        let parameters = serde_json::from_value(self.parameters)
            .map_err(|error| (ErrorCode::InvalidParams, error.to_string()))?;
        let result = feature(self.workspace, parameters);
        result.map(|result| json!(result)).map_err(|reason| (ErrorCode::RequestFailed, reason))
    }
}
