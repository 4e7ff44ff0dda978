//! Bound expressions.

use pcl::program::{self as bound, EntryKey, ExprKind as Bound, Program};
use pcl::schema::Member;
use pcl::types::{Constant, TyKind};

use crate::writer::{
    Comments, ExprAt, LoweredExprAt, MemberAt, NodeAt, Span, TypeAt, VariableAt, Writer, all,
};

json_types! {
    /// An expression. Parentheses and a lone `"${..}"` leave no trace.
    struct Expr<'a> {
        #[serde(flatten)]
        kind: ExprKind<'a>,
        /// Its own type.
        r#type: TypeAt,
        /// The type that its place expects, which also takes eventuals; `dynamic` if any will do.
        expected: TypeAt,
        /// What the value becomes: `expected`, or if that is a union the member that takes it.
        target: TypeAt,
        /// If it is a constant and `target` an enum, its position among the enum's members.
        #[serde(skip_serializing_if = "Option::is_none")]
        enum_member: Option<usize>,
        span: Span,
        /// Its lowered form, if it stands directly in a node.
        #[serde(skip_serializing_if = "Option::is_none")]
        lowered: Option<LoweredExprAt>,
    }

    enum ExprKind<'a> {
        /// Something malformed or unknown, which has been reported.
        Error { parts: Vec<ExprAt> },
        Null,
        Bool { value: bool },
        /// A number as it is written, which may not fit a double.
        Number { text: &'a str },
        String { value: &'a str },
        /// Parts joined into a string.
        Template { parts: Vec<TemplatePart<'a>> },
        /// A reference to a node. One to an output stands for the output's value.
        Node { node: NodeAt },
        Variable { variable: VariableAt },
        Tuple { elements: Vec<ExprAt> },
        /// In source order. Of two entries with one key, the later wins.
        Object { entries: Vec<Entry<'a>> },
        Unary { op: &'static str, operand: ExprAt },
        /// Operators of one precedence, applied from left to right.
        Binary { first: ExprAt, rest: Vec<Operation> },
        Conditional { condition: ExprAt, then: ExprAt, otherwise: ExprAt },
        /// A map if there is a `key`, and else a list. `grouped` gathers the values of equal keys.
        For {
            #[serde(flatten)]
            over: Loop,
            key: Option<ExprAt>,
            value: ExprAt,
            grouped: bool,
            condition: Option<ExprAt>,
        },
        /// `base.a[0][*].b`
        Traversal { base: ExprAt, steps: Vec<Step<'a>> },
        /// A call of a builtin. `spread` says that `...` follows the last argument.
        Call { builtin: &'static str, args: Vec<ExprAt>, spread: bool },
        /// A call of a provider's function. Positional arguments are gathered into an object.
        Invoke { token: &'a str, member: Option<MemberAt>, args: ExprAt, options: Option<ExprAt> },
        MethodCall { receiver: ExprAt, method: &'a str, member: Option<MemberAt>, args: ExprAt },
        /// `value` or, if that fails, `fallback`, in which `error` is in scope.
        Recover { value: ExprAt, error: VariableAt, fallback: ExprAt },
    }

    /// One piece of a template.
    enum TemplatePart<'a> {
        Text { text: &'a str },
        Value { value: ExprAt },
        If { condition: ExprAt, then: Vec<TemplatePart<'a>>, otherwise: Vec<TemplatePart<'a>> },
        For {
            #[serde(flatten)]
            over: Loop,
            body: Vec<TemplatePart<'a>>,
        },
    }

    struct Loop {
        key_variable: Option<VariableAt>,
        value_variable: VariableAt,
        collection: ExprAt,
    }

    /// One entry of an object. It has either a `name` or a computed `key`.
    struct Entry<'a> {
        name: Option<&'a str>,
        key: Option<ExprAt>,
        value: ExprAt,
        comments: Option<Comments<'a>>,
    }

    /// An operator with its right operand.
    struct Operation {
        op: &'static str,
        operand: ExprAt,
        /// The type of the run up to and including this operand.
        r#type: TypeAt,
    }

    /// One step of a traversal.
    struct Step<'a> {
        #[serde(flatten)]
        kind: StepKind<'a>,
        /// The type of the traversal up to and including this step.
        r#type: TypeAt,
    }

    enum StepKind<'a> {
        Property { name: &'a str },
        Index { key: ExprAt },
        /// Applies steps to each item. A value that is not a list counts as a list of itself.
        Splat { item: TypeAt, each: Vec<Step<'a>> },
    }
}

impl From<bound::Loop> for Loop {
    fn from(over: bound::Loop) -> Self {
        Self {
            key_variable: over.key.map(Into::into),
            value_variable: over.value.into(),
            collection: over.collection.into(),
        }
    }
}

impl<'a> Writer<'a> {
    pub(crate) fn expr(
        &mut self,
        program: &'a Program,
        expr: &'a bound::Expr,
        lowered: Option<pcl::lowered::ExprId>,
    ) -> Expr<'a> {
        Expr {
            kind: self.expr_kind(program, &expr.kind),
            r#type: self.ty(expr.ty),
            expected: self.ty(expr.expected),
            target: self.ty(expr.target),
            enum_member: self.enum_member(expr),
            span: self.span(expr.span),
            lowered: lowered.map(Into::into),
        }
    }

    fn enum_member(&self, expr: &bound::Expr) -> Option<usize> {
        let types = self.checked.types();
        let (TyKind::Constant(value), TyKind::Enum(enumeration)) =
            (types.kind(expr.ty), types.kind(types.peel(expr.target).0))
        else {
            return None;
        };
        enumeration.values().position(|member: Constant| member == *value)
    }

    fn expr_kind(&mut self, program: &'a Program, kind: &'a Bound) -> ExprKind<'a> {
        match *kind {
            Bound::Error(ref parts) => ExprKind::Error { parts: all(parts) },
            Bound::Null => ExprKind::Null,
            Bound::Bool(value) => ExprKind::Bool { value },
            Bound::Number(ref text) => ExprKind::Number { text },
            Bound::String(ref value) => ExprKind::String { value },
            Bound::Template(ref parts) => ExprKind::Template { parts: template(parts) },
            Bound::Node(node) => ExprKind::Node { node: node.into() },
            Bound::Variable(variable) => ExprKind::Variable { variable: variable.into() },
            Bound::Tuple(ref elements) => ExprKind::Tuple { elements: all(elements) },
            Bound::Object(ref entries) => ExprKind::Object {
                entries: entries.iter().map(|entry| self.entry(program, entry)).collect(),
            },
            Bound::Unary(op, operand) => {
                ExprKind::Unary { op: op.symbol(), operand: operand.into() }
            }
            Bound::Binary { first, ref rest } => ExprKind::Binary {
                first: first.into(),
                rest: rest.iter().map(|operation| self.operation(operation)).collect(),
            },
            Bound::Conditional { condition, then, otherwise } => ExprKind::Conditional {
                condition: condition.into(),
                then: then.into(),
                otherwise: otherwise.into(),
            },
            Bound::For(ref each) => ExprKind::For {
                over: each.over.into(),
                key: each.key.map(Into::into),
                value: each.value.into(),
                grouped: each.grouped,
                condition: each.condition.map(Into::into),
            },
            Bound::Traversal { base, ref steps } => {
                ExprKind::Traversal { base: base.into(), steps: self.steps(steps) }
            }
            Bound::Call(ref call) => ExprKind::Call {
                builtin: call.builtin.name(),
                args: all(&call.args),
                spread: call.expand_last,
            },
            Bound::Invoke(ref invoke) => ExprKind::Invoke {
                token: &invoke.token.text,
                member: self.reach_named(program, invoke.schema.as_ref(), Member::Function),
                args: invoke.args.into(),
                options: invoke.options.map(Into::into),
            },
            Bound::MethodCall(ref call) => ExprKind::MethodCall {
                receiver: call.receiver.into(),
                method: &call.method.text,
                member: self.reach_named(program, call.schema.as_ref(), Member::Function),
                args: call.args.into(),
            },
            Bound::Recover { value, error, fallback } => ExprKind::Recover {
                value: value.into(),
                error: error.into(),
                fallback: fallback.into(),
            },
        }
    }

    fn entry(&self, program: &Program, entry: &'a bound::Entry) -> Entry<'a> {
        let (name, key, start) = match &entry.key {
            EntryKey::Name(name) => (Some(&*name.text), None, name.span),
            EntryKey::Computed(key) => (None, Some((*key).into()), program[*key].span),
        };
        Entry {
            name,
            key,
            value: entry.value.into(),
            comments: self.entry_comments(start, program[entry.value].span),
        }
    }

    fn operation(&mut self, operation: &bound::Operation) -> Operation {
        Operation {
            op: operation.op.symbol(),
            operand: operation.operand.into(),
            r#type: self.ty(operation.ty),
        }
    }

    fn steps(&mut self, steps: &'a [bound::Step]) -> Vec<Step<'a>> {
        let step = |step: &'a bound::Step| {
            let kind = match &step.kind {
                bound::StepKind::Property(name) => StepKind::Property { name },
                bound::StepKind::Index(key) => StepKind::Index { key: (*key).into() },
                bound::StepKind::Splat { item, each } => {
                    StepKind::Splat { item: self.ty(*item), each: self.steps(each) }
                }
            };
            Step { kind, r#type: self.ty(step.ty) }
        };
        steps.iter().map(step).collect()
    }
}

fn template(parts: &[bound::TemplatePart]) -> Vec<TemplatePart<'_>> {
    Vec::from_iter(parts.iter().map(|part| match part {
        bound::TemplatePart::Text(text) => TemplatePart::Text { text },
        bound::TemplatePart::Value(value) => TemplatePart::Value { value: (*value).into() },
        bound::TemplatePart::If { condition, then, otherwise } => TemplatePart::If {
            condition: (*condition).into(),
            then: template(then),
            otherwise: template(otherwise),
        },
        bound::TemplatePart::For { over, body } => {
            TemplatePart::For { over: (*over).into(), body: template(body) }
        }
    }))
}
