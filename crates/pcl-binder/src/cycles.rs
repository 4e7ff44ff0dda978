//! Reports nodes that depend on each other.

use pcl_diagnostics::{Code, Diagnostic};
use petgraph::algo::{astar, kosaraju_scc};
use petgraph::graphmap::DiGraphMap;
use petgraph::visit::NodeFiltered;
use rustc_hash::FxHashSet;

use crate::report::Reporter;
use crate::wording::Quoted;
use crate::{NodeId, NodeKind, Program};

/// The most members of a cycle that its message names and labels.
const LONGEST_SHOWN: usize = 8;

type Graph = DiGraphMap<NodeId, (), rustc_hash::FxBuildHasher>;

/// Gives one error for each tangle of nodes, unless it is only components that read each other.
pub(crate) fn report(program: &Program, reporter: &mut Reporter) {
    let edges = program
        .nodes()
        .flat_map(|(id, node)| node.dependencies.iter().map(move |&named| (id, named)));
    let graph = Graph::from_edges(edges);
    let is_component = |id: NodeId| matches!(program[id].kind, NodeKind::Component(_));
    let is_mutual = |from, to| {
        from != to && is_component(from) && is_component(to) && graph.contains_edge(to, from)
    };
    for mut tangle in kosaraju_scc(&graph) {
        tangle.sort_unstable();
        let members: FxHashSet<NodeId> = tangle.iter().copied().collect();
        let mut inner = tangle
            .iter()
            .flat_map(|&id| graph.edges(id))
            .filter(|(_, to, ())| members.contains(to));
        let Some((first, second, ())) = inner.find(|&(from, to, ())| !is_mutual(from, to)) else {
            continue;
        };
        let within = NodeFiltered::from_fn(&graph, |id| members.contains(&id));
        let back = astar(&within, second, |id| id == first, |_| 1, |_| 0).map(|(_, path)| path);
        let mut cycle = back.unwrap_or_else(|| vec![first]);
        cycle.rotate_right(1);
        reporter.report(describe(program, &cycle));
    }
}

fn describe(program: &Program, cycle: &[NodeId]) -> Diagnostic {
    let name = |id: &NodeId| Quoted(&program[*id].name.text).to_string();
    let first = &cycle[0];
    let mut chain: Vec<_> = cycle.iter().take(LONGEST_SHOWN).map(name).collect();
    chain.extend(
        (cycle.len() > LONGEST_SHOWN).then(|| format!("{} more", cycle.len() - LONGEST_SHOWN)),
    );
    let message = match cycle {
        [_] => format!("{} refers to itself", name(first)),
        _ => format!("circular reference: {} → {}", chain.join(" → "), name(first)),
    };
    let label = |at: usize| {
        (program[cycle[at]].name.span, format!("needs {}", name(&cycle[(at + 1) % cycle.len()])))
    };
    let (span, text) = label(0);
    let diagnostic = Diagnostic::new(Code::CircularReference, message).primary(span, text);
    let others = (1..cycle.len().min(LONGEST_SHOWN)).map(label);
    let diagnostic =
        others.fold(diagnostic, |diagnostic, (span, text)| diagnostic.secondary(span, text));
    if cycle.len() > 1 && cycle.iter().any(|&id| matches!(program[id].kind, NodeKind::Component(_)))
    {
        return diagnostic.note("two components may read each other's outputs, but only directly");
    }
    diagnostic
}
