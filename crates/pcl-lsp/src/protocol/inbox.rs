//! Messages from the editor, read ahead so that a cancellation can overtake its request.
//!
//! `lsp_server`'s own reader stops at the first malformed message. This one carries on.

use std::collections::VecDeque;
use std::io::{BufRead, BufReader, Read};
use std::sync::mpsc::{self, Receiver, RecvTimeoutError};
use std::time::Instant;

use lsp_server::{ErrorCode, Message, RequestId};
use lsp_types::notification::{Cancel, Notification};
use serde::Deserialize;
use serde_json::Value;

pub(crate) enum Incoming {
    Message(Message),
    /// What cannot be served, with the id to answer, which may be null.
    Refused(Value, ErrorCode, String),
    /// The input has ended.
    Closed,
}

pub(crate) struct Inbox {
    receiver: Receiver<Incoming>,
    waiting: VecDeque<Incoming>,
}

impl Inbox {
    pub(crate) fn new(input: impl Read + Send + 'static) -> Self {
        let (sender, receiver) = mpsc::channel();
        std::thread::spawn(move || {
            let mut input = BufReader::new(input);
            std::iter::from_fn(|| read_body(&mut input))
                .try_for_each(|body| sender.send(decode(&body)))
        });
        Self { receiver, waiting: VecDeque::new() }
    }

    /// Whether everything that has arrived has been taken.
    pub(crate) fn is_empty(&mut self) -> bool {
        while let Ok(incoming) = self.receiver.try_recv() {
            self.admit(incoming);
        }
        self.waiting.is_empty()
    }

    /// The next message, unless none comes before `deadline`.
    pub(crate) fn next_before(&mut self, deadline: Instant) -> Option<Incoming> {
        while self.is_empty() {
            match self.receiver.recv_timeout(deadline.saturating_duration_since(Instant::now())) {
                Ok(incoming) => self.admit(incoming),
                Err(RecvTimeoutError::Timeout) => return None,
                Err(RecvTimeoutError::Disconnected) => return Some(Incoming::Closed),
            }
        }
        self.waiting.pop_front()
    }

    fn admit(&mut self, incoming: Incoming) {
        match incoming {
            Incoming::Message(Message::Notification(note)) if note.method == Cancel::METHOD => {
                self.cancel(&note.params["id"]);
            }
            _ => self.waiting.push_back(incoming),
        }
    }

    fn cancel(&mut self, id: &Value) {
        let wanted = RequestId::deserialize(id).ok();
        let is_wanted = |waiting: &&mut Incoming| {
            matches!(waiting, Incoming::Message(Message::Request(request))
                if Some(&request.id) == wanted.as_ref())
        };
        if let Some(request) = self.waiting.iter_mut().rfind(is_wanted) {
            *request =
                Incoming::Refused(id.clone(), ErrorCode::RequestCanceled, "cancelled".into());
        }
    }
}

/// The next message's bytes. A length is sought anywhere in a line, to find the way back into the
/// stream after a message whose own length was missing or too small.
fn read_body(input: &mut impl BufRead) -> Option<Vec<u8>> {
    let mut length = None;
    for line in input.by_ref().split(b'\n') {
        let line = String::from_utf8_lossy(&line.ok()?).to_ascii_lowercase();
        match line.rsplit_once("content-length:") {
            Some((_, digits)) => length = digits.trim().parse().ok(),
            None if line.trim().is_empty() && length.is_some() => break,
            None => {}
        }
    }
    let mut body = Vec::new();
    input.take(length?).read_to_end(&mut body).ok()?;
    Some(body)
}

fn decode(body: &[u8]) -> Incoming {
    // Some editors pass on a file's bytes as they are, and an edit that is dropped is never resent.
    let mut json: Value = match serde_json::from_str(&String::from_utf8_lossy(body)) {
        Ok(json) => json,
        Err(error) => {
            return Incoming::Refused(Value::Null, ErrorCode::ParseError, error.to_string());
        }
    };
    if let Some(Value::String(uri)) = json.pointer_mut("/params/textDocument/uri") {
        *uri = super::uri::escaped(uri);
    }
    let id = json["id"].clone();
    match serde_json::from_value(json) {
        Ok(message) if id.is_null() || !matches!(message, Message::Notification(_)) => {
            Incoming::Message(message)
        }
        _ => Incoming::Refused(id, ErrorCode::InvalidRequest, "not a JSON-RPC message".into()),
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_byte_that_is_not_utf8_does_not_lose_the_message() {
        let incoming = decode(b"{\"method\": \"m\", \"params\": {\"text\": \"caf\xe9\"}}");
        let Incoming::Message(Message::Notification(note)) = incoming else { panic!("refused") };
        assert_eq!(note.params["text"], "caf\u{fffd}");
    }
}
