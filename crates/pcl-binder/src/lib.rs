//! Binds PCL programs: resolves names, checks types against provider schemas, and yields a
//! [`Checked`] program together with its diagnostics.
//!
//! The crate does no I/O. Component directories arrive through [`Sources`], and schemas through
//! [`pcl_schema::Loader`]. No input makes it panic, and a program with errors is still returned.

mod builtin;
mod program;
mod settings;

pub use builtin::{Builtin, Count, Parameter, Slot};
pub use program::*;
pub use settings::{Lenient, Options};
