//! Tasks for working on this repository: `cargo xtask TASK`.

mod bench;
mod bench_chart;
mod bench_lsp;
mod dist;
mod link_order;
mod typescript;
mod workspace;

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
    /// Time the language server's diagnostics and completion beside a check by Pulumi's binder
    BenchLsp(bench_lsp::Arguments),
    /// Build an archive of the binaries, shell completions, manual and licence in target/dist
    Dist(dist::Arguments),
    /// Rewrite the linker script that makes `pcl` start quickly (needs Valgrind)
    LinkOrder(link_order::Arguments),
    /// Hold generated TypeScript against a corpus, the compiler and the SDK (needs Node and npm)
    Typescript(typescript::Arguments),
}

fn main() -> anyhow::Result<()> {
    let task = Task::parse();
    let shell = Shell::new()?;
    shell.change_dir(workspace::root());
    match task {
        Task::Bench(arguments) => bench::run(&shell, &arguments),
        Task::BenchChart => bench_chart::run(),
        Task::BenchLsp(arguments) => bench_lsp::run(&shell, &arguments),
        Task::Dist(arguments) => dist::run(&shell, &arguments),
        Task::LinkOrder(arguments) => link_order::run(&shell, &arguments),
        Task::Typescript(arguments) => typescript::run(&shell, &arguments),
    }
}
