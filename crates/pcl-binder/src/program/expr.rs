//! Bound expressions. Parentheses and a lone `"${..}"` leave no trace: their value stands for them.

use pcl_diagnostics::Span;
use pcl_schema::Function;
use pcl_syntax::{BinaryOp, UnaryOp};
use pcl_types::Ty;
use smol_str::SmolStr;

use super::{ExprId, Name, NodeId, SchemaMember, VariableId};
use crate::Builtin;

/// An expression with its place and types.
#[derive(Clone, Debug)]
pub struct Expr {
    /// What it is.
    pub kind: ExprKind,
    /// Where it is written.
    pub span: Span,
    /// Its own type.
    pub ty: Ty,
    /// The type that its place expects, which also takes eventuals; `dynamic` if any will do.
    pub expected: Ty,
    /// What the value becomes: `expected`, or if that is a union the member that takes this value.
    pub target: Ty,
}

/// The forms of an [`Expr`].
#[derive(Clone, Debug)]
pub enum ExprKind {
    /// Something malformed or unknown, which has been reported. Any parts are bound all the same.
    Error(Box<[ExprId]>),
    /// `null`
    Null,
    /// `true` or `false`
    Bool(bool),
    /// A number as it is written, with its sign: `-1.5e3`, `007`. It may not fit a double.
    Number(SmolStr),
    /// A string or heredoc with no interpolation, decoded.
    String(SmolStr),
    /// Parts joined into a string.
    Template(Box<[TemplatePart]>),
    /// A reference to a top-level node. One to an output stands for the output's value.
    Node(NodeId),
    /// A reference to a variable of an inner scope.
    Variable(VariableId),
    /// `[a, b]`
    Tuple(Box<[ExprId]>),
    /// `{ a = 1 }`, in source order. Of two entries with one key, the later wins.
    Object(Box<[Entry]>),
    /// `-value` or `!value`
    Unary(UnaryOp, ExprId),
    /// `a + b - c`: operators of one precedence, applied from left to right.
    Binary {
        /// The leftmost operand.
        first: ExprId,
        /// The others, at least one.
        rest: Box<[Operation]>,
    },
    /// `condition ? then : otherwise`
    Conditional {
        /// What decides.
        condition: ExprId,
        /// The value when it is true.
        then: ExprId,
        /// The value when it is false.
        otherwise: ExprId,
    },
    /// `[for ..]` or `{for ..}`
    For(Box<For>),
    /// `base.a[0][*].b`
    Traversal {
        /// What is read from.
        base: ExprId,
        /// The steps, at least one.
        steps: Box<[Step]>,
    },
    /// A call of any builtin but the three below.
    Call(Box<Call>),
    /// `invoke(token, ..)`
    Invoke(Box<Invoke>),
    /// `call(resource, method, args)`
    MethodCall(Box<MethodCall>),
    /// `recover(value, fallback)`
    Recover {
        /// What may fail.
        value: ExprId,
        /// The variable `error`, which is in scope in `fallback`.
        error: VariableId,
        /// The result if it does.
        fallback: ExprId,
    },
}

/// One piece of a template.
#[derive(Clone, Debug)]
pub enum TemplatePart {
    /// Literal text, decoded.
    Text(SmolStr),
    /// `${value}`
    Value(ExprId),
    /// `%{if ..}..%{else}..%{endif}`
    If {
        /// What decides.
        condition: ExprId,
        /// The pieces when it is true.
        then: Box<[TemplatePart]>,
        /// The pieces when it is false.
        otherwise: Box<[TemplatePart]>,
    },
    /// `%{for ..}..%{endfor}`
    For {
        /// What is iterated.
        over: Loop,
        /// The pieces that are repeated.
        body: Box<[TemplatePart]>,
    },
}

/// One entry of an object literal.
#[derive(Clone, Debug)]
pub struct Entry {
    /// The key.
    pub key: EntryKey,
    /// The value.
    pub value: ExprId,
}

/// The key of an [`Entry`].
#[derive(Clone, Debug)]
pub enum EntryKey {
    /// A bare word or a literal.
    Name(Name),
    /// An expression, whose value converts to a string.
    Computed(ExprId),
}

/// An operator with its right operand.
#[derive(Clone, Copy, Debug)]
pub struct Operation {
    /// The operator.
    pub op: BinaryOp,
    /// The right operand.
    pub operand: ExprId,
    /// The type of the run up to and including this operand.
    pub ty: Ty,
}

/// The head of a `for` expression or directive.
#[derive(Clone, Copy, Debug)]
pub struct Loop {
    /// The first of two variables.
    pub key: Option<VariableId>,
    /// The last variable.
    pub value: VariableId,
    /// What is iterated.
    pub collection: ExprId,
}

