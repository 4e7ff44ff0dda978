//! Running the command of a hook.

use std::path::PathBuf;
use std::process::Stdio;

use pcl_eval::monitor::Command;

/// Where a program runs.
#[derive(Clone)]
pub(crate) struct Workplace {
    /// The working directory.
    pub(crate) directory: PathBuf,
    /// Variables that commands get beside the host's own.
    pub(crate) environment: Vec<(String, String)>,
}

/// A command that has run.
pub(super) struct Finished {
    /// What it printed, or nothing if it was given a secret, which it might have repeated.
    pub(super) output: String,
    pub(super) verdict: Result<(), String>,
}

impl Workplace {
    /// Runs `command` without a shell, or says why it cannot start. Dropping the future kills it.
    pub(super) async fn run(&self, command: Command) -> Result<Finished, String> {
        let (program, arguments) = command.words.split_first().ok_or("the command is empty")?;
        let name = if command.secret { "the command".into() } else { format!("`{program}`") };
        let mut process = tokio::process::Command::new(program);
        process.args(arguments).current_dir(&self.directory).envs(self.environment.iter().cloned());
        let ended = process.stdin(Stdio::null()).kill_on_drop(true).output().await;
        let ended = ended.map_err(|error| format!("cannot start {name}: {error}"))?;
        let output =
            if command.secret { Vec::new() } else { [ended.stdout, ended.stderr].concat() };
        let failure =
            (!ended.status.success()).then(|| format!("{name} failed ({})", ended.status));
        Ok(Finished {
            output: String::from_utf8_lossy(&output).trim_end().into(),
            verdict: failure.map_or(Ok(()), Err),
        })
    }
}
