//! Warnings that need the whole program.

use pcl_diagnostics::{Code, Diagnostic};
use pcl_types::Ty;
use rustc_hash::FxHashMap;

use crate::report::Reporter;
use crate::wording::Quoted;
use crate::{ComponentSource, ExprKind, Node, NodeKind, Program};

pub(crate) fn report(program: &Program, uses: &[u32], reporter: &mut Reporter) {
    // A use may be exactly what an error has broken.
    let is_broken = |found: &Diagnostic| {
        found.code == Code::UnknownName || !found.code.can_be_allowed() && found.is_error()
    };
    if !program.is_incomplete && !reporter.found.iter().any(is_broken) {
        let unused = program
            .nodes()
            .filter(|(id, node)| uses[id.index()] == 0 && should_be_read(program, node));
        for (_, node) in unused {
            reporter.report(unused_node(node));
        }
    }
    if program.nodes.iter().any(|node| node.logical_name != node.name.text) {
        report_logical_names(program, reporter);
    }
}

fn should_be_read(program: &Program, node: &Node) -> bool {
    let is_only_a_value = match node.kind {
        NodeKind::Config(_) => true,
        // These run even if nothing reads them, which programs use to assert that something exists.
        NodeKind::Local(value) => {
            !matches!(program[value].kind, ExprKind::Invoke(_) | ExprKind::MethodCall(_))
        }
        _ => false,
    };
    is_only_a_value && !node.name.text.starts_with('_')
}

fn unused_node(node: &Node) -> Diagnostic {
    let message = format!("{} {} is never used", node.kind.keyword(), Quoted(&node.name.text));
    Diagnostic::new(Code::Unused, message).primary(node.name.span, "").help("use it or remove it")
}

/// Two nodes clash if the outside cannot tell them apart: one name, one kind and one type.
fn report_logical_names(program: &Program, reporter: &mut Reporter) {
    let mut seen: FxHashMap<_, &Node> = FxHashMap::default();
    for node in &program.nodes {
        let Some(kind) = identity(node) else { continue };
        let first = *seen.entry((kind, &node.logical_name)).or_insert(node);
        if first.name.text != node.name.text {
            reporter.report(clash(first, node));
        }
    }
}

fn identity(node: &Node) -> Option<(&str, Ty)> {
    match &node.kind {
        NodeKind::Config(_) | NodeKind::Output(_) => Some((node.kind.keyword(), Ty::NONE)),
        NodeKind::Resource(resource) | NodeKind::Read { resource, .. } => {
            resource.schema.as_ref().map(|_| ("resource", resource.instance))
        }
        NodeKind::Component(component) => {
            let (ComponentSource::Directory { path: source, .. } | ComponentSource::Token(source)) =
                &component.source;
            Some((&source.text, Ty::DYNAMIC))
        }
        NodeKind::Local(_) | NodeKind::Hook(_) | NodeKind::Pulumi { .. } => None,
    }
}

fn clash(first: &Node, second: &Node) -> Diagnostic {
    let (a, b, name) =
        (Quoted(&first.name.text), Quoted(&second.name.text), Quoted(&second.logical_name));
    let consequence = match second.kind {
        NodeKind::Config(_) => "both get the same configured value",
        NodeKind::Output(_) => "one of the two outputs is lost",
        _ => "a deployment fails on two resources with one name, type and parent",
    };
    Diagnostic::new(
        Code::DuplicateLogicalName,
        format!("{a} and {b} both have the logical name {name}"),
    )
    .primary(second.name.span, "")
    .secondary(first.name.span, "first used here")
    .note(consequence)
    .help("give one of them another `__logicalName`")
}
