//! Uses PCL through one interface, in the current directory, and prints what that cost:
//! wall seconds, CPU seconds and peak resident bytes.
//!
//! It is apart from `xtask` so that the library and the mock engine run optimised, and because a
//! process inherits the peak memory of the one that starts it.

mod editor;
mod engine;

use std::ffi::OsString;
use std::path::PathBuf;
use std::process::{Command, Stdio};
use std::time::Instant;

use anyhow::{Result, ensure};
use clap::Parser;
use nix::sys::resource::{Resource, UsageWho, getrusage, setrlimit};
use nix::sys::time::TimeValLike;

/// Ends a runaway, in this process or one that it starts.
const MOST_CPU_SECONDS: u64 = 60;

const RESIDENT_UNIT_BYTES: i64 = if cfg!(target_os = "macos") { 1 } else { 1024 };

#[derive(Parser)]
enum Probe {
    /// Run a command, which must exit with STATUS
    Command {
        status: i32,
        program: PathBuf,
        #[arg(allow_hyphen_values = true)]
        arguments: Vec<OsString>,
    },
    /// Edit main.pp with the language server of PCL
    Server { pcl: PathBuf },
    /// Deploy with HOST against a mock engine, which serves SCHEMA
    Host { host: PathBuf, schema: PathBuf },
    /// Check and lower, and print nothing: a command to measure
    Library,
}

fn main() -> Result<()> {
    let probe = Probe::parse();
    setrlimit(Resource::RLIMIT_CPU, MOST_CPU_SECONDS, MOST_CPU_SECONDS)?;
    let start = Instant::now();
    match &probe {
        Probe::Command { status, program, arguments } => {
            let ended = Command::new(program).args(arguments).stdout(Stdio::null()).status()?;
            ensure!(ended.code() == Some(*status), "{ended}, where {status} was expected");
        }
        Probe::Server { pcl } => editor::edit(pcl)?,
        Probe::Host { host, schema } => engine::deploy(host, schema)?,
        Probe::Library => return check_and_lower(),
    }
    let wall = start.elapsed().as_secs_f64();
    let usage = getrusage(UsageWho::RUSAGE_CHILDREN)?;
    let cpu = (usage.user_time() + usage.system_time()).num_microseconds() as f64 / 1e6;
    println!("{wall} {cpu} {}", usage.max_rss() * RESIDENT_UNIT_BYTES);
    Ok(())
}

fn check_and_lower() -> Result<()> {
    let checked = pcl::Checker::from_env().check(".")?;
    ensure!(!checked.has_errors(), "the program has errors");
    std::hint::black_box(pcl::lowered::lower(&checked));
    Ok(())
}
