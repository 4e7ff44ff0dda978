//! Run-time errors on their way to becoming diagnostics.
//!
//! A message is made only from source text and the kinds of values. What comes from a value goes
//! in the label or the help, which [`Fault::concealed_if`] removes when a secret is involved.

use std::borrow::Cow;

use pcl::diagnostics::{Code, Diagnostic, Span, suggest};
use pcl_value::{TooLarge, Value};

pub(crate) type Result<T> = std::result::Result<T, Fault>;

#[derive(Clone, Debug)]
pub(crate) struct Fault(Box<Details>);

#[derive(Clone, Debug)]
struct Details {
    code: Code,
    message: Cow<'static, str>,
    span: Option<Span>,
    label: String,
    help: Option<String>,
    notes: Vec<String>,
}

impl Fault {
    #[cold]
    pub(crate) fn new(message: impl Into<Cow<'static, str>>) -> Self {
        let (message, label) = (message.into(), String::new());
        Self(Box::new(Details {
            code: Code::RunFailure,
            message,
            span: None,
            label,
            help: None,
            notes: Vec::new(),
        }))
    }

    /// `found` is not of the kind that `expected` names.
    #[cold]
    pub(crate) fn expected(expected: &str, found: &Value) -> Self {
        let fault = Self::new(format!("expected {expected}, found {}", found.describe_kind()));
        if found.is_null() { fault } else { fault.showing(found) }
    }

    /// There are more of `what` than [`MAX_RANGE`](crate::MAX_RANGE).
    pub(crate) fn too_many(what: &str) -> Self {
        Self::new(format!("there are more {what} than the limit of 1,000,000"))
            .code(Code::LimitExceeded)
    }

    pub(crate) fn code(mut self, code: Code) -> Self {
        self.0.code = code;
        self
    }

    /// Sets the place, unless a smaller one is set already.
    pub(crate) fn at(mut self, span: Span) -> Self {
        self.0.span.get_or_insert(span);
        self
    }

    /// Gives the value at fault.
    pub(crate) fn showing(self, value: &Value) -> Self {
        self.label(format!("the value is {value:.80}"))
    }

    pub(crate) fn label(mut self, label: impl Into<String>) -> Self {
        self.0.label = label.into();
        self
    }

    pub(crate) fn help(mut self, help: impl Into<String>) -> Self {
        self.0.help = Some(help.into());
        self
    }

    /// Suggests the one of `names` that is closest to `written`, if any is close.
    pub(crate) fn suggesting<'n>(
        self,
        written: &str,
        names: impl Iterator<Item = &'n str>,
    ) -> Self {
        match suggest::closest(written, names) {
            Some(closest) => self.help(format!("did you mean `{}`?", closest.name.escape_debug())),
            None => self,
        }
    }

    pub(crate) fn note(mut self, note: impl Into<String>) -> Self {
        self.0.notes.push(note.into());
        self
    }

    /// Puts `context` before the message.
    pub(crate) fn within(mut self, context: impl std::fmt::Display) -> Self {
        self.0.message = format!("{context}: {}", self.0.message).into();
        self
    }

    /// Removes all that came from values, if they are or came from a `secret`.
    pub(crate) fn concealed_if(mut self, secret: bool) -> Self {
        if secret {
            self.0.label = "the values here are secret".into();
            self.0.help = None;
        }
        self
    }

    /// Takes the secrets of `sent` out of the message of a provider, which may repeat what it got.
    pub(crate) fn without_secrets_of(mut self, sent: &Value) -> Self {
        self.0.message = sent.redact(&self.0.message).into();
        self
    }

    pub(crate) fn is_limit(&self) -> bool {
        self.0.code == Code::LimitExceeded
    }

    pub(crate) fn message(&self) -> &str {
        &self.0.message
    }

    pub(crate) fn into_diagnostic(self) -> Diagnostic {
        let Details { code, message, span, label, help, mut notes } = *self.0;
        let message = message.into_owned();
        // A provider's explanation may be long, and a diagnostic's message is cut.
        notes.extend((message.chars().count() > Diagnostic::MAX_MESSAGE).then(|| message.clone()));
        let diagnostic = Diagnostic { help, notes, ..Diagnostic::new(code, message) };
        match span {
            Some(span) => diagnostic.primary(span, label),
            None => diagnostic,
        }
    }
}

impl From<TooLarge> for Fault {
    fn from(error: TooLarge) -> Self {
        Self::new(error.to_string()).code(Code::LimitExceeded)
    }
}

/// The message and the label, for where a diagnostic cannot go.
impl std::fmt::Display for Fault {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        let Details { message, label, .. } = &*self.0;
        if label.is_empty() { f.write_str(message) } else { write!(f, "{message}: {label}") }
    }
}
