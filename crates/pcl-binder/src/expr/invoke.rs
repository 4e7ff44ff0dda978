//! `invoke`: calls of a provider's functions.

use std::fmt;
use std::sync::Arc;

use pcl_diagnostics::{Code, Diagnostic, Span};
use pcl_schema::{Function, FunctionResult, Package};
use pcl_syntax as syntax;
use pcl_types::{Field, Shape, Ty, TyKind, Types};

use super::Typed;
use super::call::count_problem;
use crate::binder::Binder;
use crate::expect::Place;
use crate::wording::counted;
use crate::{Builtin, Entry, EntryKey, ExprId, ExprKind, Invoke, Name, SchemaMember};

/// The arguments of an invoke as one value, and its options.
type Arguments = (ExprId, Option<ExprId>);

/// What a token means in an invoke.
#[derive(Clone)]
pub(crate) struct FunctionType {
    schema: SchemaMember<Function>,
    inputs: Ty,
    result: Ty,
}

impl Invoke {
    /// The type of an invoke's options.
    pub fn options_type(types: &Types) -> Ty {
        let options = [
            ("provider", Ty::DYNAMIC),
            ("parent", Ty::DYNAMIC),
            ("dependsOn", types.list(Ty::DYNAMIC)),
            ("version", Ty::STRING),
            ("pluginDownloadUrl", Ty::STRING),
        ];
        types.optional(types.object(options.map(|(name, ty)| Field::new(name, types.optional(ty)))))
    }
}

