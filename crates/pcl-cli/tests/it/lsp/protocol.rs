//! The life of the server, whatever it is sent.

use serde_json::{Value, json};

use super::editor::{Editor, NETWORK, project, range};
use crate::sandbox::{PCL, run};

const URI: &str = "untitled:1";

fn frame(body: impl ToString) -> String {
    let body = body.to_string();
    format!("Content-Length: {}\r\n\r\n{body}", body.len())
}

fn request(id: u32, method: &str, parameters: Value) -> String {
    frame(json!({"id": id, "method": method, "params": parameters}))
}

fn note(method: &str, parameters: Value) -> String {
    frame(json!({"method": method, "params": parameters}))
}

/// Writes all of `input` before reading anything. Returns the exit status and the messages.
fn session(input: &[String]) -> (i32, Vec<Value>) {
    let sandbox = project(&[]);
    let ran = run(sandbox.command(PCL).arg("lsp"), &input.concat());
    let bodies =
        ran.stdout.split("Content-Length: ").skip(1).map(|it| it.split_once("\r\n\r\n").unwrap().1);
    (ran.status, bodies.map(|body| serde_json::from_str(body).unwrap()).collect())
}

#[test]
fn malformed_messages_are_refused_and_the_server_goes_on() {
    let (status, answers) = session(&[
        request(1, "textDocument/hover", json!({})),
        request(2, "initialize", json!({"capabilities": 7})),
        frame("{not json"),
        frame(json!({"id": 3, "method": 4})),
        "no header\r\n\r\n{}".into(),
        request(4, "textDocument/hover", json!({"position": "here"})),
        request(5, "no/such", Value::Null),
        note("textDocument/didOpen", json!([])),
        request(
            6,
            "textDocument/foldingRange",
            json!({"textDocument": {"uri": "file:///unopened.pp"}}),
        ),
        request(7, "shutdown", Value::Null),
        request(8, "no/such", Value::Null),
        note("exit", Value::Null),
    ]);
    let codes: Vec<_> =
        answers.iter().map(|it| format!("{}:{}", it["id"], it["error"]["code"])).collect();
    assert_eq!(
        codes.join(" "),
        "1:-32002 2:null null:-32700 3:-32600 4:-32602 5:-32601 6:null 7:null 8:-32600"
    );
    assert_eq!(status, 0);
}

#[test]
fn an_end_without_a_shutdown_is_a_failure() {
    assert_eq!(session(&[note("exit", Value::Null)]), (1, vec![]));
    assert_eq!(session(&["Content-Length: 99999999999999\r\n\r\n".into()]).0, 1);
}

#[test]
fn cancelled_requests_and_stale_versions_are_dropped() {
    let text: String = (0..3000).map(|n| format!("a{n} = 1\n")).collect();
    let document = json!({"textDocument": {"uri": URI}});
    let change = |version| {
        let changes = json!([{"text": "a = b"}]);
        note(
            "textDocument/didChange",
            json!({"textDocument": {"uri": URI, "version": version}, "contentChanges": changes}),
        )
    };
    let (_, messages) = session(&[
        request(1, "initialize", json!({})),
        note(
            "textDocument/didOpen",
            json!({"textDocument": {"uri": URI, "languageId": "pcl", "version": 0, "text": text}}),
        ),
        // This answer fills its pipe, so the server is stuck on it until all the rest is written.
        request(2, "textDocument/documentSymbol", document.clone()),
        request(3, "textDocument/foldingRange", document),
        (1..=50).map(change).collect(),
        note("$/cancelRequest", json!({"id": 3})),
        // This is more than a pipe holds, so by then the server has read what came before.
        note("$/padding", " ".repeat(1 << 20).into()),
    ]);
    assert_eq!(messages.iter().find(|it| it["id"] == 3).unwrap()["error"]["code"], -32800);
    let versions = messages.iter().filter_map(|it| it["params"]["version"].as_u64());
    assert_eq!(versions.filter(|&version| version > 0).collect::<Vec<_>>(), [50]);
}

/// The server answers a bug with an error, which `ask` does not accept.
#[test]
fn every_feature_answers_at_every_stage_of_typing() {
    let program = "component \"n\" \"./network\" { cidr = \"é${b.url}\" }\nresource b \"cloud:storage:Bucket\" {\n  \
        options { ignoreChanges = [_[\"label\"]] }\n}\nconfig c \"list(int)\" {}\nd = [for k, v in c : max(k, n[*].gateway)]";
    let mut editor = Editor::new(&[NETWORK]);
    for (at, _) in program.char_indices() {
        for rest in ["", &program[at..]] {
            editor.write(&format!("{}‸{rest}", &program[..at]));
            for method in [
                "completion",
                "hover",
                "signatureHelp",
                "definition",
                "documentSymbol",
                "foldingRange",
            ] {
                editor.ask(method);
            }
            let renamed = editor.try_ask("rename", json!({"newName": "z"}));
            assert_ne!(renamed, Err("a bug in pcl".into()));
        }
    }
}

#[test]
fn memory_stays_flat_over_ten_thousand_edits() {
    let mut editor = Editor::new(&[]);
    let uri = editor.uri("main.pp");
    editor.write("resource b \"cloud:storage:Bucket\" {\n  label = n00000\n}\n");
    let mut memory_after = |versions: std::ops::Range<i32>| {
        for version in versions {
            editor
                .client
                .change(&uri, version, &range((1, 11), (1, 16)), &format!("{version:05}"))
                .unwrap();
            editor.client.published(&uri, |last| last["version"] == version).unwrap();
        }
        editor.client.resident_memory().unwrap()
    };
    let (early, late) = (memory_after(1..500), memory_after(500..10_501));
    assert!(late < early + 512, "{early} KiB grew to {late} KiB");
}

#[test]
fn a_uri_that_is_not_fully_escaped_is_served() {
    let mut editor = Editor::new(&[]);
    let root = editor.uri("");
    editor.client.open(&format!("{root}[é] b/main.pp"), "a = b").unwrap();
    let has_error = |last: &Value| last["diagnostics"][0]["code"] == "unknown-name";
    editor.client.published(&format!("{root}%5B%C3%A9%5D%20b/main.pp"), has_error).unwrap();
}
