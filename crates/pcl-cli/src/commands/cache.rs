//! `pcl cache`

use anyhow::Context;
use pcl::diagnostics::render::printable;
use pcl::schemas::SchemaPaths;

use crate::shared::{Outcome, Status, output};

#[derive(clap::Args)]
pub(crate) struct Arguments {
    #[command(subcommand)]
    command: Command,
}

#[derive(clap::Subcommand)]
enum Command {
    /// Empty the cache; schemas from `pcl schema add` stay
    Clean,
}

pub(crate) fn run(Arguments { command: Command::Clean }: Arguments) -> Outcome {
    let cache = SchemaPaths::from_env(Vec::new()).cache;
    let cache = cache.context("there is no cache: there is no home directory or PCL_CACHE_DIR")?;
    let directory = cache.directory().to_string_lossy();
    let removed = cache.clean().with_context(|| format!("cannot empty `{directory}`"))?;
    let (files, kibibytes) = (output::count(removed.files, "file"), removed.bytes.div_ceil(1024));
    output::print(format!("Removed {files} ({kibibytes} KiB) from {}\n", printable(&directory)))?;
    Ok(Status::Clean)
}
