//! `condition ? then : otherwise`.

use pcl::program::ExprId;
use pcl::types::{Ty, TyKind};
use pcl_value::{Kind, List, MarkSet, Value};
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
        let other = self.untaken(|this| this.evaluate(skipped)).unwrap_or_default();
        marks.add(other.marks());
        let other = self.example(skipped, &value).unwrap_or(other);
        let value = Unifier::default().unify(&value, &other).unwrap_or(value);
        Ok(value.marked(&marks.finish()))
    }

    /// A value of the type of `skipped` in the shape of `taken`, if that type is a string or a
    /// collection of strings. The type tells that even when the value is unknown, empty or has other keys.
    fn example(&self, skipped: ExprId, taken: &Value) -> Option<Value> {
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
        let identity = match (value.kind(), other.kind()) {
            (Kind::Number(_) | Kind::Bool(_), Kind::String(_) | Kind::Bytes(_)) => {
                return Some(scalar::printed(value));
            }
            (Kind::List(a), Kind::List(b)) => (a.as_ptr().addr(), b.as_ptr().addr()),
            (Kind::Object(a), Kind::Object(b)) => {
                (a.entries().as_ptr().addr(), b.entries().as_ptr().addr())
            }
            _ => return None,
        };
        if identity.0 == identity.1 {
            return None;
        }
        let unified = self.0.get(&identity).cloned().unwrap_or_else(|| {
            let unified = descend(|| self.parts(value, other));
            self.0.insert(identity, unified.clone());
            unified
        });
        unified.map(|unified| unified.marked(value.marks()))
    }

    fn parts(&mut self, value: &Value, other: &Value) -> Option<Value> {
        let mut changed = false;
        let mut part = |part: &Value, other: Option<&Value>| {
            let unified = other.and_then(|other| self.unify(part, other));
            changed |= unified.is_some();
            unified.unwrap_or_else(|| part.clone())
        };
        let unified: Value = match (value.kind(), other.kind()) {
            (Kind::List(items), Kind::List(others)) => {
                let last = others.last()?;
                let items = items.iter().enumerate();
                items
                    .map(|(at, item)| part(item, others.get(at).or(Some(last))))
                    .collect::<List>()
                    .into()
            }
            (Kind::Object(entries), Kind::Object(others)) => {
                entries.map(|key, value| part(value, others.get(key))).into()
            }
            _ => return None,
        };
        changed.then_some(unified)
    }
}
