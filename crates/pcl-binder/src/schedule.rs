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
use crate::{Checked, Join, Node, NodeId, Program, cycles, scout};

/// Binds one program, whose components are in `checked` already. With `join`, resources may come
/// out without their inputs.
pub(crate) fn bind(
    checked: &Checked,
    directory: &Path,
    declarations: &Declarations,
    reporter: Reporter,
    join: Option<Join>,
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
    let schedule = match join {
        Some(join) => scout::bind_nodes(&mut binder, join),
        None => binder.bind_nodes(&mut ()),
    };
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
pub(crate) struct Schedule {
    order: Vec<NodeId>,
    /// The nodes that wait to be bound, the next last.
    pending: Vec<NodeId>,
    /// How many times each node is named.
    uses: Vec<u32>,
    pub(crate) has_cycles: bool,
    pub(crate) has_load_errors: bool,
    /// What failed to load for the nodes that were undone, the next to be bound last.
    load_errors: Vec<(NodeId, LoadError)>,
}

impl Schedule {
    pub(crate) fn new(count: usize) -> Self {
        Self { order: Vec::with_capacity(count), uses: vec![0; count], ..Self::default() }
    }
}

/// How a binder that shares its work departs from binding every node whole, which `()` does.
pub(crate) trait Plan {
    /// Every node before this one is bound.
    fn reach(&mut self, _: NodeId) {}

    /// Whether to go on.
    fn may_bind(&self, _: NodeId, _: &Binder, _: &Schedule) -> bool {
        true
    }

    /// The nodes to count as named by a resource, if its inputs are not to be bound.
    fn skip_inputs(&self, _: NodeId, _: &Binder, _: &Schedule) -> Option<&[NodeId]> {
        None
    }

    /// A node has been bound, and the binder still has each name that it used.
    fn bound(&mut self, _: NodeId, _: &mut Binder, _: &Schedule) {}
}

impl Plan for () {}

impl Binder<'_> {
    pub(crate) fn bind_nodes(&mut self, plan: &mut impl Plan) -> Schedule {
        let mut schedule = Schedule::new(self.nodes.len());
        for id in (0..self.nodes.len()).map(NodeId::new) {
            plan.reach(id);
            self.bind_in_order(id, &mut schedule, plan);
        }
        schedule
    }

    /// Binds a node after those that it names, unless the plan says to stop.
    pub(crate) fn bind_in_order(
        &mut self,
        id: NodeId,
        schedule: &mut Schedule,
        plan: &mut impl Plan,
    ) -> Option<()> {
        schedule.pending.push(id);
        while let Some(&id) = schedule.pending.last() {
            if self.progress[id.index()] == Progress::Bound {
                schedule.pending.pop();
                continue;
            }
            plan.may_bind(id, self, schedule).then_some(())?;
            if let Some(node) = self.attempt(id, schedule, plan) {
                plan.bound(id, self, schedule);
                self.keep(id, node, schedule);
            } else {
                let is_unbound =
                    |named: &&NodeId| self.progress[named.index()] == Progress::Unbound;
                schedule.pending.extend(self.named.iter().filter(is_unbound).rev());
            }
        }
        Some(())
    }

    /// Binds a node unless it names one that is not bound yet, in which case nothing is kept.
    #[inline]
    fn attempt(&mut self, id: NodeId, schedule: &mut Schedule, plan: &impl Plan) -> Option<Node> {
        let before = self.lengths();
        self.progress[id.index()] = Progress::Started;
        self.current = Some(id);
        let skipped = plan.skip_inputs(id, self, schedule);
        self.named.clear();
        self.named.extend(skipped.unwrap_or_default());
        let node = self.bind_node(&self.declarations.nodes[id.index()], skipped.is_some());
        let any_is =
            |progress| self.named.iter().any(|named| self.progress[named.index()] == progress);
        let load_errors = self.types.take_load_errors();
        schedule.has_load_errors |= !load_errors.is_empty();
        if any_is(Progress::Unbound) {
            // A type that failed to load is remembered, and so will not fail again next time.
            schedule.load_errors.extend(load_errors.into_iter().map(|error| (id, error)));
            self.truncate(before);
            return None;
        }
        schedule.has_cycles |= any_is(Progress::Started);
        let earlier = std::iter::from_fn(|| schedule.load_errors.pop_if(|(of, _)| *of == id));
        self.report_load_errors(earlier.map(|(_, error)| error).chain(load_errors), node.name.span);
        Some(node)
    }

    #[inline]
    fn keep(&mut self, id: NodeId, mut node: Node, schedule: &mut Schedule) {
        self.named.iter().for_each(|named| schedule.uses[named.index()] += 1);
        self.named.sort_unstable();
        self.named.dedup();
        node.dependencies = self.named.as_slice().into();
        self.nodes[id.index()] = Some(node);
        self.progress[id.index()] = Progress::Bound;
        schedule.order.push(id);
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
