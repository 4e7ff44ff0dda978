//! The values of a running PCL program.
//!
//! A [`Value`] is immutable and cheap to clone. Any part of it may be unknown, be secret and
//! depend on resources. Values may be deeper than any source text and may share parts, so that
//! their expanded size is exponential: nothing here overflows the stack, and only printing and
//! the [`wire`] form expand a value, after checking it against [`MAX_EXPANDED_SIZE`].
//!
//! ```
//! use pcl_value::{Object, Value};
//!
//! let login = Value::from(Object::from_iter([
//!     ("user", Value::from("admin")),
//!     ("password", Value::from("opensesame").secret()),
//! ]));
//! assert_eq!(login.to_string(), r#"{ password = [secret], user = "admin" }"#);
//! assert!(login.get(&"password".parse()?).is_some_and(|found| found.is_secret()));
//! # Ok::<(), pcl_value::PathError>(())
//! ```

mod asset;
mod collection;
mod deserialize;
mod display;
mod equality;
pub mod json;
mod marks;
mod merge;
mod number;
mod parts;
mod path;
mod plain;
mod query;
mod redact;
mod resource;
mod rewrite;
mod summary;
mod value;
pub mod wire;

pub use asset::{Archive, ArchiveSource, Asset, AssetSource};
pub use collection::{List, Object};
pub use marks::{MarkSet, Marks};
pub use number::{ArithmeticError, Double, Number, ParseNumberError};
pub use path::{Path, PathError};
pub use resource::{Resource, Urn};
pub use smol_str::SmolStr;
pub use summary::{MAX_EXPANDED_SIZE, TooLarge};
pub use value::{Kind, Value};

/// Runs one level of a recursion, on a new stack segment if this one is nearly full.
#[inline]
fn descend<T>(level: impl FnOnce() -> T) -> T {
    stacker::maybe_grow(64 * 1024, 1024 * 1024, level)
}

/// Runs the example of the manual.
#[cfg(doctest)]
#[doc = include_str!("../../../docs/values.md")]
struct Manual;
