//! Converting inputs by their schema: scalars, defaults, constants and secrets, at every depth.

use pcl::schema::{Constant, Member, Properties, TypeKind, Union};
use pcl_value::{Kind, Number, Object, Value};

use super::{Converted, Schema, each_part, keeping_marks, scalar};
use crate::descend;

/// Converts the inputs of a resource or the arguments of a function.
pub(crate) fn convert(
    schema: Schema<'_>,
    inputs: &Object,
    properties: &Properties,
) -> Converted<Object> {
    Converter { schema, in_secret: false }.properties(inputs, properties)
}

#[derive(Clone, Copy)]
struct Converter<'a> {
    schema: Schema<'a>,
    in_secret: bool,
}

impl Converter<'_> {
    fn properties(self, object: &Object, properties: &Properties) -> Converted<Object> {
        let filled = properties.iter().filter_map(|property| {
            let constant = property.default().or(property.constant())?;
            object
                .get(&property.name)
                .is_none()
                .then(|| (property.name.clone(), constant_value(constant)))
        });
        let filled: Vec<_> = filled.collect();
        let mut entries = Vec::with_capacity(object.len() + filled.len());
        for (key, value) in object.entries().iter().chain(&filled) {
            let value = match properties.get(key) {
                Some(property) => {
                    let marks = property.secret && !self.in_secret && !value.is_null();
                    let value = if marks { &value.clone().secret() } else { value };
                    self.value(value, &property.ty.kind)
                        .map_err(|error| error.under(key.clone()))?
                }
                None => value.clone(),
            };
            entries.push((key.clone(), value));
        }
        Ok(entries.into())
    }

    fn value(self, value: &Value, ty: &TypeKind) -> Converted {
        if is_settled(value, ty) {
            return Ok(value.clone());
        }
        let inner = Self { in_secret: self.in_secret || value.is_secret(), ..self };
        keeping_marks(value, || match (ty, value.kind()) {
            (TypeKind::String, _) => Ok(scalar::printed(value)),
            (TypeKind::Int | TypeKind::Number, _) => Ok(scalar::parsed_number(value)?),
            (TypeKind::Bool, _) => Ok(scalar::parsed_bool(value)?),
            (TypeKind::Array(element), Kind::List(_))
            | (TypeKind::Map(element), Kind::Object(_)) => {
                each_part(value, |_, part| inner.value(part, &element.kind))
            }
            (TypeKind::Union(union), _) => self.union(value, union),
            (TypeKind::Reference(reference), Kind::Object(object)) => {
                let converted = self.schema.resolve(reference, |schema, member| match member {
                    Member::Object(ty) => {
                        let converter = Converter { schema, in_secret: inner.in_secret };
                        descend(|| converter.properties(object, &ty.properties)).map(Value::from)
                    }
                    _ => Ok(value.clone()),
                });
                converted.unwrap_or_else(|| Ok(value.clone()))
            }
            _ => Ok(value.clone()),
        })
    }

    /// Keeps the value if some member leaves it unchanged, and else takes the first that converts it.
    fn union(self, value: &Value, union: &Union) -> Converted {
        if let Some(selected) = selected_member(value, union) {
            return self.value(value, &selected);
        }
        let mut best: Option<Converted> = None;
        for member in
            union.members.iter().filter(|member| could_be(self.schema, value, &member.kind))
        {
            match self.value(value, &member.kind) {
                Ok(converted) if converted == *value => return Ok(converted),
                converted if best.as_ref().is_none_or(|best| best.is_err()) => {
                    best = Some(converted)
                }
                _ => {}
            }
        }
        best.unwrap_or_else(|| Ok(value.clone()))
    }
}

/// Whether `value` is a scalar of the type already, or a collection of such, as most inputs are.
fn is_settled(value: &Value, ty: &TypeKind) -> bool {
    let is_scalar = |value: &Value, ty: &TypeKind| {
        matches!(
            (ty, value.kind()),
            (TypeKind::String, Kind::String(_))
                | (TypeKind::Int | TypeKind::Number, Kind::Number(_))
                | (TypeKind::Bool, Kind::Bool(_))
        )
    };
    match (ty, value.kind()) {
        (TypeKind::Array(element), Kind::List(list)) => {
            list.iter().all(|item| is_scalar(item, &element.kind))
        }
        (TypeKind::Map(element), Kind::Object(map)) => {
            map.values().all(|item| is_scalar(item, &element.kind))
        }
        _ => is_scalar(value, ty),
    }
}

/// The member of `union` that the discriminator of `value` names.
pub(super) fn selected_member(value: &Value, union: &Union) -> Option<TypeKind> {
    let discriminator = union.discriminator.as_ref()?;
    let name = value.as_object()?.get(&discriminator.property)?.as_str()?;
    discriminator.select(name).cloned().map(TypeKind::Reference)
}

/// Whether a collection has the shape of `ty`. Any member may take a scalar as it is.
fn could_be(schema: Schema<'_>, value: &Value, ty: &TypeKind) -> bool {
    match (ty, value.kind()) {
        (TypeKind::Any | TypeKind::Union(_), _) => true,
        (TypeKind::Array(_), Kind::List(_)) | (TypeKind::Map(_), Kind::Object(_)) => true,
        (TypeKind::Reference(reference), Kind::Object(object)) => {
            let matches = |_: Schema<'_>, member: &Member| match member {
                Member::Object(ty) => has_properties(object, &ty.properties),
                _ => false,
            };
            schema.resolve(reference, matches).unwrap_or(true)
        }
        (_, kind) => !matches!(kind, Kind::List(_) | Kind::Object(_)),
    }
}

/// Whether every key is declared and every constant is respected.
fn has_properties(object: &Object, properties: &Properties) -> bool {
    object.iter().all(|(key, value)| {
        properties.get(key).is_some_and(|property| {
            property
                .constant()
                .is_none_or(|constant| constant_value(constant).equals(value) != Some(false))
        })
    })
}

fn constant_value(constant: &Constant) -> Value {
    match constant {
        Constant::Bool(truth) => (*truth).into(),
        Constant::Number(number) => Number::from_f64(*number).into(),
        Constant::String(text) => text.clone().into(),
    }
}
