//! Tasks for working on this repository: `cargo xtask TASK`.

mod bench;
mod bench_chart;
mod bench_lsp;
mod dist;
mod typescript;

use std::path::{Path, PathBuf};

use clap::Parser;
use xshell::Shell;

/// Tasks for working on this repository.
#[derive(Parser)]
#[command(bin_name = "cargo xtask")]
enum Task {
    /// Time every interface on generated inputs, and fail if ten times the input costs over twelve times as much
    Bench(bench::Arguments),
    /// Draw the table of the comparison with the reference, read from standard input, as an SVG chart
    BenchChart,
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
        Task::Bench(arguments) => bench::run(&shell, &arguments),
        Task::BenchChart => bench_chart::run(),
        Task::Typescript(arguments) => typescript::run(&shell, &arguments),
        Task::Dist => dist::run(&shell),
        Task::BenchLsp(arguments) => bench_lsp::run(&shell, &arguments),
    }
}

/// The root of the workspace.
fn repository() -> &'static Path {
    Path::new(env!("CARGO_MANIFEST_DIR")).parent().expect("the crate is in the workspace")
}

/// Where Cargo builds.
fn target_directory(shell: &Shell) -> PathBuf {
    repository().join(shell.var_os("CARGO_TARGET_DIR").unwrap_or("target".into()))
}
