//! The type and the docs of what is under the pointer.

use lsp_types::{Hover, HoverContents, HoverParams};
use pcl::diagnostics::TextRange;
use pcl::program::{Builtin, Keyword, Node, NodeKind, Program, VariableKind};
use pcl::schema::Token;
use pcl::types::{Constant, Ty, TyKind};

use crate::query::docs::{self, paragraphs};
use crate::query::{Cursor, Owner, Site, Symbol, View};
use crate::workspace::Workspace;

/// A type that is longer is abridged.
const MAX_TYPE_LENGTH: usize = 600;

pub(crate) fn hover(workspace: &Workspace, request: HoverParams) -> Option<Hover> {
    let (view, offset) = View::at(workspace, &request.text_document_position_params)?;
    let (range, text) = match view.occurrence_at(offset) {
        Some(found) => (found.span.range, of_symbol(&view, found.symbol)),
        None => of_place(&view, offset)?,
    };
    let contents = HoverContents::Markup(workspace.client.markup(text));
    Some(Hover { contents, range: Some(view.positions().range(range)) })
}

fn of_symbol(view: &View, symbol: Symbol) -> String {
    match symbol {
        Symbol::Node(program, id) => {
            of_node(view, &view.checked[program], &view.checked[program][id])
        }
        Symbol::Variable(program, id) => {
            let variable = &view.checked[program][id];
            let doc = match variable.kind {
                VariableKind::Loop => "",
                VariableKind::Range => {
                    "The element of the `range` option that this instance is for."
                }
                VariableKind::HookArgs => "The resource that the hook runs for.",
                VariableKind::RecoveredError => "The message of the failure.",
            };
            card(&typed(view, &variable.name.text, variable.ty), doc)
        }
    }
}

fn of_node(view: &View, program: &Program, node: &Node) -> String {
    let name = format!("{} {}", node.kind.keyword(), node.name.text);
    let heading = match &node.kind {
        NodeKind::Hook(hook) => format!("hook {} {}", hook.kind.label(), node.name.text),
        NodeKind::Output(output) => typed(view, &name, program[output.value].ty),
        _ => typed(view, &name, node.ty),
    };
    let outside = (node.logical_name != node.name.text)
        .then(|| format!("Its logical name is `{}`.", node.logical_name));
    let schema = match &node.kind {
        NodeKind::Resource(resource) | NodeKind::Read { resource, .. } => resource.schema.as_ref(),
        _ => None,
    };
    let schema = schema.and_then(|schema| {
        Some(docs::of_resource(program[schema.package].schema.as_ref()?, &schema.member))
    });
    let own = docs::of_declaration(view.checked, node);
    card(&heading, &paragraphs([own].into_iter().chain(outside).chain(schema)))
}

fn of_place(view: &View, offset: u32) -> Option<(TextRange, String)> {
    let place = view.place(&Cursor::new(view.tree, offset))?;
    let word = &view.text[place.range];
    let text = match place.site {
        Site::Keyword { .. } => Keyword::from_name(word).map(|it| card(it.header(), it.doc())),
        Site::Argument(Keyword::Resource | Keyword::Read) => of_resource_token(view, word),
        Site::Argument(_) => None,
        Site::Key(keys) => of_entry(view, keys.owner, word),
        Site::Property(owner) => of_entry(view, owner, word),
        Site::Value(expected) => of_enum_member(view, expected, word),
        Site::Function => Builtin::from_name(word).map(|it| card(&it.to_string(), it.doc())),
        Site::FunctionToken => of_function_token(view, word),
        Site::Method(receiver) => of_method(view, receiver, word),
    };
    Some((place.range, text?))
}

fn of_entry(view: &View, owner: Owner, name: &str) -> Option<String> {
    let Some(entry) = view.entries(owner).into_iter().find(|entry| entry.name == name) else {
        // The key of a map.
        let Owner::Value(receiver) = owner else { return None };
        let step = view.types.step(receiver, pcl::types::Key::Name(name)).ok()?;
        return (step.ty != Ty::ERROR).then(|| card(&typed(view, name, step.ty), ""));
    };
    let heading = entry.ty.map_or_else(|| name.into(), |ty| typed(view, name, ty));
    Some(card(
        &heading,
        &paragraphs([if entry.is_required { "Required." } else { "" }, &entry.doc]),
    ))
}

pub(super) fn of_resource_token(view: &View, text: &str) -> Option<String> {
    let token = Token::parse(text).ok()?;
    let package = view.package(token.package_name())?;
    let resource = package.resource(token).ok()??;
    Some(card(&resource.token, &docs::of_resource(&package, &resource)))
}

pub(super) fn of_function_token(view: &View, text: &str) -> Option<String> {
    let token = Token::parse(text).ok()?;
    let package = view.package(token.package_name())?;
    let function = package.function(token).ok()??;
    Some(card(&function.token, &docs::of_function(&package, &function)))
}

pub(super) fn of_method(view: &View, receiver: Ty, name: &str) -> Option<String> {
    let TyKind::Schema(object) = view.types.kind(receiver) else { return None };
    let function = object.package.method(object.resource()?.method(name)?).ok()??;
    Some(card(&function.token, &docs::of_function(&object.package, &function)))
}

fn of_enum_member(view: &View, expected: Ty, text: &str) -> Option<String> {
    view.types.members(&expected).iter().find_map(|&ty| {
        let TyKind::Enum(enumeration) = view.types.kind(ty) else { return None };
        let mut members = enumeration.values().zip(docs::of_enum(enumeration));
        let (value, doc) = members.find(|(value, _)| *value == Constant::String(text.into()))?;
        Some(card(&typed(view, &value.to_string(), ty), &doc))
    })
}

fn typed(view: &View, name: &str, ty: Ty) -> String {
    let (brief, full) = (view.types.brief(ty), view.types.display(ty));
    let is_enough = !brief.contains("...") || full.len() > MAX_TYPE_LENGTH;
    format!("{name}: {}", if is_enough { brief } else { full })
}

/// A line of code above some Markdown.
fn card(code: &str, doc: &str) -> String {
    paragraphs([&format!("```pcl\n{code}\n```"), doc])
}
