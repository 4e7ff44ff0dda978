//! Hooks: commands that the engine has run at points in a resource's life.

use futures_channel::{mpsc, oneshot};
use pcl_value::{Object, SmolStr};

/// A hook to register.
#[derive(Clone, Debug)]
pub struct HookRequest {
    /// Its name, with the prefix of its components.
    pub name: SmolStr,
    /// When it fires.
    pub kind: HookKind,
    /// The way to ask what to run when it does.
    pub hook: Hook,
}

/// When a hook fires.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum HookKind {
    /// Before or after an operation. A command that fails, fails the hook.
    Resource {
        /// Whether it fires in a preview too.
        on_dry_run: bool,
        /// Whether its failure is only a warning.
        ignore_errors: bool,
    },
    /// When an operation fails. A command that succeeds asks for a retry.
    Error,
}

/// A handle on a hook of a running program, for use from any task or thread.
#[derive(Clone, Debug)]
pub struct Hook {
    pub(crate) id: usize,
    pub(crate) firings: mpsc::UnboundedSender<Firing>,
}

/// What a hook runs, without a shell, in the working directory.
#[derive(Clone, PartialEq, Eq)]
pub struct Command {
    /// The program and its arguments. There is at least the program.
    pub words: Vec<String>,
    /// Whether a word holds a secret, so that neither the words nor the output may be shown.
    pub secret: bool,
}

/// A hook's question to the evaluator.
pub(crate) struct Firing {
    pub(crate) hook: usize,
    pub(crate) args: Object,
    pub(crate) reply: oneshot::Sender<Result<Command, String>>,
}

impl Hook {
    /// Evaluates the hook's `command` with `args` (`urn`, `id`, `name`, `type`, `newInputs`,
    /// `oldInputs`, `newOutputs`, `oldOutputs`; a missing one is null), or says why that failed.
    pub async fn command(&self, args: Object) -> Result<Command, String> {
        const ENDED: &str = "the program that declared the hook has ended";
        let (reply, answer) = oneshot::channel();
        self.firings.unbounded_send(Firing { hook: self.id, args, reply }).map_err(|_| ENDED)?;
        answer.await.map_err(|_| ENDED)?
    }
}
