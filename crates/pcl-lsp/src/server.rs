//! The main loop: take a message, answer it, and publish diagnostics when none is waiting.

use std::io::{self, Read, Write};
use std::panic::{AssertUnwindSafe, catch_unwind};
use std::time::{Duration, Instant};

use lsp_server::{ErrorCode, Message, Notification, Request, Response};
use lsp_types::notification::{
    DidChangeTextDocument, DidChangeWatchedFiles, DidCloseTextDocument, DidOpenTextDocument,
    DidSaveTextDocument, Exit, Notification as _, PublishDiagnostics,
};
use lsp_types::request::{Initialize, InlayHintRefreshRequest, Request as _, Shutdown};
use pcl::Checker;
use serde_json::{Value, from_value, json};

use crate::protocol::{Client, Inbox, Incoming};
use crate::publish::Published;
use crate::requests::{self, Answer};
use crate::workspace::Workspace;

/// How often files and schemas are looked at. Many editors report no changes on disk.
const POLL_INTERVAL: Duration = Duration::from_secs(1);

/// How a session ended.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Ending {
    /// The editor asked for a shutdown first.
    Orderly,
    /// It did not.
    Abrupt,
}

/// Serves one editor until it says `exit` or closes `input`. It fails only if `output` does.
pub fn serve(
    checker: Checker,
    input: impl Read + Send + 'static,
    output: impl Write,
) -> io::Result<Ending> {
    let (workspace, published) = (Workspace::new(checker), Published::default());
    let mut server = Server { output, workspace, published, phase: Phase::New, requests_sent: 0 };
    server.run(Inbox::new(input))?;
    Ok(if server.phase == Phase::ShutDown { Ending::Orderly } else { Ending::Abrupt })
}

struct Server<W> {
    output: W,
    workspace: Workspace,
    published: Published,
    phase: Phase,
    requests_sent: i32,
}

#[derive(Clone, Copy, PartialEq, Eq)]
enum Phase {
    New,
    Running,
    ShutDown,
}

impl<W: Write> Server<W> {
    fn run(&mut self, mut inbox: Inbox) -> io::Result<()> {
        loop {
            // Of a burst of edits, only the last is checked.
            if self.phase == Phase::Running && inbox.is_empty() {
                self.publish()?;
            }
            match inbox.next_before(Instant::now() + POLL_INTERVAL) {
                Some(Incoming::Message(Message::Request(request))) => self.respond(request)?,
                Some(Incoming::Message(Message::Notification(note))) => {
                    if note.method == Exit::METHOD {
                        return Ok(());
                    }
                    self.take_note(note);
                }
                Some(Incoming::Message(Message::Response(_))) => {}
                Some(Incoming::Refused(id, code, message)) => self.refuse(&id, code, &message)?,
                Some(Incoming::Closed) => return Ok(()),
                None => self.workspace.idle(),
            }
        }
    }

    fn respond(&mut self, Request { id, method, params }: Request) -> io::Result<()> {
        let answer = catch_unwind(AssertUnwindSafe(|| self.answer(&method, params)));
        match answer.unwrap_or_else(|_| Err((ErrorCode::InternalError, "a bug in pcl".into()))) {
            Ok(result) => self.send(Response { id, response_result: Ok(result) }),
            Err((code, message)) => self.refuse(&json!(id), code, &message),
        }
    }

    fn answer(&mut self, method: &str, parameters: Value) -> Answer {
        match (self.phase, method) {
            (Phase::New, Initialize::METHOD) => {
                self.phase = Phase::Running;
                self.workspace.client = Client::new(&parameters);
                Ok(requests::introduction(self.workspace.client))
            }
            (Phase::New, _) => {
                Err((ErrorCode::ServerNotInitialized, "`initialize` must come first".into()))
            }
            (Phase::Running, Initialize::METHOD) | (Phase::ShutDown, _) => {
                Err((ErrorCode::InvalidRequest, format!("it is too late for `{method}`")))
            }
            (Phase::Running, Shutdown::METHOD) => {
                self.phase = Phase::ShutDown;
                Ok(Value::Null)
            }
            (Phase::Running, _) => requests::answer(&mut self.workspace, method, parameters),
        }
    }

    fn take_note(&mut self, Notification { method, params }: Notification) {
        let workspace = &mut self.workspace;
        let taken = match &*method {
            _ if self.phase != Phase::Running => Ok(()),
            DidOpenTextDocument::METHOD => from_value(params).map(|note| workspace.open(note)),
            DidChangeTextDocument::METHOD => from_value(params).map(|note| workspace.edit(note)),
            DidCloseTextDocument::METHOD => from_value(params).map(|note| workspace.close(&note)),
            DidSaveTextDocument::METHOD | DidChangeWatchedFiles::METHOD => {
                workspace.distrust();
                Ok(())
            }
            _ => Ok(()),
        };
        if let Err(error) = taken {
            // Editors keep standard error as the server's log.
            _ = writeln!(io::stderr(), "ignoring a malformed `{method}`: {error}");
        }
    }

    fn publish(&mut self) -> io::Result<()> {
        let news = catch_unwind(AssertUnwindSafe(|| {
            self.workspace.settle();
            self.published.news(&self.workspace)
        }));
        let news = news.unwrap_or_default();
        for file in news.files {
            self.send(Notification::new(PublishDiagnostics::METHOD.into(), file))?;
        }
        if news.affects_unedited_documents && self.workspace.client.refreshes_hints {
            self.requests_sent = self.requests_sent.wrapping_add(1);
            let method = InlayHintRefreshRequest::METHOD.into();
            self.send(Request::new(self.requests_sent.into(), method, ()))?;
        }
        Ok(())
    }

    fn send(&mut self, message: impl Into<Message>) -> io::Result<()> {
        message.into().write(&mut self.output)
    }

    /// Framed here because a [`Response`] cannot have the null id of an unreadable request.
    fn refuse(&mut self, id: &Value, code: ErrorCode, message: &str) -> io::Result<()> {
        let error = json!({"code": code as i32, "message": message});
        let body = json!({"jsonrpc": "2.0", "id": id, "error": error}).to_string();
        write!(self.output, "Content-Length: {}\r\n\r\n{body}", body.len())?;
        self.output.flush()
    }
}
