//! Calls of builtins: the rule that they all share.

use pcl_diagnostics::suggest::Suggestion;
use pcl_diagnostics::{Code, Diagnostic, Span};
use pcl_syntax as syntax;
use pcl_types::{Ty, TyKind};

use super::Typed;
use crate::binder::{Binder, Context};
use crate::expect::Place;
use crate::wording::{Quoted, counted};
use crate::{Builtin, Call, Count, ExprId, ExprKind, Name, Parameter, VariableKind, terraform};

/// An argument after any `...` has been spread.
#[derive(Clone, Copy)]
pub(super) struct Argument {
    /// The argument, or the collection that it is spread from.
    pub(super) expr: ExprId,
    pub(super) ty: Ty,
    pub(super) is_spread: bool,
}

impl Binder<'_> {
    pub(super) fn bind_call(&mut self, call: syntax::Call, span: Span) -> Typed {
        let (name, written) = (self.file.word(call.name), &self.file.tree[call.args]);
        let Some(builtin) = Builtin::from_name(&name.text) else {
            let ty = self.report(self.unknown_function(&name));
            return (ExprKind::Error(self.bind_all(written)), ty);
        };
        match (builtin, written) {
            (Builtin::Invoke | Builtin::Call | Builtin::Recover, _) if call.expand_last => {
                let message =
                    format!("the arguments of `{}` cannot be spread with `...`", name.text);
                let ty =
                    self.report(Diagnostic::new(Code::ArgumentCount, message).primary(span, ""));
                (ExprKind::Error(self.bind_all(written)), ty)
            }
            (Builtin::Invoke, [token, rest @ ..]) => self.bind_invoke(*token, rest, span),
            (Builtin::Call, &[receiver, method, args]) => {
                self.bind_method_call([receiver, method, args])
            }
            (Builtin::Recover, &[value, fallback]) => self.bind_recover(value, fallback, name.span),
            _ => self.bind_builtin(builtin, written, call.expand_last, span),
        }
    }

    fn bind_builtin(
        &mut self,
        builtin: Builtin,
        written: &[syntax::ExprId],
        expand_last: bool,
        span: Span,
    ) -> Typed {
        let caught = match builtin {
            Builtin::Can => written.len(),
            Builtin::Try => written.len().saturating_sub(1),
            _ => 0,
        };
        let bind = |(at, &arg)| {
            self.within(
                Context { caught: self.context.caught || at < caught, ..self.context },
                |binder| binder.bind_expr(arg),
            )
        };
        let args: Box<[ExprId]> = written.iter().enumerate().map(bind).collect();
        let arguments = self.spread(&args, expand_last);
        if let Some(problem) = count_problem(builtin, arguments.len()) {
            let ty = self.report_count(problem.primary(span, ""), &args);
            return (ExprKind::Error(args), ty);
        }
        let ty = self.call_type(builtin, &arguments);
        (ExprKind::Call(Box::new(Call { builtin, args, expand_last })), ty)
    }

    /// Reports a wrong number of arguments, unless a syntax error may have hidden some.
    pub(super) fn report_count(&mut self, problem: Diagnostic, args: &[ExprId]) -> Ty {
        let is_cut_short = args.iter().any(|&arg| self[arg].ty == Ty::ERROR);
        if is_cut_short { Ty::ERROR } else { self.report(problem) }
    }

    fn spread(&self, args: &[ExprId], expand_last: bool) -> Vec<Argument> {
        let mut arguments: Vec<_> = args
            .iter()
            .map(|&expr| Argument { expr, ty: self[expr].ty, is_spread: false })
            .collect();
        if let Some(last) = arguments.pop_if(|_| expand_last) {
            let (collection, eventual) = self.types.peel(last.ty);
            let elements = match self.types.kind(collection) {
                TyKind::Tuple(elements) => elements,
                TyKind::List(element) | TyKind::Set(element) => std::slice::from_ref(element),
                _ => std::slice::from_ref(&collection),
            };
            arguments.extend(elements.iter().map(|&ty| Argument {
                ty: self.types.wrap(ty, eventual),
                is_spread: true,
                ..last
            }));
        }
        arguments
    }

    /// Checks each argument. The result is lifted over them all if one needs converting or awaiting.
    fn call_type(&mut self, builtin: Builtin, arguments: &[Argument]) -> Ty {
        if let (Builtin::Lookup, [collection, key @ Argument { is_spread: false, .. }]) =
            (builtin, arguments)
        {
            return self.index(collection.ty, key.expr, self[collection.expr].span);
        }
        let types = self.types;
        let result = self.result_type(builtin, arguments);
        let parameters =
            builtin.parameters().iter().chain(builtin.parameters().last().into_iter().cycle());
        let is_first_refused = result == Ty::ERROR && arguments[0].ty != Ty::ERROR;
        let (mut all_fit, mut is_sound) = (true, !is_first_refused);
        let is_numeric = matches!(builtin, Builtin::Min | Builtin::Max);
        for (argument, parameter) in arguments.iter().zip(parameters) {
            let ty = if is_numeric { result } else { parameter_type(parameter, types) };
            // Arguments in the wrong order are one mistake.
            is_sound = is_sound && self.expect_argument(builtin, parameter, argument, ty);
            all_fit &= types.fits(argument.ty, ty);
        }
        let operands = arguments.iter().map(|argument| argument.ty);
        if all_fit { result } else { types.lift(result, operands) }
    }

    fn expect_argument(
        &mut self,
        builtin: Builtin,
        parameter: &Parameter,
        argument: &Argument,
        ty: Ty,
    ) -> bool {
        let subject = format_args!("the argument `{}` of `{builtin}`", parameter.name);
        if argument.is_spread {
            let is_accepted = self.types.accepts(argument.ty, ty);
            if !is_accepted {
                self.report_mismatch(argument.expr, argument.ty, ty, Place::new(subject));
            }
            return is_accepted;
        }
        // `range` counts through fractions too.
        let is_fraction = builtin == Builtin::Range && self.types.widen(argument.ty) == Ty::NUMBER;
        self.expect(
            argument.expr,
            if is_fraction { Ty::NUMBER } else { ty },
            Place::operand(subject),
        )
    }

    fn bind_recover(
        &mut self,
        value: syntax::ExprId,
        fallback: syntax::ExprId,
        name: Span,
    ) -> Typed {
        let value =
            self.within(Context { caught: true, ..self.context }, |binder| binder.bind_expr(value));
        let name = Name { text: "error".into(), span: name };
        let error = self.add_variable(
            name,
            VariableKind::RecoveredError,
            Ty::STRING,
            self.file.span(fallback),
        );
        let fallback = self.with_variables([error], |binder| binder.bind_expr(fallback));
        let types = self.types;
        let ty = match types.unwrap(self[value].ty) {
            (inner, Some(_)) => types
                .output(types.join(&[types.resolved(inner), types.resolved(self[fallback].ty)])),
            (_, None) => {
                self.wrong_kind(Builtin::Recover, "an output or a promise", value, self[value].ty)
            }
        };
        (ExprKind::Recover { value, error, fallback }, ty)
    }

    fn unknown_function(&self, name: &Name) -> Diagnostic {
        let diagnostic = Diagnostic::new(
            Code::UnknownFunction,
            format!("there is no function {}", Quoted(&name.text)),
        );
        let diagnostic = diagnostic.primary(name.span, "unknown function");
        match (terraform::renamed_function(&name.text), terraform::function(&name.text)) {
            (Some((builtin, applicability)), _) => {
                diagnostic.suggest(name.span, Some(Suggestion::new(builtin, applicability)))
            }
            (None, Some(advice)) => diagnostic.help(advice),
            (None, None) => diagnostic.suggest(
                name.span,
                self.reporter
                    .closest(&name.text, Builtin::ALL.iter().map(|builtin| builtin.name())),
            ),
        }
    }
}

fn parameter_type(parameter: &Parameter, types: &pcl_types::Types) -> Ty {
    match parameter.ty.ty(types) {
        ty if parameter.count == Count::Optional && ty != Ty::DYNAMIC => types.optional(ty),
        ty => ty,
    }
}

pub(super) fn count_problem(builtin: Builtin, given: usize) -> Option<Diagnostic> {
    let parameters = builtin.parameters();
    let fewest = parameters.iter().filter(|parameter| parameter.count == Count::One).count();
    let is_open = parameters.iter().any(|parameter| parameter.count == Count::Rest);
    if given >= fewest && (is_open || given <= parameters.len()) {
        return None;
    }
    let wanted = match parameters.len() {
        _ if is_open => format!("at least {}", counted(fewest, "argument")),
        most if most == fewest => counted(most, "argument"),
        most => format!("{fewest} or {most} arguments"),
    };
    let message = format!("`{}` takes {wanted}, but is given {given}", builtin.name());
    Some(
        Diagnostic::new(Code::ArgumentCount, message).help(format!("its signature is `{builtin}`")),
    )
}
