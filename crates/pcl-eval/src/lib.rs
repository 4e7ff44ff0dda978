//! Runs a checked PCL program against a [`Monitor`]: Pulumi's engine, or a [`Preview`] of it.
//!
//! A run is one future that names no async runtime. Expressions are evaluated synchronously, and
//! every request whose inputs are ready is in flight at once.

mod builtin;
mod convert;
mod driver;
mod evaluator;
mod expr;
mod fault;
mod masking;
pub mod monitor;
mod outcome;
pub mod preview;
mod request;
mod run;
mod transform;

pub use evaluator::{ComponentRoot, Evaluator, Settings};
pub use masking::masked_sources;
pub use monitor::Monitor;
pub use outcome::{Outcome, Status, UnknownRange};
pub use pcl::program::component_token;
pub use preview::Preview;
pub use transform::{InvokeTransform, ResourceTransform};

/// The most instances of one `range`, and the most values from `range()`.
pub const MAX_RANGE: usize = 1_000_000;

/// The most steps that one declaration may take: rounds of loops, elements made, and long strings.
pub const MAX_STEPS: usize = 25_000_000;

/// Runs one level of a recursion, on a new stack segment if this one is nearly full.
#[inline]
fn descend<T>(level: impl FnOnce() -> T) -> T {
    stacker::maybe_grow(256 << 10, 2 << 20, level)
}

/// Compiles the example of the manual.
#[cfg(doctest)]
#[doc = include_str!("../../../docs/evaluating.md")]
struct Manual;
