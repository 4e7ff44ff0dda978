//! `component` blocks.
//!
//! Two components may read each other. An input that names the other is left out of the
//! registration, and evaluated when the config inside needs it, with the other's outputs so far.

use std::sync::Arc;

use pcl::program::{Component, ComponentSource, Input, NodeId, Program};
use pcl_value::{Object, SmolStr, Urn, Value};

use super::config::to_declared;
use super::instance::component_value;
use super::registration::{Batch, Member};
use super::{Action, Run, Task};
use crate::MAX_RANGE;
use crate::expr::{Effects, Interpreter};
use crate::fault::{Fault, Result};
use crate::monitor::{ResourceKind, ResourceOptions, ResourceRequest};

impl Interpreter<'_, '_> {
    pub(super) fn component(&mut self, node: NodeId, block: &Component) -> Result<Action> {
        let (token, program) = match &block.source {
            ComponentSource::Token(token) => (token.text.clone(), None),
            ComponentSource::Directory { program, .. } => {
                let program = program
                    .ok_or_else(|| Fault::new("the component's program could not be read"))?;
                let program = &self.context.evaluator.checked[program];
                (program.component_token().clone(), Some(program))
            }
        };
        let eager =
            block.inputs.iter().filter(|input| !self.scope.plan.is_deferred(node, input.value));
        let (eager, range): (Vec<_>, _) = (eager.collect(), block.options.range.as_ref());
        let expansion = self.expansion(range)?;
        let position = Some(self.context.position(self.node.span));
        let requests = self.each_instance(range, &expansion, |this, name| {
            let request = ResourceRequest {
                token: token.clone(),
                name,
                kind: ResourceKind::Component,
                inputs: eager
                    .iter()
                    .map(|input| this.component_input(input, program))
                    .collect::<Result<Object>>()?,
                options: Arc::new(for_children(this.options(&block.options)?)),
                package: None,
                position: position.clone(),
            };
            Ok((request, None))
        })?;
        Ok(Action::Register(Batch::new(token, expansion), requests))
    }

    fn component_input(
        &mut self,
        input: &Input,
        program: Option<&Program>,
    ) -> Result<(SmolStr, Value)> {
        let (name, value) = self.input(input)?;
        let Some((node, config)) = program
            .and_then(|program| program.configs().find(|(node, _)| node.logical_name == name))
        else {
            return Ok((name, value));
        };
        let converted = to_declared(self.context.types(), &value, node, config);
        Ok((name, converted.map_err(|fault| self.blame(input.value, fault))?))
    }
}

/// No provider manages a component, so its `provider` serves its children.
fn for_children(mut options: ResourceOptions) -> ResourceOptions {
    if let Some(provider) = options.provider.take() {
        options.providers.entry(provider.package().into()).or_insert(provider);
    }
    options
}

impl Run<'_> {
    /// Runs the program of a component that is now registered.
    pub(super) fn start_component(
        &mut self,
        task: Task,
        block: &Component,
        member: Member,
        urn: Urn,
    ) {
        let Member { position, name, inputs, .. } = member;
        let ComponentSource::Directory { program: Some(program), .. } = block.source else {
            return self.register_outputs(task, position, urn, Object::default());
        };
        if self.instances.len() > MAX_RANGE {
            return self.fail(task, Fault::too_many("instances of components"));
        }
        let instance = self.instantiate(program, (urn, Some(name)), inputs, Some((task, position)));
        self.batches.entry(task).and_modify(|batch| batch.started.push((position, instance)));
        self.peers_changed = true;
    }

    /// Gives the components that `task` reads, and that read it, the values that they have so far.
    pub(super) fn show_peers(&mut self, task: Task, effects: &mut Effects) {
        let plan = Arc::clone(&self.instances[task.instance].scope.plan);
        for node in plan.peers_of(task.node) {
            effects.reads_peers = true;
            let Some(batch) = self.batches.get(&Task { node, ..task }) else { continue };
            let mut values = batch.values.clone();
            for &(position, instance) in &batch.started {
                let instance = &self.instances[instance];
                values[position] = component_value(&instance.scope.urn, &instance.outputs(false));
            }
            self.instances[task.instance].scope.values[node.index()] =
                batch.expansion.collect(values);
        }
    }

    /// The deferred input for the `config` block of `task`, if there is one.
    pub(super) fn deferred_input(
        &mut self,
        task: Task,
        effects: &mut Effects,
    ) -> Option<Result<Value>> {
        let (owner, position) = self.instances[task.instance].owner?;
        let (name, block) = (&self.node(task).logical_name, self.node(owner));
        let input = block.inputs().iter().find(|input| input.name.text == *name)?;
        if !self.instances[owner.instance].scope.plan.is_deferred(owner.node, input.value) {
            return None;
        }
        let range = self.batches.get(&owner)?.expansion.variable(position);
        self.show_peers(owner, effects);
        let mut interpreter = self.interpreter(owner, effects);
        if let Some(variable) = block.options()?.range.as_ref().and_then(|range| range.variable) {
            interpreter.bind(variable, range);
        }
        Some(interpreter.stored(input.value))
    }
}
