//! Properties, indexes and splats. A step yields the marks of the container and of the part.

use pcl::program::{ExprId, Step, StepKind};
use pcl_value::{Kind, Object, SmolStr, Value};

use super::{Interpreter, unknown_from};
use crate::convert::scalar;
use crate::descend;
use crate::fault::{Fault, Result};

impl Interpreter<'_, '_> {
    pub(super) fn traversal(&mut self, base: ExprId, steps: &[Step]) -> Result<Value> {
        let base = self.evaluate(base)?;
        self.traverse(&base, steps)
    }

    fn traverse(&mut self, base: &Value, steps: &[Step]) -> Result<Value> {
        let Some((first, rest)) = steps.split_first() else { return Ok(base.clone()) };
        let mut value = self.step(base, first)?;
        for step in rest {
            value = self.step(&value, step)?;
        }
        Ok(value)
    }

    #[inline]
    fn step(&mut self, value: &Value, step: &Step) -> Result<Value> {
        let result = match &step.kind {
            StepKind::Property(name) => self.property(value, name),
            StepKind::Index(key) => index(value, &self.evaluate(*key)?, self.explains),
            StepKind::Splat { each, .. } => descend(|| self.splat(value, each)),
        };
        result.map_err(|fault| fault.at(step.span))
    }

    #[inline]
    fn property(&self, value: &Value, name: &str) -> Result<Value> {
        match value.properties().map(|properties| properties.get(name)) {
            Some(Some(found)) => Ok(found.clone().marked(value.marks())),
            // With no schema, nothing has filled in the outputs that a preview omits.
            Some(None)
                if self.context.settings().preview
                    && value.as_resource().is_some_and(|r| r.id.is_some()) =>
            {
                Ok(Value::UNKNOWN.marked(value.marks()))
            }
            Some(None) => {
                let fault = Fault::new(format!("there is no property `{name}`"));
                Err(if self.explains { missing(fault, value, name) } else { fault })
            }
            None if value.is_unknown() => Ok(value.clone()),
            None => Err(no_parts(&format!("`{name}`"), value)),
        }
    }

    fn splat(&mut self, value: &Value, each: &[Step]) -> Result<Value> {
        let items = match value.kind() {
            Kind::Unknown => return Ok(value.clone()),
            Kind::Null => &[],
            Kind::List(list) => &list[..],
            _ => std::slice::from_ref(value),
        };
        self.spend(items.len())?;
        let mut results = Vec::with_capacity(items.len());
        self.inside(value, |this| {
            this.rounds(items.len(), |this, at| {
                this.traverse(&items[at], each).map(|result| results.push(result))
            })
        })?;
        Ok(Value::from(results).marked(value.marks()))
    }
}

/// `collection[key]`. A fault gives the key only if it is to be `explained`.
pub(crate) fn index(collection: &Value, key: &Value, explained: bool) -> Result<Value> {
    let secret = collection.is_secret() || key.is_secret();
    let found = match (collection.as_list(), collection.properties()) {
        (None, None) if !collection.is_unknown() => return Err(no_parts("an element", collection)),
        (Some(list), _) if !key.is_unknown() => usize::try_from(scalar::index(key)?)
            .ok()
            .and_then(|position| list.get(position))
            .ok_or_else(|| {
                let fault = Fault::new("the index is out of range");
                if !explained {
                    return fault;
                }
                let label = format!("the index is {key} and the length is {}", list.len());
                fault.label(label).concealed_if(secret)
            }),
        (_, Some(properties)) if !key.is_unknown() => {
            let name = scalar::text(key)?;
            properties.get(&name).ok_or_else(|| {
                let fault = Fault::new("the map has no such key");
                if !explained {
                    return fault;
                }
                let fault = fault.label(format!("the key is {key:.80}"));
                missing(fault, collection, &name).concealed_if(secret)
            })
        }
        _ => return Ok(unknown_from([collection, key])),
    };
    Ok(found?.clone().marked(collection.marks()).marked(key.marks()))
}

/// Adds the key that may have been meant, unless the keys are secret.
#[cold]
fn missing(fault: Fault, object: &Value, name: &str) -> Fault {
    /// `&&` and `||` may discard one of these faults in each round of a loop.
    const MOST_KEYS: usize = 64;
    let properties = object
        .properties()
        .filter(|properties| !object.is_secret() && properties.len() <= MOST_KEYS);
    fault.suggesting(name, properties.into_iter().flat_map(Object::keys).map(SmolStr::as_str))
}

#[cold]
fn no_parts(part: &str, value: &Value) -> Fault {
    let fault = Fault::new(format!("cannot read {part} of {}", value.describe_kind()));
    if value.is_null() { fault } else { fault.label(format!("it is read from {value:.80}")) }
}
