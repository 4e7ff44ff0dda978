//! Decodes lists of properties and the constants in them.

use std::borrow::Cow;
use std::collections::BTreeSet;

use serde_json::Value;

use super::Decoder;
use crate::json::{Flaw, Json, Object, Result};
use crate::property::Rare;
use crate::{Constant, Properties, Property, TypeKind};

impl Decoder<'_> {
    /// The `properties` of an object.
    pub(super) fn properties(&mut self, json: &Object<'_>) -> Result<Properties> {
        self.property_list(json, "properties", "required")
    }

    pub(super) fn property_list(
        &mut self,
        json: &Object<'_>,
        field: &str,
        required_field: &str,
    ) -> Result<Properties> {
        let required = BTreeSet::from_iter(json.elements(required_field, Json::text)?);
        let list = json.entries(field, |name, property| {
            self.property(name, required.contains(name), &property.object()?)
        })?;
        let list = Properties::from_iter(list);
        let all_known = required.iter().try_for_each(|name| check_known(name, &list));
        all_known.map_err(|flaw| flaw.within(required_field))?;
        Ok(list)
    }

    fn property(&mut self, name: &str, required: bool, json: &Object<'_>) -> Result<Property> {
        let ty = self.type_ref(json)?;
        let rare = Rare {
            constant: json.field("const", |value| constant(value, &ty.kind))?,
            default: json.field("default", |value| constant(value, &ty.kind))?,
            deprecation: json.owned_text("deprecationMessage")?,
        };
        Ok(Property {
            name: name.into(),
            ty,
            required,
            secret: json.flag("secret")?,
            replace_on_changes: json.flag("replaceOnChanges")?,
            rare: (rare != Rare::default()).then(|| Box::new(rare)),
        })
    }
}

/// A field that lists names, each of which must be one of `properties`.
pub(super) fn names<'a>(
    json: &Object<'a>,
    field: &str,
    properties: &Properties,
) -> Result<Vec<Cow<'a, str>>> {
    json.elements(field, |name| {
        let name = name.text()?;
        check_known(&name, properties).map(|()| name)
    })
}

fn check_known(name: &str, properties: &Properties) -> Result<()> {
    properties.get(name).map(drop).ok_or_else(|| Flaw::new(format!("`{name}` is not a property")))
}

/// A constant of type `ty`. Any scalar passes for a union or a reference, which may be to an enum.
pub(super) fn constant(json: Json<'_>, ty: &TypeKind) -> Result<Constant> {
    let constant = match json.parse("a scalar")? {
        Value::Bool(value) => Some(Constant::Bool(value)),
        Value::Number(value) => value.as_f64().map(Constant::Number),
        Value::String(value) => Some(Constant::String(value.into())),
        Value::Null | Value::Array(_) | Value::Object(_) => None,
    };
    let fits = |constant: &Constant| match (constant, ty) {
        (Constant::Number(value), TypeKind::Int) => value.fract() == 0.0,
        (Constant::Bool(_), TypeKind::Bool)
        | (Constant::Number(_), TypeKind::Number)
        | (Constant::String(_), TypeKind::String)
        | (_, TypeKind::Union(_) | TypeKind::Reference(_) | TypeKind::Any) => true,
        _ => false,
    };
    constant.filter(fits).ok_or_else(|| Flaw::new(format!("expected a constant of type `{ty}`")))
}
