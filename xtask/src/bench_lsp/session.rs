//! Typing in the largest file of a program, at a different resource each time.

use std::fs;
use std::path::Path;
use std::process::Command;
use std::time::{Duration, Instant};

use anyhow::{Context, Result, ensure};
use pcl_lsp_client::{Client, uri};
use serde_json::{Value, json};

/// A line that is typed, and what is then waited for.
pub(super) struct Keystroke {
    pub(super) outcome: &'static str,
    /// `NAME` and `PACKAGE` are those of a resource.
    line: &'static str,
    /// Whether it goes in the resource's body, and not before the resource.
    is_inside: bool,
    completes: bool,
}

impl Keystroke {
    pub(super) const ALL: &[Self] = &[
        Self {
            outcome: "diagnostics",
            line: "  noSuchInput = 1",
            is_inside: true,
            completes: false,
        },
        Self { outcome: "completion of an input", line: "  ", is_inside: true, completes: true },
        Self {
            outcome: "completion after a dot",
            line: "probe = NAME.",
            is_inside: false,
            completes: true,
        },
        Self {
            outcome: "completion of a name",
            line: "probe = e",
            is_inside: false,
            completes: true,
        },
        Self {
            outcome: "completion of a token",
            line: "resource probe \"PACKAGE:e",
            is_inside: false,
            completes: true,
        },
    ];
}

/// The first line of a resource that has no `range`.
struct Header {
    line: usize,
    name: String,
    package: String,
}

pub(super) struct Session {
    pub(super) client: Client,
    uri: String,
    version: i32,
    headers: Vec<Header>,
}

impl Session {
    /// Also says how long the first diagnostics took.
    pub(super) fn start(server: &mut Command, program: &Path) -> Result<(Self, Duration)> {
        let paths = program.read_dir()?.flatten().map(|entry| entry.path());
        let files = paths.filter(|path| path.extension().is_some_and(|suffix| suffix == "pp"));
        let path = files
            .max_by_key(|path| path.metadata().map_or(0, |it| it.len()))
            .context("no source")?;
        let (text, uri) = (fs::read_to_string(&path)?, uri(&path));
        let capabilities =
            json!({"textDocument": {"completion": {"completionItem": {"snippetSupport": true}}}});
        let start = Instant::now();
        let mut client = Client::start(server, &capabilities)?;
        client.open(&uri, &text)?;
        client.published(&uri, |_| true)?;
        let (startup, headers) = (start.elapsed(), headers(&text));
        ensure!(!headers.is_empty(), "{} has no resource to type in", path.display());
        Ok((Self { client, uri, version: 0, headers }, startup))
    }

    pub(super) fn time(&mut self, keystroke: &Keystroke, samples: usize) -> Result<Vec<Duration>> {
        let count = self.headers.len();
        (0..samples).map(|sample| self.type_and_undo(keystroke, sample * count / samples)).collect()
    }

    /// A completion is asked for at once, so its time includes checking the edit.
    fn type_and_undo(&mut self, keystroke: &Keystroke, resource: usize) -> Result<Duration> {
        let header = &self.headers[resource];
        let text = keystroke.line.replace("NAME", &header.name).replace("PACKAGE", &header.package);
        let line = header.line + usize::from(keystroke.is_inside);
        let start = Instant::now();
        self.replace_lines(line..line, &format!("{text}\n"))?;
        let is_answered = if keystroke.completes {
            let position = json!({"line": line, "character": text.encode_utf16().count()});
            let at = json!({"textDocument": {"uri": self.uri}, "position": position});
            self.client.request("textDocument/completion", at)?["items"][0].is_object()
        } else {
            self.diagnostics()?.any(|found| found["range"]["start"]["line"] == line)
        };
        let elapsed = self.client.last_arrival() - start;
        ensure!(is_answered, "nothing for `{text}` on line {}", line + 1);
        self.replace_lines(line..line + 1, "")?;
        self.diagnostics().map(|_| elapsed)
    }

    fn replace_lines(&mut self, lines: std::ops::Range<usize>, text: &str) -> Result<()> {
        let [start, end] =
            [lines.start, lines.end].map(|line| json!({"line": line, "character": 0}));
        self.version += 1;
        self.client.change(&self.uri, self.version, &json!({"start": start, "end": end}), text)
    }

    fn diagnostics(&mut self) -> Result<impl Iterator<Item = &Value>> {
        let published = self.client.published(&self.uri, |last| last["version"] == self.version)?;
        Ok(published["diagnostics"].as_array().into_iter().flatten())
    }
}

fn headers(text: &str) -> Vec<Header> {
    let lines: Vec<_> = text.lines().collect();
    let header = |line: usize| {
        let mut labels =
            lines[line].strip_prefix("resource ")?.strip_suffix('{')?.split_whitespace();
        let (name, token) = (labels.next()?.trim_matches('"'), labels.next()?.trim_matches('"'));
        let mut body = lines[line..].iter().take_while(|text| !text.starts_with('}'));
        let package = token.split(':').next()?.into();
        body.all(|text| !text.contains("range")).then(|| Header {
            line,
            name: name.into(),
            package,
        })
    };
    (0..lines.len()).filter_map(header).collect()
}