impl Binder<'_> {
    pub(super) fn bind_invoke(
        &mut self,
        token: syntax::ExprId,
        rest: &[syntax::ExprId],
        span: Span,
    ) -> Typed {
        let token = self.literal_argument(token, "the token of `invoke`");
        let given = self.bind_all(rest);
        match token {
            Ok(token) => self.invoke(token, span, given, true),
            Err(ty) => (ExprKind::Error(given), ty),
        }
    }

    /// An invoke with the arguments `given`, which may be positional if the function says so.
    pub(crate) fn invoke(
        &mut self,
        token: Name,
        span: Span,
        given: Box<[ExprId]>,
        may_be_positional: bool,
    ) -> Typed {
        let function = match self.function_type(&token) {
            Ok(function) => function,
            Err(ty) => return (self.unchecked_invoke(token, &given, span), ty),
        };
        let FunctionType { schema, inputs, .. } = &function;
        let arguments = if may_be_positional && !schema.member.multi_argument_inputs.is_empty() {
            self.positional_arguments(&schema.member, *inputs, &given, span)
        } else {
            named_arguments(&given, span)
        };
        let (args, options) = match arguments {
            Ok(arguments) => arguments,
            Err(problem) => {
                return (ExprKind::Error(given.clone()), self.report_count(*problem, &given));
            }
        };
        let ty = self.invoke_type(&function, (args, options));
        let schema = Some(function.schema);
        (ExprKind::Invoke(Box::new(Invoke { token, schema, args, options })), ty)
    }

    fn function_type(&mut self, token: &Name) -> Result<FunctionType, Ty> {
        if let Some(known) = self.function_types.get(&token.text) {
            return Ok(known.clone());
        }
        let (package, schema) =
            self.resolve_token::<Function>(token, self.lenient.skip_invoke_checks)?;
        let (types, function) = (self.types, &schema.member);
        let inputs = types.schema_object(&package, Shape::FunctionInputs(function.clone()));
        let prefers_output =
            self.reporter.options.prefer_output_invokes && function.result != FunctionResult::None;
        let result = self.function_result(&package, function);
        let result = if prefers_output { types.output(result) } else { types.promise(result) };
        let found = FunctionType { schema, inputs, result };
        // What is deprecated or broken is looked up, and so reported, at each use.
        if found.schema.member.deprecation.is_none() && !types.holds_error(result) {
            self.function_types.insert(token.text.clone(), found.clone());
        }
        Ok(found)
    }

    fn unchecked_invoke(&mut self, token: Name, given: &[ExprId], span: Span) -> ExprKind {
        let args = given.first().copied().unwrap_or_else(|| {
            let (kind, ty) = self.object_of(Box::default());
            self.add_expr(kind, span, ty)
        });
        ExprKind::Invoke(Box::new(Invoke {
            token,
            schema: None,
            args,
            options: given.get(1).copied(),
        }))
    }

    /// The text of an argument that must be a string literal.
    pub(super) fn literal_argument(
        &mut self,
        argument: syntax::ExprId,
        what: &str,
    ) -> Result<Name, Ty> {
        match self.file.tree[self.file.bare(argument)].kind {
            syntax::ExprKind::String(text) => Ok(self.file.string(text)),
            syntax::ExprKind::Error => Err(Ty::ERROR),
            _ => {
                let diagnostic = Diagnostic::new(
                    Code::ExpectedLiteral,
                    format!("{what} must be a string with no interpolation"),
                );
                Err(self.report(
                    diagnostic
                        .primary(self.file.span(argument), "")
                        .note("it is looked up before the program runs"),
                ))
            }
        }
    }

    fn positional_arguments(
        &mut self,
        function: &Function,
        inputs: Ty,
        given: &[ExprId],
        span: Span,
    ) -> Result<Arguments, Box<Diagnostic>> {
        let names = &function.multi_argument_inputs;
        let problem = |message: &str, span| {
            let help = format!("write `invoke(TOKEN, {})`", names.join(", "));
            let diagnostic =
                Diagnostic::new(Code::ArgumentCount, format!("this function {message}"));
            Err(diagnostic.primary(span, "").help(help).into())
        };
        let whole = given.first().filter(|&&first| self.is_whole_inputs(first, inputs, &names[0]));
        if let Some(&whole) = whole {
            return problem("takes its inputs one by one, not as an object", self[whole].span);
        }
        if given.len() > names.len() + 1 {
            let takes = format!("takes {} and then options", counted(names.len(), "input"));
            return problem(&takes, span);
        }
        let entry = |(name, &value): (&smol_str::SmolStr, &ExprId)| Entry {
            key: EntryKey::Name(Name { text: name.clone(), span: self[value].span }),
            value,
        };
        let (kind, ty) = self.object_of(names.iter().zip(given).map(entry).collect());
        Ok((self.add_expr(kind, span, ty), given.get(names.len()).copied()))
    }

    /// Whether the first argument of a positional invoke is meant as all its inputs at once.
    fn is_whole_inputs(&self, argument: ExprId, inputs: Ty, first_input: &str) -> bool {
        let (types, ty) = (self.types, self[argument].ty);
        let first =
            types.property(inputs, first_input).map_or(Ty::DYNAMIC, |ty| types.required(ty));
        let is_object = matches!(
            types.kind(types.peel(ty).0),
            TyKind::Object(_) | TyKind::Map(_) | TyKind::Schema(_)
        );
        is_object
            && types.accepts(ty, inputs)
            && (first == Ty::DYNAMIC || !types.accepts(ty, first))
    }

    fn invoke_type(&mut self, function: &FunctionType, (args, options): Arguments) -> Ty {
        self.expect_arguments(args, function.inputs, &function.schema.member);
        let args = (args, function.inputs);
        match options.map(|options| (options, self.expect_invoke_options(options))) {
            Some(options) => self.lift_unless_all_fit(function.result, &[args, options]),
            None => self.lift_unless_all_fit(function.result, &[args]),
        }
    }

    /// Returns the type that they were checked against.
    fn expect_invoke_options(&mut self, options: ExprId) -> Ty {
        let ty = Invoke::options_type(self.types);
        self.expect(options, ty, Place::new(format_args!("the options of an invoke")));
        ty
    }

    pub(super) fn expect_arguments(&mut self, args: ExprId, inputs: Ty, function: &Function) {
        let name = fmt::from_fn(|f| {
            f.write_str(function.token.rsplit([':', '/']).next().unwrap_or_default())
        });
        let is_left_out = self[args].ty == Ty::NONE && self.types.property_names(inputs).is_empty();
        let inputs = if is_left_out { self.types.optional(inputs) } else { inputs };
        self.expect(args, inputs, Place::arguments(format_args!("the arguments of `{name}`")));
    }

    pub(super) fn function_result(&self, package: &Arc<Package>, function: &Arc<Function>) -> Ty {
        match &function.result {
            FunctionResult::Type(ty) => self.types.schema_type(package, &ty.kind),
            FunctionResult::None => self.types.object([]),
            FunctionResult::Object(_) => {
                self.types.schema_object(package, Shape::FunctionResult(function.clone()))
            }
        }
    }

    pub(super) fn lift_unless_all_fit(&self, result: Ty, arguments: &[(ExprId, Ty)]) -> Ty {
        let lifted = self.lift(result, arguments.iter().map(|&(argument, _)| argument));
        let all_fit =
            || arguments.iter().all(|&(argument, ty)| self.types.fits(self[argument].ty, ty));
        if lifted == result || all_fit() { result } else { lifted }
    }
}

fn named_arguments(given: &[ExprId], span: Span) -> Result<Arguments, Box<Diagnostic>> {
    match count_problem(Builtin::Invoke, given.len() + 1) {
        Some(problem) if given.is_empty() => Err(problem
            .primary(span, "")
            .help("add the arguments as an object, which may be `{}`")
            .into()),
        Some(problem) => Err(problem.primary(span, "").into()),
        None => Ok((given[0], given.get(1).copied())),
    }
}
