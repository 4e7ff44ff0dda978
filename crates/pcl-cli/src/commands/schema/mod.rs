//! `pcl schema`

mod add;
mod describe;
mod list;
mod show;

use std::path::{Path, PathBuf};

use pcl::Files;
use pcl::diagnostics::render::printable;

use crate::shared::{Outcome, Status, output};

#[derive(clap::Args)]
pub(crate) struct Arguments {
    #[command(subcommand)]
    command: Command,
}

#[derive(clap::Subcommand)]
enum Command {
    Add(add::Arguments),
    List(list::Arguments),
    Show(show::Arguments),
}

pub(crate) fn run(arguments: Arguments) -> Outcome {
    match arguments.command {
        Command::Add(arguments) => add::run(arguments),
        Command::List(arguments) => list::run(arguments),
        Command::Show(arguments) => show::run(arguments),
    }
}

/// The directory of the `Pulumi.yaml` that a program in `directory` belongs to.
fn project_root(directory: &Path) -> anyhow::Result<Option<PathBuf>> {
    Ok(Files::disk().project(directory)?.map(|project| project.root.clone()))
}

/// Prints text from schemas, which must not be able to steer a terminal.
fn print(lines: impl IntoIterator<Item = String>) -> Outcome {
    output::print(
        lines.into_iter().map(|line| format!("{}\n", printable(&line))).collect::<String>(),
    )?;
    Ok(Status::Clean)
}

/// Indented rows with their columns lined up.
fn table<const N: usize>(rows: &[[String; N]]) -> impl Iterator<Item = String> {
    let width = |column: usize| rows.iter().map(|row| row[column].chars().count()).max();
    let widths: [usize; N] = std::array::from_fn(|column| width(column).unwrap_or(0).min(60));
    rows.iter().map(move |row| {
        let cells = row.iter().zip(widths).map(|(cell, width)| format!("  {cell:width$}"));
        cells.collect::<String>().trim_end().to_owned()
    })
}
