//! The scheduler: one task for each node of each component instance.
//!
//! A [`Run`] is a state machine with no I/O. A task is evaluated when the nodes that it names are
//! done. If its expressions made requests, it is evaluated again with their answers. Then it
//! stores its value, or sends the registrations that will become its value.

mod component;
mod config;
mod context;
mod hook;
mod implied;
mod instance;
pub(crate) mod option_value;
mod options;
mod plan;
mod range;
mod registration;
mod report;
mod resource;

use std::cmp::Reverse;
use std::collections::{BinaryHeap, VecDeque};
use std::sync::Arc;

pub(crate) use context::Context;
use futures_channel::mpsc::UnboundedSender;
pub(crate) use implied::ImpliedOptions;
use instance::Instance;
pub(crate) use instance::Scope;
use pcl::diagnostics::Span;
use pcl::program::{Node, NodeId, NodeKind, ProgramId};
use pcl_value::Value;
use plan::Plan;
use registration::{Batch, Member};
use report::Report;
use rustc_hash::FxHashMap;

use crate::Evaluator;
use crate::expr::{EffectKey, Effects, Interpreter, Scratch, Spent};
use crate::fault::{Fault, Result};
use crate::monitor::{Error, Firing, ResourceRequest};
use crate::request::{Request, Response};

pub(crate) struct Run<'a> {
    context: Context<'a>,
    scratch: Scratch,
    plans: FxHashMap<ProgramId, Arc<Plan<'a>>>,
    /// The root comes first.
    instances: Vec<Instance<'a>>,
    /// The earliest in the source goes first, which also reads the program in the order of memory.
    ready: BinaryHeap<Reverse<Task>>,
    /// Tasks that have been evaluated and must be again, each with the number of answers that it lacks.
    suspended: FxHashMap<Task, (Effects, usize)>,
    /// Those among them that wait for an output of a component that reads theirs.
    parked: Vec<Task>,
    /// Whether such an output may have arrived since they were parked.
    peers_changed: bool,
    /// The blocks whose registrations are under way.
    batches: FxHashMap<Task, Batch>,
    /// What the declarations of components have used in the instances that are done.
    spent: FxHashMap<Span, Spent>,
    outbox: VecDeque<(Ticket, Request)>,
    hooks: hook::Hooks,
    report: Report,
}

#[derive(Clone, Copy, PartialEq, Eq, Hash, PartialOrd, Ord)]
struct Task {
    instance: usize,
    node: NodeId,
    /// Tells apart the firings of a hook. It is `None` for the node itself.
    firing: Option<u32>,
}

/// What to do with the answer to a request.
pub(crate) struct Ticket(Task, Purpose);

enum Purpose {
    /// Keep it for an expression.
    Effect(EffectKey),
    /// Store this value in the node.
    Store(Value),
    /// Make a resource, or a component's instance, of it.
    Register(Member),
    /// Put this value in its place in the batch: a component's outputs are registered.
    Complete(usize, Value),
}

/// What a task does once its expressions are evaluated.
enum Action {
    Store(Value),
    /// Send the request, and then store the value.
    Send(Request, Value),
    /// Register the instances of a block, each with the id to read it by if it is a read.
    Register(Batch, Vec<(ResourceRequest, Option<Value>)>),
}

impl<'a> Run<'a> {
    pub(crate) fn new(
        evaluator: &'a Evaluator<'a>,
        invokes_keep_marks: bool,
        firings: UnboundedSender<Firing>,
    ) -> Self {
        Self {
            context: Context::new(evaluator, invokes_keep_marks),
            scratch: Scratch::default(),
            plans: FxHashMap::default(),
            instances: Vec::new(),
            ready: BinaryHeap::new(),
            suspended: FxHashMap::default(),
            parked: Vec::new(),
            peers_changed: false,
            batches: FxHashMap::default(),
            spent: FxHashMap::default(),
            outbox: VecDeque::new(),
            hooks: hook::Hooks::new(firings),
            report: Report::default(),
        }
    }

    /// Evaluates all that can be without another answer, or only `until_request` has one to send.
    pub(crate) fn advance(&mut self, until_request: bool) {
        while !until_request || self.outbox.is_empty() {
            if self.ready.is_empty() && std::mem::take(&mut self.peers_changed) {
                self.ready.extend(self.parked.drain(..).map(Reverse));
            }
            let Some(Reverse(task)) = self.ready.pop() else { return };
            self.step(task);
        }
    }

    /// The next request to send, if there is room beside those `in_flight`.
    pub(crate) fn next_request(&mut self, in_flight: usize) -> Option<(Ticket, Request)> {
        let has_room =
            !self.report.stopped && in_flight < self.context.settings().parallelism.max(1);
        // Requests in flight may be waiting for a hook, so a hook's own must not wait for them.
        self.outbox.pop_front_if(|(Ticket(task, _), _)| has_room || task.firing.is_some())
    }

