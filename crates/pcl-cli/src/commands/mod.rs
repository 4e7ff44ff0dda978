//! One module for each command.

mod cache;
mod check;
mod eval;
pub(crate) mod explain;
mod fmt;
mod generate;
mod ir;
mod lsp;
mod schema;
mod types;

use std::path::PathBuf;

use crate::shared::Outcome;

#[derive(clap::Subcommand)]
pub(crate) enum Command {
    Check(check::Arguments),
    Fmt(fmt::Arguments),
    Types(types::Arguments),
    Eval(eval::Arguments),
    Generate(generate::Arguments),
    Explain(explain::Arguments),
    Ir(ir::Arguments),
    Lsp(lsp::Arguments),
    Schema(schema::Arguments),
    Cache(cache::Arguments),
}

impl Command {
    /// The paths, if the command takes any number of them.
    pub(crate) fn paths(&mut self) -> Option<&mut Vec<PathBuf>> {
        match self {
            Self::Check(arguments) => Some(&mut arguments.paths),
            Self::Fmt(arguments) => Some(&mut arguments.paths),
            _ => None,
        }
    }

    pub(crate) fn run(self) -> Outcome {
        match self {
            Self::Check(arguments) => check::run(arguments),
            Self::Fmt(arguments) => fmt::run(arguments),
            Self::Types(arguments) => types::run(arguments),
            Self::Eval(arguments) => eval::run(arguments),
            Self::Generate(arguments) => generate::run(arguments),
            Self::Explain(arguments) => explain::run(arguments),
            Self::Ir(arguments) => ir::run(arguments),
            Self::Lsp(arguments) => lsp::run(arguments),
            Self::Schema(arguments) => schema::run(arguments),
            Self::Cache(arguments) => cache::run(arguments),
        }
    }
}
