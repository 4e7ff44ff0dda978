//! Evaluates expressions, synchronously.
//!
//! An expression that needs the monitor does not wait. It notes a request in its task's
//! [`Effects`] and goes on with a [`pending`] value, so that one pass finds all the requests that
//! can be made. The task is evaluated again once they are answered.

mod budget;
mod call;
mod collection;
mod conditional;
mod direct;
mod effect;
mod invoke;
mod operator;
mod template;
mod traversal;
mod untaken;
mod variable;

pub(crate) use budget::Spent;
pub(crate) use direct::Operand;
use direct::Reader;
pub(crate) use effect::{EffectKey, Effects, pending};
use pcl::program::{ExprId, ExprKind, Node};
use pcl_value::{MarkSet, Value};
pub(crate) use traversal::index;
pub(crate) use variable::Items;
use variable::Variable;

use crate::builtin::Arguments;
use crate::descend;
use crate::fault::{Fault, Result};
use crate::run::{Context, ImpliedOptions, Scope};

/// The stack that `descend` ensures is enough for this many levels.
const UNCHECKED_LEVELS: u32 = 8;

/// Evaluates the expressions of one declaration of one component instance.
pub(crate) struct Interpreter<'r, 'a> {
    pub(crate) context: &'r Context<'a>,
    pub(crate) scope: &'r Scope<'a>,
    pub(crate) node: &'a Node,
    pub(crate) scratch: &'r mut Scratch,
    effects: &'r mut Effects,
    /// Whether this is a branch that is not taken, which is evaluated only for its marks.
    untaken: bool,
    /// Whether loop variables hold the unmarked parts of a secret.
    in_secret: bool,
    /// Whether a fault here could be shown.
    explains: bool,
    may_meet_marks: Option<bool>,
    depth: u32,
}

/// Memory that every evaluation of a run reuses.
#[derive(Default)]
pub(crate) struct Scratch {
    variables: Vec<Variable>,
    /// The position in each enclosing loop, which tells apart the requests of one expression.
    rounds: Vec<u32>,
    /// The text of the templates being joined, innermost last.
    text: Vec<u8>,
    /// Empty lists for the arguments of calls.
    arguments: Vec<Arguments>,
    pub(crate) implied: ImpliedOptions,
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
            scratch.variables.resize(variables, Variable::UNSET);
        }
        Self {
            context,
            scope,
            node,
            scratch,
            effects,
            untaken: false,
            in_secret: false,
            explains: true,
            may_meet_marks: None,
            depth: 0,
        }
    }

    /// The value of a whole expression, rounded for storing.
    pub(crate) fn stored(&mut self, id: ExprId) -> Result<Value> {
        let value = descend(|| self.evaluate(id))?;
        self.effects.notice(&value);
        Ok(value.into_rounded())
    }

    /// What `read` makes of the stored value of an expression. A fault is at that expression.
    pub(crate) fn read<T>(
        &mut self,
        id: ExprId,
        read: impl FnOnce(&Value) -> Result<T>,
    ) -> Result<T> {
        read(&self.stored(id)?).map_err(|fault| self.blame(id, fault))
    }

    #[inline]
    fn reader(&self) -> Reader<'_> {
        Reader::new(self.scope, &self.scratch.variables)
    }

    fn evaluate(&mut self, id: ExprId) -> Result<Value> {
        self.evaluate_and(id, |value| value)
    }

    /// What `put` makes of the value of an expression. With `put` inlined, a loop that gathers values
    /// makes no call for those that can be read directly.
    #[inline(always)]
    fn evaluate_and<T>(&mut self, id: ExprId, put: impl FnOnce(Value) -> T) -> Result<T> {
        let reader = self.reader();
        match self.scope.plan.operands[id.index()] {
            Operand::Compound => {}
            Operand::Arithmetic(first, rest) => {
                if let Some(number) = reader.calculate(first, rest) {
                    return Ok(put(number.into()));
                }
            }
            Operand::Comparison(..) | Operand::Logic(..) => {
                if let Some(truth) = reader.truth(id) {
                    return Ok(put(truth.into()));
                }
            }
            _ => {
                if let Some(value) = reader.place(id) {
                    return Ok(put(value.clone()));
                }
            }
        }
        self.depth += 1;
        let checks_stack = self.depth.is_multiple_of(UNCHECKED_LEVELS);
        let result =
            if checks_stack { self.compound_on_ample_stack(id) } else { self.compound(id) };
        self.depth -= 1;
        match result {
            Ok(value) => Ok(put(value)),
            Err(fault) => Err(self.blame(id, fault)),
        }
    }

    #[inline(never)]
    fn compound_on_ample_stack(&mut self, id: ExprId) -> Result<Value> {
        descend(|| self.compound(id))
    }

    fn compound(&mut self, id: ExprId) -> Result<Value> {
        match &self.scope.plan.program[id].kind {
            // Only a malformed literal or reference gets here.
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
            ExprKind::Traversal { base, steps } => self.traversal(*base, steps),
            ExprKind::Call(call) => self.call(id, call),
            ExprKind::Invoke(invoke) => self.invoke(id, invoke),
            ExprKind::MethodCall(call) => self.call_method(id, call),
            ExprKind::Recover { value, error, fallback } => self.recover(*value, *error, *fallback),
        }
    }

    /// Runs `body`, which sees the unmarked parts of `whole`, without revealing them if it is secret.
    #[inline]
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
