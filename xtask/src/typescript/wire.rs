//! Comparing values in Pulumi's wire form.

use serde_json::{Map, Value};

const SIGNATURE: &str = "4dabf18193072939515e22adb298388d";
const SECRET: &str = "1b47061264138c4ac30d75fd1eb44270";

/// PCL computes with more than a double's precision, and rounds only at the end.
const TOLERANCE: f64 = 1e-12;

/// The first place where two values differ. A null property is the same as none, as it is to the engine.
pub(super) fn same(path: &str, expected: &Value, found: &Value) -> Result<(), String> {
    match (expected, found) {
        (Value::Object(left), Value::Object(right))
            if left.get(SIGNATURE) == right.get(SIGNATURE) =>
        {
            let keys = left.keys().chain(right.keys()).filter(|key| !is_derived(left, key));
            keys.into_iter()
                .try_for_each(|key| same(&format!("{path}.{key}"), &expected[key], &found[key]))
        }
        (Value::Array(left), Value::Array(right)) if left.len() == right.len() => {
            (0..left.len()).try_for_each(|at| same(&format!("{path}[{at}]"), &left[at], &right[at]))
        }
        _ if expected == found || are_close(expected.as_f64(), found.as_f64()) => Ok(()),
        _ => Err(format!("{path} should be {expected}, and is {found}")),
    }
}

/// `value` with no secret mark inside another, where it changes nothing.
pub(super) fn with_outer_marks(value: &Value, is_inside_secret: bool) -> Value {
    let is_secret = value[SIGNATURE] == SECRET;
    let part = |part| with_outer_marks(part, is_inside_secret || is_secret);
    match value {
        _ if is_secret && is_inside_secret => part(&value["value"]),
        Value::Object(entries) => {
            entries.iter().map(|(key, value)| (key.clone(), part(value))).collect()
        }
        Value::Array(elements) => elements.iter().map(part).collect(),
        _ => value.clone(),
    }
}

/// `value` with the URN of each resource in place of a reference to it.
pub(super) fn with_urns(value: &Value) -> Value {
    match value {
        Value::Object(entries)
            if entries.contains_key(SIGNATURE) && entries.contains_key("urn") =>
        {
            value["urn"].clone()
        }
        Value::Object(entries) => {
            entries.iter().map(|(key, value)| (key.clone(), with_urns(value))).collect()
        }
        Value::Array(elements) => elements.iter().map(with_urns).collect(),
        _ => value.clone(),
    }
}

/// Whether this is a field of an asset or a resource reference that the engine works out or ignores.
fn is_derived(object: &Map<String, Value>, key: &str) -> bool {
    object.contains_key(SIGNATURE)
        && matches!(key, "hash" | "packageVersion" | "__pulumiAsset" | "__pulumiArchive")
}

fn are_close(left: Option<f64>, right: Option<f64>) -> bool {
    left.zip(right)
        .is_some_and(|(left, right)| (left - right).abs() <= TOLERANCE * left.abs().max(1.0))
}
