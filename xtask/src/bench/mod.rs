//! Times every interface on generated inputs of two sizes, to show that cost grows in proportion.

mod door;
mod programs;
mod sample;
mod schema;
mod shape;

use std::num::NonZeroUsize;
use std::path::{self, Path, PathBuf};

use anyhow::{Result, ensure};
use xshell::Shell;

use crate::workspace;
use door::Door;
use sample::{Growth, Sample};
use shape::Shape;

#[derive(clap::Args)]
pub(crate) struct Arguments {
    /// Run only the rows whose "DOOR on INPUT" contains this
    #[arg(default_value = "")]
    filter: String,
    /// A directory with pcl, pulumi-language-pcl and pcl-probe, in place of a release build
    #[arg(long, value_name = "DIR")]
    binaries: Option<PathBuf>,
    /// Send every input through every door that it suits
    #[arg(long)]
    wide: bool,
    /// How often to run each; the least of each figure counts
    #[arg(long, default_value = "5")]
    runs: NonZeroUsize,
    /// Write the inputs here and leave them, for a profiler
    #[arg(long, value_name = "DIR")]
    keep: Option<PathBuf>,
}

pub(crate) fn run(shell: &Shell, arguments: &Arguments) -> Result<()> {
    let binaries = match &arguments.binaries {
        Some(directory) => directory.canonicalize()?,
        None => workspace::build_release(shell, &["pcl-cli", "pcl-host", "pcl-probe"])?,
    };
    let scratch = shell.create_temp_dir()?;
    let root = path::absolute(arguments.keep.as_deref().unwrap_or(scratch.path()))?;
    let rows = rows(arguments);
    ensure!(!rows.is_empty(), "no row's name contains `{}`", arguments.filter);
    println!("{}", Growth::HEADER);
    let mut faults = Vec::new();
    for (shape, doors) in rows {
        let inputs = [shape.write(shell, &root, 1)?, shape.write(shell, &root, 10)?];
        inputs.iter().try_for_each(|input| door::fill_cache(&binaries, input))?;
        for door in doors {
            match measure(door, &binaries, &inputs, arguments.runs) {
                Ok(growth) => {
                    println!("| {} | {} | {} | {growth} |", door.name, shape.name, shape.size);
                    faults.extend(growth.excess().map(|fault| (row_name(door, shape), fault)));
                }
                Err(error) => faults.push((row_name(door, shape), error.to_string())),
            }
        }
    }
    faults.iter().for_each(|(row, fault)| eprintln!("{row}: {fault}"));
    ensure!(faults.is_empty(), "{} of the rows failed or grew too fast", faults.len());
    Ok(())
}

fn row_name(door: &Door, shape: &Shape) -> String {
    format!("{} on {}", door.name, shape.name)
}

fn rows(arguments: &Arguments) -> Vec<(&'static Shape, Vec<&'static Door>)> {
    let doors_of = |shape: &'static Shape| {
        let wider = if arguments.wide { shape.wider } else { &[] };
        let doors =
            shape.doors.iter().chain(wider.iter().filter(|door| !shape.doors.contains(door)));
        let doors: Vec<_> =
            doors.filter(|door| row_name(door, shape).contains(&arguments.filter)).collect();
        (!doors.is_empty()).then_some((shape, doors))
    };
    shape::ALL.iter().filter_map(doors_of).collect()
}

/// The two sizes alternate, so that a busy moment costs both.
fn measure(
    door: &Door,
    binaries: &Path,
    [small, large]: &[PathBuf; 2],
    runs: NonZeroUsize,
) -> Result<Growth> {
    let mut growth = Growth { small: Sample::WORST, large: Sample::WORST };
    for _ in 0..runs.get() {
        growth.small = growth.small.least(door.sample(binaries, small)?);
        growth.large = growth.large.least(door.sample(binaries, large)?);
    }
    Ok(growth)
}
