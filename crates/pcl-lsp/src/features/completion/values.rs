//! What can stand as a value: enum members, names in scope and builtins.

use lsp_types::CompletionItemKind as Kind;
use pcl::program::{Builtin, HookEvent, Node, NodeKind, OptionKind, Variable, VariableKind};
use pcl::syntax::{ExprKind, ObjectKey, is_identifier};
use pcl::types::{Constant, Ty, TyKind};

use super::Spot;
use super::candidate::{Candidate, Rank};
use super::snippet::{self, Snippet};
use crate::query::docs;

pub(super) fn of_type(spot: &Spot, expected: Ty) -> Vec<Candidate> {
    let members = spot.view.types.members(&expected).iter();
    let mut candidates: Vec<_> = members.flat_map(|&member| constants(spot, member)).collect();
    if spot.place.is_quoted {
        return candidates;
    }
    let keyword = |(word, ty): (&str, Ty)| {
        let is_wanted = ty == Ty::BOOL && spot.view.types.required(expected) == ty;
        Candidate::new(word, Kind::KEYWORD, if is_wanted { Rank::Best } else { Rank::Poor })
    };
    candidates.extend([("true", Ty::BOOL), ("false", Ty::BOOL), ("null", Ty::NONE)].map(keyword));
    candidates.extend(names(spot, expected).chain(builtins(spot, true)));
    candidates
}

/// The values of an enum or a constant.
fn constants(spot: &Spot, ty: Ty) -> Vec<Candidate> {
    let one = |value: Constant, rank, doc| {
        let text = match (&value, spot.place.is_quoted) {
            (Constant::String(text), true) => snippet::in_string(text),
            (_, true) => return None,
            (_, false) => snippet::literal(&value),
        };
        Some(Candidate { ty: Some(ty), doc, ..Candidate::new(text, Kind::ENUM_MEMBER, rank) })
    };
    match spot.view.types.kind(ty) {
        TyKind::Constant(value) => {
            one(value.clone(), Rank::Best, String::new()).into_iter().collect()
        }
        TyKind::Enum(enumeration) => {
            let members = enumeration.schema.members.iter().zip(docs::of_enum(enumeration));
            let each = members.filter_map(|(member, doc)| {
                let rank = if member.deprecation.is_some() { Rank::Deprecated } else { Rank::Best };
                one(Constant::from(&member.value), rank, doc)
            });
            each.collect()
        }
        _ => Vec::new(),
    }
}

/// Variables, then the nodes that they do not hide. A node cannot name itself.
fn names(spot: &Spot, expected: Ty) -> impl Iterator<Item = Candidate> {
    let view = &spot.view;
    let (current, option) = (view.enclosing_node(spot.cursor), view.enclosing_option(spot.cursor));
    let mut variables: Vec<&Variable> = view.program.variables().map(|(_, it)| it).collect();
    variables.retain(|variable| is_in_scope(spot, variable, current, option));
    variables.sort_by_key(|variable| std::cmp::Reverse(variable.scope.range.start));
    let variables = variables.into_iter().map(|variable| Candidate {
        ty: Some(variable.ty),
        ..Candidate::new(variable.name.text.clone(), Kind::VARIABLE, Rank::Good)
    });
    let event = hook_event(spot).filter(|_| option == Some(OptionKind::Hooks));
    let nodes = view.program.nodes().filter_map(move |(_, node)| {
        let is_other = current.is_none_or(|current| current.span != node.span);
        (is_other && is_identifier(&node.name.text)).then_some(())?;
        let (kind, is_wanted) = match &node.kind {
            NodeKind::Output(_) | NodeKind::Pulumi { .. } => return None,
            NodeKind::Hook(hook) => {
                (Kind::EVENT, (event?.hook_kind() == hook.kind).then_some(true)?)
            }
            NodeKind::Config(_) => (Kind::CONSTANT, suits(spot, node.ty, expected)),
            NodeKind::Local(_) => (Kind::VARIABLE, suits(spot, node.ty, expected)),
            _ => (
                Kind::STRUCT,
                option.is_some_and(|it| it != OptionKind::Range && it != OptionKind::Hooks)
                    && expected.is_unchecked(),
            ),
        };
        let rank = if is_wanted { Rank::Good } else { Rank::Usual };
        let doc = docs::of_declaration(view.checked, node);
        Some(Candidate {
            ty: Some(node.ty),
            doc,
            ..Candidate::new(node.name.text.clone(), kind, rank)
        })
    });
    let mut seen = rustc_hash::FxHashSet::default();
    variables.chain(nodes).filter(move |candidate| seen.insert(candidate.label.clone()))
}

fn is_in_scope(
    spot: &Spot,
    variable: &Variable,
    node: Option<&Node>,
    option: Option<OptionKind>,
) -> bool {
    let (scope, offset) = (variable.scope, spot.cursor.offset);
    // The scope of `range` is a whole block, of whose options only a component's see it.
    let is_component = node.is_some_and(|node| matches!(node.kind, NodeKind::Component(_)));
    let is_shut_out = variable.kind == VariableKind::Range
        && option.is_some_and(|option| option == OptionKind::Range || !is_component);
    scope.file == spot.view.file
        && scope.range.start < offset
        && offset <= scope.range.end
        && !is_shut_out
}

/// The event whose key in the outermost object comes last before the cursor.
fn hook_event(spot: &Spot) -> Option<HookEvent> {
    let ExprKind::Object(object) = spot.cursor.exprs.first()?.kind else { return None };
    let keys = spot.view.tree[object.items].iter().map(|item| match item.key {
        ObjectKey::Word(word) => word,
        ObjectKey::Expr(key) => spot.view.tree[key].range,
    });
    let key = keys.take_while(|key| key.end < spot.cursor.offset).last()?;
    HookEvent::from_name(spot.view.text[key].trim_matches('"'))
}

/// A cheap guess at whether a value is what is wanted, for the order alone.
fn suits(spot: &Spot, ty: Ty, expected: Ty) -> bool {
    let types = spot.view.types;
    types.members(&expected).contains(&types.widen(types.peel(ty).0))
}

pub(super) fn builtins(spot: &Spot, with_parentheses: bool) -> impl Iterator<Item = Candidate> {
    Builtin::ALL.iter().map(move |&builtin| {
        let name = Snippet::new(&spot.view).text(builtin.name());
        let inserted = match builtin {
            _ if !with_parentheses => name,
            Builtin::Invoke => name.around("(\"", "\", ").around("{", "})"),
            _ if builtin.parameters().is_empty() => name.text("()"),
            _ => name.around("(", ")"),
        };
        let candidate = Candidate::new(builtin.name(), Kind::FUNCTION, Rank::Poor);
        Candidate { detail: builtin.to_string(), doc: builtin.doc().into(), ..candidate }
            .inserting(inserted)
    })
}
