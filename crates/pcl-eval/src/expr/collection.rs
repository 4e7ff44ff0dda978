//! Tuples, objects and `for` expressions.

use pcl::program::{Entry, EntryKey, ExprId, For, Loop};
use pcl_value::{List, MarkSet, Number, Object, SmolStr, Value};

use super::Interpreter;
use crate::convert::scalar;
use crate::fault::{Fault, Result};

/// What can be iterated, in order.
#[derive(Clone, Copy)]
pub(crate) enum Items<'v> {
    List(&'v [Value]),
    Map(&'v [(SmolStr, Value)]),
}

impl<'v> Items<'v> {
    pub(crate) fn of(collection: &'v Value) -> Result<Self> {
        let list = collection.as_list().map(|list| Self::List(list));
        let map = || collection.properties().map(|object| Self::Map(object.entries()));
        list.or_else(map).ok_or_else(|| Fault::expected("a list or a map", collection))
    }

    pub(crate) fn len(self) -> usize {
        match self {
            Self::List(items) => items.len(),
            Self::Map(entries) => entries.len(),
        }
    }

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

/// A collection being built.
#[derive(Default)]
struct Gathered {
    items: Vec<Value>,
    entries: Vec<(SmolStr, Value)>,
    /// The marks of what decides its shape: the source, keys and conditions.
    marks: MarkSet,
    /// Whether any of those is unknown.
    unknown: bool,
}

impl Gathered {
    /// The collection that `build` makes, or an unknown with the marks of all that it might hold.
    fn finish(
        mut self,
        build: impl FnOnce(Vec<Value>, Vec<(SmolStr, Value)>) -> Result<Value>,
    ) -> Result<Value> {
        if self.unknown {
            let values = self.items.iter().chain(self.entries.iter().map(|(_, value)| value));
            values.for_each(|value| self.marks.add_all(value));
            return Ok(Value::UNKNOWN.marked(&self.marks.finish()));
        }
        let marks = self.marks.finish();
        Ok(build(self.items, self.entries)
            .map_err(|fault| fault.concealed_if(marks.is_secret()))?
            .marked(&marks))
    }
}

impl Interpreter<'_, '_> {
    pub(super) fn tuple(&mut self, items: &[ExprId]) -> Result<Value> {
        self.spend(items.len())?;
        let mut values = Vec::with_capacity(items.len());
        for item in items {
            values.push(self.evaluate(*item)?);
        }
        Ok(values.into())
    }

    pub(super) fn object(&mut self, entries: &[Entry]) -> Result<Value> {
        self.spend(entries.len())?;
        let mut gathered =
            Gathered { entries: Vec::with_capacity(entries.len()), ..Gathered::default() };
        for entry in entries {
            let key = match &entry.key {
                EntryKey::Name(name) => name.text.clone(),
                EntryKey::Computed(key) => self.key(*key, &mut gathered)?,
            };
            gathered.entries.push((key, self.evaluate(entry.value)?));
        }
        gathered.finish(|_, entries| Ok(Object::from(entries).into()))
    }

    pub(super) fn comprehension(&mut self, each: &For) -> Result<Value> {
        let collection = self.evaluate(each.over.collection)?;
        let mut gathered = Gathered { unknown: collection.is_unknown(), ..Gathered::default() };
        gathered.marks.add(collection.marks());
        if each.key.is_none() && each.condition.is_none() {
            gathered.items.reserve_exact(collection.as_list().map_or(0, |list| list.len()));
        }
        self.repeat(&each.over, &collection, |this| this.gather(each, &mut gathered))?;
        gathered.finish(|items, entries| match each.key {
            None => Ok(items.into()),
            Some(key) => group(entries, each.grouped).map_err(|fault| self.blame(key, fault)),
        })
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
        let items = Items::of(collection).map_err(|fault| self.blame(over.collection, fault))?;
        self.spend(items.len())?;
        self.inside(collection, |this| {
            (0..items.len()).try_for_each(|position| {
                if let Some(key) = over.key {
                    this.bind(key, items.key(position));
                }
                this.bind(over.value, items.value(position).clone());
                this.in_iteration(position, &mut body)
            })
        })
    }

    fn gather(&mut self, each: &For, gathered: &mut Gathered) -> Result<()> {
        if let Some(condition) = each.condition {
            let truth = self.truth(condition, &mut gathered.marks)?;
            gathered.unknown |= truth.is_none();
            if truth != Some(true) {
                return Ok(());
            }
        }
        match each.key {
            None => gathered.items.push(self.evaluate(each.value)?),
            Some(key) => {
                let key = self.key(key, gathered)?;
                gathered.entries.push((key, self.evaluate(each.value)?));
            }
        }
        Ok(())
    }

    fn key(&mut self, id: ExprId, gathered: &mut Gathered) -> Result<SmolStr> {
        let key = self.evaluate(id)?;
        gathered.marks.add(key.marks());
        gathered.unknown |= key.is_unknown();
        if key.is_unknown() {
            Ok(SmolStr::default())
        } else {
            scalar::text(&key).map_err(|fault| self.blame(id, fault))
        }
    }
}

/// The map of `entries`. Only when they are `grouped` into lists may a key repeat.
fn group(mut entries: Vec<(SmolStr, Value)>, grouped: bool) -> Result<Value> {
    entries.sort_by(|(a, _), (b, _)| a.cmp(b));
    let mut groups = entries.chunk_by(|(a, _), (b, _)| a == b);
    if grouped {
        let values = |group: &[(SmolStr, Value)]| {
            group.iter().map(|(_, value)| value.clone()).collect::<List>()
        };
        return Ok(groups
            .map(|group| (group[0].0.clone(), values(group)))
            .collect::<Object>()
            .into());
    }
    match groups.find(|group| group.len() > 1) {
        Some(group) => Err(Fault::new("two items have the same key")
            .showing(&group[0].0.clone().into())
            .help("put `...` after the value to gather the values of each key into a list")),
        None => Ok(Object::from(entries).into()),
    }
}
