//! Declared names, and every place that means one.

use pcl::Checked;
use pcl::diagnostics::Span;
use pcl::program::{
    Component, ComponentSource, Expr, ExprKind, Name, Node, NodeId, NodeKind, Program, ProgramId,
    Step, StepKind, VariableId, VariableKind,
};
use pcl::types::Ty;
use rustc_hash::FxHashMap;

use super::View;

#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Symbol {
    Node(ProgramId, NodeId),
    Variable(ProgramId, VariableId),
}

#[derive(Clone, Copy)]
pub(crate) struct Occurrence {
    pub(crate) span: Span,
    pub(crate) symbol: Symbol,
    pub(crate) role: Role,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Role {
    Declaration,
    Reference,
    /// A component's config or output, as a program that uses it writes it: by its logical name.
    Outside,
}

impl Symbol {
    pub(crate) fn name(self, checked: &Checked) -> &Name {
        match self {
            Self::Node(program, node) => &checked[program][node].name,
            Self::Variable(program, variable) => &checked[program][variable].name,
        }
    }
}

impl View<'_> {
    pub(crate) fn occurrence_at(&self, offset: u32) -> Option<Occurrence> {
        let mut all = occurrences(self.checked, self.program_id).into_iter();
        all.rfind(|found| found.span.file == self.file && found.span.range.touches(offset))
    }
}

/// Those in the files of one program, in source order.
pub(crate) fn occurrences(checked: &Checked, id: ProgramId) -> Vec<Occurrence> {
    let program = &checked[id];
    let nodes = program.nodes().filter(|(_, node)| !matches!(node.kind, NodeKind::Pulumi { .. }));
    let variables = program.variables().filter(|(_, variable)| variable.kind == VariableKind::Loop);
    let declarations = (nodes.map(|(node, _)| Symbol::Node(id, node)))
        .chain(variables.map(|(variable, _)| Symbol::Variable(id, variable)))
        .map(|symbol| Occurrence {
            span: symbol.name(checked).span,
            symbol,
            role: Role::Declaration,
        });
    let references = program.exprs().filter_map(|(_, expr)| {
        let symbol = match expr.kind {
            ExprKind::Node(node) => Symbol::Node(id, node),
            ExprKind::Variable(variable) => Symbol::Variable(id, variable),
            _ => return None,
        };
        Some(Occurrence { span: expr.span, symbol, role: Role::Reference })
    });
    let mut all: Vec<_> = declarations.chain(references).collect();
    add_component_inputs(checked, program, &mut all);
    add_component_outputs(checked, program, &mut all);
    all.sort_by_key(|found| found.span);
    all
}

/// A component with the program in its directory.
pub(super) fn as_component(node: &Node) -> Option<(&Component, ProgramId)> {
    let NodeKind::Component(component) = &node.kind else { return None };
    let ComponentSource::Directory { program, .. } = component.source else { return None };
    Some((component, program?))
}

fn add_component_inputs(checked: &Checked, program: &Program, all: &mut Vec<Occurrence>) {
    for (component, inner) in program.nodes().filter_map(|(_, node)| as_component(node)) {
        let is_config = |kind: &NodeKind| matches!(kind, NodeKind::Config(_));
        let names = component.inputs.iter().map(|input| &input.name);
        all.extend(
            names.filter_map(|name| outside(checked, inner, is_config, &name.text, name.span)),
        );
    }
}

/// An instance is known by its type, so that it is followed through locals, loops and indexes.
fn add_component_outputs(checked: &Checked, program: &Program, all: &mut Vec<Occurrence>) {
    // Directories with the same outputs have the same type, which then says nothing.
    let mut by_type: FxHashMap<Ty, Option<ProgramId>> = FxHashMap::default();
    for (component, inner) in program.nodes().filter_map(|(_, node)| as_component(node)) {
        by_type.entry(component.instance).or_insert(Some(inner)).take_if(|first| *first != inner);
    }
    if by_type.is_empty() {
        return;
    }
    for (_, expr) in program.exprs() {
        let ExprKind::Traversal { base, .. } = expr.kind else { continue };
        let named = if let ExprKind::Node(id) = program[base].kind {
            as_component(&program[id])
        } else {
            None
        };
        for_each_step(program, expr, &mut |receiver, name, span| {
            let receiver = checked.types().required(receiver);
            let named = named.filter(|(component, _)| component.instance == receiver);
            let inner = named.map(|(_, inner)| inner).or_else(|| *by_type.get(&receiver)?);
            let is_output = |kind: &NodeKind| matches!(kind, NodeKind::Output(_));
            all.extend(inner.and_then(|inner| outside(checked, inner, is_output, name, span)));
        });
    }
}

fn outside(
    checked: &Checked,
    program: ProgramId,
    is_wanted: fn(&NodeKind) -> bool,
    name: &str,
    span: Span,
) -> Option<Occurrence> {
    let mut nodes = checked[program].nodes();
    let (id, _) = nodes.find(|(_, node)| is_wanted(&node.kind) && node.logical_name == name)?;
    Some(Occurrence { span, symbol: Symbol::Node(program, id), role: Role::Outside })
}

/// Is given the type that a step is applied to, the name that it reads, and where that is written.
type StepVisitor<'a> = dyn FnMut(Ty, &str, Span) + 'a;

/// Visits the properties and literal string keys of `expr`, if it is a traversal.
pub(super) fn for_each_step(program: &Program, expr: &Expr, visit: &mut StepVisitor) {
    if let ExprKind::Traversal { base, steps } = &expr.kind {
        visit_steps(program, program[*base].ty, steps, visit);
    }
}

fn visit_steps(program: &Program, mut receiver: Ty, steps: &[Step], visit: &mut StepVisitor) {
    for step in steps {
        match &step.kind {
            StepKind::Property(name) => visit(receiver, name, step.span),
            StepKind::Index(key) => {
                if let ExprKind::String(name) = &program[*key].kind {
                    visit(receiver, name, program[*key].span);
                }
            }
            StepKind::Splat { item, each } => visit_steps(program, *item, each, visit),
        }
        receiver = step.ty;
    }
}
