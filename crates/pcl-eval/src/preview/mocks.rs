//! Outputs of resources and results of functions, given by name or by token.

use std::collections::{BTreeMap, BTreeSet};
use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::{Mutex, PoisonError};

use pcl::diagnostics::{Code, Diagnostic, suggest};
use pcl_value::{Object, SmolStr, Value, wire};
use smol_str::format_smolstr;

/// What a [`Preview`](super::Preview) answers in place of providers.
#[derive(Default)]
pub struct Mocks {
    resources: Table,
    invokes: Table,
}

/// The text of mocks is malformed.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("{0}")]
pub struct MockError(String);

#[derive(Default)]
struct Table {
    /// By name, or by the short form of a token.
    mocks: BTreeMap<SmolStr, Mock>,
    /// The names and tokens that were asked for, from which to suggest.
    asked: Mutex<BTreeSet<SmolStr>>,
}

struct Mock {
    written: SmolStr,
    value: Object,
    used: AtomicBool,
}

impl Mocks {
    /// Reads `{"resources": {KEY: OUTPUTS}, "invokes": {KEY: RESULT}}`, with values in the wire form.
    pub fn from_json(text: &str) -> Result<Self, MockError> {
        let document = wire::Message::from_json(text).and_then(|message| message.decode());
        let document = document.map_err(|error| MockError(error.to_string()))?;
        let mut mocks = Self::default();
        for (section, entries) in object(&document, "the mocks")?.iter() {
            let entries = object(entries, &format!("`{section}`"))?.iter();
            match section.as_str() {
                "resources" => {
                    for (key, outputs) in entries {
                        mocks = mocks.with_resource(
                            key,
                            object(outputs, &format!("the outputs of `{key}`"))?.clone(),
                        );
                    }
                }
                "invokes" => {
                    mocks =
                        entries.fold(mocks, |mocks, (key, result)| mocks.with_invoke(key, result))
                }
                _ => {
                    return Err(MockError(format!(
                        "expected `resources` or `invokes`, found `{section}`"
                    )));
                }
            }
        }
        Ok(mocks)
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

    /// An error for each mock that has matched nothing.
    pub fn unused(&self) -> Vec<Diagnostic> {
        self.resources.unused("resource").chain(self.invokes.unused("invoke")).collect()
    }

    pub(super) fn resource(&self, name: &str, token: &str) -> impl Iterator<Item = &Object> {
        self.resources.matching(Some(name), token)
    }

    pub(super) fn result(&self, name: Option<&str>, token: &str) -> Option<Object> {
        self.invokes.matching(name, token).cloned().reduce(|result, mock| result.merged(&mock))
    }
}

impl Table {
    fn insert(&mut self, key: &str, value: Object) {
        self.mocks.insert(
            short_form(key),
            Mock { written: key.into(), value, used: AtomicBool::new(false) },
        );
    }

    /// The mock of the token and then that of the name, which is laid over it.
    fn matching(&self, name: Option<&str>, token: &str) -> impl Iterator<Item = &Object> {
        let keys = if self.mocks.is_empty() {
            Vec::new()
        } else {
            [token].into_iter().chain(name).map(short_form).collect()
        };
        self.asked.lock().unwrap_or_else(PoisonError::into_inner).extend(keys.iter().cloned());
        let found = keys.into_iter().filter_map(|key| self.mocks.get(&key));
        found.inspect(|mock| mock.used.store(true, Ordering::Relaxed)).map(|mock| &mock.value)
    }

    fn unused(&self, kind: &str) -> impl Iterator<Item = Diagnostic> {
        let asked = self.asked.lock().unwrap_or_else(PoisonError::into_inner);
        self.mocks.iter().filter(|(_, mock)| !mock.used.load(Ordering::Relaxed)).map(
            move |(key, mock)| {
                let error = Diagnostic::new(
                    Code::InvalidMock,
                    format!("the mock `{}` matches no {kind}", mock.written),
                );
                match suggest::closest(key, asked.iter().map(SmolStr::as_str)) {
                    Some(closest) => error.help(format!("did you mean `{}`?", closest.name)),
                    None => error,
                }
            },
        )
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
