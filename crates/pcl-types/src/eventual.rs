//! Outputs and promises: wrapping, unwrapping and lifting.

use crate::{Ty, TyKind, Types, with_stack};

/// A kind of value that arrives later. An output absorbs a promise, so it is the greater.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub enum Eventual {
    /// `promise(T)`.
    Promise,
    /// `output(T)`.
    Output,
}

impl Types {
    /// `output(ty)`, with every eventual inside `ty` removed.
    pub fn output(&self, ty: Ty) -> Ty {
        match self.resolved(ty) {
            Ty::ERROR => Ty::ERROR,
            inner => self.intern(TyKind::Output(inner)),
        }
    }

    /// `promise(ty)`, with every promise inside `ty` removed. A promise of an output is that output.
    pub fn promise(&self, ty: Ty) -> Ty {
        let inner = self.awaited(ty, Eventual::Promise);
        match self.kind(inner) {
            TyKind::Error | TyKind::Output(_) => inner,
            _ => self.intern(TyKind::Promise(inner)),
        }
    }

    /// `ty` inside the given eventual, if there is one.
    pub fn wrap(&self, ty: Ty, eventual: Option<Eventual>) -> Ty {
        match eventual {
            None => ty,
            Some(Eventual::Promise) => self.promise(ty),
            Some(Eventual::Output) => self.output(ty),
        }
    }

    /// `ty` without its outermost eventual, and that eventual.
    pub fn unwrap(&self, ty: Ty) -> (Ty, Option<Eventual>) {
        match *self.kind(ty) {
            TyKind::Output(inner) => (inner, Some(Eventual::Output)),
            TyKind::Promise(inner) => (inner, Some(Eventual::Promise)),
            _ => (ty, None),
        }
    }

    /// `ty` without the eventuals and `none`s around it, and the greatest eventual among them.
    pub fn peel(&self, mut ty: Ty) -> (Ty, Option<Eventual>) {
        let mut greatest = None;
        loop {
            let (inner, eventual) = self.unwrap(self.required(ty));
            if eventual.is_none() {
                return (inner, greatest);
            }
            (ty, greatest) = (inner, greatest.max(eventual));
        }
    }

    /// The greatest eventual at any depth of `ty`. A resource holds outputs.
    pub fn eventual_in(&self, ty: Ty) -> Option<Eventual> {
        let facts = self.facts(ty);
        if facts.holds_output() {
            Some(Eventual::Output)
        } else {
            facts.holds_promise().then_some(Eventual::Promise)
        }
    }

    /// `ty` inside the greatest eventual that any of `operands` holds.
    pub fn lift(&self, ty: Ty, operands: impl IntoIterator<Item = Ty>) -> Ty {
        self.wrap(ty, operands.into_iter().filter_map(|operand| self.eventual_in(operand)).max())
    }

    /// `ty` with every eventual in it, at any depth, replaced by its value.
    pub fn resolved(&self, ty: Ty) -> Ty {
        self.awaited(ty, Eventual::Output)
    }

    /// `ty` without the eventuals in it that are no greater than `limit`.
    pub fn awaited(&self, ty: Ty, limit: Eventual) -> Ty {
        let facts = self.facts(ty);
        let changes = facts.holds_promise() || (facts.holds_output() && limit == Eventual::Output);
        match self.entry(ty) {
            Some(entry) if changes => entry.awaited[limit as usize]
                .get_or_init(|| with_stack(|| self.await_parts(ty, limit))),
            _ => ty,
        }
    }

    fn await_parts(&self, ty: Ty, limit: Eventual) -> Ty {
        let part = |part: &Ty| self.awaited(*part, limit);
        match self.kind(ty) {
            TyKind::Output(inner) | TyKind::Promise(inner) => part(inner),
            TyKind::List(element) => self.list(part(element)),
            TyKind::Set(element) => self.set(part(element)),
            TyKind::Map(element) => self.map(part(element)),
            TyKind::Tuple(elements) => self.tuple(elements.iter().map(part)),
            TyKind::Union(members) => self.union(members.iter().map(part)),
            TyKind::Object(fields) => {
                self.object_of(fields.iter().map(|field| (&field.name, part(&field.ty))))
            }
            TyKind::Schema(object) => self.intern(TyKind::Schema(object.resolved())),
            _ => ty,
        }
    }
}
