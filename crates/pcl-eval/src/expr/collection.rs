//! Tuples, objects and `for` expressions.

use pcl::program::{Entry, EntryKey, ExprId, For};
use pcl_value::{Kind, List, MarkSet, Object, SmolStr, Value};
use rustc_hash::FxHashMap;

use super::{Interpreter, Items};
use crate::convert::scalar;
use crate::fault::{Fault, Result};

/// What decides the shape of a collection: its source, keys and conditions.
#[derive(Default)]
struct Shape {
    marks: MarkSet,
    unknown: bool,
}

impl Shape {
    #[inline]
    fn rests_on(&mut self, value: &Value) {
        self.marks.add(value.marks());
        self.unknown |= value.is_unknown();
    }

    /// An unknown with the marks of all that the collection might hold.
    fn unknown<'v>(mut self, values: impl Iterator<Item = &'v Value>) -> Value {
        values.for_each(|value| self.marks.add_all(value));
        Value::UNKNOWN.with_marks(self.marks.finish())
    }
}

impl Interpreter<'_, '_> {
    pub(super) fn tuple(&mut self, items: &[ExprId]) -> Result<Value> {
        self.spend(items.len())?;
        let mut values = Vec::with_capacity(items.len());
        for item in items {
            self.evaluate_and(*item, |value| values.push(value))?;
        }
        Ok(values.into())
    }

    pub(super) fn object(&mut self, written: &[Entry]) -> Result<Value> {
        self.spend(written.len())?;
        let (mut entries, mut shape) = (Vec::with_capacity(written.len()), Shape::default());
        for entry in written {
            let key = match &entry.key {
                EntryKey::Name(name) => name.text.clone(),
                EntryKey::Computed(key) => self.key(*key, &mut shape)?,
            };
            self.evaluate_and(entry.value, |value| entries.push((key, value)))?;
        }
        if shape.unknown {
            return Ok(shape.unknown(entries.iter().map(|(_, value)| value)));
        }
        Ok(Value::from(Object::from(entries)).with_marks(shape.marks.finish()))
    }

    pub(super) fn comprehension(&mut self, each: &For) -> Result<Value> {
        let collection = self.evaluate(each.over.collection)?;
        let mut shape = Shape::default();
        shape.rests_on(&collection);
        match each.key {
            None => self.gather_list(each, &collection, shape),
            Some(key) => self.gather_map(each, key, &collection, shape),
        }
    }

    fn gather_list(&mut self, each: &For, collection: &Value, mut shape: Shape) -> Result<Value> {
        let mut items = Vec::with_capacity(room_for(collection));
        self.repeat(&each.over, collection, |this| {
            if this.keeps(each, &mut shape)? {
                this.evaluate_and(each.value, |value| items.push(value))?;
            }
            Ok(())
        })?;
        if shape.unknown {
            return Ok(shape.unknown(items.iter()));
        }
        Ok(Value::from(items).with_marks(shape.marks.finish()))
    }

    fn gather_map(
        &mut self,
        each: &For,
        key: ExprId,
        collection: &Value,
        mut shape: Shape,
    ) -> Result<Value> {
        let mut entries = Vec::with_capacity(room_for(collection));
        self.repeat(&each.over, collection, |this| {
            if this.keeps(each, &mut shape)? {
                let key = this.key(key, &mut shape)?;
                this.evaluate_and(each.value, |value| entries.push((key, value)))?;
            }
            Ok(())
        })?;
        if shape.unknown {
            return Ok(shape.unknown(entries.iter().map(|(_, value)| value)));
        }
        let marks = shape.marks.finish();
        let map = if each.grouped { Ok(grouped(entries)) } else { distinct(entries) };
        let map = map.map_err(|fault| self.blame(key, fault.concealed_if(marks.is_secret())))?;
        Ok(Value::from(map).with_marks(marks))
    }

    /// Whether the `if` clause holds for this item.
    #[inline(always)]
    fn keeps(&mut self, each: &For, shape: &mut Shape) -> Result<bool> {
        let Some(condition) = each.condition else { return Ok(true) };
        let truth = self.truth(condition, &mut shape.marks)?;
        shape.unknown |= truth.is_none();
        Ok(truth == Some(true))
    }

    fn key(&mut self, id: ExprId, shape: &mut Shape) -> Result<SmolStr> {
        let key = self.evaluate(id)?;
        shape.rests_on(&key);
        match key.kind() {
            Kind::Unknown => Ok(SmolStr::default()),
            _ => scalar::text(&key).map_err(|fault| self.blame(id, fault)),
        }
    }
}

/// The most items that a loop over `collection` yields. Room that an `if` leaves over is never touched.
fn room_for(collection: &Value) -> usize {
    Items::of(collection).map_or(0, Items::len)
}

/// The map of `entries`, in which no key may repeat.
fn distinct(entries: Vec<(SmolStr, Value)>) -> Result<Object> {
    let mut repeated = None;
    let map = Object::merging(entries, |key, _, _| _ = repeated.get_or_insert_with(|| key.clone()));
    repeated.map_or(Ok(map), |key| {
        Err(Fault::new("two items have the same key")
            .showing(&key.into())
            .help("put `...` after the value to gather the values of each key into a list"))
    })
}

/// The values of each key as a list.
fn grouped(entries: Vec<(SmolStr, Value)>) -> Object {
    let mut groups = FxHashMap::<SmolStr, Vec<Value>>::default();
    entries.into_iter().for_each(|(key, value)| groups.entry(key).or_default().push(value));
    groups.into_iter().map(|(key, values)| (key, List::from(values))).collect()
}
