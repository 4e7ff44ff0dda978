//! Registrations under way: from the requests of a block to its value.

use std::sync::Arc;

use pcl::program::NodeKind;
use pcl::schema;
use pcl_value::{Marks, Object, Resource, SmolStr, Value};

use super::range::Expansion;
use super::resource::accepted;
use super::{Purpose, Run, Task};
use crate::UnknownRange;
use crate::convert::Schema;
use crate::convert::output::Completer;
use crate::expr::pending;
use crate::monitor::{
    ReadRequest, Registration, ResourceKind, ResourceOptions, ResourceRequest, ResourceStatus,
};
use crate::request::Request;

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
    let mut entries = Vec::with_capacity(outputs.len() + 2);
    entries.push((SmolStr::new_static("id"), id.clone()));
    entries.push((SmolStr::new_static("urn"), own_urn));
    entries.extend_from_slice(if is_ready { outputs.entries() } else { &[] });
    let mut state = Object::from(entries);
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
