//! Messages as `google.protobuf.Value` and `google.protobuf.Struct`.

use prost_types::value::Kind as Proto;
use prost_types::{ListValue, NullValue, Struct};

use super::{Error, Message};
use crate::{Kind, List, Number, Object, Value, descend};

/// Protobuf libraries encode, decode and drop by recursion, so deeper values are refused.
const MAX_DEPTH: usize = 1000;

impl Message {
    /// Reads a `google.protobuf.Value`.
    pub fn from_protobuf(value: prost_types::Value) -> Result<Self, Error> {
        read(value).map(Self)
    }

    /// Reads a `google.protobuf.Struct`.
    pub fn from_struct(fields: Struct) -> Result<Self, Error> {
        read_struct(fields).map(Self)
    }

    /// The message as a `google.protobuf.Value`.
    pub fn to_protobuf(&self) -> Result<prost_types::Value, Error> {
        write(&self.0, 0)
    }

    /// The message as a `google.protobuf.Struct`, which only an object can be.
    pub fn to_struct(&self) -> Result<Struct, Error> {
        let not_object = || Error::Malformed("only an object can be a `Struct`".into());
        write_struct(self.0.as_object().ok_or_else(not_object)?, 0)
    }
}

fn read(value: prost_types::Value) -> Result<Value, Error> {
    match value.kind.ok_or_else(|| Error::Malformed("a value has no kind".into()))? {
        Proto::NullValue(_) => Ok(Value::NULL),
        Proto::BoolValue(value) => Ok(value.into()),
        Proto::NumberValue(value) => Number::from_f64(value)
            .map(Value::from)
            .ok_or_else(|| Error::Malformed("a number is NaN".into())),
        Proto::StringValue(text) => Ok(text.into()),
        Proto::ListValue(list) => descend(|| {
            list.values.into_iter().map(read).collect::<Result<List, _>>().map(Value::from)
        }),
        Proto::StructValue(fields) => descend(|| read_struct(fields)),
    }
}

fn read_struct(fields: Struct) -> Result<Value, Error> {
    let entries = fields.fields.into_iter().map(|(key, value)| Ok((key, read(value)?)));
    entries.collect::<Result<Object, _>>().map(Value::from)
}

fn write(value: &Value, depth: usize) -> Result<prost_types::Value, Error> {
    let kind = match &value.kind {
        _ if depth > MAX_DEPTH => return Err(Error::TooDeep(MAX_DEPTH)),
        Kind::Bool(value) => Proto::BoolValue(*value),
        Kind::Number(number) => Proto::NumberValue(number.to_f64()),
        Kind::String(text) => Proto::StringValue(text.to_string()),
        Kind::List(list) => {
            let values = list.iter().map(|item| write(item, depth + 1));
            Proto::ListValue(ListValue { values: descend(|| values.collect::<Result<_, _>>())? })
        }
        Kind::Object(object) => Proto::StructValue(descend(|| write_struct(object, depth))?),
        // A message holds no other kind but null.
        _ => Proto::NullValue(NullValue::NullValue.into()),
    };
    Ok(prost_types::Value { kind: Some(kind) })
}

fn write_struct(object: &Object, depth: usize) -> Result<Struct, Error> {
    let fields = object.iter().map(|(key, value)| Ok((key.to_string(), write(value, depth + 1)?)));
    Ok(Struct { fields: fields.collect::<Result<_, Error>>()? })
}
