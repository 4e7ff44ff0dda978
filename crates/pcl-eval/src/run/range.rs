//! The `range` option: how many instances a block has, their names and their value together.

use pcl::program::{Range, RangeForm};
use pcl_value::{Kind, Marks, Number, Object, SmolStr, Value};
use smol_str::format_smolstr;

use crate::MAX_RANGE;
use crate::convert::scalar;
use crate::expr::{Interpreter, Items};
use crate::fault::{Fault, Result};

/// The instances of one block.
pub(super) enum Expansion {
    /// One, under the block's own name.
    One,
    /// None, and the block has this value: null, an empty collection or an unknown.
    Nothing(Value),
    Count(usize, Marks),
    /// One for each item of a list or a map.
    Each(Value),
}

impl Expansion {
    fn new(value: &Value, form: RangeForm) -> Result<Self> {
        let expansion = match value.kind() {
            Kind::Unknown => Self::Nothing(value.clone()),
            Kind::Null => Self::Nothing(match form {
                RangeForm::Bool => Value::NULL,
                RangeForm::Map => Object::default().into(),
                RangeForm::Count | RangeForm::List | RangeForm::Dynamic => Vec::new().into(),
            }),
            Kind::Bool(true) => Self::One,
            Kind::Bool(false) => Self::Nothing(Value::NULL),
            Kind::Number(_) | Kind::String(_) => {
                Self::Count(scalar::number(value)?.to_f64() as usize, value.marks().clone())
            }
            Kind::Object(_) if value.is_secret() => {
                let fault =
                    Fault::new("the keys of a secret map cannot be in the names of resources");
                return Err(fault.help("names are never secret: if the keys may be seen, range over `unsecret(..)` of it"));
            }
            Kind::List(_) | Kind::Object(_) => Self::Each(value.clone()),
            _ => return Err(Fault::expected("a bool, a number, a list or a map", value)),
        };
        if expansion.len() > MAX_RANGE {
            return Err(Fault::too_many("instances in the range").showing(value));
        }
        Ok(expansion)
    }

    pub(super) fn len(&self) -> usize {
        match self {
            Self::One => 1,
            Self::Nothing(_) => 0,
            Self::Count(count, _) => *count,
            Self::Each(collection) => Items::of(collection).map_or(0, Items::len),
        }
    }

    pub(super) fn is_unknown(&self) -> bool {
        matches!(self, Self::Nothing(value) if value.is_unknown())
    }

    fn map(&self) -> Option<&Object> {
        if let Self::Each(collection) = self { collection.as_object() } else { None }
    }

    fn name(&self, block: &SmolStr, position: usize) -> SmolStr {
        match self.map() {
            _ if matches!(self, Self::One) => block.clone(),
            Some(map) => format_smolstr!("{block}-{}", map.entries()[position].0),
            None => format_smolstr!("{block}-{position}"),
        }
    }

    /// The variable `range` of one instance.
    pub(super) fn variable(&self, position: usize) -> Value {
        let index = || Value::from(Number::from(position).rounded());
        let (key, value, marks) = match self {
            Self::One | Self::Nothing(_) => return Value::NULL,
            Self::Count(_, marks) => (index(), index(), marks),
            Self::Each(collection) => {
                let Some(items) = Items::of(collection) else { return Value::NULL };
                (items.key(position).rounded(), items.value(position).clone(), collection.marks())
            }
        };
        Value::from(Object::from_iter([("key", key), ("value", value)])).marked(marks)
    }

    /// The value of the block, given those of its instances.
    pub(super) fn collect(&self, instances: Vec<Value>) -> Value {
        match (self, self.map()) {
            (Self::One, _) => instances.into_iter().next().unwrap_or_default(),
            (Self::Nothing(value), _) => value.clone(),
            (_, Some(map)) => map.keys().cloned().zip(instances).collect::<Object>().into(),
            (_, None) => instances.into(),
        }
    }
}

impl Interpreter<'_, '_> {
    pub(super) fn expansion(&mut self, range: Option<&Range>) -> Result<Expansion> {
        let Some(range) = range else { return Ok(Expansion::One) };
        self.read(range.value, |value| Expansion::new(value, range.form))
    }

    /// What `make` gives for each instance, given its name, with `range` bound.
    pub(super) fn each_instance<T>(
        &mut self,
        range: Option<&Range>,
        expansion: &Expansion,
        mut make: impl FnMut(&mut Self, SmolStr) -> Result<T>,
    ) -> Result<Vec<T>> {
        self.spend_instances(expansion.len())?;
        let block = self.scope.prefixed(&self.node.logical_name);
        let mut made = Vec::with_capacity(expansion.len());
        self.rounds(expansion.len(), |this, position| {
            if let Some(variable) = range.and_then(|range| range.variable) {
                this.bind(variable, expansion.variable(position));
            }
            let name = expansion.name(&block, position);
            made.push(make(this, name.clone()).map_err(|fault| {
                if name == block { fault } else { fault.note(format!("in instance `{name}`")) }
            })?);
            Ok(())
        })?;
        Ok(made)
    }
}
