//! Descriptions and `language` settings, read from the schema's text each time they are asked for.

use std::collections::BTreeMap;

use serde_json::Value;
use smol_str::SmolStr;

use crate::index::Kind;
use crate::json::{Json, Object, Result};
use crate::{MemberId, Package, SchemaError};

/// What a schema says to people and code generators about one member or property.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Doc {
    /// Markdown, often with long examples: see [`strip_examples`](crate::strip_examples).
    pub description: Option<String>,
    /// The `language` object, such as `{"nodejs": {..}}`, or null.
    pub language: Value,
}

/// The documentation of a member and of its properties, by name.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct MemberDocs {
    /// The member's own.
    pub member: Doc,
    /// The inputs of a resource or function.
    pub inputs: BTreeMap<SmolStr, Doc>,
    /// The outputs of a resource or function, or the properties of an object type.
    pub properties: BTreeMap<SmolStr, Doc>,
    /// The state inputs of a resource.
    pub state_inputs: BTreeMap<SmolStr, Doc>,
    /// The members of an enum, in order.
    pub enum_members: Vec<Doc>,
}

impl Package {
    /// The documentation of one of this package's members.
    pub fn docs(&self, id: MemberId) -> std::result::Result<MemberDocs, SchemaError> {
        let Some(entry) = self.index.entry(id) else { return Ok(MemberDocs::default()) };
        self.read_object(entry.json, |json| member_docs(json, entry.kind()))
    }

    /// The package's settings for every language, by name.
    pub fn languages(&self) -> std::result::Result<Value, SchemaError> {
        self.read_object(self.index.header.language.unwrap_or_default(), |all| {
            Ok(all.0.iter().map(|(name, json)| (&**name, settings(Some(*json)))).collect())
        })
    }

    /// The package's settings for `language`, such as `nodejs`, or null.
    pub fn language(&self, language: &str) -> std::result::Result<Value, SchemaError> {
        let extent = self.index.header.language.unwrap_or_default();
        self.read_object(extent, |all| Ok(settings(all.get(language))))
    }
}

fn member_docs(json: &Object<'_>, kind: Kind) -> Result<MemberDocs> {
    let nested = |field| json.nested(field, |object| property_docs(object, "properties"));
    let (inputs, properties) = match kind {
        Kind::Function => (nested("inputs")?, nested("outputs")?),
        Kind::Resource | Kind::Provider | Kind::Type => {
            (property_docs(json, "inputProperties")?, property_docs(json, "properties")?)
        }
    };
    Ok(MemberDocs {
        member: doc(json),
        inputs,
        properties,
        state_inputs: nested("stateInputs")?,
        enum_members: json.elements("enum", |member| Ok(doc(&member.object()?)))?,
    })
}

fn property_docs(json: &Object<'_>, field: &str) -> Result<BTreeMap<SmolStr, Doc>> {
    let docs = json.entries(field, |name, property| Ok((name.into(), doc(&property.object()?))))?;
    Ok(docs.into_iter().collect())
}

/// Nothing depends on a description, so one that is not text is left out.
fn doc(json: &Object<'_>) -> Doc {
    let description = json.text("description").ok().flatten().map(String::from);
    Doc { description, language: settings(json.get("language")) }
}

fn settings(json: Option<Json<'_>>) -> Value {
    json.and_then(|json| json.parse("settings").ok()).unwrap_or_default()
}
