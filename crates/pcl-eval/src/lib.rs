//! Runs a bound PCL program against a [`Monitor`].

pub mod monitor;

pub use monitor::Monitor;
