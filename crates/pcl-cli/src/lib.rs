//! The `pcl` command: arguments in, text out. Programs that embed PCL use the `pcl` crate instead.

mod arguments;
mod commands;
mod shared;

use std::process::ExitCode;

use clap::CommandFactory;

use crate::arguments::Arguments;
pub use crate::commands::explain::explanation;
use crate::shared::output;

/// Runs the command that the process's arguments name.
pub fn run() -> ExitCode {
    let Arguments { command, color } = Arguments::read(std::env::args_os().collect());
    output::set_color(color);
    command.run().unwrap_or_else(|error| output::fail(&error)).into()
}

/// The description of every command and flag, for manual pages and shell completions.
pub fn command() -> clap::Command {
    Arguments::command()
}
