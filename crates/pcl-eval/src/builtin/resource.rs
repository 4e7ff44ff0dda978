//! Builtins that read a resource.

use pcl_value::{Urn, Value};

use super::Arguments;
use crate::expr;
use crate::fault::{Fault, Result};

/// The name or the type of a resource, which no secret property makes secret.
pub(super) fn part_of_urn(arguments: &Arguments, part: fn(&Urn) -> &str) -> Result<Value> {
    arguments.read(0, |value| match value.as_resource() {
        Some(resource) => Ok(Value::from(part(&resource.urn)).marked(value.marks())),
        None if value.is_unknown() => Ok(value.clone()),
        None => Err(Fault::expected("a resource", value)),
    })
}

/// An output of a stack reference, or null if the stack has no such output.
pub(super) fn stack_output(arguments: &Arguments) -> Result<Value> {
    let (reference, name) = (arguments.get(0)?, arguments.get(1)?);
    if reference.is_unknown() || name.is_unknown() {
        return Ok(expr::unknown_from([reference, name]));
    }
    let property = |name| reference.properties()?.get(name);
    let expected = |value: &Value| Fault::expected("a stack reference", value);
    let outputs = arguments.read(0, |value| property("outputs").ok_or_else(|| expected(value)))?;
    let key = arguments.text(1)?;
    let output = match outputs.as_object() {
        Some(outputs) => outputs.get(&key).cloned().unwrap_or_default(),
        None => outputs.clone(),
    };
    let is_listed = property("secretOutputNames").is_some_and(|names| {
        names.as_list().is_some_and(|names| names.iter().any(|name| name.as_str() == Some(&key)))
            || names.as_object().is_some_and(|names| names.get(&key).is_some())
    });
    let output = if is_listed { output.secret() } else { output };
    Ok(output.marked(outputs.marks()).marked(reference.marks()).marked(name.marks()))
}
