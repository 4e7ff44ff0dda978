//! Builtins, invokes and methods.

use pcl_binder::{self as bound, Builtin, Count};
use pcl_schema::FunctionResult;
use pcl_types::{Eventual, Field, Shape, Ty, TyKind};

use super::Lowerer;
use super::apply::Need;
use crate::{ExprId, ExprKind, Invoke, Key, MethodCall};

impl Lowerer<'_> {
    pub(super) fn call(&mut self, origin: bound::ExprId, call: &bound::Call) -> ExprId {
        let builtin = call.builtin;
        let (written, expanded) = self.written_arguments(call);
        match (builtin, &written[..], expanded) {
            (Builtin::Lookup, &[collection, key], None) => {
                let mark = self.mark();
                let collection = self.lower(collection, Ty::DYNAMIC, Need::Nothing);
                return self.index(origin, collection, key, mark);
            }
            (Builtin::Unsecret, &[value], None) => return self.unsecret(origin, value),
            _ => {}
        }
        let mut args: Vec<_> =
            written.iter().enumerate().map(|(at, &arg)| self.argument(builtin, at, arg)).collect();
        let spread = expanded.is_some() && matches!(builtin, Builtin::Min | Builtin::Max);
        match expanded {
            Some(list) if spread => {
                args.push(self.lower(list, self.types.list(Ty::NUMBER), Need::Everything))
            }
            Some(list) => self.expand(builtin, list, &mut args),
            None => {}
        }
        let required =
            builtin.parameters().iter().filter(|parameter| parameter.count == Count::One).count();
        if args.len() < required {
            return self.error(origin);
        }
        let ty = self.result_type(origin, builtin, &args);
        self.push(origin, ExprKind::Call { builtin, args: args.into(), spread }, ty)
    }

    /// The arguments that are written out, and the list that `...` expands if it is no literal.
    fn written_arguments(&self, call: &bound::Call) -> (Vec<bound::ExprId>, Option<bound::ExprId>) {
        let Some((&last, before)) = call.args.split_last().filter(|_| call.expand_last) else {
            return (call.args.to_vec(), None);
        };
        match &self.bound[last].kind {
            bound::ExprKind::Tuple(elements) => ([before, elements].concat(), None),
            _ => (before.to_vec(), Some(last)),
        }
    }

    /// Reads the remaining arguments from `list`: all of a tuple, or else those that are required.
    fn expand(&mut self, builtin: Builtin, origin: bound::ExprId, args: &mut Vec<ExprId>) {
        let list = self.lower(origin, Ty::DYNAMIC, Need::Everything);
        let count = match self.types.kind(self.ty(list)) {
            TyKind::Tuple(elements) => elements.len(),
            _ => 1,
        };
        for at in 0..count {
            let key = self.push(origin, ExprKind::Number(at.to_string().into()), Ty::INT);
            let ty = self
                .shapes
                .step(self.ty(list), pcl_types::Key::Index(at as f64))
                .unwrap_or(Ty::DYNAMIC);
            let element = self.push(
                origin,
                ExprKind::Read { base: list, steps: vec![crate::Step { key: Key::Expr(key), ty }] },
                ty,
            );
            args.push(self.convert(element, self.parameter_type(builtin, args.len())));
        }
    }

    fn parameter_type(&self, builtin: Builtin, at: usize) -> Ty {
        match builtin.parameters().get(at) {
            _ if matches!(builtin, Builtin::Min | Builtin::Max) => {
                self.types.union([Ty::INT, Ty::NUMBER])
            }
            Some(parameter)
                if parameter.count == Count::Optional
                    && parameter.ty.ty(self.types) != Ty::DYNAMIC =>
            {
                self.types.optional(parameter.ty.ty(self.types))
            }
            Some(parameter) => parameter.ty.ty(self.types),
            None => Ty::DYNAMIC,
        }
    }

    fn argument(&mut self, builtin: Builtin, at: usize, arg: bound::ExprId) -> ExprId {
        let wanted = self.parameter_type(builtin, at);
        match (builtin, at) {
            (Builtin::Try | Builtin::Can, _) => self.guarded(arg),
            (Builtin::Secret, _) | (Builtin::Lookup, 2) | (Builtin::GetOutput, 1) => {
                self.closed(arg, wanted)
            }
            (Builtin::Element | Builtin::Lookup, 0) => self.lower(arg, wanted, Need::Outside),
            // These need no element's value, but a secret element makes their result secret.
            (Builtin::Length | Builtin::Entries | Builtin::SingleOrNone, _) => {
                let mark = self.mark();
                let value = self.lower(arg, wanted, Need::Outside);
                if self.facts(value).is_secret {
                    self.wait(value, mark, Need::Everything)
                } else {
                    value
                }
            }
            _ => self.lower(arg, wanted, Need::Everything),
        }
    }

    fn guarded(&mut self, arg: bound::ExprId) -> ExprId {
        let was_guarded = std::mem::replace(&mut self.is_guarded, true);
        let value = self.closed(arg, Ty::DYNAMIC);
        self.is_guarded = was_guarded;
        value
    }

    fn result_type(&self, origin: bound::ExprId, builtin: Builtin, args: &[ExprId]) -> Ty {
        let (types, shapes) = (self.types, self.shapes);
        let first = args.first().map_or(Ty::DYNAMIC, |&arg| self.ty(arg));
        let fails_later = args.iter().any(|&arg| self.facts(arg).fails_later);
        match builtin {
            Builtin::Element => shapes.element(first),
            Builtin::Lookup => shapes.either(
                [shapes.element(first)].into_iter().chain(args.get(2).map(|&arg| self.ty(arg))),
            ),
            Builtin::SingleOrNone => shapes.either([shapes.element(first), Ty::NONE]),
            Builtin::Entries => types.list(types.object([
                Field::new("key", shapes.key(first)),
                Field::new("value", shapes.element(first)),
            ])),
            Builtin::Secret | Builtin::Unsecret => types.output(first),
            Builtin::Try => types.wrap(
                shapes.either(args.iter().map(|&arg| self.ty(arg))),
                fails_later.then_some(Eventual::Output),
            ),
            Builtin::Can if fails_later || shapes.may_be_eventual(first) => types.output(Ty::BOOL),
            Builtin::GetOutput | Builtin::ResourceExists => builtin.result().ty(types),
            _ => self.plain_type(origin),
        }
    }

    /// The checker's type for `origin`, without eventuals.
    fn plain_type(&self, origin: bound::ExprId) -> Ty {
        Some(self.types.resolved(self.bound[origin].ty))
            .filter(|ty| !ty.is_unchecked())
            .unwrap_or(Ty::DYNAMIC)
    }

    /// Only the outermost mark goes. Gathering a collection would make its inner marks outermost.
    fn unsecret(&mut self, origin: bound::ExprId, mut arg: bound::ExprId) -> ExprId {
        while let bound::ExprKind::Call(call) = &self.bound[arg].kind
            && let (Builtin::Secret, &[inner], false) =
                (call.builtin, &call.args[..], call.expand_last)
        {
            arg = inner;
        }
        let value = self.closed(arg, Ty::DYNAMIC);
        if !self.shapes.may_be_eventual(self.ty(value)) {
            return value;
        }
        let args = [self.gather(value)].into();
        self.push(
            origin,
            ExprKind::Call { builtin: Builtin::Unsecret, args, spread: false },
            self.types.output(self.ty(value)),
        )
    }

    pub(super) fn recover(
        &mut self,
        origin: bound::ExprId,
        value: bound::ExprId,
        error: bound::VariableId,
        fallback: bound::ExprId,
    ) -> ExprId {
        let value = self.guarded(value);
        let error = self.bind(error, Ty::STRING, false);
        let fallback = self.closed(fallback, Ty::DYNAMIC);
        let ty = self.types.output(self.shapes.either([self.ty(value), self.ty(fallback)]));
        self.push(origin, ExprKind::Recover { value, error, fallback }, ty)
    }

    pub(super) fn invoke(&mut self, origin: bound::ExprId, invoke: &bound::Invoke) -> ExprId {
        // SDKs have no form that takes outputs for a function without a result.
        let has_result = invoke
            .schema
            .as_ref()
            .is_none_or(|schema| schema.member.result != FunctionResult::None);
        let need = if has_result { Need::Outside } else { Need::Everything };
        let args = self.lower(invoke.args, self.inputs_type(invoke.schema.as_ref()), need);
        let options = invoke.options.map(|options| self.invoke_options(options));
        let checked = self
            .types
            .unwrap(self.bound[origin].ty)
            .1
            .filter(|_| has_result)
            .unwrap_or(Eventual::Promise);
        let holds_eventual = [args]
            .into_iter()
            .chain(options)
            .any(|part| self.types.eventual_in(self.ty(part)).is_some());
        let ty = self.types.wrap(
            self.plain_type(origin),
            Some(if holds_eventual { Eventual::Output } else { checked }),
        );
        let invoke = Invoke {
            token: invoke.token.text.clone(),
            schema: invoke.schema.clone(),
            args,
            options,
        };
        self.push(origin, ExprKind::Invoke(Box::new(invoke)), ty)
    }

    fn invoke_options(&mut self, options: bound::ExprId) -> ExprId {
        let bound::ExprKind::Object(entries) = &self.bound[options].kind else {
            return self.lower(options, Ty::DYNAMIC, Need::Everything);
        };
        self.object(options, entries, Ty::DYNAMIC, |name| {
            if name == "dependsOn" { Need::Nothing } else { Need::Everything }
        })
    }

    pub(super) fn method_call(
        &mut self,
        origin: bound::ExprId,
        call: &bound::MethodCall,
    ) -> ExprId {
        let receiver = self.lower(call.receiver, Ty::DYNAMIC, Need::Outside);
        let args = self.lower(call.args, self.inputs_type(call.schema.as_ref()), Need::Outside);
        let is_plain = call.schema.as_ref().is_some_and(|schema| schema.member.result_is_plain);
        let ty = self.types.wrap(
            self.plain_type(origin),
            Some(if is_plain { Eventual::Promise } else { Eventual::Output }),
        );
        let call = MethodCall {
            receiver,
            method: call.method.text.clone(),
            schema: call.schema.clone(),
            args,
        };
        self.push(origin, ExprKind::MethodCall(Box::new(call)), ty)
    }

    fn inputs_type(&self, function: Option<&bound::SchemaMember<pcl_schema::Function>>) -> Ty {
        let inputs = function.and_then(|function| {
            let package = self.bound[function.package].schema.as_ref()?;
            Some(self.types.schema_object(package, Shape::FunctionInputs(function.member.clone())))
        });
        inputs.unwrap_or(Ty::DYNAMIC)
    }
}
