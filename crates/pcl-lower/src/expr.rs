//! Lowered expressions.
//!
//! Invariant: an operand is never eventual unless its variant says that it may be. Elements of
//! collections always may. Splats and template directives have become loops and conditionals.

use pcl_binder::{self as bound, Builtin, NodeId};
use pcl_syntax::{BinaryOp, UnaryOp};
use pcl_types::Ty;
use smol_str::SmolStr;

use crate::{ExprId, VariableId};

/// An expression with its types.
#[derive(Clone, Debug)]
pub struct Expr {
    /// What it is.
    pub kind: ExprKind,
    /// Its type.
    pub ty: Ty,
    /// The type that its place wants, without eventuals; `dynamic` if any will do.
    pub target: Ty,
    /// The bound expression that it was made for, which has the span.
    pub origin: bound::ExprId,
}

/// The forms of an [`Expr`].
#[derive(Clone, Debug)]
pub enum ExprKind {
    /// Something malformed or unknown, which has been reported.
    Error,
    /// `null`
    Null,
    /// `true` or `false`
    Bool(bool),
    /// A number as it is written. Its type is `int` or `number`, whichever its place wants.
    Number(SmolStr),
    /// Text.
    String(SmolStr),
    /// Plain scalars joined into a string.
    Template(Box<[TemplatePart]>),
    /// Scalars, some of them eventual, joined into an eventual string. Most SDKs have a function
    /// for this; in the others it is an apply around a template.
    Interpolate(Box<[TemplatePart]>),
    /// A node that has been declared.
    Node(NodeId),
    /// The deferred output of a component that is declared later: an output of the component itself.
    Deferred(NodeId),
    /// A variable.
    Variable(VariableId),
    /// `[a, b]`
    Tuple(Box<[ExprId]>),
    /// `{ a = 1 }`, in source order. No literal key is repeated.
    Object(Box<[Entry]>),
    /// `-value` or `!value`
    Unary(UnaryOp, ExprId),
    /// Operators of one precedence, applied from left to right.
    Binary {
        /// The leftmost operand.
        first: ExprId,
        /// Each operator with its right operand.
        rest: Box<[(BinaryOp, ExprId)]>,
    },
    /// `condition ? then : otherwise`. Only the branch that is taken is evaluated.
    Conditional {
        /// What decides.
        condition: ExprId,
        /// The value when it is true, which may be eventual.
        then: ExprId,
        /// The value when it is false, which may be eventual.
        otherwise: ExprId,
    },
    /// A loop that builds a list or a map.
    For(Box<For>),
    /// Reads of properties and elements. A step on null, or to what is missing, fails.
    Read {
        /// What is read from.
        base: ExprId,
        /// The steps, at least one. Only the last may yield an eventual.
        steps: Vec<Step>,
    },
    /// Reads through an eventual, of values that are not optional. Most SDKs lift these; in the
    /// others it is an apply around a read.
    LiftedRead {
        /// An output or a promise.
        base: ExprId,
        /// The steps, at least one.
        steps: Vec<Step>,
    },
    /// A call of a builtin. The arguments of `secret`, `unsecret`, `try` and `can`, the default of
    /// `lookup` and the name in `getOutput` may be eventual. When `try` or `can` is itself an output,
    /// it also catches what fails inside an eventual argument.
    Call {
        /// The function.
        builtin: Builtin,
        /// The arguments.
        args: Box<[ExprId]>,
        /// Whether the last argument is a list of further arguments. Only for `min` and `max`.
        spread: bool,
    },
    /// A call of a provider's function, which yields a promise or an output.
    Invoke(Box<Invoke>),
    /// A call of a resource's method, which yields an output, or a promise if its result is `plain`.
    MethodCall(Box<MethodCall>),
    /// `recover(value, fallback)`, which yields an output. Both operands may be eventual.
    Recover {
        /// What may fail.
        value: ExprId,
        /// The message, which is in scope in `fallback`.
        error: VariableId,
        /// The result if it does.
        fallback: ExprId,
    },
    /// Waits for eventuals, then evaluates a body.
    Apply(Box<Apply>),
    /// One eventual of a value that is plain, may be eventual, or has eventuals inside.
    Gather(ExprId),
    /// The operand as a value of this expression's type. Eventuals stay where they are, and the
    /// conversion happens inside them.
    Convert(ExprId),
    /// The operand if it is a list, no elements if it is null, and else a list of it alone.
    ToList(ExprId),
}

/// One piece of a template.
#[derive(Clone, Debug)]
pub enum TemplatePart {
    /// Literal text.
    Text(SmolStr),
    /// A value.
    Value(ExprId),
}

