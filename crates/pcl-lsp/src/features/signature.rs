//! The parameters of the call that the cursor is in.

use std::sync::Arc;

use lsp_types::{
    Documentation, ParameterInformation, ParameterLabel, SignatureHelp, SignatureHelpParams,
    SignatureInformation,
};
use pcl::diagnostics::TextRange;
use pcl::program::{Builtin, Count};
use pcl::schema::{Function, Package, Token};
use pcl::syntax::{Call, Expr, ExprKind};
use pcl::types::{Shape, TyKind};

use crate::query::{Cursor, Entry, Owner, View, docs};
use crate::workspace::Workspace;

/// A parameter as it is shown, and its docs.
type Parameter = (String, String);

pub(crate) fn help(workspace: &Workspace, request: SignatureHelpParams) -> Option<SignatureHelp> {
    let (view, offset) = View::at(workspace, &request.text_document_position_params)?;
    // A call that is not closed ends at its last token.
    let offset = view.text[..offset as usize].trim_end().len() as u32;
    let cursor = Cursor::new(view.tree, offset);
    let call = cursor.exprs.iter().rev().find_map(|expr| open_call(&view, expr, offset))?;
    let builtin = Builtin::from_name(&view.text[call.name])?;
    let (parameters, doc) = match schema_function(&view, builtin, call) {
        Some((package, function)) => (
            schema_parameters(&view, builtin, &package, &function),
            docs::of_function(&package, &function),
        ),
        None => (builtin_parameters(builtin), builtin.doc().into()),
    };
    let takes_rest = builtin.parameters().last().is_some_and(|last| last.count == Count::Rest);
    let passed = arguments_before(&view, call, offset);
    let active = Some(if takes_rest { passed.min(parameters.len() - 1) } else { passed } as u32);
    let signature = SignatureInformation {
        active_parameter: active,
        ..signature(&view, builtin, parameters, doc)
    };
    Some(SignatureHelp {
        signatures: vec![signature],
        active_signature: Some(0),
        active_parameter: active,
    })
}

/// The call, if `offset` is between its parentheses.
fn open_call(view: &View, expr: &Expr, offset: u32) -> Option<Call> {
    let ExprKind::Call(call) = expr.kind else { return None };
    let mut arguments = view.tree[call.args].iter().map(|&argument| &view.tree[argument]);
    let ends_in_argument =
        arguments.any(|it| it.range.end == offset && !matches!(it.kind, ExprKind::Error));
    let is_closed =
        offset == expr.range.end && view.text[expr.range].ends_with(')') && !ends_in_argument;
    (offset > call.name.end && !is_closed).then_some(call)
}

fn arguments_before(view: &View, call: Call, offset: u32) -> usize {
    let is_passed = |end: u32| end < offset && view.text[TextRange::new(end, offset)].contains(',');
    view.tree[call.args].iter().filter(|&&arg| is_passed(view.tree[arg].range.end)).count()
}

/// The function that an `invoke` or a `call` names, whatever is wrong with its other arguments.
fn schema_function(
    view: &View,
    builtin: Builtin,
    call: Call,
) -> Option<(Arc<Package>, Arc<Function>)> {
    let argument = |at: usize| view.tree[call.args].get(at).map(|&arg| &view.tree[arg]);
    let string = |at| match argument(at)?.kind {
        ExprKind::String(text) => Some(&view.text[text.range]),
        _ => None,
    };
    match builtin {
        Builtin::Invoke => {
            let token = Token::parse(string(0)?).ok()?;
            let package = view.package(token.package_name())?;
            package.function(token).ok()?.map(|function| (package, function))
        }
        Builtin::Call => {
            let TyKind::Schema(object) = view.types.kind(view.bound(argument(0)?)?.ty) else {
                return None;
            };
            let function = object.package.method(object.resource()?.method(string(1)?)?).ok()??;
            Some((object.package.clone(), function))
        }
        _ => None,
    }
}

fn builtin_parameters(builtin: Builtin) -> Vec<Parameter> {
    builtin.parameters().iter().map(|parameter| (parameter.to_string(), String::new())).collect()
}

/// The builtin's parameters, with `args` spelt out.
fn schema_parameters(
    view: &View,
    builtin: Builtin,
    package: &Arc<Package>,
    function: &Arc<Function>,
) -> Vec<Parameter> {
    let ty = view.types.schema_object(package, Shape::FunctionInputs(function.clone()));
    let mut inputs = view.entries(Owner::Literal(ty, ty));
    inputs.sort_by_key(|input| !input.is_required);
    let spell = |input: &Entry| {
        let ty = input.ty.map(|ty| view.types.brief(view.types.required(ty))).unwrap_or_default();
        format!("{}{}: {ty}", input.name, if input.is_required { "" } else { "?" })
    };
    let spelt: Vec<Parameter> = match &*function.multi_argument_inputs {
        order @ [_, ..] if builtin == Builtin::Invoke => {
            let ordered =
                order.iter().filter_map(|name| inputs.iter().find(|input| input.name == *name));
            ordered.map(|input| (spell(input), input.doc.clone())).collect()
        }
        _ => {
            let inputs: Vec<_> = inputs.iter().map(spell).collect();
            vec![(format!("args: {{{}}}", inputs.join(", ")), String::new())]
        }
    };
    let mut parameters = builtin_parameters(builtin);
    if let Some(at) = builtin.parameters().iter().position(|parameter| parameter.name == "args") {
        parameters.splice(at..=at, spelt);
    }
    parameters
}

fn signature(
    view: &View,
    builtin: Builtin,
    parameters: Vec<Parameter>,
    doc: String,
) -> SignatureInformation {
    let documented = |doc: String| {
        (!doc.is_empty()).then(|| Documentation::MarkupContent(view.workspace.client.markup(doc)))
    };
    let labels: Vec<_> = parameters.iter().map(|(label, _)| label.as_str()).collect();
    let label = format!("{}({}): {}", builtin.name(), labels.join(", "), builtin.result().text());
    let parameters = parameters.into_iter().map(|(label, doc)| ParameterInformation {
        label: ParameterLabel::Simple(label),
        documentation: documented(doc),
    });
    SignatureInformation {
        label,
        parameters: Some(parameters.collect()),
        documentation: documented(doc),
        active_parameter: None,
    }
}
