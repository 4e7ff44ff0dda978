//! Binds PCL programs: resolves names, checks types against provider schemas, and yields a
//! [`Checked`] program together with its diagnostics.
//!
//! The crate does no I/O. Component directories arrive through [`Sources`], and schemas through
//! [`pcl_schema::Loader`]. No input makes it panic, and a program with errors is still returned.

#[macro_use]
mod named;

mod binder;
mod block;
mod builtin;
mod cycles;
mod declare;
mod expect;
mod expr;
mod file;
mod fragment;
mod lints;
mod packages;
mod program;
mod report;
mod schedule;
mod scout;
mod session;
mod settings;
mod sources;
mod terraform;
mod tokens;
mod type_label;
mod wording;

pub use builtin::{Builtin, Count, Parameter, Slot};
pub use declare::{Keyword, LOGICAL_NAME};
pub use expect::required_properties;
pub use fragment::{Fragment, FragmentKind, NameType, check_fragment};
pub use program::*;
pub use scout::Join;
pub use session::{MAX_COMPONENT_DEPTH, check, diagnose};
pub use settings::{Lenient, Options};
pub use sources::{MAX_SOURCE_BYTES, Parsed, Source, Sources, normalize};
pub use type_label::{SCALAR_LABELS, TYPE_CONSTRUCTORS};
