//! `condition ? then : otherwise`.

use pcl::program::ExprId;
use pcl::types::{Ty, TyKind};
use pcl_value::{Kind, MarkSet, Object, Value};
use rustc_hash::FxHashMap;

use super::{Interpreter, unknown_from};
use crate::convert::scalar;
use crate::descend;
use crate::fault::Result;

impl Interpreter<'_, '_> {
    /// The result has the marks of all three operands, and is a string where either branch is.
    pub(super) fn conditional(
        &mut self,
        condition: ExprId,
        then: ExprId,
        otherwise: ExprId,
    ) -> Result<Value> {
        let mut marks = MarkSet::default();
        let Some(truth) = self.truth(condition, &mut marks)? else {
            let branches =
                [then, otherwise].map(|branch| self.untaken(|this| this.evaluate(branch)));
            return Ok(unknown_from(branches.iter().flatten()).marked(&marks.finish()));
        };
        let (taken, skipped) = if truth { (then, otherwise) } else { (otherwise, then) };
        let value = self.evaluate(taken)?;
        if matches!(value.kind(), Kind::String(_) | Kind::Null) && !self.may_meet_marks() {
            return Ok(value);
        }
        let other = self.untaken(|this| this.evaluate(skipped)).unwrap_or_default();
        marks.add(other.marks());
        let other = self.example(skipped, &value).unwrap_or(other);
        let value = Unifier::default().unify(&value, &other).unwrap_or(value);
        Ok(value.marked(&marks.finish()))
    }

    /// A value of the type of `skipped` in the shape of `taken`, if that type is a string or a
    /// collection of strings. The type tells that even when the value is unknown, empty or has other keys.
    fn example(&self, skipped: ExprId, taken: &Value) -> Option<Value> {
        if matches!(taken.kind(), Kind::String(_) | Kind::Null) {
            return None;
        }
        let types = self.context.types();
        let is_string = |ty| matches!(types.widen(types.peel(ty).0), Ty::STRING | Ty::ID);
        let ty = self.scope.plan.program[skipped].ty;
        match (types.kind(types.peel(ty).0), taken.kind()) {
            (TyKind::List(element), Kind::List(_)) if is_string(*element) => {
                Some(vec!["".into()].into())
            }
            (TyKind::Map(element), Kind::Object(object)) if is_string(*element) => {
                Some(object.map(|_, _| "".into()).into())
            }
            (TyKind::String | TyKind::Id, _) => Some("".into()),
            _ => None,
        }
    }
}

/// Prints the numbers and bools of one value that stand where another has a string.
#[derive(Default)]
struct Unifier(FxHashMap<(usize, usize), Option<Value>>);

impl Unifier {
    /// The changed value, or `None` if nothing changes.
    fn unify(&mut self, value: &Value, other: &Value) -> Option<Value> {
        match (value.kind(), other.kind()) {
            (Kind::Number(_) | Kind::Bool(_), Kind::String(_) | Kind::Bytes(_)) => {
                return Some(scalar::printed(value));
            }
            (Kind::List(_), Kind::List(_)) | (Kind::Object(_), Kind::Object(_)) => {}
            _ => return None,
        }
        let unified = match (value.shared_address(), other.shared_address()) {
            (None, None) => descend(|| self.parts(value, other)),
            (ours, theirs) if ours == theirs => None,
            _ => self.shared_parts(value, other),
        };
        unified.map(|unified| unified.marked(value.marks()))
    }

    /// As [`Unifier::parts`], once for each pair.
    fn shared_parts(&mut self, value: &Value, other: &Value) -> Option<Value> {
        let address = |collection: &Value| match collection.kind() {
            Kind::Object(object) => object.entries().as_ptr().addr(),
            _ => collection.as_list().map_or(0, |list| list.as_ptr().addr()),
        };
        let pair = (address(value), address(other));
        self.0.get(&pair).cloned().unwrap_or_else(|| {
            let unified = descend(|| self.parts(value, other));
            self.0.insert(pair, unified.clone());
            unified
        })
    }

    fn parts(&mut self, value: &Value, other: &Value) -> Option<Value> {
        match (value.kind(), other.kind()) {
            (Kind::List(items), Kind::List(others)) => {
                let (last, mut changed) = (others.last()?, None);
                for (at, item) in items.iter().enumerate() {
                    if let Some(unified) = self.unify(item, others.get(at).unwrap_or(last)) {
                        changed.get_or_insert_with(|| items.to_vec())[at] = unified;
                    }
                }
                changed.map(Value::from)
            }
            (Kind::Object(object), Kind::Object(others)) => {
                let mut changed = None;
                for (at, (key, part)) in object.iter().enumerate() {
                    if let Some(unified) = others.get(key).and_then(|other| self.unify(part, other))
                    {
                        changed.get_or_insert_with(|| object.entries().to_vec())[at].1 = unified;
                    }
                }
                changed.map(|entries| Object::from(entries).into())
            }
            _ => None,
        }
    }
}
