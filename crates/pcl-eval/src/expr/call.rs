//! Calls of builtins, and the three that catch failures: `try`, `can` and `recover`.
//!
//! None catches a limit, or a result would depend on the limits without a word.

use pcl::program::{Builtin, Call, ExprId, VariableId};
use pcl_value::Value;

use super::budget::steps_for;
use super::{Interpreter, unknown_from};
use crate::builtin::{self, Arguments};
use crate::fault::{Fault, Result};

impl Interpreter<'_, '_> {
    pub(super) fn call(&mut self, id: ExprId, call: &Call) -> Result<Value> {
        match call.builtin {
            Builtin::Try => return self.first_success(call),
            Builtin::Can => return self.unexplained(|this| this.succeeds(call)),
            _ => {}
        }
        let mut arguments = self.scratch.arguments.pop().unwrap_or_default();
        let result = self.call_with(id, call, &mut arguments);
        arguments.0.clear();
        self.scratch.arguments.push(arguments);
        result
    }

    fn call_with(&mut self, id: ExprId, call: &Call, arguments: &mut Arguments) -> Result<Value> {
        for argument in &call.args {
            let span = self.scope.plan.program[*argument].span;
            self.evaluate_and(*argument, |value| arguments.0.push((value, span)))?;
        }
        if let Some((last, span)) = arguments.0.pop_if(|_| call.expand_last) {
            if last.is_unknown() {
                return Ok(unknown_from(arguments.values().chain([&last])));
            }
            let items = last
                .as_list()
                .ok_or_else(|| Fault::expected("a list to expand", &last).at(span))?;
            self.spend(items.len())?;
            arguments.0.extend(items.iter().map(|item| (item.clone().marked(last.marks()), span)));
        }
        match call.builtin {
            Builtin::ResourceExists => self.resource_exists(id, arguments),
            builtin if builtin::only_selects(builtin) => {
                builtin::call(builtin, arguments, self.context.settings())
            }
            builtin => self.counted_call(builtin, arguments),
        }
    }

    /// The call takes the steps of its arguments or of its result, whichever are more.
    fn counted_call(&mut self, builtin: Builtin, arguments: &mut Arguments) -> Result<Value> {
        let read = arguments.values().map(steps_for).sum();
        self.spend(read)?;
        let result = builtin::call(builtin, arguments, self.context.settings());
        if let Ok(value) = &result {
            self.spend(steps_for(value).saturating_sub(read))?;
        }
        result
    }

    fn first_success(&mut self, call: &Call) -> Result<Value> {
        let (last, others) =
            call.args.split_last().ok_or_else(|| Fault::new("there is nothing to try"))?;
        let settled =
            |value: Value| if value.holds_unknown() { unknown_from([&value]) } else { value };
        for argument in others {
            match self.unexplained(|this| this.evaluate(*argument)) {
                Err(fault) if !fault.is_limit() => {}
                result => return result.map(settled),
            }
        }
        let mut result = self.evaluate(*last);
        if call.expand_last {
            result = result.and_then(|list| super::index(&list, &0.into(), self.explains));
        }
        result.map(settled).map_err(|fault| {
            if fault.is_limit() { fault } else { fault.within("every argument of `try` failed") }
        })
    }

    fn succeeds(&mut self, call: &Call) -> Result<Value> {
        Ok(match call.args.first().map(|argument| self.evaluate(*argument)) {
            Some(Ok(value)) if value.holds_unknown() => unknown_from([&value]),
            Some(Ok(value)) => Value::from(true).marked(value.marks()),
            Some(Err(fault)) if fault.is_limit() => return Err(fault),
            Some(Err(_)) | None => false.into(),
        })
    }

    /// A value that is unknown because a resource failed counts as a failure too.
    pub(super) fn recover(
        &mut self,
        value: ExprId,
        error: VariableId,
        fallback: ExprId,
    ) -> Result<Value> {
        let message = match self.unexplained(|this| this.evaluate(value)) {
            Ok(value) => match self.context.failed_dependency(&value) {
                Some(urn) => format!("resource `{}` failed", urn.name()),
                None => return Ok(value),
            },
            Err(fault) if fault.is_limit() => return Err(fault),
            Err(fault) => fault.message().to_owned(),
        };
        self.bind(error, message.into());
        self.evaluate(fallback)
    }
}
