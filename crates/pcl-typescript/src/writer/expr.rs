//! The walk over lowered expressions.

use pcl::lowered::{Apply, ExprId, ExprKind};
use pcl::program as bound;
use pcl::types::{Ty, with_stack};

use super::{Place, Writer};
use crate::code::Code;
use crate::helpers::Helper;

impl<'a> Writer<'a> {
    /// An expression of a node.
    pub(super) fn root(&mut self, expr: bound::ExprId) -> Code<'a> {
        match self.program.root(expr) {
            Some(id) => self.value(id),
            None => self.unwritten(expr),
        }
    }

    /// An expression of a node whose value goes to the engine.
    pub(super) fn sent(&mut self, expr: bound::ExprId) -> Code<'a> {
        self.within(Place { is_sent: true, ..self.place }, |this| this.root(expr))
    }

    /// An expression whose value another one consumes.
    pub(super) fn operand(&mut self, id: ExprId) -> Code<'a> {
        self.within(Place { is_sent: false, ..self.place }, |this| this.value(id))
    }

    /// An expression, as its place wants it.
    pub(super) fn value(&mut self, id: ExprId) -> Code<'a> {
        let code = with_stack(|| self.by_kind(id));
        self.as_set(code, &self.program[id])
    }

    fn by_kind(&mut self, id: ExprId) -> Code<'a> {
        let expr = &self.program[id];
        let code = match &expr.kind {
            ExprKind::Null => return self.null(expr.target),
            ExprKind::Tuple(elements) => return self.tuple(expr, elements),
            ExprKind::Object(entries) => return self.object(expr, entries),
            ExprKind::For(each) => return self.for_expr(each),
            ExprKind::Conditional { condition, then, otherwise } => {
                return self.operand(*condition).choose(self.value(*then), self.value(*otherwise));
            }
            ExprKind::Apply(apply) => return self.apply(apply),
            ExprKind::Convert(value) => return self.converted(*value, expr.target),
            ExprKind::Gather(value) => {
                let value = self.value(*value);
                self.call_pulumi("output", [value])
            }
            ExprKind::Error => return self.unwritten(expr.origin),
            ExprKind::Bool(value) => self.js.name(value.to_string()),
            ExprKind::Number(text) => self.js.number(text),
            ExprKind::String(text) => self.string(expr, text),
            ExprKind::Template(parts) => self.template(expr, "", parts),
            ExprKind::Interpolate(parts) => {
                let tag = self.pulumi("interpolate");
                self.template(expr, &tag, parts)
            }
            ExprKind::Node(node) => {
                self.js.name(self.file.nodes.get(node).map_or("undefined", String::as_str))
            }
            ExprKind::Deferred(node) => self.js.name(&self.file.deferred[node][0]),
            ExprKind::Variable(variable) => {
                self.js.name(self.file.variables.get(variable).map_or("undefined", String::as_str))
            }
            ExprKind::Unary(op, operand) => self.js.prefixed(op.symbol(), self.operand(*operand)),
            ExprKind::Binary { first, rest } => self.binary(*first, rest),
            ExprKind::Read { base, steps } => self.read(*base, steps),
            ExprKind::LiftedRead { base, steps } => self.lifted_read(*base, steps),
            ExprKind::Call { builtin, args, spread } => self.builtin(expr, *builtin, args, *spread),
            ExprKind::Invoke(invoke) => self.invoke(invoke),
            ExprKind::MethodCall(call) => self.method_call(call),
            ExprKind::Recover { value, error, fallback } => self.recover(*value, *error, *fallback),
            ExprKind::ToList(value) => self.as_list(*value),
        };
        if self.keeps_null(expr.target) && self.types.is_optional(expr.ty) {
            return code.or_else(self.js.name("null"));
        }
        self.coerce(code, expr.ty, expr.target)
    }

    /// SDKs type an absent property as `undefined`. Only untyped data can hold a `null`.
    fn keeps_null(&self, target: Ty) -> bool {
        self.place.is_sent && self.types.required(target).is_unchecked()
    }

    fn null(&mut self, target: Ty) -> Code<'a> {
        let null = self.js.name(if self.keeps_null(target) { "null" } else { "undefined" });
        if self.takes_null(target) { null } else { null.asserted() }
    }

    pub(super) fn takes_null(&self, target: Ty) -> bool {
        target.is_unchecked() || self.types.is_optional(target)
    }

    /// A place that can do without a value still refuses an output that may have none.
    fn apply(&mut self, apply: &Apply) -> Code<'a> {
        let body = &self.program[apply.body];
        let target = match body.kind {
            ExprKind::Gather(inner) => self.program[inner].target,
            _ => body.target,
        };
        let (value, eventual) = self.types.unwrap(body.ty);
        let may_be_absent = self.types.is_optional(value)
            && self.takes_null(target)
            && !self.types.required(target).is_unchecked();
        self.applied(&apply.parameters, |this| match (this.value(apply.body), eventual) {
            (code, None) if may_be_absent => code.asserted(),
            (code, _) if may_be_absent && matches!(body.kind, ExprKind::Gather(_)) => {
                code.method("apply", [this.lambda("value", |_, value| value.asserted())])
            }
            (code, _) => code,
        })
    }

    /// What stands for an expression that has no meaning.
    fn unwritten(&mut self, expr: bound::ExprId) -> Code<'a> {
        let source = self.checked.sources().text(self.bound[expr].span);
        self.helper(Helper::NotImplemented, [self.js.string(source)])
    }
}
