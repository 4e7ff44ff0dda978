//! Parsing and converting values to the type that a `config` block declares.

use pcl::types::{Field, Ty, TyKind, Types};
use pcl_value::{Kind, Object, Value, json};
use rustc_hash::FxHashSet;

use super::{Converted, Mismatch, each_part, keeping_marks, scalar};
use crate::fault::Fault;

/// Reads a value of the stack's config. Nothing has checked it, so it must have the type exactly.
pub(crate) fn parse(types: &Types, given: &Value, ty: Ty) -> Converted {
    let converter = Converter { types, exact: true };
    let Some(text) = given.as_str() else { return converter.convert(given, ty) };
    let ty = types.peel(ty).0;
    keeping_marks(given, || match json::parse(text) {
        _ if ty.is_scalar() => converter.convert(given, ty),
        Ok(parsed) => converter.convert(&parsed, ty),
        Err(_) if ty.is_unchecked() => Ok(given.clone()),
        Err(error) => {
            let fault = Fault::new(format!("expected `{}` as JSON", types.brief(ty)));
            Err(fault.showing(given).help(format!("it is not JSON: {error}")).into())
        }
    })
}

/// Converts a default or a component's input, which the checker has accepted.
pub(crate) fn convert(types: &Types, value: &Value, ty: Ty) -> Converted {
    Converter { types, exact: false }.convert(value, ty)
}

#[derive(Clone, Copy)]
struct Converter<'a> {
    types: &'a Types,
    /// Whether extra properties, and bools and numbers in each other's place, are errors.
    exact: bool,
}

impl Converter<'_> {
    fn convert(self, value: &Value, ty: Ty) -> Converted {
        let ty = self.types.peel(ty).0;
        keeping_marks(value, || match (self.types.kind(ty), value.kind()) {
            (_, Kind::Null | Kind::Unknown) => Ok(value.clone()),
            (
                TyKind::String,
                Kind::Bool(_) | Kind::Number(_) | Kind::String(_) | Kind::Bytes(_),
            ) => Ok(scalar::printed(value)),
            (TyKind::Int | TyKind::Number, Kind::Number(_) | Kind::String(_)) => {
                Ok(scalar::parsed_number(value)?)
            }
            (TyKind::Bool, Kind::Bool(_) | Kind::String(_)) => Ok(scalar::parsed_bool(value)?),
            (TyKind::Int | TyKind::Number | TyKind::Bool, Kind::Bool(_) | Kind::Number(_))
                if !self.exact =>
            {
                Ok(value.clone())
            }
            (TyKind::List(element), Kind::List(_)) | (TyKind::Map(element), Kind::Object(_)) => {
                each_part(value, |_, part| self.convert(part, *element))
            }
            (TyKind::Set(element), Kind::List(_)) => {
                each_part(value, |_, item| self.convert(item, *element)).map(distinct)
            }
            (TyKind::Tuple(elements), Kind::List(list)) if list.len() <= elements.len() => {
                let padded =
                    (0..elements.len()).map(|at| list.get(at).cloned().unwrap_or_default());
                each_part(&padded.collect::<Vec<_>>().into(), |at, item| {
                    self.convert(item, elements[at])
                })
            }
            (TyKind::Object(fields), Kind::Object(object)) => self.object(object, fields),
            (TyKind::Map(_) | TyKind::Object(_), Kind::Resource(_)) => Ok(value.clone()),
            _ if ty.is_unchecked() => Ok(value.clone()),
            _ => Err(Fault::expected(&format!("`{}`", self.types.brief(ty)), value).into()),
        })
    }

    fn object(self, object: &Object, fields: &[Field]) -> Converted {
        let declares =
            |key: &str| fields.binary_search_by(|field| field.name.as_str().cmp(key)).is_ok();
        if let Some(extra) = object.keys().find(|key| self.exact && !declares(key)) {
            return Err(
                Mismatch::from(Fault::new("the type has no such property")).under(extra.clone())
            );
        }
        let mut entries = object.entries().to_vec();
        for Field { name, ty } in fields {
            let value = object
                .get(name)
                .map_or(Ok(Value::NULL), |value| crate::descend(|| self.convert(value, *ty)));
            entries.push((name.clone(), value.map_err(|error| error.under(name.clone()))?));
        }
        Ok(Object::from(entries).into())
    }
}

/// A list without its repeats. Which elements are repeats is as secret as they are.
fn distinct(value: Value) -> Value {
    let Some(list) = value.as_list().filter(|_| !value.holds_unknown()) else { return value };
    let mut seen = FxHashSet::default();
    let is_new = |item: &&Value| {
        json::to_string(item, json::Style::Builtin).map_or(true, |text| seen.insert(text))
    };
    let kept: Vec<Value> = list.iter().filter(is_new).cloned().collect();
    if kept.len() == list.len() { value } else { Value::from(kept).marked(&value.all_marks()) }
}
