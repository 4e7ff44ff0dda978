//! `pulumi-language-pcl`: the program that the Pulumi CLI starts for `runtime: pcl`.

use std::io;
use std::process::ExitCode;
use std::time::Duration;

use clap::Parser;

/// Protobuf reads and writes nested values by recursion. Only the pages in use take memory.
const STACK_BYTES: usize = 256 << 20;

/// The language host for PCL. The Pulumi CLI starts it; it prints the port on which it listens.
#[derive(Parser)]
#[command(name = "pulumi-language-pcl", version)]
struct Arguments {
    /// The engine's address, which comes last, after any options meant for all plugins
    #[arg(value_name = "ENGINE", allow_hyphen_values = true)]
    words: Vec<String>,
}

fn main() -> ExitCode {
    let engine = Arguments::parse().words.pop().filter(|word| !word.starts_with('-'));
    match serve(engine) {
        Ok(()) => ExitCode::SUCCESS,
        Err(error) => {
            eprintln!("error: pulumi-language-pcl: {error}");
            ExitCode::from(2)
        }
    }
}

fn serve(engine: Option<String>) -> io::Result<()> {
    let runtime = tokio::runtime::Builder::new_multi_thread()
        .worker_threads(2)
        .thread_stack_size(STACK_BYTES)
        .enable_all()
        .build()?;
    let served = runtime.block_on(pcl_host::serve(engine));
    // Long enough to drop the tasks, which kills the commands of hooks, but not to finish a check.
    runtime.shutdown_timeout(Duration::from_millis(500));
    served
}
