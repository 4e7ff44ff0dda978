//! Tasks for working on this repository: `cargo xtask TASK`.

mod bench_lsp;
mod dist;
mod typescript;

use std::path::Path;

use clap::Parser;
use xshell::Shell;

/// Tasks for working on this repository.
#[derive(Parser)]
#[command(bin_name = "cargo xtask")]
enum Task {
    /// Build an archive of the binaries, shell completions, manual pages and licence in target/dist
    Dist,
    /// Hold generated TypeScript against a corpus, the compiler and the SDK (needs Node and npm)
    Typescript(typescript::Arguments),
    /// Time the language server's diagnostics and completion beside a check by Pulumi's binder
    BenchLsp(bench_lsp::Arguments),
}

fn main() -> anyhow::Result<()> {
    let task = Task::parse();
    let shell = Shell::new()?;
    shell.change_dir(repository());
    match task {
        Task::Typescript(arguments) => typescript::run(&shell, &arguments),
        Task::Dist => dist::run(&shell),
        Task::BenchLsp(arguments) => bench_lsp::run(&shell, &arguments),
    }
}

/// The root of the workspace.
fn repository() -> &'static Path {
    Path::new(env!("CARGO_MANIFEST_DIR")).parent().expect("the crate is in the workspace")
}
