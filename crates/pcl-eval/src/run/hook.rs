//! `hook` blocks: registering them, and evaluating their commands when they fire.

use std::cmp::Reverse;

use futures_channel::mpsc::UnboundedSender;
use pcl::program::{self, HookKind as Declared};
use pcl_value::{Object, Value};
use rustc_hash::FxHashMap;

use super::{Action, Run, Task, option_value};
use crate::convert::scalar;
use crate::expr::Effects;
use crate::fault::{Fault, Result};
use crate::monitor::{Command, Firing, Hook, HookKind, HookRequest};
use crate::request::Request;

const ARGS: [&str; 8] =
    ["id", "name", "newInputs", "newOutputs", "oldInputs", "oldOutputs", "type", "urn"];

pub(super) struct Hooks {
    sender: UnboundedSender<Firing>,
    /// The block of each hook, by its id.
    blocks: Vec<Task>,
    /// The firings that are not answered yet.
    firings: FxHashMap<Task, Firing>,
    fired: u32,
}

impl Hooks {
    pub(super) fn new(sender: UnboundedSender<Firing>) -> Self {
        Self { sender, blocks: Vec::new(), firings: FxHashMap::default(), fired: 0 }
    }

    /// Answers a firing with what its task evaluated to.
    pub(super) fn reply(&mut self, task: Task, action: Result<Action>) {
        let command = action.and_then(|action| match action {
            Action::Store(value) => command(&value),
            Action::Send(..) | Action::Register(..) => {
                unreachable!("a firing evaluates to its command")
            }
        });
        if let Some(firing) = self.firings.remove(&task) {
            // The engine may have stopped waiting.
            _ = firing.reply.send(command.map_err(|fault| fault.to_string()));
        }
    }
}

impl Run<'_> {
    pub(crate) fn has_hooks(&self) -> bool {
        !self.hooks.blocks.is_empty()
    }

    pub(crate) fn fire(&mut self, firing: Firing) {
        self.hooks.fired += 1;
        let task = Task { firing: Some(self.hooks.fired), ..self.hooks.blocks[firing.hook] };
        self.hooks.firings.insert(task, firing);
        self.ready.push(Reverse(task));
    }

    /// The registration of a hook, whose value is its name, or for a firing the command.
    pub(super) fn hook(
        &mut self,
        task: Task,
        block: &program::Hook,
        effects: &mut Effects,
    ) -> Result<Action> {
        let args = self.hooks.firings.get(&task).map(|firing| firing.args.clone());
        let mut interpreter = self.interpreter(task, effects);
        if let Some(args) = args {
            let unset = Object::from_iter(ARGS.map(|name| (name, Value::NULL)));
            interpreter.bind(block.args, unset.merged(&args).into());
            return interpreter.stored(block.command).map(Action::Store);
        }
        let kind = match block.kind {
            Declared::Error => HookKind::Error,
            Declared::Resource => HookKind::Resource {
                on_dry_run: interpreter
                    .option(block.on_dry_run, option_value::bool)?
                    .unwrap_or(false),
                ignore_errors: interpreter
                    .option(block.ignore_errors, option_value::bool)?
                    .unwrap_or(false),
            },
        };
        let name = interpreter.scope.prefixed(&interpreter.node.logical_name);
        let hook = Hook { id: self.hooks.blocks.len(), firings: self.hooks.sender.clone() };
        self.hooks.blocks.push(task);
        Ok(Action::Send(Request::Hook(HookRequest { name: name.clone(), kind, hook }), name.into()))
    }
}

fn command(value: &Value) -> Result<Command> {
    let secret = value.holds_secret();
    let words = match value.as_list() {
        _ if value.holds_unknown() => Err(Fault::new("the command is not known yet")),
        Some(words) if words.is_empty() => Err(Fault::new("the command is empty")),
        Some(words) => words.iter().map(|word| scalar::text(word).map(String::from)).collect(),
        None => Err(Fault::expected("a list of strings", value)),
    };
    Ok(Command { words: words.map_err(|fault| fault.concealed_if(secret))?, secret })
}
