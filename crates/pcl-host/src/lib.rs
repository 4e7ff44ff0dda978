//! Pulumi's language host for PCL.
//!
//! [`serve`] is all that `pulumi-language-pcl` does. [`proto`] and [`grpc`] are public so that
//! tests can play the engine's part.

mod check;
mod engine;
mod generate;
pub mod grpc;
mod host;
mod lifetime;
mod loader;
mod monitor;
mod packages;
mod plugin;
mod program;
pub mod proto;
mod report;
mod run;

pub use lifetime::serve;
