//! Variables, and the loops that give them their values.

use pcl::program::{Loop, VariableId};
use pcl_value::{Kind, List, Number, Object, SmolStr, Value};

use super::Interpreter;
use crate::fault::{Fault, Result};

/// What a variable stands for. That of a loop is a place, so a round copies nothing.
#[derive(Clone)]
pub(super) enum Variable {
    Value(Value),
    Element(List, usize),
    Entry(Object, usize),
}

impl Variable {
    pub(super) const UNSET: Self = Self::Value(Value::NULL);

    #[inline(always)]
    pub(super) fn value(&self) -> &Value {
        match self {
            Self::Element(list, position) => &list[*position],
            Self::Entry(object, position) => &object.entries()[*position].1,
            Self::Value(value) => value,
        }
    }

    fn first_of(collection: &Value) -> Self {
        match (collection.kind(), collection.properties()) {
            (Kind::List(list), _) => Self::Element(list.clone(), 0),
            (_, Some(object)) => Self::Entry(object.clone(), 0),
            _ => Self::UNSET,
        }
    }
}

/// What can be iterated, in order.
#[derive(Clone, Copy)]
pub(crate) enum Items<'v> {
    List(&'v [Value]),
    Map(&'v [(SmolStr, Value)]),
}

impl<'v> Items<'v> {
    #[inline]
    pub(crate) fn of(collection: &'v Value) -> Option<Self> {
        let list = collection.as_list().map(|list| Self::List(list));
        list.or_else(|| collection.properties().map(|object| Self::Map(object.entries())))
    }

    pub(crate) fn required(collection: &'v Value) -> Result<Self> {
        Self::of(collection).ok_or_else(|| Fault::expected("a list or a map", collection))
    }

    pub(crate) fn len(self) -> usize {
        match self {
            Self::List(items) => items.len(),
            Self::Map(entries) => entries.len(),
        }
    }

    #[inline]
    pub(crate) fn key(self, position: usize) -> Value {
        match self {
            Self::List(_) => Number::from(position).into(),
            Self::Map(entries) => entries[position].0.clone().into(),
        }
    }

    pub(crate) fn value(self, position: usize) -> &'v Value {
        match self {
            Self::List(items) => &items[position],
            Self::Map(entries) => &entries[position].1,
        }
    }
}

impl Interpreter<'_, '_> {
    pub(crate) fn bind(&mut self, variable: VariableId, value: Value) {
        self.scratch.variables[variable.index()] = Variable::Value(value);
    }

    /// Runs `body` with the loop's variables bound to each item. An unknown has no items.
    pub(super) fn repeat(
        &mut self,
        over: &Loop,
        collection: &Value,
        mut body: impl FnMut(&mut Self) -> Result<()>,
    ) -> Result<()> {
        if collection.is_unknown() {
            return Ok(());
        }
        let items =
            Items::required(collection).map_err(|fault| self.blame(over.collection, fault))?;
        self.spend(items.len())?;
        self.scratch.variables[over.value.index()] = Variable::first_of(collection);
        let result = self.inside(collection, |this| {
            this.rounds(items.len(), |this, position| {
                if let Some(key) = over.key {
                    this.bind(key, items.key(position));
                }
                if let Variable::Element(_, place) | Variable::Entry(_, place) =
                    &mut this.scratch.variables[over.value.index()]
                {
                    *place = position;
                }
                body(this)
            })
        });
        self.scratch.variables[over.value.index()] = Variable::UNSET;
        result
    }

    /// Runs `body` for each of `count` rounds of a loop, until one fails.
    #[inline]
    pub(crate) fn rounds(
        &mut self,
        count: usize,
        mut body: impl FnMut(&mut Self, usize) -> Result<()>,
    ) -> Result<()> {
        let level = self.scratch.rounds.len();
        self.scratch.rounds.push(0);
        let result = (0..count).try_for_each(|position| {
            self.scratch.rounds[level] = position as u32;
            body(self, position)
        });
        self.scratch.rounds.pop();
        result
    }
}
