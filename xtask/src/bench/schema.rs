//! A provider's schema, of about 10 kB for each resource, as the large clouds' are.

use serde_json::{Map, Value, json};

pub(super) const FILE: &str = "schemas/acme-1.0.0.json";

/// How many resources a program may count on.
pub(super) const KINDS: usize = 50;

pub(super) fn token(kind: usize) -> String {
    format!("acme:m{}:Box{kind}", kind % 20)
}

/// A package of `kinds` resources, each with `settings` inputs beside the usual ones.
pub(super) fn package(kinds: usize, settings: usize) -> String {
    let each =
        |member: &dyn Fn(usize) -> (String, Value)| (0..kinds).map(member).collect::<Map<_, _>>();
    let resources = each(&|kind| (token(kind), resource(kind, settings)));
    let types = each(&|kind| (format!("{}Rule", token(kind)), rule()));
    let sections = [("resources", resources), ("types", types)];
    let [resources, types] =
        sections.map(|(name, members)| format!("\"{name}\": {:#}", Value::Object(members)));
    format!("{{\"name\": \"acme\", \"version\": \"1.0.0\", {resources}, {types}}}")
}

fn resource(kind: usize, settings: usize) -> Value {
    let mut properties = json!({
        "displayName": property("string"),
        "parentId": property("string"),
        "maxSize": property("integer"),
        "tags": {"type": "object", "additionalProperties": {"type": "string"}},
        "rules": {"type": "array", "items": {"$ref": format!("#/types/{}Rule", token(kind))}},
    });
    for setting in 0..settings {
        properties[format!("setting{setting}")] = property("string");
    }
    let example = "An example:\n```\nbox = { \"name\": \"caf\u{e9}\", \"sizes\": [1, 2] }\n```\n";
    json!({
        "description": example.repeat(80),
        "inputProperties": properties,
        "properties": properties,
        "required": ["displayName"],
    })
}

fn rule() -> Value {
    json!({"type": "object", "properties": {"fromPort": property("integer"), "protocol": property("string")}})
}

fn property(kind: &str) -> Value {
    json!({"type": kind, "description": "What this holds, and what changing it does."})
}
