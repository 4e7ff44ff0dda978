//! The `pcl` command: arguments in, text out. Programs that embed PCL use the `pcl` crate instead.

mod commands;
mod shared;

use std::process::ExitCode;

use clap::{ColorChoice, CommandFactory, Parser};

pub use crate::commands::explain::explanation;
use crate::shared::output;

/// Check, format, evaluate and translate PCL, Pulumi's configuration language.
#[derive(Parser)]
#[command(name = "pcl", bin_name = "pcl", version, max_term_width = 100, after_help = EXIT_STATUSES)]
struct Arguments {
    #[command(subcommand)]
    command: commands::Command,

    /// When to colour the output; `auto` honours NO_COLOR
    #[arg(long, global = true, value_name = "WHEN", default_value = "auto", display_order = 100)]
    color: ColorChoice,
}

const EXIT_STATUSES: &str =
    "Exit status: 0 if all is well, 1 if a program has errors, 2 if the command could not run.";

/// Runs the command that the process's arguments name.
pub fn run() -> ExitCode {
    let Arguments { command, color } = Arguments::parse();
    output::set_color(color);
    command.run().unwrap_or_else(|error| output::fail(&error)).into()
}

/// The description of every command and flag, for manual pages and shell completions.
pub fn command() -> clap::Command {
    Arguments::command()
}
