//! Values as the protocol's `Struct`s, with the dependencies that travel beside them.

use std::collections::BTreeMap;

use pcl_eval::monitor::Error;
use pcl_value::{Marks, Object, Urn, Value, wire};

use super::EngineMonitor;
use crate::proto::field::texts;
use crate::proto::monitor::Feature;
use crate::proto::{Dependencies, Struct};

/// Where the dependencies of a value go.
#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Carry {
    /// In other fields of the message, or nowhere.
    Beside,
    /// Within the value, if the engine has this feature.
    Within(Feature),
}

impl EngineMonitor {
    /// `object` in the richest form that the engine takes.
    pub(crate) fn encode(&self, object: &Object, carry: Carry) -> Result<Option<Struct>, Error> {
        self.message(&object.clone().into(), carry)?.to_struct().map(Some).map_err(unsendable)
    }

    /// `inputs` as a provider's component or method gets them. A reference there is no dependency:
    /// what the provider makes depends on the resource only if it reads from it.
    pub(super) fn for_provider_code(&self, inputs: &Object) -> Object {
        if !self.features.has(Feature::ResourceReferences) {
            return inputs.clone();
        }
        inputs.map(|_, input| input.with_independent_resources())
    }

    pub(super) fn encode_value(&self, value: &Value) -> Result<prost_types::Value, Error> {
        self.message(value, Carry::Beside)?.to_protobuf().map_err(unsendable)
    }

    fn message(&self, value: &Value, carry: Carry) -> Result<wire::Message, Error> {
        // Lowering a secret would put it in the state unencrypted.
        if value.holds_secret() {
            self.features.require(Feature::Secrets, "secrets")?;
        }
        let options = wire::Options {
            resources: self.features.has(Feature::ResourceReferences),
            output_values: matches!(carry, Carry::Within(feature) if self.features.has(feature)),
            byte_strings: self.features.has(Feature::ByteString),
            ..wire::Options::ALL
        };
        wire::encode(value, options).map_err(unsendable)
    }
}

fn unsendable(error: wire::Error) -> Error {
    Error::Failed(error.to_string())
}

/// The object in a message. An absent one is empty.
pub(crate) fn decode(fields: Option<Struct>) -> Result<Object, Error> {
    let message = wire::Message::from_struct(fields.unwrap_or_default());
    let value = message.and_then(|message| message.decode()).map_err(unsendable)?;
    properties(&value).ok_or_else(|| {
        Error::Failed(format!("the engine sent {} in place of an object", value.describe_kind()))
    })
}

/// The properties of an object, each with the marks of the whole.
pub(super) fn properties(value: &Value) -> Option<Object> {
    Some(value.as_object()?.map(|_, property| property.clone().marked(value.marks())))
}

/// The value in a message.
pub(crate) fn decode_value(value: prost_types::Value) -> Result<Value, Error> {
    wire::Message::from_protobuf(value).and_then(|message| message.decode()).map_err(unsendable)
}

/// The object in a message, with the dependencies that came beside it as marks.
///
/// Those of a property are left out if its parts carry all of them, which is more exact.
pub(crate) fn decode_with(
    fields: Option<Struct>,
    mut dependencies: BTreeMap<String, Dependencies>,
) -> Result<Object, Error> {
    Ok(decode(fields)?.map(|key, value| {
        let urns = dependencies.remove(key.as_str()).unwrap_or_default().urns;
        let beside = Marks::new(false, urns.into_iter().map(Urn::from));
        let within = value.all_marks();
        if within.union(&beside) == within { value.clone() } else { value.clone().marked(&beside) }
    }))
}

/// What each property of `object` depends on.
pub(crate) fn dependencies(object: &Object) -> BTreeMap<String, Dependencies> {
    let of = |value: &Value| Dependencies { urns: texts(value.all_marks().dependencies()) };
    object.iter().map(|(key, value)| (key.to_string(), of(value))).collect()
}
