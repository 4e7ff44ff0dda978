//! Uses PCL through one interface, in the current directory, and prints what that cost.
//!
//! It is apart from `xtask` so that the library and the mock engine run optimised, and because a
//! process inherits the peak memory of the one that starts it.

mod cost;
mod editor;
mod engine;

use std::ffi::OsString;
use std::path::PathBuf;
use std::process::{Command, Stdio};

use anyhow::{Result, ensure};
use clap::Parser;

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
    match Probe::parse() {
        Probe::Command { status, program, arguments } => cost::print(|| {
            let ended = Command::new(program).args(arguments).stdout(Stdio::null()).status()?;
            ensure!(ended.code() == Some(status), "{ended}, where {status} was expected");
            Ok(())
        }),
        Probe::Server { pcl } => cost::print(|| editor::edit(&pcl)),
        Probe::Host { host, schema } => cost::print(|| engine::deploy(&host, &schema)),
        Probe::Library => check_and_lower(),
    }
}

fn check_and_lower() -> Result<()> {
    let checked = pcl::Checker::from_env().check(".")?;
    ensure!(!checked.has_errors(), "the program has errors");
    std::hint::black_box(pcl::lowered::lower(&checked));
    Ok(())
}
