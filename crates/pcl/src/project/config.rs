//! The `config` sections of a project and of its stacks.

use indexmap::IndexMap;
use serde::Deserialize;
use serde_json::Value;
use serde_saphyr::Spanned;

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

#[derive(Default, Deserialize)]
struct Document {
    config: Option<IndexMap<String, Spanned<Value>>>,
}

/// In a project, an object declares a key, and may give it a `value` or a `default`.
pub(super) fn of_project(
    file: &Yaml,
    project: Option<&str>,
) -> Result<Vec<ConfigValue>, ProjectError> {
    let given = |(key, entry): (String, Spanned<Value>)| {
        let Value::Object(declaration) = &entry.value else {
            return (!entry.value.is_null())
                .then(|| scalar_or_collection(file, qualify(key, project), &entry));
        };
        let value = declaration
            .get("value")
            .or(declaration.get("default"))
            .filter(|value| !value.is_null())?;
        let is_secret = declares_secret(&entry.value);
        Some(ConfigValue { key: qualify(key, project), text: Some(text(value)), is_secret })
    };
    Ok(entries(file)?.into_iter().filter_map(given).collect())
}

pub(super) fn secret_keys(file: &Yaml, project: Option<&str>) -> Result<Vec<String>, ProjectError> {
    let secret = entries(file)?.into_iter().filter(|(_, entry)| declares_secret(&entry.value));
    Ok(secret.map(|(key, _)| qualify(key, project)).collect())
}

fn declares_secret(declaration: &Value) -> bool {
    declaration.get("secret") == Some(&Value::Bool(true))
}

pub(super) fn of_stack(
    file: &Yaml,
    project: Option<&str>,
) -> Result<Vec<ConfigValue>, ProjectError> {
    let given = |(key, entry)| scalar_or_collection(file, qualify(key, project), &entry);
    Ok(entries(file)?.into_iter().map(given).collect())
}

fn entries(file: &Yaml) -> Result<IndexMap<String, Spanned<Value>>, ProjectError> {
    Ok(file.read::<Document>()?.and_then(|document| document.config).unwrap_or_default())
}

fn scalar_or_collection(file: &Yaml, key: String, entry: &Spanned<Value>) -> ConfigValue {
    let text = match &entry.value {
        // `1.10` may well be a version, so its digits are kept.
        Value::Number(_) => Some(file.written(entry).into()),
        value => (!is_encrypted(value)).then(|| text(value)),
    };
    ConfigValue { key, is_secret: text.is_none(), text }
}

fn text(value: &Value) -> String {
    match value {
        Value::Null => String::new(),
        Value::String(text) => text.clone(),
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

fn qualify(key: String, project: Option<&str>) -> String {
    match project {
        Some(project) if !key.contains(':') => format!("{project}:{key}"),
        _ => key,
    }
}

/// Leaves out the text of a secret.
impl std::fmt::Debug for ConfigValue {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        let text = self.text.as_deref().filter(|_| !self.is_secret);
        write!(f, "{} = {}", self.key, text.unwrap_or("[secret]"))
    }
}