/// A `for` expression.
#[derive(Clone, Debug)]
pub struct For {
    /// What is iterated.
    pub over: Loop,
    /// The key of each entry. It is there if and only if the result is a map.
    pub key: Option<ExprId>,
    /// Each element.
    pub value: ExprId,
    /// Whether `...` gathers the values of equal keys into lists.
    pub grouped: bool,
    /// The `if` clause.
    pub condition: Option<ExprId>,
}

/// One step of a traversal.
#[derive(Clone, Debug)]
pub struct Step {
    /// What it does.
    pub kind: StepKind,
    /// Where it is written; for `.name`, the name alone.
    pub span: Span,
    /// The type of the traversal up to and including this step.
    pub ty: Ty,
}

/// The forms of a [`Step`].
#[derive(Clone, Debug)]
pub enum StepKind {
    /// `.name`, in the case that the property has. The name is empty if it is not typed yet.
    Property(SmolStr),
    /// `[key]` or `.0`
    Index(ExprId),
    /// `[*]` or `.*`, which yields a list. A value that is not a list counts as a list of itself.
    Splat {
        /// The type of each item.
        item: Ty,
        /// The steps applied to each item.
        each: Box<[Step]>,
    },
}

/// A call of a builtin.
#[derive(Clone, Debug)]
pub struct Call {
    /// The function.
    pub builtin: Builtin,
    /// The arguments.
    pub args: Box<[ExprId]>,
    /// Whether `...` spreads the last argument.
    pub expand_last: bool,
}

/// A call of a provider's function. The lowered form has its own `Id`, and a `Text` with no span.
#[derive(Clone, Debug)]
pub struct Invoke<Id = ExprId, Text = Name> {
    /// The token as it is written. The engine gets the spelling of `schema`.
    pub token: Text,
    /// The function in its schema.
    pub schema: Option<SchemaMember<Function>>,
    /// The arguments as one value. Positional arguments are gathered into an object literal.
    pub args: Id,
    /// An object with any of `provider`, `parent`, `dependsOn`, `version` and `pluginDownloadUrl`.
    pub options: Option<Id>,
}

/// A call of a resource's method, with parameters as for [`Invoke`].
#[derive(Clone, Debug)]
pub struct MethodCall<Id = ExprId, Text = Name> {
    /// The resource.
    pub receiver: Id,
    /// The method's name.
    pub method: Text,
    /// The function behind the method.
    pub schema: Option<SchemaMember<Function>>,
    /// The arguments, without `__self__`.
    pub args: Id,
}

impl ExprKind {
    /// Calls `visit` with each expression that stands directly in this one, in source order.
    pub fn for_each_part(&self, visit: &mut impl FnMut(ExprId)) {
        match self {
            Self::Null | Self::Bool(_) | Self::Number(_) | Self::String(_) => {}
            Self::Node(_) | Self::Variable(_) => {}
            Self::Error(parts) | Self::Tuple(parts) => parts.iter().copied().for_each(visit),
            Self::Template(parts) => visit_template(parts, visit),
            Self::Object(entries) => {
                for entry in entries {
                    if let EntryKey::Computed(key) = entry.key {
                        visit(key);
                    }
                    visit(entry.value);
                }
            }
            Self::Unary(_, operand) => visit(*operand),
            Self::Binary { first, rest } => {
                visit(*first);
                rest.iter().for_each(|operation| visit(operation.operand));
            }
            Self::Conditional { condition, then, otherwise } => {
                [*condition, *then, *otherwise].into_iter().for_each(visit);
            }
            Self::For(each) => {
                let parts =
                    [Some(each.over.collection), each.key, Some(each.value), each.condition];
                parts.into_iter().flatten().for_each(visit);
            }
            Self::Traversal { base, steps } => {
                visit(*base);
                visit_steps(steps, visit);
            }
            Self::Call(call) => call.args.iter().copied().for_each(visit),
            Self::Invoke(invoke) => [invoke.args].into_iter().chain(invoke.options).for_each(visit),
            Self::MethodCall(call) => [call.receiver, call.args].into_iter().for_each(visit),
            Self::Recover { value, fallback, .. } => {
                [*value, *fallback].into_iter().for_each(visit)
            }
        }
    }
}

fn visit_template(parts: &[TemplatePart], visit: &mut impl FnMut(ExprId)) {
    for part in parts {
        match part {
            TemplatePart::Text(_) => {}
            TemplatePart::Value(value) => visit(*value),
            TemplatePart::If { condition, then, otherwise } => {
                visit(*condition);
                visit_template(then, visit);
                visit_template(otherwise, visit);
            }
            TemplatePart::For { over, body } => {
                visit(over.collection);
                visit_template(body, visit);
            }
        }
    }
}

fn visit_steps(steps: &[Step], visit: &mut impl FnMut(ExprId)) {
    for step in steps {
        match &step.kind {
            StepKind::Property(_) => {}
            StepKind::Index(key) => visit(*key),
            StepKind::Splat { each, .. } => visit_steps(each, visit),
        }
    }
}
