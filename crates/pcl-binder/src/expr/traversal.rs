//! Runs of `.name`, `[key]` and splats.

use pcl_diagnostics::Span;
use pcl_syntax as syntax;
use pcl_types::{Constant, Key, Ty, TyKind, with_stack};

use super::{Excuse, Typed};
use crate::binder::Binder;
use crate::expect::Place;
use crate::{ExprId, ExprKind, NodeKind, Step, StepKind};

impl<'a> Binder<'a> {
    pub(super) fn bind_traversal(&mut self, base: syntax::ExprId, steps: &[syntax::Step]) -> Typed {
        let base = self.bind_base(base, steps.first());
        let is_resource = |id| {
            self.node(id).is_some_and(|node| {
                matches!(node.kind, NodeKind::Resource(_) | NodeKind::Read { .. })
            })
        };
        let excuse = match self[base].kind {
            ExprKind::Node(id) if is_resource(id) => Excuse::ResourceOutput,
            // A loop over nothing gives its variable the type `none`, and never runs.
            ExprKind::Variable(_) if self[base].ty == Ty::NONE => Excuse::NeverRuns,
            _ => Excuse::None,
        };
        let (steps, ty) = self.bind_steps(self[base].ty, steps, excuse);
        (ExprKind::Traversal { base, steps }, ty)
    }

    /// An unknown name is explained better together with the property after it: `var.region`.
    fn bind_base(&mut self, base: syntax::ExprId, first: Option<&syntax::Step>) -> ExprId {
        let (syntax::ExprKind::Name, Some(syntax::StepKind::Attribute(Some(member)))) =
            (self.file.tree[base].kind, first.map(|step| step.kind))
        else {
            return self.bind_expr(base);
        };
        let span = self.file.span(base);
        let (kind, ty) = self
            .resolve_name(self.text(span))
            .unwrap_or_else(|| self.unknown_name(span, Some(self.file.word(member))));
        self.add_expr(kind, span, ty)
    }

    fn bind_steps(
        &mut self,
        mut ty: Ty,
        steps: &[syntax::Step],
        mut excuse: Excuse,
    ) -> (Box<[Step]>, Ty) {
        let bound = steps.iter().map(|step| {
            let step = self.bind_step(ty, step, excuse);
            excuse = if ty == Ty::NONE { Excuse::NeverRuns } else { Excuse::None };
            ty = step.ty;
            step
        });
        (bound.collect(), ty)
    }

    fn bind_step(&mut self, receiver: Ty, step: &syntax::Step, excuse: Excuse) -> Step {
        let span = step.range.in_file(self.file.id);
        match step.kind {
            syntax::StepKind::Attribute(None) => {
                Step { kind: StepKind::Property("".into()), span, ty: Ty::ERROR }
            }
            syntax::StepKind::Attribute(Some(name)) => {
                let name = self.file.word(name);
                let stepped = self.step(receiver, Key::Name(&name.text), name.span, excuse);
                Step {
                    kind: StepKind::Property(stepped.recased.unwrap_or(name.text)),
                    span: name.span,
                    ty: stepped.ty,
                }
            }
            syntax::StepKind::Index(key) | syntax::StepKind::LegacyIndex(key) => {
                let (key, ty) = self.bind_index(receiver, key, span, excuse);
                Step { kind: StepKind::Index(key), span, ty }
            }
            syntax::StepKind::Splat { each, .. } => {
                let (item, eventual) = self.types.splat_item(receiver);
                let (each, ty) =
                    with_stack(|| self.bind_steps(item, &self.file.tree[each], Excuse::NeverRuns));
                let ty = if ty == Ty::ERROR {
                    ty
                } else {
                    self.types.wrap(self.types.list(ty), eventual)
                };
                Step { kind: StepKind::Splat { item, each }, span, ty }
            }
        }
    }

    fn bind_index(
        &mut self,
        receiver: Ty,
        written: syntax::ExprId,
        span: Span,
        excuse: Excuse,
    ) -> (ExprId, Ty) {
        let key = self.bind_expr(written);
        let (constant, span) = match (self.file.tree[written].kind, self.constant_key(key)) {
            (syntax::ExprKind::String(text), Some(constant)) => {
                (constant, text.range.in_file(span.file))
            }
            (syntax::ExprKind::Number, Some(constant)) => (constant, span),
            _ => return (key, self.index(receiver, key, span)),
        };
        let stepped = self.step(receiver, constant, span, excuse);
        if let Some(name) = stepped.recased {
            let expr = self.string(&name);
            (self.exprs[key.index()].kind, self.exprs[key.index()].ty) = expr;
        }
        (key, stepped.ty)
    }

    fn constant_key(&self, key: ExprId) -> Option<Key<'a>> {
        match self.types.kind(self[key].ty) {
            TyKind::Constant(Constant::String(name)) => Some(Key::Name(name)),
            TyKind::Constant(Constant::Number(index)) => Some(Key::Index(*index)),
            _ => None,
        }
    }

    /// The type of `receiver[key]` with a computed key.
    pub(super) fn index(&mut self, receiver: Ty, key: ExprId, span: Span) -> Ty {
        let types = self.types;
        if matches!(types.kind(types.peel(receiver).0), TyKind::Set(_)) {
            return self.step(receiver, Key::Index(0.0), span, Excuse::None).ty;
        }
        let iteration = self.iterate(receiver, span);
        match self.constant_key(key) {
            Some(name @ Key::Name(_))
                if matches!(types.kind(types.peel(receiver).0), TyKind::List(_)) =>
            {
                drop(self.step(receiver, name, self[key].span, Excuse::None))
            }
            _ => drop(self.expect(key, iteration.key, Place::operand(format_args!("a key")))),
        }
        match self.constant_key(key).and_then(|constant| types.step(receiver, constant).ok()) {
            Some(stepped) if stepped.recased.is_none() => stepped.ty,
            _ => self.lift(types.wrap(iteration.value, iteration.eventual), [key]),
        }
    }
}
