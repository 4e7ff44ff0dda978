//! Decodes the type of a property, an element or a result.

use std::sync::Arc;

use super::Decoder;
use crate::json::{Flaw, Json, Object, Result};
use crate::{Discriminator, TypeKind, TypeRef, Union};

/// How deep lists, maps and unions may nest within one property. Real schemas reach four.
const MAX_DEPTH: usize = 64;

impl Decoder<'_> {
    pub(super) fn type_ref(&mut self, json: &Object<'_>) -> Result<TypeRef> {
        if self.depth == MAX_DEPTH {
            return Err(Flaw::new(format!("types are nested more than {MAX_DEPTH} deep")));
        }
        self.depth += 1;
        let kind = self.kind(json);
        self.depth -= 1;
        Ok(TypeRef { kind: kind?, plain: json.flag("plain")? })
    }

    fn inner(&mut self, json: Json<'_>) -> Result<TypeRef> {
        self.type_ref(&json.object()?)
    }

    fn kind(&mut self, json: &Object<'_>) -> Result<TypeKind> {
        let name = json.text("type")?;
        if let Some(reference) = json.text("$ref")? {
            return self.referenced(&reference, name.as_deref().and_then(scalar));
        }
        if json.get("oneOf").is_some() {
            return self.union(json).map(|union| TypeKind::Union(union.into()));
        }
        match name.as_deref() {
            Some("array") => {
                let items = json.field("items", |items| self.inner(items))?;
                Ok(TypeKind::Array(
                    items.ok_or_else(|| Flaw::new("an array has no `items`"))?.into(),
                ))
            }
            Some("object") => {
                let element = json.field("additionalProperties", |element| self.inner(element))?;
                let string = TypeRef { kind: TypeKind::String, plain: false };
                Ok(TypeKind::Map(element.unwrap_or(string).into()))
            }
            Some(name) => scalar(name).ok_or_else(|| Flaw::new(format!("unknown type `{name}`"))),
            None => Err(Flaw::new("expected `type`, `$ref` or `oneOf`")),
        }
    }

    fn union(&mut self, json: &Object<'_>) -> Result<Union> {
        let members = json.elements("oneOf", |member| self.inner(member))?;
        if members.is_empty() {
            return Err(Flaw::new("`oneOf` is empty"));
        }
        let discriminator = json.nested("discriminator", |json| self.discriminator(json))?;
        Ok(Union { members: members.into(), discriminator })
    }

    /// A mapping only narrows a union, so an entry that cannot be understood is left out.
    fn discriminator(&self, json: &Object<'_>) -> Result<Option<Discriminator>> {
        let Some(property) = json.owned_text("propertyName")? else { return Ok(None) };
        let mapping = json.entries("mapping", |value, target| {
            Ok(self.reference(&target.text()?).map(|target| (value.into(), Arc::new(target))))
        })?;
        Ok(Some(Discriminator { property, mapping: mapping.into_iter().flatten().collect() }))
    }
}

pub(super) fn scalar(name: &str) -> Option<TypeKind> {
    match name {
        "boolean" => Some(TypeKind::Bool),
        "integer" => Some(TypeKind::Int),
        "number" => Some(TypeKind::Number),
        "string" => Some(TypeKind::String),
        _ => None,
    }
}
