//! Evaluates expressions, synchronously.
//!
//! An expression that needs the monitor does not wait. It notes a request in its task's
//! [`Effects`] and goes on with a [`pending`] value, so that one pass finds all the requests that
//! can be made. The task is evaluated again once they are answered.

mod budget;
mod call;
mod collection;
mod conditional;
mod effect;
mod invoke;
mod operator;
mod template;
mod traversal;

pub(crate) use budget::Spent;
pub(crate) use collection::Items;
pub(crate) use effect::{EffectKey, Effects, pending};
use pcl::program::{ExprId, ExprKind, Node, NodeId, VariableId};
use pcl_value::{MarkSet, Number, Value};

pub(crate) use traversal::index;

use crate::descend;
use crate::fault::{Fault, Result};
use crate::run::{Context, Scope};

/// Evaluates the expressions of one declaration of one component instance.
pub(crate) struct Interpreter<'r, 'a> {
    pub(crate) context: &'r Context<'a>,
    pub(crate) scope: &'r Scope<'a>,
    pub(crate) node: &'a Node,
    scratch: &'r mut Scratch,
    effects: &'r mut Effects,
    /// Whether this is a branch that is not taken, which is evaluated only for its marks.
    untaken: bool,
    /// Whether loop variables hold the unmarked parts of a secret.
    in_secret: bool,
    depth: u32,
}

/// How to get the value of an expression, worked out once for a program.
pub(crate) enum Operand {
    Literal(Value),
    Variable(VariableId),
    Node(NodeId),
    Compound,
}

impl Operand {
    pub(crate) fn new(kind: &ExprKind) -> Self {
        match kind {
            ExprKind::Null => Self::Literal(Value::NULL),
            ExprKind::Bool(truth) => Self::Literal((*truth).into()),
            ExprKind::Number(text) => {
                text.parse().map_or(Self::Compound, |number: Number| Self::Literal(number.into()))
            }
            ExprKind::String(text) => Self::Literal(text.clone().into()),
            ExprKind::Variable(variable) => Self::Variable(*variable),
            ExprKind::Node(node) => Self::Node(*node),
            _ => Self::Compound,
        }
    }
}

/// Memory that every evaluation of a run reuses.
#[derive(Default)]
pub(crate) struct Scratch {
    variables: Vec<Value>,
    /// The position in each enclosing loop, which tells apart the requests of one expression.
    iterations: Vec<u32>,
    /// The text of the templates being joined, innermost last.
    text: Vec<u8>,
}

impl<'r, 'a> Interpreter<'r, 'a> {
    pub(crate) fn new(
        context: &'r Context<'a>,
        scope: &'r Scope<'a>,
        node: &'a Node,
        scratch: &'r mut Scratch,
        effects: &'r mut Effects,
    ) -> Self {
        let variables = scope.plan.program.variables().len();
        if scratch.variables.len() < variables {
            scratch.variables.resize(variables, Value::NULL);
        }
        Self { context, scope, node, scratch, effects, untaken: false, in_secret: false, depth: 0 }
    }

    /// The value of a whole expression, rounded for storing.
    pub(crate) fn stored(&mut self, id: ExprId) -> Result<Value> {
        let value = self.evaluate(id)?;
        self.effects.notice(&value);
        Ok(value.rounded())
    }

    /// What `read` makes of the stored value of an expression. A fault is at that expression.
    pub(crate) fn read<T>(
        &mut self,
        id: ExprId,
        read: impl FnOnce(&Value) -> Result<T>,
    ) -> Result<T> {
        read(&self.stored(id)?).map_err(|fault| self.blame(id, fault))
    }

    pub(crate) fn bind(&mut self, variable: VariableId, value: Value) {
        self.scratch.variables[variable.index()] = value;
    }

    /// Runs `body` as one round of a loop.
    #[inline]
    pub(crate) fn in_iteration<T>(
        &mut self,
        position: usize,
        body: impl FnOnce(&mut Self) -> T,
    ) -> T {
        self.scratch.iterations.push(position as u32);
        let result = body(self);
        self.scratch.iterations.pop();
        result
    }

