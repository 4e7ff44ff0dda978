//! What the processes that some work starts have cost.

use anyhow::Result;

/// Does `work`, and prints wall seconds, CPU seconds and peak resident bytes.
#[cfg(unix)]
pub(crate) fn print(work: impl FnOnce() -> Result<()>) -> Result<()> {
    use nix::sys::resource::{Resource, UsageWho, getrusage, setrlimit};
    use nix::sys::time::TimeValLike;

    /// Ends a runaway, in this process or one that it starts.
    const MOST_CPU_SECONDS: u64 = 60;
    const RESIDENT_UNIT_BYTES: i64 = if cfg!(target_os = "macos") { 1 } else { 1024 };

    setrlimit(Resource::RLIMIT_CPU, MOST_CPU_SECONDS, MOST_CPU_SECONDS)?;
    let start = std::time::Instant::now();
    work()?;
    let wall = start.elapsed().as_secs_f64();
    let usage = getrusage(UsageWho::RUSAGE_CHILDREN)?;
    let cpu = (usage.user_time() + usage.system_time()).num_microseconds() as f64 / 1e6;
    println!("{wall} {cpu} {}", usage.max_rss() * RESIDENT_UNIT_BYTES);
    Ok(())
}

#[cfg(not(unix))]
pub(crate) fn print(_work: impl FnOnce() -> Result<()>) -> Result<()> {
    anyhow::bail!("the benchmarks run only on Unix")
}
