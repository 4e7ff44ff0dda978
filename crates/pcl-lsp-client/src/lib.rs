//! Drives a language server process as an editor would, for the tests and the benchmark of
//! `pcl lsp`. It speaks plain JSON and shares no code with the server, so that it can judge it.

use std::collections::HashMap;
use std::io::{BufRead, BufReader, BufWriter};
use std::path::Path;
use std::process::{Child, ChildStdin, Command, Stdio};
use std::sync::mpsc::{self, Receiver};
use std::time::{Duration, Instant};

use anyhow::{Context, Result, anyhow};
use lsp_server::{Message, Notification, Request, Response};
use percent_encoding::{AsciiSet, CONTROLS, utf8_percent_encode};
use serde_json::{Value, json};

/// How long the server may be silent before it counts as stuck.
const PATIENCE: Duration = Duration::from_secs(60);

/// A running server. Dropping it ends the process.
pub struct Client {
    process: Child,
    input: BufWriter<ChildStdin>,
    messages: Receiver<(Instant, Message)>,
    last_arrival: Instant,
    requests_sent: i32,
    /// The last parameters of `publishDiagnostics`, by URI.
    published: HashMap<String, Value>,
}

/// The `file:` URI of an absolute Unix path.
pub fn uri(path: &Path) -> String {
    const ESCAPED: &AsciiSet = &CONTROLS.add(b' ').add(b'#').add(b'%').add(b'?');
    format!("file://{}", utf8_percent_encode(&path.to_string_lossy(), ESCAPED))
}

impl Client {
    /// Starts `server` and initializes it with the client's `capabilities`.
    pub fn start(server: &mut Command, capabilities: &Value) -> Result<Self> {
        let server = server.stdin(Stdio::piped()).stdout(Stdio::piped()).stderr(Stdio::inherit());
        let mut process = server.spawn().context("cannot start the server")?;
        let (input, output) =
            process.stdin.take().zip(process.stdout.take()).context("no pipes")?;
        let (sender, messages) = mpsc::channel();
        std::thread::spawn(move || {
            let mut output = BufReader::new(output);
            std::iter::from_fn(|| read(&mut output)).try_for_each(|it| sender.send(it))
        });
        let (input, published) = (BufWriter::new(input), HashMap::new());
        let last_arrival = Instant::now();
        let mut client =
            Self { process, input, messages, last_arrival, requests_sent: 0, published };
        client.request("initialize", json!({"capabilities": capabilities}))?;
        client.notify("initialized", json!({}))?;
        Ok(client)
    }

    /// Sends a notification.
    pub fn notify(&mut self, method: &str, parameters: Value) -> Result<()> {
        self.send(Notification { method: method.into(), params: parameters })
    }

    /// Sends a request and waits for its result. The server's refusal is an error.
    pub fn request(&mut self, method: &str, parameters: Value) -> Result<Value> {
        self.requests_sent += 1;
        self.send(Request::new(self.requests_sent.into(), method.into(), parameters))?;
        loop {
            if let Some(response) = self.receive()? {
                return response.response_result.map_err(|error| anyhow!(error.message));
            }
        }
    }

    /// Opens a document, as version 0.
    pub fn open(&mut self, uri: &str, text: &str) -> Result<()> {
        self.published.remove(uri);
        let document = json!({"uri": uri, "languageId": "pcl", "version": 0, "text": text});
        self.notify("textDocument/didOpen", json!({"textDocument": document}))
    }

    /// Replaces `range` of a document, or all of it if that is null.
    pub fn change(&mut self, uri: &str, version: i32, range: &Value, text: &str) -> Result<()> {
        let parameters = json!({
            "textDocument": {"uri": uri, "version": version},
            "contentChanges": [{"range": range, "text": text}],
        });
        self.notify("textDocument/didChange", parameters)
    }

    /// Waits until the last that was published for `uri` is `wanted`, and returns that.
    pub fn published(&mut self, uri: &str, wanted: impl Fn(&Value) -> bool) -> Result<&Value> {
        while !self.published.get(uri).is_some_and(&wanted) {
            self.receive().with_context(|| format!("last published: {:?}", self.published))?;
        }
        Ok(&self.published[uri])
    }

    /// When the last message that was taken began to arrive. The server had all of it ready by
    /// then, and the time that this client takes to parse it is not the server's.
    pub fn last_arrival(&self) -> Instant {
        self.last_arrival
    }

    /// The memory that the server holds, in KiB, as `ps` reports it.
    pub fn resident_memory(&self) -> Result<u64> {
        let id = self.process.id().to_string();
        let output = Command::new("ps").args(["-o", "rss=", "-p", &id]).output()?;
        Ok(String::from_utf8(output.stdout)?.trim().parse()?)
    }

    fn send(&mut self, message: impl Into<Message>) -> Result<()> {
        message.into().write(&mut self.input).context("the server has ended")
    }

    /// Takes one message, and returns it if it is a response.
    fn receive(&mut self) -> Result<Option<Response>> {
        let (arrival, message) =
            self.messages.recv_timeout(PATIENCE).context("the server does not answer")?;
        self.last_arrival = arrival;
        match message {
            Message::Response(response) => return Ok(Some(response)),
            Message::Request(request) => self.send(Response::new_ok(request.id, ()))?,
            Message::Notification(Notification { params, .. }) => {
                self.published.insert(params["uri"].as_str().unwrap_or_default().into(), params);
            }
        }
        Ok(None)
    }
}

fn read(output: &mut impl BufRead) -> Option<(Instant, Message)> {
    output.fill_buf().ok()?;
    Some((Instant::now(), Message::read(output).ok()??))
}

impl Drop for Client {
    fn drop(&mut self) {
        _ = self.process.kill().and_then(|()| self.process.wait());
    }
}