    pub(crate) fn answer(
        &mut self,
        Ticket(task, purpose): Ticket,
        response: std::result::Result<Response, Error>,
    ) {
        if matches!(response, Err(Error::Stopped)) && task.firing.is_none() {
            self.report.stopped = true;
            return;
        }
        match (purpose, response.map_err(|error| Fault::new(error.to_string()))) {
            (Purpose::Effect(key), Ok(Response::Value(value))) => self.resume(task, key, Ok(value)),
            (Purpose::Effect(key), Err(fault)) => self.resume(task, key, Err(fault)),
            (Purpose::Register(member), Ok(Response::Registered(registration))) => {
                self.registered(task, member, registration);
            }
            (Purpose::Register(member), Err(fault)) => {
                let fault = fault.without_secrets_of(&member.sent());
                self.fail(task, fault.within(format_args!("cannot register `{}`", member.name)));
            }
            (Purpose::Store(value), Ok(_)) => self.store(task, value),
            (Purpose::Complete(position, value), Ok(_)) => self.complete(task, position, value),
            (Purpose::Store(_) | Purpose::Complete(..), Err(fault)) => self.fail(task, fault),
            (Purpose::Effect(_) | Purpose::Register(_), Ok(_)) => {
                unreachable!("each request has one kind of response")
            }
        }
    }

    fn resume(&mut self, task: Task, key: EffectKey, answer: Result<Value>) {
        let Some((effects, lacking)) = self.suspended.get_mut(&task) else { return };
        effects.record(key, answer);
        *lacking -= 1;
        if *lacking == 0 {
            self.ready.push(Reverse(task));
        }
    }

    fn step(&mut self, task: Task) {
        let mut effects =
            self.suspended.remove(&task).map(|(effects, _)| effects).unwrap_or_default();
        effects.blocked = false;
        let declaration = self.node(task).span;
        effects.spent = self.spent.get(&declaration).copied().unwrap_or_default();
        let action = self.evaluate(task, &mut effects);
        let waits = effects.blocked || !effects.requests.is_empty();
        if waits && !action.as_ref().is_err_and(Fault::is_limit) {
            return self.suspend(task, effects);
        }
        if task.instance != 0 && task.firing.is_none() && effects.spent != Spent::default() {
            self.spent.insert(declaration, effects.spent);
        }
        match action {
            _ if task.firing.is_some() => self.hooks.reply(task, action),
            Ok(Action::Store(value)) => self.store(task, value),
            Ok(Action::Send(request, value)) => self.send(task, Purpose::Store(value), request),
            Ok(Action::Register(batch, requests)) => self.register(task, batch, requests),
            Err(fault) => self.fail(task, fault),
        }
    }

    fn suspend(&mut self, task: Task, mut effects: Effects) {
        let lacking = effects.requests.len();
        if lacking == 0 {
            self.parked.push(task);
        }
        for (key, request) in effects.requests.drain(..) {
            self.send(task, Purpose::Effect(key), request);
        }
        self.suspended.insert(task, (effects, lacking));
    }

    fn send(&mut self, task: Task, purpose: Purpose, request: Request) {
        match task.firing {
            Some(_) => self.outbox.push_front((Ticket(task, purpose), request)),
            None => self.outbox.push_back((Ticket(task, purpose), request)),
        }
    }

    fn evaluate(&mut self, task: Task, effects: &mut Effects) -> Result<Action> {
        match &self.node(task).kind {
            NodeKind::Config(config) => self.config(task, config, effects).map(Action::Store),
            NodeKind::Local(value) => {
                self.interpreter(task, effects).stored(*value).map(Action::Store)
            }
            NodeKind::Output(output) => {
                self.interpreter(task, effects).read(output.value, |value| {
                    value.check_size()?;
                    Ok(Action::Store(value.clone()))
                })
            }
            NodeKind::Resource(resource) => {
                self.interpreter(task, effects).resource(resource, None)
            }
            NodeKind::Read { id, resource } => {
                self.interpreter(task, effects).resource(resource, Some(*id))
            }
            NodeKind::Component(component) => {
                self.show_peers(task, effects);
                self.interpreter(task, effects).component(task.node, component)
            }
            NodeKind::Hook(hook) => self.hook(task, hook, effects),
            NodeKind::Pulumi { required_version_range: range } => {
                let range = self.interpreter(task, effects).option(*range, option_value::string)?;
                let check = |range: pcl_value::SmolStr| {
                    Action::Send(Request::Version(range.into()), Value::NULL)
                };
                Ok(range.map_or(Action::Store(Value::NULL), check))
            }
        }
    }

    fn interpreter<'r>(&'r mut self, task: Task, effects: &'r mut Effects) -> Interpreter<'r, 'a> {
        let node = self.node(task);
        Interpreter::new(
            &self.context,
            &self.instances[task.instance].scope,
            node,
            &mut self.scratch,
            effects,
        )
    }

    fn node(&self, task: Task) -> &'a Node {
        &self.instances[task.instance].scope.plan.program[task.node]
    }
}
