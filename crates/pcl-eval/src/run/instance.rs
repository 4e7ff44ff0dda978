//! Instances of programs: the root, and one for each component that is registered.

use std::cmp::Reverse;
use std::sync::Arc;

use pcl::program::{NodeId, NodeKind, ProgramId};
use pcl_value::{Object, Resource, SmolStr, Urn, Value};
use smol_str::format_smolstr;

use super::plan::Plan;
use super::{Purpose, Run, Task};
use crate::expr::pending;
use crate::request::Request;

pub(super) struct Instance<'a> {
    pub(super) scope: Scope<'a>,
    /// The values given for its config, by logical name.
    pub(super) inputs: Object,
    /// The `component` block that it comes from, and its place in that block's `range`.
    pub(super) owner: Option<(Task, usize)>,
    /// For each node, how many nodes it still waits for, or `None` once it has its value.
    waits: Vec<Option<u32>>,
    /// For each node, how many of those that name it may still read it.
    readers: Vec<u32>,
    unfinished: usize,
}

/// What the expressions of an instance can see.
pub(crate) struct Scope<'a> {
    pub(crate) plan: Arc<Plan<'a>>,
    /// The component or the stack, which is the default parent.
    pub(crate) urn: Urn,
    /// The component's name. The stack has none.
    pub(super) name: Option<SmolStr>,
    /// The value of each node.
    pub(crate) values: Vec<Value>,
}

impl Scope<'_> {
    pub(crate) fn prefixed(&self, name: &SmolStr) -> SmolStr {
        self.name.as_ref().map_or_else(|| name.clone(), |prefix| format_smolstr!("{prefix}-{name}"))
    }
}

impl Instance<'_> {
    /// The outputs by logical name. Those that are not done are pending, or left out if `only_done`.
    pub(super) fn outputs(&self, only_done: bool) -> Object {
        let nodes = self.scope.plan.program.nodes();
        let outputs = nodes.filter(|(id, node)| {
            matches!(node.kind, NodeKind::Output(_))
                && !(only_done && self.waits[id.index()].is_some())
        });
        outputs
            .map(|(id, node)| (node.logical_name.clone(), self.scope.values[id.index()].clone()))
            .collect()
    }

    /// Drops the values that `node` was the last to read, so that their memory serves again.
    fn release_inputs_of(&mut self, node: NodeId) {
        let program = self.scope.plan.program;
        // A hook reads them each time that it fires.
        if matches!(program[node].kind, NodeKind::Hook(_)) {
            return;
        }
        for &read in &program[node].dependencies {
            self.readers[read.index()] -= 1;
            if self.readers[read.index()] == 0 && !matches!(program[read].kind, NodeKind::Output(_))
            {
                self.scope.values[read.index()] = Value::NULL;
            }
        }
    }

    pub(super) fn is_finished(&self) -> bool {
        self.unfinished == 0
    }
}

/// A component as a value. It has no marks: what is read from it depends on what that is made of.
pub(super) fn component_value(urn: &Urn, outputs: &Object) -> Value {
    let outputs = if outputs.get("id").is_some() { outputs } else { &outputs.with("id", "") };
    Resource::reference(urn.clone(), None).with_outputs(outputs).into()
}

impl Run<'_> {
    /// Starts an instance of `program` under the component or stack `urn`, and returns its index.
    pub(super) fn instantiate(
        &mut self,
        program: ProgramId,
        (urn, name): (Urn, Option<SmolStr>),
        inputs: Object,
        owner: Option<(Task, usize)>,
    ) -> usize {
        let checked = self.context.evaluator.checked;
        let plan = Arc::clone(
            self.plans.entry(program).or_insert_with(|| Plan::new(&checked[program]).into()),
        );
        let instance = self.instances.len();
        let first = plan.program.nodes().filter(|(node, _)| plan.waits[node.index()] == 0);
        self.ready.extend(first.map(|(node, _)| Reverse(Task { instance, node, firing: None })));
        let (waits, unfinished) =
            (plan.waits.iter().copied().map(Some).collect(), plan.waits.len());
        let readers = plan.readers.clone();
        let scope = Scope { plan, urn, name, values: vec![pending(); unfinished] };
        self.instances.push(Instance { scope, inputs, owner, waits, readers, unfinished });
        self.finish_if_done(instance);
        instance
    }

    /// Gives a node its value, and readies the nodes that waited only for that.
    pub(super) fn store(&mut self, task: Task, value: Value) {
        self.peers_changed |=
            matches!(self.node(task).kind, NodeKind::Output(_) | NodeKind::Component(_));
        let instance = &mut self.instances[task.instance];
        instance.scope.values[task.node.index()] = value;
        instance.waits[task.node.index()] = None;
        instance.unfinished -= 1;
        instance.release_inputs_of(task.node);
        for &node in &instance.scope.plan.dependents[task.node.index()] {
            let waits = &mut instance.waits[node.index()];
            *waits = waits.map(|count| count - 1);
            if *waits == Some(0) {
                self.ready.push(Reverse(Task { node, ..task }));
            }
        }
        self.finish_if_done(task.instance);
    }

    fn finish_if_done(&mut self, index: usize) {
        let instance = &self.instances[index];
        if let Some((owner, position)) = instance.owner.filter(|_| instance.is_finished()) {
            self.register_outputs(
                owner,
                position,
                instance.scope.urn.clone(),
                instance.outputs(true),
            );
        }
    }

    /// Completes the component at `position` of the block `owner`.
    pub(super) fn register_outputs(
        &mut self,
        owner: Task,
        position: usize,
        urn: Urn,
        outputs: Object,
    ) {
        let value = component_value(&urn, &outputs);
        self.send(owner, Purpose::Complete(position, value), Request::Outputs(urn, outputs));
    }
}
