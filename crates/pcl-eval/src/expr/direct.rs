//! Reads references, paths, arithmetic and comparisons where they lie, with no value in between.
//!
//! This is a shortcut for the plain cases. Wherever a mark, an unknown, a conversion or an error
//! could come into it, the answer is `None` and the interpreter evaluates the expression in full.

use pcl::program::{ExprId, ExprKind, NodeId, Operation, Program, Step, StepKind, VariableId};
use pcl::syntax::BinaryOp;
use pcl_value::{Double, Kind, Number, Value};

use super::variable::Variable;
use crate::run::Scope;

/// The most levels that are read at once. It bounds the stack, and the work that a `None` wastes.
const MAX_HEIGHT: u8 = 8;

/// How to get the value of an expression, worked out once for a program.
pub(crate) enum Operand<'a> {
    Literal(Value),
    Variable(VariableId),
    Node(NodeId),
    /// Properties and indexes.
    Path(ExprId, &'a [Step]),
    Arithmetic(ExprId, &'a [Operation]),
    Comparison(ExprId, &'a Operation),
    /// A run of `&&` or of `||`.
    Logic(ExprId, &'a [Operation]),
    /// Anything else, or any of the above with such a part.
    Compound,
}

impl<'a> Operand<'a> {
    /// One for each expression of `program`.
    pub(crate) fn all(program: &'a Program) -> Vec<Self> {
        // Parts have lower ids than wholes, so theirs are known in time.
        let mut heights = vec![MAX_HEIGHT; program.exprs().len()];
        let operands = program.exprs().map(|(id, expr)| {
            let operand = Self::new(&expr.kind, |part| heights[part.index()] < MAX_HEIGHT);
            if !matches!(operand, Self::Compound) {
                let mut highest = 0;
                expr.kind.for_each_part(&mut |part| highest = highest.max(heights[part.index()]));
                heights[id.index()] = highest + 1;
            }
            operand
        });
        operands.collect()
    }

    fn new(kind: &'a ExprKind, is_direct: impl Fn(ExprId) -> bool) -> Self {
        let is_direct_step = |step: &Step| match step.kind {
            StepKind::Property(_) => true,
            StepKind::Index(key) => is_direct(key),
            StepKind::Splat { .. } => false,
        };
        match kind {
            ExprKind::Null => Self::Literal(Value::NULL),
            ExprKind::Bool(truth) => Self::Literal((*truth).into()),
            ExprKind::Number(text) => {
                text.parse().map_or(Self::Compound, |number: Number| Self::Literal(number.into()))
            }
            ExprKind::String(text) => Self::Literal(text.clone().into()),
            ExprKind::Variable(variable) => Self::Variable(*variable),
            ExprKind::Node(node) => Self::Node(*node),
            ExprKind::Traversal { base, steps }
                if is_direct(*base) && steps.iter().all(is_direct_step) =>
            {
                Self::Path(*base, steps)
            }
            ExprKind::Binary { first, rest }
                if is_direct(*first) && rest.iter().all(|next| is_direct(next.operand)) =>
            {
                Self::run(*first, rest)
            }
            _ => Self::Compound,
        }
    }

    fn run(first: ExprId, rest: &'a [Operation]) -> Self {
        use BinaryOp::{Add, And, Divide, Modulo, Multiply, Or, Subtract};
        match rest {
            [Operation { op: Add | Subtract | Multiply | Divide | Modulo, .. }, ..] => {
                Self::Arithmetic(first, rest)
            }
            [Operation { op: And | Or, .. }, ..] => Self::Logic(first, rest),
            [only] => Self::Comparison(first, only),
            _ => Self::Compound,
        }
    }
}

/// All that an expression can name.
pub(super) struct Reader<'r> {
    operands: &'r [Operand<'r>],
    nodes: &'r [Value],
    variables: &'r [Variable],
}

impl<'r> Reader<'r> {
    #[inline]
    pub(super) fn new(scope: &'r Scope<'_>, variables: &'r [Variable]) -> Self {
        Self { operands: &scope.plan.operands, nodes: &scope.values, variables }
    }

    /// The value of a literal, a reference or a path. It may have marks.
    #[inline(always)]
    pub(super) fn place(&self, id: ExprId) -> Option<&'r Value> {
        match &self.operands[id.index()] {
            Operand::Variable(variable) => Some(self.variables[variable.index()].value()),
            Operand::Literal(value) => Some(value),
            Operand::Node(node) => Some(&self.nodes[node.index()]),
            Operand::Path(base, steps) => self.follow(*base, steps),
            _ => None,
        }
    }

    #[inline(always)]
    pub(super) fn double(&self, id: ExprId) -> Option<Double> {
        match &self.operands[id.index()] {
            Operand::Arithmetic(first, rest) => self.calculate(*first, rest),
            _ => self.unmarked(id)?.as_number()?.as_double(),
        }
    }

    #[inline]
    pub(super) fn truth(&self, id: ExprId) -> Option<bool> {
        match &self.operands[id.index()] {
            Operand::Comparison(left, operation) => self.compare(*left, operation),
            Operand::Logic(first, rest) => self.combine(*first, rest),
            _ => self.unmarked(id)?.as_bool(),
        }
    }

    #[inline(always)]
    fn unmarked(&self, id: ExprId) -> Option<&'r Value> {
        self.place(id).filter(|value| value.marks().is_empty())
    }

    fn follow(&self, base: ExprId, steps: &[Step]) -> Option<&'r Value> {
        steps.iter().try_fold(self.place(base)?, |whole, step| match (whole.kind(), &step.kind) {
            _ if !whole.marks().is_empty() => None,
            (Kind::Object(object), StepKind::Property(name)) => object.get(name),
            (Kind::Object(object), StepKind::Index(key)) => {
                object.get(self.unmarked(*key)?.as_str()?)
            }
            (Kind::List(list), StepKind::Index(key)) => {
                list.get(usize::try_from(Number::from(self.double(*key)?).to_i64()?).ok()?)
            }
            _ => None,
        })
    }

    pub(super) fn calculate(&self, first: ExprId, rest: &[Operation]) -> Option<Double> {
        let mut left = self.double(first)?;
        for operation in rest {
            let right = self.double(operation.operand)?;
            left = match operation.op {
                BinaryOp::Add => left.checked_add(right),
                BinaryOp::Subtract => left.checked_sub(right),
                BinaryOp::Multiply => left.checked_mul(right),
                BinaryOp::Divide => left.checked_div(right),
                BinaryOp::Modulo => left.checked_rem(right),
                _ => None,
            }?;
        }
        Some(left)
    }

    fn compare(&self, left: ExprId, operation: &Operation) -> Option<bool> {
        let Some(left) = self.double(left) else { return self.compare_others(left, operation) };
        let (left, right) = (left.get(), self.double(operation.operand)?.get());
        match operation.op {
            BinaryOp::Equal => Some(left == right),
            BinaryOp::NotEqual => Some(left != right),
            BinaryOp::Less => Some(left < right),
            BinaryOp::LessOrEqual => Some(left <= right),
            BinaryOp::Greater => Some(left > right),
            BinaryOp::GreaterOrEqual => Some(left >= right),
            _ => None,
        }
    }

    fn compare_others(&self, left: ExprId, operation: &Operation) -> Option<bool> {
        let plain = |id| self.place(id).filter(|value| !value.holds_marks());
        let equal = || plain(left)?.equals(plain(operation.operand)?);
        match operation.op {
            BinaryOp::Equal => equal(),
            BinaryOp::NotEqual => equal().map(|equal| !equal),
            _ => None,
        }
    }

    /// Every operand is read, since one that does not decide may still have marks.
    fn combine(&self, first: ExprId, rest: &[Operation]) -> Option<bool> {
        rest.iter().try_fold(self.truth(first)?, |left, operation| {
            let right = self.truth(operation.operand)?;
            Some(if operation.op == BinaryOp::And { left && right } else { left || right })
        })
    }
}
