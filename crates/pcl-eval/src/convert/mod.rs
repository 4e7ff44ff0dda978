//! Conversions of values: between scalars, to a config's type, and to and from a schema's types.

pub(crate) mod config;
pub(crate) mod declared;
pub(crate) mod input;
pub(crate) mod output;
pub(crate) mod scalar;

use std::fmt::Write;
use std::sync::Arc;

use pcl::Checked;
use pcl::program::{Program, SchemaMember};
use pcl::schema::{Loader, Member, Package, Reference, TypeKind};
use pcl_value::{Kind, Object, Value};

use crate::descend;
use crate::fault::{Fault, Result};

/// The package whose types are being read, and the way to others.
#[derive(Clone, Copy)]
pub(crate) struct Schema<'a> {
    pub(crate) package: &'a Arc<Package>,
    pub(crate) loader: &'a dyn Loader,
}

impl<'a> Schema<'a> {
    /// A resource type or function that `program` uses, with its schema.
    pub(crate) fn member<'m, T>(
        checked: &'a Checked,
        program: &'a Program,
        member: &'m Option<SchemaMember<T>>,
    ) -> Option<(Self, &'m T)> {
        let SchemaMember { package, member } = member.as_ref()?;
        let package = program[*package].schema.as_ref()?;
        Some((Self { package, loader: &**checked.types().loader() }, member))
    }

    fn is_object(self, ty: &TypeKind) -> bool {
        let TypeKind::Reference(reference) = ty else { return false };
        self.resolve(reference, |_, member| matches!(member, Member::Object(_))).unwrap_or(false)
    }

    /// Calls `read` with what `reference` names. A type that is not defined constrains nothing.
    pub(crate) fn resolve<T>(
        self,
        reference: &Reference,
        read: impl FnOnce(Schema<'_>, &Member) -> T,
    ) -> Option<T> {
        let (package, member) = reference.resolve(self.package, self.loader).ok()??;
        Some(read(Schema { package: &package, loader: self.loader }, &member))
    }
}

/// A conversion failed somewhere inside a value.
pub(crate) struct Mismatch {
    fault: Fault,
    /// The steps to the place, innermost first.
    steps: Vec<Value>,
}

pub(crate) type Converted<T = Value> = std::result::Result<T, Mismatch>;

impl From<Fault> for Mismatch {
    fn from(fault: Fault) -> Self {
        Self { fault, steps: Vec::new() }
    }
}

impl Mismatch {
    fn under(mut self, step: impl Into<Value>) -> Self {
        self.steps.push(step.into());
        self
    }

    /// Forgets what was found inside a `secret` value, whose keys are secret too.
    pub(crate) fn concealed_if(self, secret: bool) -> Self {
        if secret { self.fault.concealed_if(true).into() } else { self }
    }

    /// The outermost key on the way to the place.
    pub(crate) fn property(&self) -> Option<&str> {
        self.steps.last()?.as_str()
    }

    /// The fault, saying where in `whole` it is.
    pub(crate) fn into_fault(self, whole: &str) -> Fault {
        let mut path = String::new();
        for step in self.steps.iter().rev() {
            _ = match step.as_str() {
                Some(key) if path.is_empty() => write!(path, "{}", Object::display_key(key)),
                Some(key) => write!(path, ".{}", Object::display_key(key)),
                None => write!(path, "[{step}]"),
            };
        }
        self.fault.within(if path.is_empty() {
            whole.to_owned()
        } else {
            format!("`{path}` of {whole}")
        })
    }
}

/// Converts the elements of a list or the values of an object, by position or key.
fn each_part(value: &Value, mut convert: impl FnMut(usize, &Value) -> Converted) -> Converted {
    descend(|| match value.kind() {
        Kind::List(list) => {
            let items = list.iter().enumerate();
            let items =
                items.map(|(at, item)| convert(at, item).map_err(|error| error.under(at as i32)));
            items.collect::<Converted<Vec<_>>>().map(Value::from)
        }
        Kind::Object(object) => object
            .try_map(|key, part| convert(0, part).map_err(|error| error.under(key.clone())))
            .map(Value::from),
        _ => Ok(value.clone()),
    })
}

/// What `convert` makes of the contents of `value`, with the marks of `value`.
fn keeping_marks(value: &Value, convert: impl FnOnce() -> Converted) -> Converted {
    match convert() {
        Ok(converted) => Ok(converted.marked(value.marks())),
        Err(mismatch) => Err(mismatch.concealed_if(value.is_secret())),
    }
}

/// The object that is given for a group of arguments or options. Null is an empty one.
pub(crate) fn arguments(value: &Value) -> Result<Object> {
    match value.properties() {
        Some(object) if value.marks().is_empty() => Ok(object.clone()),
        Some(object) => Ok(object.map(|_, part| part.clone().marked(value.marks()))),
        None if value.is_null() || value.is_unknown() => Ok(Object::default()),
        None => Err(Fault::expected("an object", value)),
    }
}