/// One entry of an object literal.
#[derive(Clone, Debug)]
pub struct Entry {
    /// The key.
    pub key: Key,
    /// Where the key is written, if it is.
    pub key_span: Option<pcl_diagnostics::Span>,
    /// The value.
    pub value: ExprId,
}

/// The key of an [`Entry`] or a [`Step`].
#[derive(Clone, Debug)]
pub enum Key {
    /// A name.
    Name(SmolStr),
    /// A string or, in a step, also a number.
    Expr(ExprId),
}

/// One step of a read.
#[derive(Clone, Debug)]
pub struct Step {
    /// What is read.
    pub key: Key,
    /// The type of the read up to and including this step.
    pub ty: Ty,
}

/// A loop. It visits a map in the order of its keys.
#[derive(Clone, Debug)]
pub struct For {
    /// The index or key of each element.
    pub key_variable: Option<VariableId>,
    /// Each element.
    pub value_variable: VariableId,
    /// What is iterated.
    pub collection: ExprId,
    /// Which elements count.
    pub condition: Option<ExprId>,
    /// The key of each entry. It is there if and only if the result is a map.
    pub key: Option<ExprId>,
    /// Each element of the result, which may be eventual.
    pub value: ExprId,
    /// Whether the values of equal keys are gathered into lists.
    pub grouped: bool,
}

/// A call of a provider's function. Its arguments hold no eventual if its type is a promise, and
/// of its options only `dependsOn` may.
pub type Invoke = bound::Invoke<ExprId, SmolStr>;

/// A call of a resource's method.
pub type MethodCall = bound::MethodCall<ExprId, SmolStr>;

/// A callback on eventuals. It is a promise if they and its body are no more than promises.
#[derive(Clone, Debug)]
pub struct Apply {
    /// What it waits for, each once.
    pub parameters: Box<[Parameter]>,
    /// The result: a value with no eventual in it, or else one output or promise.
    pub body: ExprId,
}

/// An eventual, and the name of its value.
#[derive(Clone, Copy, Debug)]
pub struct Parameter {
    /// The value. Applies that wait for the same reference share a variable.
    pub variable: VariableId,
    /// An output or a promise. It reads no other parameter of the same list.
    pub source: ExprId,
}

impl ExprKind {
    /// Calls `visit` with each expression that stands directly in this one.
    pub fn for_each_part(&self, visit: &mut impl FnMut(ExprId)) {
        let key = |key: &Key| if let Key::Expr(key) = key { Some(*key) } else { None };
        match self {
            Self::Error | Self::Null | Self::Bool(_) | Self::Number(_) | Self::String(_) => {}
            Self::Node(_) | Self::Deferred(_) | Self::Variable(_) => {}
            Self::Template(parts) | Self::Interpolate(parts) => {
                parts.iter().filter_map(TemplatePart::value).for_each(visit);
            }
            Self::Tuple(parts) | Self::Call { args: parts, .. } => {
                parts.iter().copied().for_each(visit)
            }
            Self::Object(entries) => {
                entries
                    .iter()
                    .flat_map(|entry| key(&entry.key).into_iter().chain([entry.value]))
                    .for_each(visit);
            }
            Self::Unary(_, part)
            | Self::Gather(part)
            | Self::Convert(part)
            | Self::ToList(part) => visit(*part),
            Self::Binary { first, rest } => {
                [*first]
                    .into_iter()
                    .chain(rest.iter().map(|&(_, operand)| operand))
                    .for_each(visit);
            }
            Self::Conditional { condition, then, otherwise } => {
                [*condition, *then, *otherwise].into_iter().for_each(visit)
            }
            Self::For(each) => {
                [Some(each.collection), each.condition, each.key, Some(each.value)]
                    .into_iter()
                    .flatten()
                    .for_each(visit);
            }
            Self::Read { base, steps } | Self::LiftedRead { base, steps } => {
                [*base]
                    .into_iter()
                    .chain(steps.iter().filter_map(|step| key(&step.key)))
                    .for_each(visit);
            }
            Self::Invoke(invoke) => [invoke.args].into_iter().chain(invoke.options).for_each(visit),
            Self::MethodCall(call) => [call.receiver, call.args].into_iter().for_each(visit),
            Self::Recover { value, fallback, .. } => {
                [*value, *fallback].into_iter().for_each(visit)
            }
            Self::Apply(apply) => {
                apply
                    .parameters
                    .iter()
                    .map(|parameter| parameter.source)
                    .chain([apply.body])
                    .for_each(visit);
            }
        }
    }
}

impl TemplatePart {
    /// The value, unless this is text.
    pub fn value(&self) -> Option<ExprId> {
        match self {
            Self::Text(_) => None,
            Self::Value(value) => Some(*value),
        }
    }
}
