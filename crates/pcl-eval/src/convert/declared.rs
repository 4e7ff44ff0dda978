//! Finding a property that a schema does not declare, in what stands in for a provider's answer.

use pcl::schema::{Function, FunctionResult, Member, Properties, Resource, TypeKind};
use pcl_value::{Kind, Object, Value};

use super::input::selected_member;
use super::{Converted, Mismatch, Schema, each_part};
use crate::descend;
use crate::fault::Fault;

/// Checks the outputs of a resource, which may also echo its inputs.
pub(crate) fn outputs(schema: Schema<'_>, outputs: &Object, resource: &Resource) -> Converted<()> {
    let is_always_there = |key: &str| {
        matches!(key, "id" | "urn")
            || resource.inputs.get(key).is_some() && resource.outputs.get(key).is_none()
    };
    let others = outputs.entries().iter().filter(|(key, _)| !is_always_there(key));
    properties(schema, &others.cloned().collect(), &resource.outputs)
}

/// Checks the answer of a function. A result that is not an object is its only entry.
pub(crate) fn result(schema: Schema<'_>, answer: &Object, function: &Function) -> Converted<()> {
    match (&function.result, answer.entries()) {
        (FunctionResult::Object(declared), _) => properties(schema, answer, declared),
        (FunctionResult::Type(ty), _) if schema.is_object(&ty.kind) => {
            check(schema, &answer.clone().into(), &ty.kind)
        }
        (FunctionResult::Type(ty), [(_, only)]) => check(schema, only, &ty.kind),
        (FunctionResult::Type(_) | FunctionResult::None, _) => Ok(()),
    }
}

/// Names that start with `__` are the providers' own bookkeeping, which no schema lists.
fn properties(schema: Schema<'_>, object: &Object, declared: &Properties) -> Converted<()> {
    object.iter().filter(|(key, _)| !key.starts_with("__")).try_for_each(|(key, value)| {
        let property = declared.get(key).ok_or_else(|| undeclared(key, declared));
        let checked = property.and_then(|property| check(schema, value, &property.ty.kind));
        checked.map_err(|mismatch| mismatch.under(key.clone()))
    })
}

fn check(schema: Schema<'_>, value: &Value, ty: &TypeKind) -> Converted<()> {
    let checked = match (ty, value.kind()) {
        (TypeKind::Array(element), Kind::List(_)) | (TypeKind::Map(element), Kind::Object(_)) => {
            let part = |_, part: &Value| check(schema, part, &element.kind).map(|()| Value::NULL);
            each_part(value, part).map(drop)
        }
        (TypeKind::Union(union), _) => {
            selected_member(value, union).map_or(Ok(()), |member| check(schema, value, &member))
        }
        (TypeKind::Reference(reference), Kind::Object(object)) => {
            let member = |schema: Schema<'_>, member: &Member| match member {
                Member::Object(ty) => descend(|| properties(schema, object, &ty.properties)),
                _ => Ok(()),
            };
            schema.resolve(reference, member).unwrap_or(Ok(()))
        }
        _ => Ok(()),
    };
    checked.map_err(|mismatch| mismatch.concealed_if(value.is_secret()))
}

fn undeclared(key: &str, declared: &Properties) -> Mismatch {
    let fault = Fault::new("the schema has no such property");
    fault.suggesting(key, declared.iter().map(|property| property.name.as_str())).into()
}
