//! Completing what a provider returns by its schema.

use pcl::schema::{Function, FunctionResult, Member, Properties, TypeKind};
use pcl_value::{Kind, Object, Resource, Value};

use super::input::selected_member;
use super::{Schema, each_part};
use crate::descend;

/// Fills in the declared properties that a value omits, at every depth.
#[derive(Clone, Copy)]
pub(crate) struct Completer<'a> {
    pub(crate) schema: Schema<'a>,
    /// Whether what is omitted is unknown, and not null.
    pub(crate) unknown: bool,
}

impl Completer<'_> {
    pub(crate) fn properties(self, object: &Object, properties: &Properties) -> Object {
        // Both are sorted, so merging them keeps the order and searches nothing.
        let mut given = object.entries().iter().peekable();
        let mut entries = Vec::with_capacity(properties.len() + 2);
        for property in properties {
            entries.extend(
                std::iter::from_fn(|| given.next_if(|(key, _)| *key < property.name)).cloned(),
            );
            let value = match given.next_if(|(key, _)| *key == property.name) {
                Some((_, value)) => self.value(value, &property.ty.kind),
                None if property.secret => self.omitted().secret(),
                None => self.omitted(),
            };
            entries.push((property.name.clone(), value));
        }
        entries.extend(given.cloned());
        entries.into()
    }

    fn omitted(self) -> Value {
        if self.unknown { Value::UNKNOWN } else { Value::NULL }
    }

    /// The result of `function`. One that is not an object arrives as the only entry of a map.
    pub(crate) fn result(self, returned: &Value, function: &Function) -> Value {
        let Some(object) = returned.as_object() else { return returned.clone() };
        match &function.result {
            FunctionResult::None => returned.clone(),
            FunctionResult::Object(properties) => self.properties(object, properties).into(),
            FunctionResult::Type(ty) => match object.entries() {
                _ if self.schema.is_object(&ty.kind) => self.value(returned, &ty.kind),
                [(_, only)] => self.value(only, &ty.kind),
                [] => Value::NULL,
                _ => self.value(returned, &ty.kind),
            },
        }
    }

    fn value(self, value: &Value, ty: &TypeKind) -> Value {
        let completed = match (ty, value.kind()) {
            (TypeKind::Array(element), Kind::List(_))
            | (TypeKind::Map(element), Kind::Object(_))
                if innermost(&element.kind).0.is_some() =>
            {
                each_part(value, |_, part| Ok(self.value(part, &element.kind))).ok()
            }
            (TypeKind::Union(union), Kind::Object(_)) => {
                selected_member(value, union).map(|member| self.value(value, &member))
            }
            (TypeKind::Reference(reference), Kind::Object(_) | Kind::Resource(_)) => {
                let complete = |schema: Schema<'_>, member: &Member| {
                    descend(|| Completer { schema, unknown: self.unknown }.member(value, member))
                };
                self.schema.resolve(reference, complete).flatten()
            }
            _ => None,
        };
        completed.map_or_else(|| value.clone(), |completed| completed.marked(value.marks()))
    }

    fn member(self, value: &Value, member: &Member) -> Option<Value> {
        match (member, value.kind()) {
            (Member::Object(ty), Kind::Object(object)) => {
                Some(self.properties(object, &ty.properties).into())
            }
            (Member::Resource(ty), Kind::Resource(resource))
                if ty.outputs.iter().any(|output| resource.state.get(&output.name).is_none()) =>
            {
                let state = self.properties(&resource.state, &ty.outputs);
                Some(Resource { state, ..Resource::clone(resource) }.into())
            }
            _ => None,
        }
    }
}

/// The named type or union inside any lists and maps, and the path's suffix that reaches it.
pub(crate) fn innermost(mut ty: &TypeKind) -> (Option<&TypeKind>, Vec<&'static str>) {
    let mut suffix = Vec::new();
    while let TypeKind::Array(element) | TypeKind::Map(element) = ty {
        suffix.push(if matches!(ty, TypeKind::Array(_)) { "[*]" } else { ".*" });
        ty = &element.kind;
    }
    (matches!(ty, TypeKind::Reference(_) | TypeKind::Union(_)).then_some(ty), suffix)
}
