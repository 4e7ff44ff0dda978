//! Waiting for eventuals, and closing waits into applies.

use std::fmt::Write;

use pcl_types::Eventual;
use rustc_hash::FxHashSet;
use smol_str::SmolStr;

use super::Lowerer;
use crate::{Apply, ExprId, ExprKind, Key, Parameter};

/// How much of a value must have arrived.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Need {
    /// None of it: the place takes eventuals.
    Nothing,
    /// The value itself, though not its elements.
    Outside,
    /// All of it.
    Everything,
}

/// A height of the stack of waits. Those above it belong to the expression in hand.
#[derive(Clone, Copy)]
pub(super) struct Mark(pub(super) usize);

impl Lowerer<'_> {
    pub(super) fn mark(&self) -> Mark {
        Mark(self.waits.len())
    }

    pub(super) fn is_waiting(&self, mark: Mark) -> bool {
        self.waits.len() > mark.0
    }

    /// `value` if it meets `need`, and else a variable that stands for it once it has arrived.
    pub(super) fn wait(&mut self, value: ExprId, mark: Mark, need: Need) -> ExprId {
        let is_ready = match need {
            Need::Nothing => true,
            Need::Outside => !self.shapes.may_be_eventual(self.ty(value)),
            Need::Everything => self.types.eventual_in(self.ty(value)).is_none(),
        };
        if is_ready {
            return value;
        }
        let closed = self.close(value, mark);
        let source = self.gather(closed);
        let reference = self.reference(source);
        let variable = reference
            .as_ref()
            .and_then(|key| self.awaited.get(key).copied())
            .unwrap_or_else(|| {
                let ty = self.types.resolved(self.ty(source));
                self.variable(self.suggest_name(source), ty, self.facts(source).is_secret)
            });
        self.awaited.extend(reference.map(|key| (key, variable)));
        self.waits.push(Parameter { variable, source });
        self.refer(self.out[value].origin, variable)
    }

    /// `body`, inside an apply of the waits above `mark` if there are any.
    pub(super) fn close(&mut self, body: ExprId, mark: Mark) -> ExprId {
        if !self.is_waiting(mark) {
            return body;
        }
        let parameters = self.take_waits(mark);
        let target = self.out[body].target;
        if let (&[only], &ExprKind::Variable(variable)) = (&parameters[..], &self.out[body].kind)
            && only.variable == variable
        {
            self.out.exprs[only.source.index()].target = target;
            return only.source;
        }
        let body =
            if self.types.eventual_in(self.ty(body)).is_some() { self.gather(body) } else { body };
        let ty = self
            .types
            .lift(self.ty(body), parameters.iter().map(|parameter| self.ty(parameter.source)));
        let apply = self.push(
            self.out[body].origin,
            ExprKind::Apply(Box::new(Apply { parameters, body })),
            ty,
        );
        self.out.exprs[apply.index()].target = target;
        apply
    }

    pub(super) fn take_waits(&mut self, mark: Mark) -> Box<[Parameter]> {
        let mut seen = FxHashSet::default();
        self.waits.drain(mark.0..).filter(|parameter| seen.insert(parameter.variable)).collect()
    }

    /// `value` as one eventual.
    pub(super) fn gather(&mut self, value: ExprId) -> ExprId {
        let ty = self.ty(value);
        if self.shapes.is_eventual(ty) {
            return value;
        }
        let eventual = self.types.eventual_in(ty).unwrap_or(Eventual::Output);
        self.push(
            self.out[value].origin,
            ExprKind::Gather(value),
            self.types.wrap(ty, Some(eventual)),
        )
    }

    /// Text that is the same for two reads of the same thing, if `id` is such a read.
    pub(super) fn reference(&self, mut id: ExprId) -> Option<String> {
        let mut text = String::new();
        loop {
            match &self.out[id].kind {
                ExprKind::Node(node) | ExprKind::Deferred(node) => {
                    return Some(format!("{text}n{}", node.index()));
                }
                ExprKind::Variable(variable) => {
                    return Some(format!("{text}v{}", variable.index()));
                }
                ExprKind::Gather(inner) => id = *inner,
                ExprKind::Read { base, steps } | ExprKind::LiftedRead { base, steps } => {
                    for step in steps.iter().rev() {
                        write!(text, "{:?}", self.literal_key(&step.key)?).ok()?;
                    }
                    id = *base;
                }
                _ => return None,
            }
        }
    }

    fn suggest_name(&self, mut id: ExprId) -> SmolStr {
        loop {
            id = match &self.out[id].kind {
                ExprKind::Node(node) | ExprKind::Deferred(node) => {
                    return self.bound[*node].name.text.clone();
                }
                ExprKind::Variable(variable) => return self.out[*variable].name.clone(),
                ExprKind::Gather(inner) | ExprKind::Convert(inner) => *inner,
                ExprKind::Read { steps, .. } | ExprKind::LiftedRead { steps, .. } => {
                    match steps.last() {
                        Some(crate::Step { key: Key::Name(name), .. }) => return name.clone(),
                        _ => return "item".into(),
                    }
                }
                ExprKind::For(_) | ExprKind::Tuple(_) => return "items".into(),
                ExprKind::Invoke(_) | ExprKind::MethodCall(_) => return "result".into(),
                _ => return "value".into(),
            };
        }
    }
}
