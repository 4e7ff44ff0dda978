//! The `range` option.

use pcl_binder::{self as bound, RangeForm};
use pcl_types::{Eventual, Ty};

use super::apply::Need;
use super::{Binding, Lowerer};
use crate::{ExprId, Parameter, Range};

impl Lowerer<'_> {
    pub(super) fn range(&mut self, range: &bound::Range) -> Range {
        let wanted = match range.form {
            RangeForm::Bool => self.types.optional(Ty::BOOL),
            RangeForm::Count => self.types.union([Ty::INT, Ty::NUMBER, Ty::NONE]),
            RangeForm::List | RangeForm::Map | RangeForm::Dynamic => Ty::DYNAMIC,
        };
        let mark = self.mark();
        let over = self.root(range.value, |this| this.lower(range.value, wanted, Need::Outside));
        let waits = self.take_waits(mark);
        let key = match range.form {
            RangeForm::Bool | RangeForm::Count | RangeForm::List => {
                self.variable("index", Ty::INT, false)
            }
            RangeForm::Map => self.variable("key", Ty::STRING, false),
            RangeForm::Dynamic => self.variable("key", Ty::DYNAMIC, false),
        };
        let value = match range.form {
            RangeForm::Bool | RangeForm::Count => key,
            _ => self.variable(
                "value",
                self.shapes.element(self.ty(over)),
                self.facts(over).is_secret,
            ),
        };
        let (repeatable, others): (Vec<Parameter>, Vec<_>) =
            waits.iter().partition(|wait| self.is_repeatable_output(wait.source));
        let is_secret = others.iter().any(|wait| self.facts(wait.source).is_secret);
        let unused = |wait: Parameter| Parameter {
            variable: self.variable("range", self.out[wait.variable].ty, false),
            ..wait
        };
        self.range_sources = repeatable.into_iter().map(unused).collect();
        self.bindings.extend(
            range.variable.map(|variable| (variable, Binding::Range { key, value, is_secret })),
        );
        Range { waits, over, form: range.form, key, value }
    }

    fn is_repeatable_output(&self, source: ExprId) -> bool {
        self.types.eventual_in(self.ty(source)) == Some(Eventual::Output)
            && self.reference(source).is_some()
    }

    /// The type of all the instances together.
    pub(super) fn ranged(&self, instance: Ty, form: Option<RangeForm>) -> Ty {
        let types = self.types;
        match form {
            None => instance,
            Some(RangeForm::Bool) => types.optional(instance),
            Some(RangeForm::Count | RangeForm::List) => types.list(instance),
            Some(RangeForm::Map) => types.map(instance),
            Some(RangeForm::Dynamic) => types.union([types.list(instance), types.map(instance)]),
        }
    }
}
