//! An editor with one server, whose columns count UTF-16 units.

use std::collections::BTreeMap;

use pcl_lsp_client::{Client, uri};
use serde_json::{Value, json};

use crate::sandbox::{PCL, Sandbox, repository};

/// A component with a required input, an optional one and an output.
pub(super) const NETWORK: (&str, &str) = (
    "network/main.pp",
    "config cidr string {\n  description = \"The addresses.\"\n}\nconfig zones int { default = 2 }\n\
     # The first address.\noutput gateway { value = \"${cidr}/${zones}\" }\n",
);

pub(super) struct Editor {
    pub(super) client: Client,
    pub(super) sandbox: Sandbox,
    /// The version and text of each open file.
    open: BTreeMap<String, (i32, String)>,
    /// The file that was last typed in, and the cursor there.
    focus: (String, Value),
}

/// A project in which the package `cloud` can be found.
pub(super) fn project(files: &[(&str, &str)]) -> Sandbox {
    let sandbox = Sandbox::new(files);
    sandbox.write("Pulumi.yaml", "name: app\nruntime: pcl\n");
    sandbox
}

pub(super) fn schema() -> String {
    repository().join("testdata/lsp/cloud-1.0.0.json").display().to_string()
}

impl Editor {
    pub(super) fn new(files: &[(&str, &str)]) -> Self {
        let capabilities = json!({"textDocument": {
            "completion": {"completionItem": {"snippetSupport": true}},
            "documentSymbol": {"hierarchicalDocumentSymbolSupport": true},
        }});
        Self::with(project(files), &capabilities)
    }

    pub(super) fn with(sandbox: Sandbox, capabilities: &Value) -> Self {
        let mut server = sandbox.command(PCL);
        let client =
            Client::start(server.args(["lsp", "--schema", &schema()]), capabilities).unwrap();
        Self { client, sandbox, open: BTreeMap::new(), focus: Default::default() }
    }

    pub(super) fn uri(&self, path: &str) -> String {
        uri(&self.sandbox.path(path))
    }

    /// Makes `marked` the unsaved text of `main.pp`.
    pub(super) fn write(&mut self, marked: &str) -> &mut Self {
        self.write_in("main.pp", marked)
    }

    pub(super) fn write_in(&mut self, path: &str, marked: &str) -> &mut Self {
        let (uri, text) = (self.uri(path), marked.replace('‸', ""));
        let version = self.open.get(path).map_or(0, |(version, _)| version + 1);
        match version {
            0 => self.client.open(&uri, &text).unwrap(),
            _ => self.client.change(&uri, version, &Value::Null, &text).unwrap(),
        }
        self.open.insert(path.into(), (version, text));
        let before = marked.split('‸').next().unwrap();
        let column = before.rsplit('\n').next().unwrap().encode_utf16().count();
        self.focus =
            (path.into(), json!({"line": before.matches('\n').count(), "character": column}));
        self
    }

    /// Sends `textDocument/METHOD` for the cursor, with `more` parameters.
    pub(super) fn try_ask(&mut self, method: &str, mut more: Value) -> Result<Value, String> {
        let (path, position) = &self.focus;
        more["textDocument"] = json!({"uri": self.uri(path)});
        more["position"] = position.clone();
        if more["range"].is_null() {
            more["range"] = json!({"start": position, "end": position});
        }
        self.client
            .request(&format!("textDocument/{method}"), more)
            .map_err(|error| error.to_string())
    }

    pub(super) fn ask(&mut self, method: &str) -> Value {
        self.try_ask(method, json!({})).unwrap()
    }

    /// The diagnostics of the open file's current version.
    pub(super) fn diagnostics(&mut self, path: &str) -> Vec<Value> {
        let (uri, version) = (self.uri(path), self.open[path].0);
        list(
            &self.client.published(&uri, |last| last["version"] == version).unwrap()["diagnostics"],
        )
    }

    /// Waits until the diagnostics of any file have these codes.
    #[track_caller]
    pub(super) fn await_codes(&mut self, path: &str, codes: &[&str]) {
        let uri = self.uri(path);
        self.client.published(&uri, |last| strings(&last["diagnostics"], "code") == codes).unwrap();
    }

    /// The text of a file as the editor has it, or would on opening it.
    pub(super) fn text(&self, path: &str) -> String {
        let saved = || self.sandbox.read(path).trim_start_matches('\u{feff}').to_owned();
        self.open.get(path).map_or_else(saved, |(_, text)| text.clone())
    }

    /// The text of a file after some `TextEdit`s.
    pub(super) fn edited(&self, path: &str, edits: &[Value]) -> String {
        let mut text = self.text(path);
        let mut edits: Vec<_> =
            edits.iter().map(|edit| (span(&text, &edit["range"]), edit)).collect();
        edits.sort_by_key(|(span, _)| span.start);
        for (span, edit) in edits.into_iter().rev() {
            text.replace_range(span, edit["newText"].as_str().unwrap());
        }
        text
    }

    /// The new text of each file that a `WorkspaceEdit` changes.
    pub(super) fn apply(&self, edit: &Value) -> BTreeMap<String, String> {
        let change = |(uri, edits): (&String, &Value)| {
            (self.path_of(uri), self.edited(&self.path_of(uri), &list(edits)))
        };
        edit["changes"].as_object().unwrap().iter().map(change).collect()
    }

    /// `PATH:LINE:TEXT` for each `Location`.
    pub(super) fn places(&self, locations: &Value) -> Vec<String> {
        let place = |location: &Value| {
            let (path, range) =
                (self.path_of(location["uri"].as_str().unwrap()), &location["range"]);
            let text = self.text(&path);
            format!("{path}:{}:{}", range["start"]["line"], &text[span(&text, range)])
        };
        list(locations).iter().map(place).collect()
    }

    fn path_of(&self, uri: &str) -> String {
        uri.strip_prefix(&self.uri("")).unwrap().into()
    }
}

/// The bytes of `text` that a `Range` covers.
pub(super) fn span(text: &str, range: &Value) -> std::ops::Range<usize> {
    let offset = |position: &Value| {
        let [line, column] =
            ["line", "character"].map(|key| position[key].as_u64().unwrap() as usize);
        let start: usize = text.split_inclusive('\n').take(line).map(str::len).sum();
        let units: Vec<_> = text[start..].encode_utf16().take(column).collect();
        start + String::from_utf16(&units).unwrap().len()
    };
    offset(&range["start"])..offset(&range["end"])
}

pub(super) fn range(start: (u32, u32), end: (u32, u32)) -> Value {
    let [start, end] =
        [start, end].map(|(line, column)| json!({"line": line, "character": column}));
    json!({"start": start, "end": end})
}

/// The elements of an array, or none for null.
pub(super) fn list(value: &Value) -> Vec<Value> {
    value.as_array().cloned().unwrap_or_default()
}

/// One field of each element.
pub(super) fn strings(array: &Value, field: &str) -> Vec<String> {
    list(array).iter().map(|element| element[field].as_str().unwrap().into()).collect()
}
