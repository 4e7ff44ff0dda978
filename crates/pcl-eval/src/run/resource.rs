//! `resource` and `read` blocks: from their expressions to requests, and from answers to values.

use std::sync::Arc;

use pcl::program::{self, ExprId, Input, NodeKind};
use pcl::schema::{self, Properties};
use pcl_value::{Marks, Object, Resource, SmolStr, Value};

use super::range::Expansion;
use super::{Action, Purpose, Run, Task};
use crate::UnknownRange;
use crate::convert::output::Completer;
use crate::convert::{Schema, input, scalar};
use crate::expr::{Interpreter, pending};
use crate::fault::Result;
use crate::monitor::{
    ReadRequest, Registration, ResourceKind, ResourceOptions, ResourceRequest, ResourceStatus,
};
use crate::request::Request;

/// The engine treats a stack reference as a read, by the stack's name.
const STACK_REFERENCE: &str = "pulumi:pulumi:StackReference";

/// The instances of one block, while they are being registered.
pub(super) struct Batch {
    token: SmolStr,
    pub(super) expansion: Expansion,
    /// The value of each, which is pending until it is done.
    pub(super) values: Vec<Value>,
    /// For components that have started, their places here and their instances in the run.
    pub(super) started: Vec<(usize, usize)>,
    unfinished: usize,
}

impl Batch {
    pub(super) fn new(token: SmolStr, expansion: Expansion) -> Self {
        let unfinished = expansion.len();
        Self {
            token,
            expansion,
            values: vec![pending(); unfinished],
            started: Vec::new(),
            unfinished,
        }
    }
}

/// What is remembered of a request until it is answered.
pub(super) struct Member {
    pub(super) position: usize,
    pub(super) name: SmolStr,
    pub(super) inputs: Object,
    kind: ResourceKind,
    options: Arc<ResourceOptions>,
    /// The id that it is read by, if that is secret. The engine gives ids back unmarked.
    secret_id: Option<Value>,
}

impl Member {
    /// The values that went to the engine.
    pub(super) fn sent(&self) -> Value {
        vec![self.inputs.clone().into(), Value::from(self.secret_id.clone())].into()
    }
}

impl Interpreter<'_, '_> {
    /// The registrations of a `resource` block, or the reads of one that has an `id`.
    pub(super) fn resource(
        &mut self,
        block: &program::Resource,
        id: Option<ExprId>,
    ) -> Result<Action> {
        let member = self.context.member(self.scope.plan.program, &block.schema);
        let token = member.map_or(&block.token.text, |(_, resource)| &resource.token).clone();
        let range = block.options.range.as_ref();
        let expansion = self.expansion(range)?;
        if expansion.len() == 0 {
            return Ok(Action::Register(Batch::new(token, expansion), Vec::new()));
        }
        let shared = self.shared_request(block, token.clone(), member)?;
        let accepted = member.map(|(schema, ty)| (schema, accepted(ty, id.is_some())));
        let requests = self.each_instance(range, &expansion, |this, name| {
            let inputs = this.inputs(&block.inputs, accepted)?;
            this.with_id(ResourceRequest { name, inputs, ..shared.clone() }, id)
        })?;
        Ok(Action::Register(Batch::new(token, expansion), requests))
    }

