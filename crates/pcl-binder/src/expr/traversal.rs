//! Runs of `.name`, `[key]` and splats.

use pcl_diagnostics::{Code, Diagnostic, Span};
use pcl_syntax as syntax;
use pcl_types::{Constant, Key, Ty, TyKind, with_stack};

use super::{Receiver, Site, Typed};
use crate::binder::Binder;
use crate::expect::Place;
use crate::{ExprId, ExprKind, Step, StepKind};

impl<'a> Binder<'a> {
    pub(super) fn bind_traversal(&mut self, base: syntax::ExprId, steps: &[syntax::Step]) -> Typed {
        let base = self.bind_base(base, steps.first());
        let from = match self[base].kind {
            ExprKind::Node(id) => Receiver::Node(id),
            ExprKind::Variable(id) => Receiver::Variable(id),
            _ => Receiver::Value,
        };
        let (steps, ty) = self.bind_steps(self[base].ty, steps, from);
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
        mut from: Receiver,
    ) -> (Box<[Step]>, Ty) {
        let bound = steps.iter().map(|step| {
            let step = self.bind_step(ty, step, from);
            from = Receiver::Part;
            ty = step.ty;
            step
        });
        (bound.collect(), ty)
    }

    fn bind_step(&mut self, receiver: Ty, step: &syntax::Step, from: Receiver) -> Step {
        let span = step.range.in_file(self.file.id);
        match step.kind {
            syntax::StepKind::Attribute(None) => {
                Step { kind: StepKind::Property("".into()), span, ty: Ty::ERROR }
            }
            syntax::StepKind::Attribute(Some(name)) => {
                let name = self.file.word(name);
                let stepped = self.step(
                    receiver,
                    Key::Name(&name.text),
                    Site { span: name.span, receiver: from },
                );
                Step {
                    kind: StepKind::Property(stepped.recased.unwrap_or(name.text)),
                    span: name.span,
                    ty: stepped.ty,
                }
            }
            syntax::StepKind::Index(key) | syntax::StepKind::LegacyIndex(key) => {
                let (key, ty) = self.bind_index(receiver, key, span, from);
                Step { kind: StepKind::Index(key), span, ty }
            }
            syntax::StepKind::Splat { each, .. } => {
                let (item, eventual) = self.types.splat_item(receiver);
                let (each, ty) =
                    with_stack(|| self.bind_steps(item, &self.file.tree[each], Receiver::Part));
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
        from: Receiver,
    ) -> (ExprId, Ty) {
        let key = self.bind_expr(written);
        let (constant, span) = match (self.file.tree[written].kind, self.constant_key(key)) {
            (syntax::ExprKind::String(text), Some(constant)) => {
                (constant, text.range.in_file(span.file))
            }
            (syntax::ExprKind::Number, Some(constant)) => (constant, span),
            _ => return (key, self.index(receiver, key, span)),
        };
        let stepped = self.step(receiver, constant, Site { span, receiver: from });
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
        let kind = types.kind(types.peel(receiver).0);
        if let TyKind::Set(_) = kind {
            let message = format!("`{}` cannot be indexed", types.brief(types.peel(receiver).0));
            let diagnostic = Diagnostic::new(Code::InvalidAccess, message).primary(span, "");
            return self.report_excusable(diagnostic, self.lenient.skip_range_checks);
        }
        let iteration = self.iterate(receiver, span);
        if let (Some(name @ Key::Name(_)), TyKind::List(_)) = (self.constant_key(key), kind) {
            // This gets the warning that `list.name` does.
            self.step(receiver, name, Site { span: self[key].span, receiver: Receiver::Part });
        } else {
            self.expect(key, iteration.key, Place::operand(format_args!("a key")));
        }
        match self.constant_key(key).and_then(|constant| types.step(receiver, constant).ok()) {
            Some(stepped) if stepped.recased.is_none() => stepped.ty,
            _ => self.lift(types.wrap(iteration.value, iteration.eventual), [key]),
        }
    }
}
