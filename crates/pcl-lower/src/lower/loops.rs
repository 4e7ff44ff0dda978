//! `for` expressions.

use pcl_binder as bound;
use pcl_syntax::BinaryOp;
use pcl_types::Ty;

use super::Lowerer;
use super::apply::{Mark, Need};
use crate::{ExprId, ExprKind, For, Key, VariableId};

/// What a loop iterates, and its variables.
#[derive(Clone, Copy)]
pub(super) struct Head {
    collection: ExprId,
    key: Option<VariableId>,
    pub(super) value: VariableId,
}

impl Head {
    pub(super) fn yielding(self, value: ExprId) -> For {
        let Self { collection, key: key_variable, value: value_variable } = self;
        For {
            key_variable,
            value_variable,
            collection,
            condition: None,
            key: None,
            value,
            grouped: false,
        }
    }
}

impl Lowerer<'_> {
    pub(super) fn for_expr(
        &mut self,
        origin: bound::ExprId,
        each: &bound::For,
        target: Ty,
    ) -> ExprId {
        let outer = self.mark();
        let head = self.loop_head(each.over);
        let inner = self.mark();
        let condition =
            each.condition.map(|condition| self.lower(condition, Ty::BOOL, Need::Everything));
        let key = each.key.map(|key| self.closed(key, Ty::STRING));
        let wanted = self.part_target(target, None);
        let value = self
            .closed(each.value, if each.grouped { self.part_target(wanted, None) } else { wanted });
        let plan = For { condition, key, grouped: each.grouped, ..head.yielding(value) };
        if self.is_waiting(inner)
            || key.is_some_and(|key| self.shapes.may_be_eventual(self.ty(key)))
        {
            return self.loop_in_two_rounds(origin, head, plan, [outer, inner]);
        }
        self.finish_loop(origin, plan)
    }

    /// A loop cannot wait for its own condition or key. So a first loop makes a row, or null, of
    /// each element, and a second builds the result once all the rows have arrived.
    fn loop_in_two_rounds(
        &mut self,
        origin: bound::ExprId,
        head: Head,
        plan: For,
        [outer, inner]: [Mark; 2],
    ) -> ExprId {
        let mut row = self.record(
            origin,
            plan.key.map(|key| ("key", key)).into_iter().chain([("value", plan.value)]),
        );
        if let Some(condition) = plan.condition {
            let branches = [
                self.branch(|_| row),
                self.branch(|this| this.push(origin, ExprKind::Null, Ty::NONE)),
            ];
            row = self.choose(origin, condition, branches, inner, Need::Nothing);
        }
        let row = self.close(row, inner);
        let rows = self.finish_loop(origin, head.yielding(row));
        let rows = self.wait(rows, outer, Need::Everything);
        let head = self.each_of(rows, "row");
        let condition = plan.condition.map(|_| {
            let (first, null) =
                (self.refer(origin, head.value), self.push(origin, ExprKind::Null, Ty::NONE));
            self.push(
                origin,
                ExprKind::Binary { first, rest: [(BinaryOp::NotEqual, null)].into() },
                Ty::BOOL,
            )
        });
        let mut column = |name: &str| {
            let row = self.refer(origin, head.value);
            self.read(origin, row, Key::Name(name.into()))
        };
        let (key, value) = (plan.key.map(|_| column("key")), column("value"));
        self.finish_loop(
            origin,
            For { condition, key, grouped: plan.grouped, ..head.yielding(value) },
        )
    }

    pub(super) fn loop_head(&mut self, over: bound::Loop) -> Head {
        let collection = self.lower(over.collection, Ty::DYNAMIC, Need::Outside);
        let (ty, is_secret) = (self.ty(collection), self.facts(collection).is_secret);
        let element = self.shapes.element(ty);
        let key = over.key.map(|key| self.bind(key, self.shapes.key(ty), false));
        Head { collection, key, value: self.bind(over.value, element, is_secret) }
    }

    /// The head of a loop that the source does not have.
    pub(super) fn each_of(&mut self, collection: ExprId, name: &str) -> Head {
        let element = self.shapes.element(self.ty(collection));
        Head {
            collection,
            key: None,
            value: self.variable(name, element, self.facts(collection).is_secret),
        }
    }

    pub(super) fn finish_loop(&mut self, origin: bound::ExprId, each: For) -> ExprId {
        let list = self.types.list(self.ty(each.value));
        let ty = match (each.key, each.grouped) {
            (None, _) => list,
            (Some(_), true) => self.types.map(list),
            (Some(_), false) => self.types.map(self.ty(each.value)),
        };
        self.push(origin, ExprKind::For(Box::new(each)), ty)
    }
}