    /// All of a request but its name and inputs.
    fn shared_request(
        &mut self,
        block: &program::Resource,
        token: SmolStr,
        member: Option<(Schema<'_>, &schema::Resource)>,
    ) -> Result<ResourceRequest> {
        let implied = member.map(|member| self.scratch.implied.of(member, &self.scope.urn));
        let options = match implied {
            Some(implied) if block.options.settings.is_empty() => implied,
            implied => {
                let mut options = self.options(&block.options)?;
                if let Some(implied) = implied {
                    add_new(
                        &mut options.additional_secret_outputs,
                        &implied.additional_secret_outputs,
                    );
                    add_new(&mut options.replace_on_changes, &implied.replace_on_changes);
                }
                Arc::new(options)
            }
        };
        let is_remote = member.is_some_and(|(_, resource)| resource.is_component);
        Ok(ResourceRequest {
            package: self
                .scope
                .plan
                .plugin(block.schema.as_ref().map(|schema| schema.package), &token),
            token,
            name: SmolStr::default(),
            kind: if is_remote { ResourceKind::RemoteComponent } else { ResourceKind::Custom },
            inputs: Object::default(),
            options,
            position: Some(self.context.position(self.node.span)),
        })
    }

    pub(super) fn input(&mut self, input: &Input) -> Result<(SmolStr, Value)> {
        self.read(input.value, |value| {
            Ok(value.check_size().map(|()| (input.name.text.clone(), value.clone()))?)
        })
    }

    fn inputs(
        &mut self,
        inputs: &[Input],
        accepted: Option<(Schema<'_>, &Properties)>,
    ) -> Result<Object> {
        let values = inputs.iter().map(|input| self.input(input)).collect::<Result<Object>>()?;
        let Some((schema, properties)) = accepted else { return Ok(values) };
        input::convert(schema, &values, properties).map_err(|mismatch| {
            let culprit = inputs.iter().find(|input| mismatch.property() == Some(&input.name.text));
            let fault = mismatch.into_fault(&format!("`{}`", self.node.name.text));
            culprit.iter().fold(fault, |fault, input| self.blame(input.value, fault))
        })
    }

    /// The request, and the id to read it by if it is a read.
    fn with_id(
        &mut self,
        mut resource: ResourceRequest,
        id: Option<ExprId>,
    ) -> Result<(ResourceRequest, Option<Value>)> {
        let id = match id {
            Some(id) => self.read(id, |id| match id.is_unknown() {
                true => Ok(id.clone()),
                false => Ok(Value::from(scalar::text(id)?).marked(id.marks())),
            })?,
            None if resource.token == STACK_REFERENCE => {
                let name = resource.inputs.get("name").filter(|name| !name.is_null());
                let name = name.cloned().unwrap_or_else(|| resource.name.clone().into());
                resource.inputs = resource.inputs.with("name", name.clone());
                name
            }
            None => return Ok((resource, None)),
        };
        add_new(&mut Arc::make_mut(&mut resource.options).depends_on, id.marks().dependencies());
        Ok((resource, Some(id)))
    }
}

fn accepted(resource: &schema::Resource, is_read: bool) -> &Properties {
    if is_read { &resource.state_inputs } else { &resource.inputs }
}

fn add_new<T: PartialEq + Clone>(list: &mut Vec<T>, items: &[T]) {
    let new: Vec<T> = items.iter().filter(|item| !list.contains(item)).cloned().collect();
    list.extend(new);
}

impl Run<'_> {
    pub(super) fn register(
        &mut self,
        task: Task,
        batch: Batch,
        requests: Vec<(ResourceRequest, Option<Value>)>,
    ) {
        if batch.expansion.is_unknown() {
            let (node, scope) = (self.node(task), &self.instances[task.instance].scope);
            self.report.unknown_ranges.push(UnknownRange {
                token: batch.token.clone(),
                name: scope.prefixed(&node.logical_name),
                parent: scope.urn.clone(),
                position: self.context.position(node.span),
            });
        }
        if requests.is_empty() {
            return self.store(task, batch.expansion.collect(Vec::new()));
        }
        self.batches.insert(task, batch);
        self.outbox.reserve(requests.len());
        for (position, (request, id)) in requests.into_iter().enumerate() {
            self.send_instance(task, position, request, id);
        }
    }

    /// Transforms are applied only here, since a task may be evaluated more than once.
    fn send_instance(
        &mut self,
        task: Task,
        position: usize,
        mut resource: ResourceRequest,
        id: Option<Value>,
    ) {
        let accepted = match &self.node(task).kind {
            NodeKind::Resource(block) => {
                block.schema.as_ref().map(|schema| accepted(&schema.member, false))
            }
            NodeKind::Read { resource, .. } => {
                resource.schema.as_ref().map(|schema| accepted(&schema.member, true))
            }
            _ => None,
        };
        self.context.evaluator.transforms.apply_to_resource(&mut resource, accepted);
        let ResourceRequest { name, inputs, kind, options, .. } = resource.clone();
        let secret_id = id.clone().filter(Value::is_secret);
        let request = match id {
            Some(id) => Request::Read(ReadRequest { id, resource }.into()),
            None => Request::Resource(resource),
        };
        self.send(
            task,
            Purpose::Register(Member { position, name, inputs, kind, options, secret_id }),
            request,
        );
    }

    pub(super) fn registered(
        &mut self,
        task: Task,
        member: Member,
        mut registration: Registration,
    ) {
        if let Some(id) = &member.secret_id {
            let id = registration.id.clone().map_or_else(|| id.clone(), Value::from);
            registration.outputs = registration.outputs.with("id", id.secret());
        }
        self.context.add_route(&registration.urn, &member.options);
        if registration.status == ResourceStatus::Failed {
            self.context.failed.insert(registration.urn.clone());
        }
        let plan = &self.instances[task.instance].scope.plan;
        let value = match &self.node(task).kind {
            NodeKind::Component(block) => {
                return self.start_component(task, block, member, registration.urn);
            }
            NodeKind::Resource(block) | NodeKind::Read { resource: block, .. }
                if plan.readers[task.node.index()] > 0 =>
            {
                let schema = self.context.member(plan.program, &block.schema);
                resource_value(registration, member.kind, schema, self.context.settings().preview)
            }
            // Nothing reads it, and a large `range` would hold every output of every instance.
            _ => Value::NULL,
        };
        self.complete(task, member.position, value);
    }

    /// Gives an instance its value, and the block its own if that was the last.
    pub(super) fn complete(&mut self, task: Task, position: usize, value: Value) {
        let Some(batch) = self.batches.get_mut(&task) else { return };
        batch.values[position] = value;
        batch.unfinished -= 1;
        if batch.unfinished == 0
            && let Some(batch) = self.batches.remove(&task)
        {
            self.store(task, batch.expansion.collect(batch.values));
        }
    }
}

/// A resource with every declared output. Whatever is read from it depends on it.
fn resource_value(
    registration: Registration,
    kind: ResourceKind,
    member: Option<(Schema<'_>, &schema::Resource)>,
    preview: bool,
) -> Value {
    let Registration { urn, id, outputs, status } = registration;
    let is_ready = status == ResourceStatus::Ready;
    let unknown = preview || !is_ready;
    let id = match id.filter(|id| is_ready && !id.is_empty()) {
        None if unknown => Value::UNKNOWN,
        id => id.unwrap_or_default().into(),
    };
    let own_urn = if status == ResourceStatus::Failed { Value::UNKNOWN } else { Value::from(&urn) };
    let built_in = [("id".into(), id.clone()), ("urn".into(), own_urn)].into_iter();
    let mut state: Object =
        built_in.chain(outputs.entries().iter().filter(|_| is_ready).cloned()).collect();
    if let Some((schema, resource)) = member {
        state = Completer { schema, unknown }.properties(&state, &resource.outputs);
    }
    let marks = Marks::new(false, [urn.clone()]);
    Value::from(Resource {
        urn,
        id: (kind == ResourceKind::Custom).then_some(id),
        package_version: None,
        state,
    })
    .marked(&marks)
}
