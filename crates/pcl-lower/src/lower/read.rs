//! Traversals: plain reads, reads that are lifted through an eventual, and splats.

use pcl_binder::{self as bound, StepKind};
use pcl_types::{Ty, TyKind, with_stack};

use super::Lowerer;
use super::apply::{Mark, Need};
use crate::{ExprId, ExprKind, Key, Step};

impl Lowerer<'_> {
    pub(super) fn traversal(
        &mut self,
        origin: bound::ExprId,
        base: bound::ExprId,
        steps: &[bound::Step],
    ) -> ExprId {
        let mark = self.mark();
        if let (bound::ExprKind::Variable(variable), [first, rest @ ..]) =
            (&self.bound[base].kind, steps)
            && let StepKind::Property(name) = &first.kind
            && let Some(value) = self.range_property(origin, *variable, name)
        {
            return self.steps(origin, value, rest, mark);
        }
        let base = self.lower(base, Ty::DYNAMIC, Need::Nothing);
        self.steps(origin, base, steps, mark)
    }

    /// `mark` is below the waits of `base`.
    fn steps(
        &mut self,
        origin: bound::ExprId,
        base: ExprId,
        steps: &[bound::Step],
        mark: Mark,
    ) -> ExprId {
        steps.iter().fold(base, |value, step| match &step.kind {
            StepKind::Property(name) => self.step(origin, value, Key::Name(name.clone()), mark),
            StepKind::Index(key) => self.index(origin, value, *key, mark),
            StepKind::Splat { each, .. } => with_stack(|| self.splat(origin, value, each, mark)),
        })
    }

    /// `base[key]`, where `mark` is below the waits of `base`.
    pub(super) fn index(
        &mut self,
        origin: bound::ExprId,
        base: ExprId,
        key: bound::ExprId,
        mark: Mark,
    ) -> ExprId {
        let wanted = self.shapes.key(self.types.resolved(self.ty(base)));
        let is_literal =
            matches!(self.bound[key].kind, bound::ExprKind::Number(_) | bound::ExprKind::String(_));
        let key = self.branch(|this| {
            this.lower(key, if is_literal { Ty::DYNAMIC } else { wanted }, Need::Everything)
        });
        // The base has to be waited for before the key's waits are on the stack, or they would close with it.
        let base = if key.is_waiting() { self.wait(base, mark, Need::Outside) } else { base };
        let key = self.hoist(key);
        self.step(origin, base, Key::Expr(key), mark)
    }

    fn step(&mut self, origin: bound::ExprId, base: ExprId, key: Key, mark: Mark) -> ExprId {
        let base = if self.can_lift(self.ty(base), &key) {
            base
        } else {
            self.wait(base, mark, Need::Outside)
        };
        self.read(origin, base, key)
    }

    fn can_lift(&self, ty: Ty, key: &Key) -> bool {
        let (receiver, eventual) = self.types.unwrap(ty);
        let is_literal = self.literal_key(key).is_some();
        let has_part = match self.types.kind(receiver) {
            TyKind::List(_) => true,
            TyKind::Map(_) | TyKind::Object(_) | TyKind::Schema(_) => is_literal,
            _ => is_literal && self.shapes.is_resource(receiver),
        };
        eventual.is_some()
            && has_part
            && !self.is_guarded
            && !self.types.is_optional(self.part_type(receiver, key))
    }

    /// One more step from `base`, which is plain or can be lifted through.
    pub(super) fn read(&mut self, origin: bound::ExprId, base: ExprId, key: Key) -> ExprId {
        let (receiver, eventual) = self.types.unwrap(self.ty(base));
        let ty = self.types.wrap(self.part_type(receiver, &key), eventual);
        let (is_certain, is_secret) =
            (self.is_certain(receiver, &key), self.is_secret_property(receiver, &key));
        let id = self.extend(origin, base, Step { key, ty }, eventual.is_some());
        self.facts[id.index()].is_pinned |= !is_certain;
        self.facts[id.index()].is_secret |= is_secret;
        id
    }

    /// Keeps a run of steps flat by moving the steps of `base`, if it is a read, to the new one.
    fn extend(
        &mut self,
        origin: bound::ExprId,
        base: ExprId,
        step: Step,
        is_lifted: bool,
    ) -> ExprId {
        let mut facts = self.facts(base);
        if let Key::Expr(key) = step.key {
            facts |= self.facts(key);
        }
        let (ty, earlier) = (step.ty, &mut self.out.exprs[base.index()]);
        let is_own = earlier.origin == origin;
        let (base, mut steps) =
            match (std::mem::replace(&mut earlier.kind, ExprKind::Null), is_lifted) {
                (ExprKind::Read { base, steps }, false)
                | (ExprKind::LiftedRead { base, steps }, true)
                    if is_own =>
                {
                    (base, steps)
                }
                (kind, _) => {
                    earlier.kind = kind;
                    (base, Vec::new())
                }
            };
        steps.push(step);
        let id = self.push(origin, ExprKind::Null, ty);
        self.out.exprs[id.index()].kind = if is_lifted {
            ExprKind::LiftedRead { base, steps }
        } else {
            ExprKind::Read { base, steps }
        };
        self.facts[id.index()] = facts;
        id
    }

    fn splat(
        &mut self,
        origin: bound::ExprId,
        base: ExprId,
        each: &[bound::Step],
        mark: Mark,
    ) -> ExprId {
        let base = self.wait(base, mark, Need::Outside);
        let list = self.as_list(origin, base);
        if each.is_empty() {
            return list;
        }
        let (head, inner) = (self.each_of(list, "item"), self.mark());
        let item = self.refer(origin, head.value);
        let value = self.steps(origin, item, each, inner);
        let value = self.close(value, inner);
        self.finish_loop(origin, head.yielding(value))
    }

    fn as_list(&mut self, origin: bound::ExprId, value: ExprId) -> ExprId {
        let ty = self.ty(value);
        if self.shapes.is_list(ty) && !self.types.is_optional(ty) {
            return value;
        }
        let item = |&member: &Ty| {
            if self.shapes.is_list(member) { self.shapes.element(member) } else { member }
        };
        let item =
            self.shapes.either(self.types.members(&self.types.required(ty)).iter().map(item));
        self.push(origin, ExprKind::ToList(value), self.types.list(item))
    }

    pub(super) fn literal_key<'k>(&'k self, key: &'k Key) -> Option<pcl_types::Key<'k>> {
        match key {
            Key::Name(name) => Some(pcl_types::Key::Name(name)),
            Key::Expr(key) => match &self.out[*key].kind {
                ExprKind::String(name) => Some(pcl_types::Key::Name(name)),
                ExprKind::Number(text) => text.parse().ok().map(pcl_types::Key::Index),
                _ => None,
            },
        }
    }

    fn part_type(&self, receiver: Ty, key: &Key) -> Ty {
        match self.literal_key(key) {
            Some(key) => self.shapes.step(receiver, key).unwrap_or(Ty::DYNAMIC),
            None => self.shapes.element(receiver),
        }
    }

    /// Whether the step cannot fail.
    fn is_certain(&self, receiver: Ty, key: &Key) -> bool {
        let is_fixed = matches!(
            self.types.kind(receiver),
            TyKind::Object(_) | TyKind::Schema(_) | TyKind::Tuple(_)
        );
        (is_fixed || self.shapes.is_resource(receiver)) && self.literal_key(key).is_some()
    }

    fn is_secret_property(&self, receiver: Ty, key: &Key) -> bool {
        match (self.types.kind(self.types.required(receiver)), key) {
            (TyKind::Schema(object), Key::Name(name)) => {
                object.declaration(name).is_some_and(|property| property.secret)
            }
            _ => false,
        }
    }
}
