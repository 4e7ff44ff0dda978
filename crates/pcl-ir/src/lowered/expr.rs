//! Lowered expressions.

use pcl::lowered::{self, ExprKind as Lowered, Key};
use pcl::program::Program;
use pcl::schema::Member;

use super::{Parameter, parameters};
use crate::writer::{
    ExprAt, LoweredExprAt, LoweredVariableAt, MemberAt, NodeAt, TypeAt, Writer, all,
};

json_types! {
    /// A lowered expression. An operand is not eventual unless its kind says that it may be.
    struct LoweredExpr<'a> {
        #[serde(flatten)]
        kind: LoweredKind<'a>,
        /// Its type, with eventuals where an SDK has them.
        r#type: TypeAt,
        /// The type that its place wants, without eventuals.
        target: TypeAt,
        /// The bound expression that it was made for, which has the span.
        origin: ExprAt,
    }

    enum LoweredKind<'a> {
        Error,
        Null,
        Bool { value: bool },
        /// A number as it is written. Its type is `int` or `number`, whichever its place wants.
        Number { text: &'a str },
        String { value: &'a str },
        /// Plain scalars joined into a string.
        Template { parts: Vec<LoweredPart<'a>> },
        /// Scalars, some of them eventual, joined into an eventual string.
        Interpolate { parts: Vec<LoweredPart<'a>> },
        /// A node that has been declared.
        Node { node: NodeAt },
        /// The deferred output of a component that is declared later.
        Deferred { node: NodeAt },
        Variable { variable: LoweredVariableAt },
        /// Elements may be eventual.
        Tuple { elements: Vec<LoweredExprAt> },
        /// Values may be eventual. No literal key is repeated.
        Object { entries: Vec<LoweredEntry<'a>> },
        Unary { op: &'static str, operand: LoweredExprAt },
        /// Operators of one precedence, applied from left to right.
        Binary { first: LoweredExprAt, rest: Vec<LoweredOperation> },
        /// The branches may be eventual, and only one is evaluated.
        Conditional { condition: LoweredExprAt, then: LoweredExprAt, otherwise: LoweredExprAt },
        /// A map if there is a `key`, and else a list. A map is visited in the order of its keys.
        For {
            key_variable: Option<LoweredVariableAt>,
            value_variable: LoweredVariableAt,
            collection: LoweredExprAt,
            key: Option<LoweredExprAt>,
            value: LoweredExprAt,
            grouped: bool,
            condition: Option<LoweredExprAt>,
        },
        /// Reads of properties and elements. Only the last step may yield an eventual.
        Read { base: LoweredExprAt, steps: Vec<LoweredStep<'a>> },
        /// Reads through an output or promise, which most SDKs lift.
        LiftedRead { base: LoweredExprAt, steps: Vec<LoweredStep<'a>> },
        /// A call of a builtin. The arguments of `secret`, `unsecret`, `try` and `can`, the default
        /// of `lookup` and the name in `getOutput` may be eventual.
        Call { builtin: &'static str, args: Vec<LoweredExprAt>, spread: bool },
        /// Yields a promise or, if the arguments may hold eventuals, an output.
        Invoke { token: &'a str, member: Option<MemberAt>, args: LoweredExprAt, options: Option<LoweredExprAt> },
        MethodCall { receiver: LoweredExprAt, method: &'a str, member: Option<MemberAt>, args: LoweredExprAt },
        /// Yields an output. Both operands may be eventual.
        Recover { value: LoweredExprAt, error: LoweredVariableAt, fallback: LoweredExprAt },
        /// Waits for eventuals, then evaluates a body.
        Apply { parameters: Vec<Parameter>, body: LoweredExprAt },
        /// One eventual of a value that is plain, may be eventual, or has eventuals inside.
        Gather { operand: LoweredExprAt },
        /// The operand as a value of this expression's type, converted inside any eventuals.
        Convert { operand: LoweredExprAt },
        /// The operand if it is a list, no elements if it is null, and else a list of it alone.
        ToList { operand: LoweredExprAt },
    }

    /// One piece of a template.
    enum LoweredPart<'a> {
        Text { text: &'a str },
        Value { value: LoweredExprAt },
    }

    /// Either a `name` or a computed `key`.
    struct LoweredKey<'a> {
        name: Option<&'a str>,
        key: Option<LoweredExprAt>,
    }

    /// One entry of an object. It has either a `name` or a computed `key`.
    struct LoweredEntry<'a> {
        #[serde(flatten)]
        key: LoweredKey<'a>,
        value: LoweredExprAt,
    }

    /// One step of a read. It has either a `name` or a computed `key`.
    struct LoweredStep<'a> {
        #[serde(flatten)]
        key: LoweredKey<'a>,
        /// The type of the read up to and including this step.
        r#type: TypeAt,
    }

    /// An operator with its right operand.
    struct LoweredOperation {
        op: &'static str,
        operand: LoweredExprAt,
    }
}

impl<'a> Writer<'a> {
    pub(super) fn lowered_expr(
        &mut self,
        bound: &Program,
        expr: &'a lowered::Expr,
    ) -> LoweredExpr<'a> {
        LoweredExpr {
            kind: self.lowered_kind(bound, &expr.kind),
            r#type: self.ty(expr.ty),
            target: self.ty(expr.target),
            origin: expr.origin.into(),
        }
    }

    fn lowered_kind(&mut self, bound: &Program, kind: &'a Lowered) -> LoweredKind<'a> {
        use LoweredKind as Kind;
        match *kind {
            Lowered::Error => Kind::Error,
            Lowered::Null => Kind::Null,
            Lowered::Bool(value) => Kind::Bool { value },
            Lowered::Number(ref text) => Kind::Number { text },
            Lowered::String(ref value) => Kind::String { value },
            Lowered::Template(ref parts) => {
                Kind::Template { parts: parts.iter().map(part).collect() }
            }
            Lowered::Interpolate(ref parts) => {
                Kind::Interpolate { parts: parts.iter().map(part).collect() }
            }
            Lowered::Node(node) => Kind::Node { node: node.into() },
            Lowered::Deferred(node) => Kind::Deferred { node: node.into() },
            Lowered::Variable(variable) => Kind::Variable { variable: variable.into() },
            Lowered::Tuple(ref elements) => Kind::Tuple { elements: all(elements) },
            Lowered::Object(ref entries) => {
                Kind::Object { entries: entries.iter().map(entry).collect() }
            }
            Lowered::Unary(op, operand) => Kind::Unary { op: op.symbol(), operand: operand.into() },
            Lowered::Binary { first, ref rest } => Kind::Binary {
                first: first.into(),
                rest: rest
                    .iter()
                    .map(|&(op, operand)| LoweredOperation {
                        op: op.symbol(),
                        operand: operand.into(),
                    })
                    .collect(),
            },
            Lowered::Conditional { condition, then, otherwise } => Kind::Conditional {
                condition: condition.into(),
                then: then.into(),
                otherwise: otherwise.into(),
            },
            Lowered::For(ref each) => Kind::For {
                key_variable: each.key_variable.map(Into::into),
                value_variable: each.value_variable.into(),
                collection: each.collection.into(),
                key: each.key.map(Into::into),
                value: each.value.into(),
                grouped: each.grouped,
                condition: each.condition.map(Into::into),
            },
            Lowered::Read { base, ref steps } => {
                Kind::Read { base: base.into(), steps: self.lowered_steps(steps) }
            }
            Lowered::LiftedRead { base, ref steps } => {
                Kind::LiftedRead { base: base.into(), steps: self.lowered_steps(steps) }
            }
            Lowered::Call { builtin, ref args, spread } => {
                Kind::Call { builtin: builtin.name(), args: all(args), spread }
            }
            Lowered::Invoke(ref invoke) => Kind::Invoke {
                token: &invoke.token,
                member: self.reach_named(bound, invoke.schema.as_ref(), Member::Function),
                args: invoke.args.into(),
                options: invoke.options.map(Into::into),
            },
            Lowered::MethodCall(ref call) => Kind::MethodCall {
                receiver: call.receiver.into(),
                method: &call.method,
                member: self.reach_named(bound, call.schema.as_ref(), Member::Function),
                args: call.args.into(),
            },
            Lowered::Recover { value, error, fallback } => Kind::Recover {
                value: value.into(),
                error: error.into(),
                fallback: fallback.into(),
            },
            Lowered::Apply(ref apply) => {
                Kind::Apply { parameters: parameters(&apply.parameters), body: apply.body.into() }
            }
            Lowered::Gather(operand) => Kind::Gather { operand: operand.into() },
            Lowered::Convert(operand) => Kind::Convert { operand: operand.into() },
            Lowered::ToList(operand) => Kind::ToList { operand: operand.into() },
        }
    }

    fn lowered_steps(&mut self, steps: &'a [lowered::Step]) -> Vec<LoweredStep<'a>> {
        steps
            .iter()
            .map(|step| LoweredStep { key: key(&step.key), r#type: self.ty(step.ty) })
            .collect()
    }
}

fn part(part: &lowered::TemplatePart) -> LoweredPart<'_> {
    match part {
        lowered::TemplatePart::Text(text) => LoweredPart::Text { text },
        lowered::TemplatePart::Value(value) => LoweredPart::Value { value: (*value).into() },
    }
}

fn entry(entry: &lowered::Entry) -> LoweredEntry<'_> {
    LoweredEntry { key: key(&entry.key), value: entry.value.into() }
}

fn key(key: &Key) -> LoweredKey<'_> {
    match key {
        Key::Name(name) => LoweredKey { name: Some(name), key: None },
        Key::Expr(key) => LoweredKey { name: None, key: Some((*key).into()) },
    }
}
