//! Unary and binary operators.

use pcl::program::{ExprId, Operation};
use pcl::syntax::{BinaryOp, UnaryOp};
use pcl_value::{Kind, MarkSet, Number, Value};

use super::Interpreter;
use crate::convert::scalar;
use crate::fault::{Fault, Result};

impl Interpreter<'_, '_> {
    pub(super) fn unary(&mut self, operator: UnaryOp, operand: ExprId) -> Result<Value> {
        let value = self.evaluate(operand)?;
        let result = match operator {
            _ if value.is_unknown() => return Ok(value),
            UnaryOp::Negate => scalar::number(&value).map(|number| Value::from(-&*number)),
            UnaryOp::Not => scalar::bool(&value).map(|truth| Value::from(!truth)),
        };
        Ok(result.map_err(|fault| self.blame(operand, fault))?.marked(value.marks()))
    }

    pub(super) fn binary(&mut self, first: ExprId, rest: &[Operation]) -> Result<Value> {
        if let Some(operator @ (BinaryOp::And | BinaryOp::Or)) =
            rest.first().map(|operation| operation.op)
        {
            let operands =
                [first].into_iter().chain(rest.iter().map(|operation| operation.operand));
            return self.logical(operator == BinaryOp::Or, operands);
        }
        let (operation, others) = match rest {
            [operation, others @ ..] => (operation, others),
            [] => return self.evaluate(first),
        };
        let result =
            self.evaluate(first).and_then(|left| self.continue_run(first, &left, operation));
        if others.is_empty() {
            return result;
        }
        self.finish_run(first, result?, others)
    }

    /// Dependencies are gathered aside, since carrying them from step to step would be quadratic.
    fn finish_run(&mut self, first: ExprId, mut left: Value, rest: &[Operation]) -> Result<Value> {
        let mut marks = MarkSet::default();
        for operation in rest {
            if !left.marks().dependencies().is_empty() {
                marks.add(left.marks());
                left = left.without_dependencies();
            }
            left = self.continue_run(first, &left, operation)?;
        }
        Ok(left.marked(&marks.finish()))
    }

    fn continue_run(
        &mut self,
        first: ExprId,
        left: &Value,
        operation: &Operation,
    ) -> Result<Value> {
        let right = &self.evaluate(operation.operand)?;
        match (left.kind(), right.kind()) {
            (Kind::Number(a), Kind::Number(b))
                if left.marks().is_empty() && right.marks().is_empty() =>
            {
                calculate(a, operation.op, b)
            }
            _ => self.convert_and_apply(operation.op, [(first, left), (operation.operand, right)]),
        }
    }

    fn convert_and_apply(
        &self,
        operator: BinaryOp,
        operands: [(ExprId, &Value); 2],
    ) -> Result<Value> {
        let [left, right] = operands.map(|(_, value)| value);
        let result = if let BinaryOp::Equal | BinaryOp::NotEqual = operator {
            let wanted = operator == BinaryOp::Equal;
            left.equals(right).map_or(Value::UNKNOWN, |equal| (equal == wanted).into())
        } else if left.is_unknown() || right.is_unknown() {
            Value::UNKNOWN
        } else {
            let [a, b] = operands
                .map(|(id, value)| scalar::number(value).map_err(|fault| self.blame(id, fault)));
            calculate(&*a?, operator, &*b?)?
        };
        Ok(result.marked(&left.all_marks()).marked(&right.all_marks()))
    }

    /// A run of `&&` or of `||`. One `deciding` operand settles it, even if others fail or are unknown.
    fn logical(&mut self, deciding: bool, operands: impl Iterator<Item = ExprId>) -> Result<Value> {
        let mut marks = MarkSet::default();
        let (mut decided, mut unknown, mut failure) = (false, false, None);
        for operand in operands {
            if decided && !self.may_meet_marks() {
                break;
            }
            let truth = if decided || unknown || failure.is_some() {
                self.untaken(|this| this.truth(operand, &mut marks)).flatten()
            } else {
                let truth = self.truth(operand, &mut marks);
                unknown = matches!(truth, Ok(None));
                truth.unwrap_or_else(|fault| failure.replace(fault).and(None))
            };
            decided |= truth == Some(deciding);
        }
        let result = match failure {
            _ if decided => deciding.into(),
            Some(fault) => return Err(fault),
            None if unknown => Value::UNKNOWN,
            None => Value::from(!deciding),
        };
        Ok(result.marked(&marks.finish()))
    }

    /// The truth of a condition, or `None` if it is unknown. Its marks are added to `marks`.
    #[inline(always)]
    pub(super) fn truth(&mut self, condition: ExprId, marks: &mut MarkSet) -> Result<Option<bool>> {
        match self.reader().truth(condition) {
            None => self.evaluate_truth(condition, marks),
            truth => Ok(truth),
        }
    }

    fn evaluate_truth(&mut self, condition: ExprId, marks: &mut MarkSet) -> Result<Option<bool>> {
        let value = self.evaluate(condition)?;
        marks.add(value.marks());
        let truth = (!value.is_unknown()).then(|| scalar::bool(&value)).transpose();
        truth.map_err(|fault| self.blame(condition, fault))
    }
}

fn calculate(left: &Number, operator: BinaryOp, right: &Number) -> Result<Value> {
    let number = match operator {
        BinaryOp::Add => left.add(right),
        BinaryOp::Subtract => left.subtract(right),
        BinaryOp::Multiply => left.multiply(right),
        BinaryOp::Divide => left.divide(right),
        BinaryOp::Modulo => left.remainder(right),
        BinaryOp::Less => return Ok((left < right).into()),
        BinaryOp::Greater => return Ok((left > right).into()),
        BinaryOp::LessOrEqual => return Ok((left < right || left.equals(right)).into()),
        BinaryOp::GreaterOrEqual => return Ok((left > right || left.equals(right)).into()),
        BinaryOp::Equal => return Ok(left.equals(right).into()),
        BinaryOp::NotEqual => return Ok((!left.equals(right)).into()),
        BinaryOp::And | BinaryOp::Or => {
            return Err(Fault::new(format!("`{}` does not take numbers", operator.symbol())));
        }
    };
    number.map(Value::from).map_err(|error| Fault::new(error.to_string()))
}
