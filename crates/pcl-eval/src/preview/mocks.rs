//! Outputs of resources and answers of functions, given by name or by token.

use std::collections::{BTreeMap, BTreeSet};
use std::sync::Mutex;

use pcl::diagnostics::{Code, Diagnostic};
use pcl_value::{Object, SmolStr, Value, wire};
use smol_str::format_smolstr;

use super::lock;
use crate::fault::Fault;

/// What a [`Preview`](super::Preview) answers in place of providers.
#[derive(Default)]
pub struct Mocks {
    pub(super) resources: Table<Object>,
    pub(super) invokes: Table<Object>,
    exists: Table<bool>,
}

/// The text of mocks is malformed.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("{0}")]
pub struct MockError(String);

#[derive(Default)]
pub(super) struct Table<T> {
    /// By name, or by the short form of a token, which may be written in several ways.
    mocks: BTreeMap<SmolStr, Vec<Mock<T>>>,
    /// The names and tokens that were asked for, from which to suggest.
    asked: Mutex<BTreeSet<SmolStr>>,
}

pub(super) struct Mock<T> {
    pub(super) written: SmolStr,
    pub(super) value: T,
    /// The tokens of all that it has stood in for.
    tokens: Mutex<BTreeSet<SmolStr>>,
}

impl<T> Mock<T> {
    pub(super) fn tokens(&self) -> BTreeSet<SmolStr> {
        lock(&self.tokens).clone()
    }
}

impl Mocks {
    /// Reads `{"resources": {KEY: OUTPUTS}, "invokes": {KEY: RESULT}, "exists": {KEY: BOOL}}`, with
    /// values in the wire form.
    pub fn from_json(text: &str) -> Result<Self, MockError> {
        let document = wire::Message::from_json(text).and_then(|message| message.decode());
        let document = document.map_err(|error| MockError(error.to_string()))?;
        let mut mocks = Self::default();
        for (section, entries) in object(&document, "the mocks")?.iter() {
            let add = match section.as_str() {
                "resources" => Self::with_written_outputs,
                "invokes" => {
                    |mocks: Self, key: &str, result: &Value| Ok(mocks.with_invoke(key, result))
                }
                "exists" => Self::with_written_answer,
                _ => {
                    let expected = "`resources`, `invokes` or `exists`";
                    return Err(MockError(format!("expected {expected}, found `{section}`")));
                }
            };
            for (key, value) in object(entries, &format!("`{section}`"))?.iter() {
                mocks = add(mocks, key, value)?;
            }
        }
        Ok(mocks)
    }

    fn with_written_outputs(self, key: &str, outputs: &Value) -> Result<Self, MockError> {
        Ok(self.with_resource(key, object(outputs, &format!("the outputs of `{key}`"))?.clone()))
    }

    fn with_written_answer(self, key: &str, answer: &Value) -> Result<Self, MockError> {
        let exists = answer.as_bool().filter(|_| !answer.is_secret());
        let wrong = || MockError(format!("whether `{key}` exists must be `true` or `false`"));
        Ok(self.with_exists(key, exists.ok_or_else(wrong)?))
    }

    /// Gives `outputs`, `id` among them, to the resource called `key`, or to each of that type.
    #[must_use]
    pub fn with_resource(mut self, key: &str, outputs: Object) -> Self {
        self.resources.insert(key, outputs);
        self
    }

    /// Gives `result` to the invokes in the declaration called `key`, or to each of that token.
    #[must_use]
    pub fn with_invoke(mut self, key: &str, result: &Value) -> Self {
        let returned = match result.as_object() {
            Some(object) => object.map(|_, value| value.clone().marked(result.marks())),
            None => Object::from_iter([("result", result.clone())]),
        };
        self.invokes.insert(key, returned);
        self
    }

    /// Answers `resourceExists` for the id `key`, in the declaration called `key`, or for that type.
    #[must_use]
    pub fn with_exists(mut self, key: &str, exists: bool) -> Self {
        self.exists.insert(key, exists);
        self
    }

    /// An error for each mock that has matched nothing.
    pub fn unused(&self) -> Vec<Diagnostic> {
        let (resources, invokes) =
            (self.resources.unused("resource"), self.invokes.unused("invoke"));
        resources.chain(invokes).chain(self.exists.unused("call of `resourceExists`")).collect()
    }

    pub(super) fn resource(&self, name: &str, token: &str) -> impl Iterator<Item = &Object> {
        self.resources.matching(Some(name), token).into_iter()
    }

    pub(super) fn result(&self, name: Option<&str>, token: &str) -> Option<Object> {
        self.invokes
            .matching(name, token)
            .into_iter()
            .cloned()
            .reduce(|result, mock| result.merged(&mock))
    }

    pub(super) fn exists(&self, name: &str, token: &str, id: &str) -> Option<bool> {
        // An id may be secret, so it is never kept as a suggestion.
        let by_id = self.exists.take(&short_form(id), token);
        self.exists.matching(Some(name), token).into_iter().chain(by_id).last().copied()
    }
}

impl<T> Table<T> {
    fn insert(&mut self, key: &str, value: T) {
        let mock = Mock { written: key.into(), value, tokens: Mutex::default() };
        self.mocks.entry(short_form(key)).or_default().push(mock);
    }

    pub(super) fn mocks(&self) -> impl Iterator<Item = &Mock<T>> {
        self.mocks.values().flatten()
    }

    /// The mocks of the token and then those of the name, which are laid over them.
    fn matching(&self, name: Option<&str>, token: &str) -> Vec<&T> {
        if self.mocks.is_empty() {
            return Vec::new();
        }
        let keys: Vec<_> = [token].into_iter().chain(name).map(short_form).collect();
        lock(&self.asked).extend(keys.iter().cloned());
        keys.iter().flat_map(|key| self.take(key, token)).collect()
    }

    /// The mocks at `key`, which from now on count as used for `token`.
    fn take(&self, key: &str, token: &str) -> Vec<&T> {
        let found = self.mocks.get(key).into_iter().flatten();
        found
            .inspect(|mock| _ = lock(&mock.tokens).insert(token.into()))
            .map(|mock| &mock.value)
            .collect()
    }

    fn unused(&self, kind: &str) -> impl Iterator<Item = Diagnostic> {
        let asked = lock(&self.asked);
        self.mocks().filter(|mock| mock.tokens().is_empty()).map(move |Mock { written, .. }| {
            Fault::new(format!("the mock `{written}` matches no {kind}"))
                .code(Code::InvalidMock)
                .suggesting(&short_form(written), asked.iter().map(SmolStr::as_str))
                .into_diagnostic()
        })
    }
}

fn object<'a>(value: &'a Value, what: &str) -> Result<&'a Object, MockError> {
    let found = value.as_object().filter(|_| !value.is_secret());
    found.ok_or_else(|| {
        MockError(format!("{what} must be a plain object, not {}", value.describe_kind()))
    })
}

/// A token as programs write it: `aws:s3:Bucket` for `aws:s3/bucket:Bucket`. A name stays as it is.
fn short_form(key: &str) -> SmolStr {
    let Some((package, rest)) = key.split_once(':') else { return key.into() };
    let (module, member) = rest.split_once(':').unwrap_or(("", rest));
    let module = match module.rsplit_once('/') {
        Some((module, file)) if file.eq_ignore_ascii_case(member) => module,
        _ => module,
    };
    format_smolstr!("{package}:{}:{member}", if module.is_empty() { "index" } else { module })
}
