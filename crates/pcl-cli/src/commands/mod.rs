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

// Deferred, so that a run builds the flags of its own command alone.
#[derive(clap::Subcommand)]
#[command(defer = true)]
pub(crate) enum Command {
    /// Find the mistakes in programs
    ///
    /// A directory is one program. A file inside a Pulumi project is checked with the other files of
    /// its directory, and any other file alone. Nothing is downloaded or run.
    Check(check::Arguments),

    /// Lay files out in HCL's canonical form
    ///
    /// Rewrites each file in place. A file with a syntax error is reported and left alone.
    Fmt(fmt::Arguments),

    /// Print the type of each declaration of a program
    ///
    /// Prints `KIND NAME: TYPE` in source order; for an output, the type of its value. Diagnostics go
    /// to standard error, and what is broken has the type `dynamic`.
    Types(types::Arguments),

    /// Show what a program would make and output, with no cloud and no engine
    ///
    /// The outputs of a resource that echo an input are known. Its other outputs, and the results of
    /// invokes, are unknown unless they are mocked. No network is touched and no hook is run.
    Eval(eval::Arguments),

    /// Translate a program to a Pulumi project in another language
    ///
    /// The project registers the same resources under the same names, so an existing stack can move to
    /// it, and gets a copy of the files that the program reads. Nothing is written if the program has
    /// errors. With --lenient, what the checker lets pass is marked with TODO comments.
    Generate(generate::Arguments),

    /// Explain a diagnostic's code, with a wrong and a right example
    Explain(explain::Arguments),

    /// Print checked programs as JSON, for backends in any language
    ///
    /// Prints one document for each program, on a line of its own. It holds the diagnostics, the nodes,
    /// every expression with its types, and the schema members in use. A program with errors has one too.
    Ir(ir::Arguments),

    /// Run the language server, for an editor to talk to on standard input and output
    Lsp(lsp::Arguments),

    /// Add, list and read the schemas of providers
    Schema(schema::Arguments),

    /// Manage the cache of schema indexes
    ///
    /// The cache only makes runs faster. PCL_CACHE_DIR moves it.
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
