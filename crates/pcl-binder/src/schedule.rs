//! Binds the nodes of a program, each after those that it names.
//!
//! What a node names is only known once it is bound. So a node that names an unbound one is
//! undone and bound again later, which needs no recursion however long a chain of names is.

use std::path::Path;

use pcl_diagnostics::Diagnostic;
use pcl_schema::LoadError;

use crate::binder::{Binder, Progress};
use crate::declare::Declarations;
use crate::report::Reporter;
use crate::{Checked, NodeId, Program, cycles, prefetch};

/// Binds one program, whose components are in `checked` already.
pub(crate) fn bind(
    checked: &Checked,
    directory: &Path,
    declarations: &Declarations,
    reporter: Reporter,
) -> (Program, Vec<Diagnostic>) {
    let components = declarations.nodes.iter().filter_map(|declaration| declaration.program);
    let mut program = Program {
        directory: directory.to_owned(),
        files: declarations.files.clone(),
        component_depth: components.map(|id| checked[id].component_depth + 1).max().unwrap_or(0),
        is_incomplete: declarations.is_incomplete(),
        ..Program::default()
    };
    let Some(&first) = declarations.files.first() else { return (program, reporter.found) };
    let mut binder = Binder::new(checked, declarations, reporter, first);
    binder.bind_package_blocks();
    let described = binder.packages.clone();
    let schedule = prefetch::during(checked, declarations, described, || binder.bind_nodes());
    binder.report_sole_uses(&schedule.uses);
    let Binder { nodes, exprs, variables, packages, mut reporter, .. } = binder;
    program.nodes = nodes.into_iter().map_while(|node| node).collect();
    (program.order, program.exprs, program.variables) = (schedule.order, exprs, variables);
    program.packages = packages.finish();
    if schedule.has_cycles {
        cycles::report(&program, &mut reporter);
    }
    crate::lints::report(&program, &schedule.uses, &mut reporter);
    (program, reporter.found)
}

#[derive(Default)]
struct Schedule {
    order: Vec<NodeId>,
    /// How many times each node is named.
    uses: Vec<u32>,
    has_cycles: bool,
    /// What failed to load for the nodes that were undone, the next to be bound last.
    load_errors: Vec<(NodeId, LoadError)>,
}

impl Binder<'_> {
    fn bind_nodes(&mut self) -> Schedule {
        let count = self.nodes.len();
        let mut schedule = Schedule {
            order: Vec::with_capacity(count),
            uses: vec![0; count],
            ..Schedule::default()
        };
        let mut pending: Vec<NodeId> = (0..count).rev().map(NodeId::new).collect();
        while let Some(&id) = pending.last() {
            if self.progress[id.index()] == Progress::Bound {
                pending.pop();
            } else if self.attempt(id, &mut schedule) {
                schedule.order.push(id);
            } else {
                let unbound = self
                    .named
                    .iter()
                    .filter(|named| self.progress[named.index()] == Progress::Unbound);
                pending.extend(unbound.rev());
            }
        }
        schedule
    }

    /// Binds a node unless it names one that is not bound yet, in which case nothing is kept.
    fn attempt(&mut self, id: NodeId, schedule: &mut Schedule) -> bool {
        let before = self.lengths();
        self.progress[id.index()] = Progress::Started;
        self.current = Some(id);
        self.named.clear();
        let mut node = self.bind_node(&self.declarations.nodes[id.index()]);
        let any_is =
            |progress| self.named.iter().any(|named| self.progress[named.index()] == progress);
        let load_errors = self.types.take_load_errors();
        if any_is(Progress::Unbound) {
            // A type that failed to load is remembered, and so will not fail again next time.
            schedule.load_errors.extend(load_errors.into_iter().map(|error| (id, error)));
            self.truncate(before);
            return false;
        }
        schedule.has_cycles |= any_is(Progress::Started);
        let earlier = std::iter::from_fn(|| schedule.load_errors.pop_if(|(of, _)| *of == id));
        self.report_load_errors(earlier.map(|(_, error)| error).chain(load_errors), node.name.span);
        self.named.iter().for_each(|named| schedule.uses[named.index()] += 1);
        self.named.sort_unstable();
        self.named.dedup();
        node.dependencies = self.named.as_slice().into();
        self.nodes[id.index()] = Some(node);
        self.progress[id.index()] = Progress::Bound;
        true
    }

    fn lengths(&self) -> [usize; 5] {
        [
            self.exprs.len(),
            self.variables.len(),
            self.reporter.found.len(),
            self.followed.len(),
            self.if_sole_use.len(),
        ]
    }

    fn truncate(&mut self, [exprs, variables, found, followed, if_sole_use]: [usize; 5]) {
        self.exprs.truncate(exprs);
        self.variables.truncate(variables);
        self.reporter.found.truncate(found);
        self.followed.truncate(followed);
        self.if_sole_use.truncate(if_sole_use);
    }

    fn report_sole_uses(&mut self, uses: &[u32]) {
        for (locals, diagnostic) in std::mem::take(&mut self.if_sole_use) {
            let is_shared = locals.iter().any(|local| uses[local.index()] > 1);
            self.reporter.report_excusable(diagnostic, is_shared);
        }
    }
}
