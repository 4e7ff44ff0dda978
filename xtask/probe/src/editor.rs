//! A short visit to a file in an editor.

use std::fs;
use std::path::{self, Path};
use std::process::Command;

use anyhow::{Result, ensure};
use pcl_lsp_client::{Client, uri};
use serde_json::json;

/// What an editor asks about a whole file.
const SURVEYS: [&str; 2] = ["textDocument/documentSymbol", "textDocument/formatting"];

/// Opens `main.pp`, types an unknown name, and asks for completions there and for the surveys.
pub(crate) fn edit(pcl: &Path) -> Result<()> {
    let mut client = Client::start(Command::new(pcl).arg("lsp"), &json!({}))?;
    let uri = uri(&path::absolute("main.pp")?);
    client.open(&uri, &fs::read_to_string("main.pp")?)?;
    client.published(&uri, |_| true)?;

    let (top, typed) = (json!({"line": 0, "character": 0}), "probe = l");
    client.change(&uri, 1, &json!({"start": top, "end": top}), &format!("{typed}\n"))?;
    let published = client.published(&uri, |last| last["version"] == 1)?;
    ensure!(published["diagnostics"][0].is_object(), "the mistake is not reported");

    let position = json!({"line": 0, "character": typed.len()});
    let at = json!({"textDocument": {"uri": uri}, "position": position});
    let completions = client.request("textDocument/completion", at)?;
    ensure!(completions["items"][0].is_object(), "nothing is offered");

    let options = json!({"tabSize": 2, "insertSpaces": true});
    for method in SURVEYS {
        let answer =
            client.request(method, json!({"textDocument": {"uri": uri}, "options": options}))?;
        ensure!(!answer.is_null(), "no answer to {method}");
    }
    Ok(())
}
