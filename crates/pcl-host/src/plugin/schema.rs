//! The package schema of a plugin: config blocks are inputs, and output blocks are outputs.

use std::collections::HashMap;

use heck::ToUpperCamelCase;
use pcl::Checked;
use pcl::program::Node;
use pcl::types::{Ty, TyKind, Types};
use serde_json::{Map, Value as Json, json};

use super::Library;

/// Deeper parts of a type are described as `Any`.
const MAX_DEPTH: usize = 32;

/// The schema of all of `library`'s components.
pub(super) fn describe(library: &Library) -> Json {
    let mut named = Map::new();
    let mut resources = Map::new();
    for (token, checked) in &library.components {
        let mut writer = Writer { types: checked.types(), named: &mut named, done: HashMap::new() };
        resources.insert(token.clone(), writer.component(token, checked));
    }
    json!({ "name": library.name, "resources": resources, "types": named })
}

struct Writer<'a> {
    types: &'a Types,
    /// The object types so far, by token. A schema has no anonymous ones.
    named: &'a mut Map<String, Json>,
    done: HashMap<Ty, Json>,
}

/// The properties of a component or an object type.
#[derive(Default)]
struct Properties {
    all: Map<String, Json>,
    required: Vec<String>,
}

impl Properties {
    fn add(&mut self, name: &str, description: Json, is_required: bool) {
        self.all.insert(name.into(), description);
        self.required.extend(is_required.then(|| name.into()));
    }
}

impl Writer<'_> {
    fn component(&mut self, token: &str, checked: &Checked) -> Json {
        let program = checked.root();
        let (mut inputs, mut outputs) = (Properties::default(), Properties::default());
        for (node, config) in program.configs() {
            let mut property =
                self.property(token, node, config.declared, config.description.as_deref());
            if config.secret {
                property["secret"] = true.into();
            }
            inputs.add(&node.logical_name, property, config.is_required());
        }
        for (node, output) in program.outputs() {
            let ty = if node.ty == Ty::DYNAMIC { program[output.value].ty } else { node.ty };
            let ty = self.types.resolved(ty);
            let property = self.property(token, node, ty, output.description.as_deref());
            outputs.add(&node.logical_name, property, self.is_required(ty));
        }
        json!({
            "isComponent": true,
            "inputProperties": inputs.all,
            "requiredInputs": inputs.required,
            "properties": outputs.all,
            "required": outputs.required,
        })
    }

    fn property(&mut self, owner: &str, node: &Node, ty: Ty, description: Option<&str>) -> Json {
        let mut property = self.ty(ty, &part(owner, &node.logical_name), 0);
        if let Some(description) = description {
            property["description"] = description.into();
        }
        property
    }

    fn is_required(&self, ty: Ty) -> bool {
        !self.types.is_optional(ty) && !ty.is_unchecked()
    }

    /// Describes `ty`, which holds no eventual. An object type in it is named after `place`.
    fn ty(&mut self, ty: Ty, place: &str, depth: usize) -> Json {
        if let Some(known) = self.done.get(&ty) {
            return known.clone();
        }
        let types = self.types;
        let description = match types.kind(types.widen(ty)) {
            _ if depth > MAX_DEPTH => builtin("Any"),
            TyKind::Bool => json!({ "type": "boolean" }),
            TyKind::Int => json!({ "type": "integer" }),
            TyKind::Number => json!({ "type": "number" }),
            TyKind::String | TyKind::Id => json!({ "type": "string" }),
            TyKind::Asset => builtin("Asset"),
            TyKind::Archive => builtin("Archive"),
            TyKind::Enum(enumeration) => self.ty(enumeration.base(), place, depth),
            TyKind::List(item) | TyKind::Set(item) => {
                json!({ "type": "array", "items": self.ty(*item, place, depth + 1) })
            }
            TyKind::Tuple(items) => {
                json!({ "type": "array", "items": self.common(items, place, depth) })
            }
            TyKind::Map(item) => {
                json!({ "type": "object", "additionalProperties": self.ty(*item, place, depth + 1) })
            }
            TyKind::Object(fields) if !fields.is_empty() => self.object(fields, place, depth),
            TyKind::Union(members) => self.common(members, place, depth),
            // The types of other packages stay out, so that users need only this one's SDK.
            _ => builtin("Any"),
        };
        self.done.insert(ty, description.clone());
        description
    }

    /// The one description that fits all of `members` but `none`, or else `Any`.
    fn common(&mut self, members: &[Ty], place: &str, depth: usize) -> Json {
        let present = members.iter().filter(|&&member| member != Ty::NONE);
        let mut all: Vec<_> = present.map(|&member| self.ty(member, place, depth + 1)).collect();
        all.dedup();
        all.pop().filter(|_| all.is_empty()).unwrap_or_else(|| builtin("Any"))
    }

    fn object(&mut self, fields: &[pcl::types::Field], place: &str, depth: usize) -> Json {
        let mut properties = Properties::default();
        for field in fields {
            let description = self.ty(field.ty, &part(place, &field.name), depth + 1);
            properties.add(&field.name, description, self.is_required(field.ty));
        }
        let definition = json!({ "type": "object", "properties": properties.all, "required": properties.required });
        let mut token = place.to_owned();
        for number in 2.. {
            if self.named.get(&token).is_none_or(|other| *other == definition) {
                break;
            }
            token = format!("{place}{number}");
        }
        self.named.insert(token.clone(), definition);
        json!({ "$ref": format!("#/types/{token}") })
    }
}

/// The token for the type of the property `name` of `owner`.
fn part(owner: &str, name: &str) -> String {
    let name: String =
        name.to_upper_camel_case().chars().filter(char::is_ascii_alphanumeric).collect();
    format!("{owner}{}", if name.is_empty() { "Value" } else { &name })
}

fn builtin(name: &str) -> Json {
    json!({ "$ref": format!("pulumi.json#/{name}") })
}
