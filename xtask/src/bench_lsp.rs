//! `cargo xtask bench-lsp`: how long the language server takes, beside one check by Pulumi's binder.

mod session;

use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};
use std::time::{Duration, Instant};

use anyhow::{Result, ensure};
use xshell::Shell;

use crate::workspace;
use session::{Keystroke, Session};

/// How many times the reference is run.
const REFERENCE_RUNS: usize = 5;

#[derive(clap::Args)]
pub(crate) struct Arguments {
    /// Directories of valid programs with resources
    #[arg(required = true)]
    programs: Vec<PathBuf>,

    /// The schema that they use
    #[arg(long)]
    schema: PathBuf,

    /// A program that runs Pulumi's binder as `PROGRAM check --schema=FILE DIRECTORY`
    #[arg(long)]
    reference: PathBuf,

    /// The binary to measure, in place of a fresh release build
    #[arg(long)]
    pcl: Option<PathBuf>,

    /// How many keystrokes of each kind to time
    #[arg(long, default_value = "200")]
    samples: std::num::NonZeroUsize,
}

pub(crate) fn run(shell: &Shell, arguments: &Arguments) -> Result<()> {
    let pcl = match &arguments.pcl {
        Some(pcl) => pcl.clone(),
        None => workspace::build_release(shell, &["pcl-cli"])?.join("pcl"),
    };
    for program in &arguments.programs {
        let cache = shell.create_temp_dir()?;
        let mut server = Command::new(&pcl);
        server.arg("lsp").arg("--schema").arg(&arguments.schema).env("PCL_CACHE_DIR", cache.path());
        measure(&mut server, &program.canonicalize()?, arguments)?;
    }
    Ok(())
}

fn measure(server: &mut Command, program: &Path, arguments: &Arguments) -> Result<()> {
    let checks = (0..REFERENCE_RUNS).map(|_| check_by_reference(program, arguments));
    let (reference, _) = median_and_tail(checks.collect::<Result<_>>()?);
    println!("{}\n  reference check: {reference:.1?}", program.display());
    let (mut session, startup) = Session::start(server, program)?;
    println!("  start to first diagnostics, with no cache: {startup:.1?}");
    println!("  {:<34}{:>10}{:>10}{:>16}", "from the edit to", "median", "95th", "reference/ours");
    for keystroke in Keystroke::ALL {
        let (median, tail) = median_and_tail(session.time(keystroke, arguments.samples.get())?);
        let ratio = reference.div_duration_f64(median);
        println!("  {:<34}{median:>10.2?}{tail:>10.2?}{ratio:>15.0}x", keystroke.outcome);
    }
    println!("  resident memory: {} KiB", session.client.resident_memory()?);
    Ok(())
}

fn check_by_reference(program: &Path, arguments: &Arguments) -> Result<Duration> {
    let mut check = Command::new(&arguments.reference);
    check.arg("check").arg(format!("--schema={}", arguments.schema.display())).arg(program);
    let start = Instant::now();
    let status = check.stdout(Stdio::null()).stderr(Stdio::null()).status()?;
    ensure!(status.success(), "the reference refuses {}", program.display());
    Ok(start.elapsed())
}

fn median_and_tail(mut times: Vec<Duration>) -> (Duration, Duration) {
    times.sort();
    (times[times.len() / 2], times[times.len() * 95 / 100])
}