    /// The value of a literal or a reference, which needs no work.
    #[inline]
    fn leaf(&self, id: ExprId) -> Option<&Value> {
        match &self.scope.plan.operands[id.index()] {
            Operand::Literal(value) => Some(value),
            Operand::Variable(variable) => Some(&self.scratch.variables[variable.index()]),
            Operand::Node(node) => Some(&self.scope.values[node.index()]),
            Operand::Compound => None,
        }
    }

    #[inline]
    fn evaluate(&mut self, id: ExprId) -> Result<Value> {
        match self.leaf(id) {
            Some(value) => Ok(value.clone()),
            None => self.evaluate_compound(id),
        }
    }

    fn evaluate_compound(&mut self, id: ExprId) -> Result<Value> {
        /// The stack that `descend` ensures is enough for this many levels.
        const UNCHECKED_LEVELS: u32 = 8;
        self.depth += 1;
        let checks_stack = self.depth % UNCHECKED_LEVELS == 1;
        let result = if checks_stack { descend(|| self.compound(id)) } else { self.compound(id) };
        self.depth -= 1;
        result.map_err(|fault| self.blame(id, fault))
    }

    #[inline]
    fn compound(&mut self, id: ExprId) -> Result<Value> {
        match &self.scope.plan.program[id].kind {
            // Only a malformed literal or reference is not a leaf.
            ExprKind::Error(_)
            | ExprKind::Null
            | ExprKind::Bool(_)
            | ExprKind::Number(_)
            | ExprKind::String(_)
            | ExprKind::Variable(_)
            | ExprKind::Node(_) => Err(Fault::new("this cannot be run, because it did not check")),
            ExprKind::Template(parts) => self.template(parts),
            ExprKind::Tuple(items) => self.tuple(items),
            ExprKind::Object(entries) => self.object(entries),
            ExprKind::For(each) => self.comprehension(each),
            ExprKind::Unary(operator, operand) => self.unary(*operator, *operand),
            ExprKind::Binary { first, rest } => self.binary(*first, rest),
            ExprKind::Conditional { condition, then, otherwise } => {
                self.conditional(*condition, *then, *otherwise)
            }
            ExprKind::Traversal { base, steps } => {
                self.evaluate(*base).and_then(|base| self.traverse(base, steps))
            }
            ExprKind::Call(call) => self.call(id, call),
            ExprKind::Invoke(invoke) => self.invoke(id, invoke),
            ExprKind::MethodCall(call) => self.call_method(id, call),
            ExprKind::Recover { value, error, fallback } => self.recover(*value, *error, *fallback),
        }
    }

    /// Runs `body` only for the marks that it yields: it sends nothing, and its failure is nothing.
    fn untaken<T>(&mut self, body: impl FnOnce(&mut Self) -> Result<T>) -> Option<T> {
        let outer = std::mem::replace(&mut self.untaken, true);
        let result = body(self);
        self.untaken = outer;
        result.ok()
    }

    /// Runs `body`, which sees the unmarked parts of `whole`, without revealing them if it is secret.
    fn inside<T>(&mut self, whole: &Value, body: impl FnOnce(&mut Self) -> Result<T>) -> Result<T> {
        let outer = self.in_secret;
        self.in_secret |= whole.is_secret();
        let result = body(self);
        self.in_secret = outer;
        result.map_err(|fault| fault.concealed_if(whole.is_secret()))
    }

    #[cold]
    pub(crate) fn blame(&self, id: ExprId, fault: Fault) -> Fault {
        fault.at(self.scope.plan.program[id].span)
    }
}

/// An unknown with the marks of all that it may turn out to be made from.
pub(crate) fn unknown_from<'v>(sources: impl IntoIterator<Item = &'v Value>) -> Value {
    let mut marks = MarkSet::default();
    sources.into_iter().for_each(|source| marks.add_all(source));
    Value::UNKNOWN.marked(&marks.finish())
}
