//! The host as a process: against a mock engine on loopback, and on request against the real CLI.

mod generate;
mod lifetime;
mod mock;
mod packages;
mod plugin;
#[cfg(unix)]
mod real_cli;
mod run;
mod sandbox;
