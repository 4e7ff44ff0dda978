//! Tasks for working on this repository: `cargo xtask TASK`.

mod dist;

use std::path::Path;

use clap::Parser;
use xshell::Shell;

/// Tasks for working on this repository.
#[derive(Parser)]
#[command(bin_name = "cargo xtask")]
enum Task {
    /// Build an archive of the binaries, shell completions, manual pages and licence in target/dist
    Dist,
}

fn main() -> anyhow::Result<()> {
    let task = Task::parse();
    let shell = Shell::new()?;
    shell.change_dir(repository());
    match task {
        Task::Dist => dist::run(&shell),
    }
}

/// The root of the workspace.
fn repository() -> &'static Path {
    Path::new(env!("CARGO_MANIFEST_DIR")).parent().expect("the crate is in the workspace")
}
