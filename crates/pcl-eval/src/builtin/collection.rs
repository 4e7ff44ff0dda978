//! Builtins over lists, maps and numbers.

use pcl_value::{Kind, List, Number, Object, SmolStr, Value};
use unicode_segmentation::UnicodeSegmentation;

use super::Arguments;
use crate::MAX_RANGE;
use crate::convert::scalar;
use crate::expr::{self, Items};
use crate::fault::{Fault, Result};

pub(super) fn element(arguments: &Arguments) -> Result<Value> {
    let (list, index) = (arguments.get(0)?, arguments.get(1)?);
    if list.is_unknown() || index.is_unknown() {
        return Ok(expr::unknown_from([list, index]));
    }
    let items = arguments.list(0)?;
    if items.is_empty() {
        return arguments.read(0, |_| Err(Fault::new("an empty list has no element")));
    }
    let position = arguments.read(1, scalar::index)?.rem_euclid(items.len() as i64);
    Ok(items[position as usize].clone().marked(list.marks()).marked(index.marks()))
}

pub(super) fn lookup(arguments: &Arguments) -> Result<Value> {
    let (map, key) = (arguments.get(0)?, arguments.get(1)?);
    let Some(default) = arguments.values().nth(2) else {
        return arguments.read(1, |key| expr::index(map, key, true));
    };
    if map.holds_unknown() || key.is_unknown() {
        return Ok(expr::unknown_from([map, key, default]));
    }
    let entries =
        arguments.read(0, |map| map.properties().ok_or_else(|| Fault::expected("a map", map)))?;
    let found = entries.get(&arguments.text(1)?).unwrap_or(default);
    Ok(found.clone().marked(map.marks()).marked(key.marks()))
}

pub(super) fn length(value: &Value) -> Result<Value> {
    let length = match value.kind() {
        Kind::String(text) if text.is_ascii() => {
            text.len() - text.as_bytes().windows(2).filter(|pair| pair == b"\r\n").count()
        }
        Kind::String(text) => text.graphemes(true).count(),
        Kind::Bytes(bytes) => String::from_utf8_lossy(bytes).graphemes(true).count(),
        _ => Items::of(value)
            .ok_or_else(|| Fault::expected("a collection or a string", value))?
            .len(),
    };
    Ok(Number::from(length).into())
}

pub(super) fn entries(collection: &Value) -> Result<Value> {
    let items = Items::required(collection)?;
    let entry = |at| {
        let (key, value) = (SmolStr::new_static("key"), SmolStr::new_static("value"));
        Object::from(vec![(key, items.key(at)), (value, items.value(at).clone())])
    };
    Ok((0..items.len()).map(entry).collect::<List>().into())
}

pub(super) fn single_or_none(list: &Value) -> Result<Value> {
    match list.as_list().map(|list| &list[..]) {
        Some([]) => Ok(Value::NULL),
        Some([only]) => Ok(only.clone()),
        Some(_) => Err(Fault::new("the list has more than one element").showing(list)),
        None => Err(Fault::expected("a list", list)),
    }
}

pub(super) fn range(arguments: &Arguments) -> Result<Value> {
    let counts_from_zero = arguments.values().nth(1).is_none_or(Value::is_null);
    let (from, to) = match counts_from_zero {
        true => (Number::from(0usize), arguments.number(0)?),
        false => (arguments.number(0)?, arguments.number(1)?),
    };
    let count = to.subtract(&from).map_or(f64::INFINITY, |distance| distance.to_f64().abs().ceil());
    if count > MAX_RANGE as f64 {
        return Err(Fault::too_many("values in the range").label(format!("it has {count}")));
    }
    let steps = (0..count as usize).map(Number::from);
    // Adding to a counted zero changes nothing, not even the precision.
    if counts_from_zero && to > from {
        return Ok(steps.collect::<List>().into());
    }
    let shift = if to < from { Number::subtract } else { Number::add };
    let mut values = Vec::with_capacity(steps.len());
    values.extend(steps.filter_map(|step| shift(&from, &step).ok()).map(Value::from));
    Ok(values.into())
}

pub(super) fn extreme(
    arguments: &Arguments,
    choose: fn(Number, Number) -> Number,
) -> Result<Value> {
    let mut others = (1..arguments.0.len()).map(|position| arguments.number(position));
    others.try_fold(arguments.number(0)?, |best, other| Ok(choose(best, other?))).map(Value::from)
}
