//! Conversions between scalars: as operators make them, and as config text is parsed.

use std::borrow::Cow;

use pcl_value::{Kind, Number, SmolStr, Value};

use crate::fault::{Fault, Result};

/// A number, or a string that spells one.
#[inline]
pub(crate) fn number(value: &Value) -> Result<Cow<'_, Number>> {
    match value.kind() {
        Kind::Number(number) => Ok(Cow::Borrowed(number)),
        Kind::String(text) => text.parse().map(Cow::Owned).map_err(|_| not_a("number", value)),
        _ => Err(Fault::expected("a number", value)),
    }
}

/// A number with no fraction.
pub(crate) fn index(value: &Value) -> Result<i64> {
    let whole = number(value).ok().and_then(|number| number.to_i64());
    whole.ok_or_else(|| Fault::new("the index of a list must be a whole number").showing(value))
}

/// A bool, or a string that spells one.
#[inline]
pub(crate) fn bool(value: &Value) -> Result<bool> {
    match value.kind() {
        Kind::Bool(truth) => Ok(*truth),
        Kind::String(text) => match text.as_str() {
            "true" | "1" => Ok(true),
            "false" | "0" => Ok(false),
            _ => Err(not_a("bool", value)),
        },
        _ => Err(Fault::expected("a bool", value)),
    }
}

/// The text of any scalar, which must be UTF-8.
#[inline]
pub(crate) fn text(value: &Value) -> Result<SmolStr> {
    match value.kind() {
        Kind::String(text) => Ok(text.clone()),
        Kind::Number(number) => Ok(number.with_text(|text| text.into())),
        Kind::Bool(truth) => Ok(SmolStr::new_static(if *truth { "true" } else { "false" })),
        Kind::Bytes(_) => Err(Fault::new("the string is not valid UTF-8").showing(value)),
        _ => Err(Fault::expected("a string", value)),
    }
}

/// The bytes of any scalar.
#[inline]
pub(crate) fn bytes(value: &Value) -> Result<Cow<'_, [u8]>> {
    match value.as_bytes() {
        Some(bytes) => Ok(Cow::Borrowed(bytes)),
        None => text(value).map(|text| Cow::Owned(text.as_bytes().to_vec())),
    }
}

/// A number or bool as a string, and anything else as it is. Marks stay.
pub(crate) fn printed(value: &Value) -> Value {
    match value.kind() {
        Kind::Number(_) | Kind::Bool(_) => Value::from(text(value).ok()).marked(value.marks()),
        _ => value.clone(),
    }
}

/// A string parsed as a finite double, and anything else as it is.
pub(crate) fn parsed_number(value: &Value) -> Result<Value> {
    let Some(text) = value.as_str() else { return Ok(value.clone()) };
    let number =
        text.parse().ok().filter(|number: &f64| number.is_finite()).and_then(Number::from_f64);
    number.map(Value::from).ok_or_else(|| not_a("number", value))
}

/// A string parsed as a bool, and anything else as it is.
pub(crate) fn parsed_bool(value: &Value) -> Result<Value> {
    match value.as_str() {
        None => Ok(value.clone()),
        Some("1" | "t" | "T" | "true" | "True" | "TRUE") => Ok(true.into()),
        Some("0" | "f" | "F" | "false" | "False" | "FALSE") => Ok(false.into()),
        Some(_) => Err(not_a("bool", value)),
    }
}

fn not_a(kind: &str, value: &Value) -> Fault {
    Fault::new(format!("expected a {kind}, found a string that is not one")).showing(value)
}
