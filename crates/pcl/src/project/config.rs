//! The `config` sections of a project and of its stacks.

use std::path::PathBuf;

use indexmap::IndexMap;
use serde::Deserialize;
use serde_json::Value;

use super::{ProjectError, Yaml};

/// One config value, as the engine would hand it to the program.
#[derive(Clone, PartialEq, Eq)]
pub struct ConfigValue {
    /// `NAMESPACE:NAME`. A key that is written without a namespace gets the project's name.
    pub key: String,
    /// A scalar's text or a collection's JSON, or `None` if any of it is encrypted.
    pub text: Option<String>,
    /// Whether it is secret.
    pub is_secret: bool,
}

#[derive(Deserialize)]
struct Document<T> {
    config: Option<T>,
}

type Entries = IndexMap<String, Value>;

/// In a project, an object declares a key, and may give it a `value` or a `default`.
pub(super) fn of_project(
    file: &Yaml,
    project: Option<&str>,
) -> Result<Vec<ConfigValue>, ProjectError> {
    let given = |(key, entry): (String, Value)| {
        let value = match &entry {
            Value::Object(declaration) => declaration.get("value").or(declaration.get("default"))?,
            value => value,
        };
        let (key, is_secret) = (qualify(key, project), declares_secret(&entry));
        (!value.is_null()).then(|| ConfigValue { key, text: Some(text(value)), is_secret })
    };
    Ok(declarations(file)?.into_iter().filter_map(given).collect())
}

pub(super) fn secret_keys(file: &Yaml, project: Option<&str>) -> Result<Vec<String>, ProjectError> {
    let secret = declarations(file)?.into_iter().filter(|(_, entry)| declares_secret(entry));
    Ok(secret.map(|(key, _)| qualify(key, project)).collect())
}

fn declares_secret(declaration: &Value) -> bool {
    declaration.get("secret") == Some(&Value::Bool(true))
}

pub(super) fn of_stack(
    file: &Yaml,
    project: Option<&str>,
) -> Result<Vec<ConfigValue>, ProjectError> {
    let given = |(key, value): (String, Value)| {
        let is_secret = is_encrypted(&value);
        let text = (!is_secret).then(|| text(&value));
        ConfigValue { key: qualify(key, project), text, is_secret }
    };
    Ok(entries(file)?.into_iter().map(given).collect())
}

/// Pulumi takes a project's `config` that is a string for its `stackConfigDir`.
pub(super) fn stack_directory(file: &Yaml) -> Option<PathBuf> {
    file.read::<Document<PathBuf>>().ok()??.config
}

fn declarations(file: &Yaml) -> Result<Entries, ProjectError> {
    if stack_directory(file).is_some() { Ok(Entries::new()) } else { entries(file) }
}

fn entries(file: &Yaml) -> Result<Entries, ProjectError> {
    Ok(file.read::<Document<_>>()?.and_then(|document| document.config).unwrap_or_default())
}

/// The engine sends a number's value and not its spelling: `1.10` is `1.1`, and `1.0` is `1`.
fn text(value: &Value) -> String {
    match (value, value.as_f64()) {
        (Value::Null, _) => String::new(),
        (Value::String(text), _) => text.clone(),
        (_, Some(number)) if value.is_f64() => number.to_string(),
        _ => value.to_string(),
    }
}

fn is_encrypted(value: &Value) -> bool {
    match value {
        Value::Object(map) if map.len() == 1 && map.get("secure").is_some_and(Value::is_string) => {
            true
        }
        Value::Object(map) => map.values().any(is_encrypted),
        Value::Array(items) => items.iter().any(is_encrypted),
        _ => false,
    }
}

/// Pulumi also takes `NAMESPACE:config:NAME` for `NAMESPACE:NAME`.
fn qualify(key: String, project: Option<&str>) -> String {
    match project {
        Some(project) if !key.contains(':') => format!("{project}:{key}"),
        _ => key.replacen(":config:", ":", 1),
    }
}

/// Leaves out the text of a secret.
impl std::fmt::Debug for ConfigValue {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        let text = self.text.as_deref().filter(|_| !self.is_secret);
        write!(f, "{} = {}", self.key, text.unwrap_or("[secret]"))
    }
}
