//! The walk over expressions, and references.

use pcl_binder::{self as bound, Builtin, NodeId, NodeKind};
use pcl_types::{Ty, with_stack};

use super::apply::Need;
use super::{Binding, Lowerer};
use crate::{ExprId, ExprKind, VariableId};

impl Lowerer<'_> {
    /// Lowers `origin` for a place that takes eventuals. It leaves no waits.
    pub(super) fn closed(&mut self, origin: bound::ExprId, wanted: Ty) -> ExprId {
        let mark = self.mark();
        let body = self.lower(origin, wanted, Need::Nothing);
        self.close(body, mark)
    }

    /// Lowers `origin` to a value that converts to `wanted` and meets `need`. It may leave waits.
    pub(super) fn lower(&mut self, origin: bound::ExprId, wanted: Ty, need: Need) -> ExprId {
        let mark = self.mark();
        let target = self.narrow(origin, wanted);
        let value = with_stack(|| self.unconverted(origin, target, need));
        let value = self.wait(value, mark, need);
        self.convert(value, target)
    }

    fn unconverted(&mut self, origin: bound::ExprId, target: Ty, need: Need) -> ExprId {
        use bound::ExprKind as Bound;
        let expr = &self.bound[origin];
        match &expr.kind {
            Bound::Error(_) => self.error(origin),
            Bound::Null => self.push(origin, ExprKind::Null, Ty::NONE),
            Bound::Bool(value) => self.push(origin, ExprKind::Bool(*value), Ty::BOOL),
            Bound::Number(text) => {
                self.push(origin, ExprKind::Number(text.clone()), self.types.widen(expr.ty))
            }
            Bound::String(text) => self.push(origin, ExprKind::String(text.clone()), Ty::STRING),
            Bound::Template(parts) => self.template(origin, parts, need),
            Bound::Node(node) => self.node_reference(origin, *node),
            Bound::Variable(variable) => self.variable_reference(origin, *variable),
            Bound::Tuple(elements) => self.tuple(origin, elements, target, need),
            Bound::Object(entries) => self.object(origin, entries, target, |_| need),
            Bound::Unary(op, operand) => self.unary(origin, *op, *operand),
            Bound::Binary { first, rest } => self.binary(origin, *first, rest),
            Bound::Conditional { condition, then, otherwise } => {
                let target = self.branch_target(target, [*then, *otherwise]);
                self.conditional(origin, *condition, need, |this, taken| {
                    this.lower(if taken { *then } else { *otherwise }, target, Need::Nothing)
                })
            }
            Bound::For(each) => self.for_expr(origin, each, target),
            Bound::Traversal { base, steps } => self.traversal(origin, *base, steps),
            Bound::Call(call) => self.call(origin, call),
            Bound::Invoke(invoke) => self.invoke(origin, invoke),
            Bound::MethodCall(call) => self.method_call(origin, call),
            Bound::Recover { value, error, fallback } => {
                self.recover(origin, *value, *error, *fallback)
            }
        }
    }

    pub(super) fn error(&mut self, origin: bound::ExprId) -> ExprId {
        self.push(origin, ExprKind::Error, Ty::DYNAMIC)
    }

    fn node_reference(&mut self, origin: bound::ExprId, id: NodeId) -> ExprId {
        if let Some(known) = self.declared.get(&id) {
            return self.push(origin, ExprKind::Node(id), known.ty);
        }
        let node = &self.bound[id];
        let NodeKind::Component(component) = &node.kind else { return self.error(origin) };
        let form = component.options.range.as_ref().map(|range| range.form);
        let ty = self.types.output(self.ranged(self.instance_type(node), form));
        if self.deferred.insert(id, ty).is_none() {
            self.defers.push((id, ty));
        }
        self.push(origin, ExprKind::Deferred(id), ty)
    }

    fn variable_reference(&mut self, origin: bound::ExprId, id: bound::VariableId) -> ExprId {
        match self.bindings.get(&id).copied() {
            Some(Binding::Variable(variable)) => self.refer(origin, variable),
            Some(Binding::Range { .. }) => {
                let names = self.types.property_names(self.bound[id].ty);
                let entries = names
                    .into_iter()
                    .filter_map(|name| Some((name, self.range_property(origin, id, name)?)));
                let entries: Vec<_> = entries.collect();
                self.record(origin, entries)
            }
            None => self.error(origin),
        }
    }

    /// `range.key` or `range.value`, if that is what `name` reads from `variable`.
    pub(super) fn range_property(
        &mut self,
        origin: bound::ExprId,
        variable: bound::VariableId,
        name: &str,
    ) -> Option<ExprId> {
        let Binding::Range { key, value, is_secret } = *self.bindings.get(&variable)? else {
            return None;
        };
        match name {
            "key" => Some(self.refer(origin, key)),
            "value" => {
                // The instances are made inside an apply, where the collection's secrecy and
                // dependencies are out of sight. Waiting for it again brings them back.
                self.waits.extend_from_slice(&self.range_sources);
                let value = self.refer(origin, value);
                Some(if is_secret { self.secret(value) } else { value })
            }
            _ => None,
        }
    }

    pub(super) fn secret(&mut self, value: ExprId) -> ExprId {
        let kind = ExprKind::Call { builtin: Builtin::Secret, args: [value].into(), spread: false };
        self.push(self.out[value].origin, kind, self.types.output(self.ty(value)))
    }

    /// The lowered variable that `variable` now stands for.
    pub(super) fn bind(
        &mut self,
        variable: bound::VariableId,
        ty: Ty,
        is_secret: bool,
    ) -> VariableId {
        let lowered = self.variable(self.bound[variable].name.text.clone(), ty, is_secret);
        self.bindings.insert(variable, Binding::Variable(lowered));
        lowered
    }
}
