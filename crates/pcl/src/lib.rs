//! A front end for PCL, Pulumi's configuration language.
//!
//! A [`Checker`] turns source files into a [`Checked`] program: every name resolved, every
//! expression typed, every resource tied to its provider's schema. A program with errors is still
//! returned, with its diagnostics. Nothing here prints, panics or keeps global state.
//!
//! ```
//! use pcl::schema::{MemoryLoader, Package};
//! use pcl::{Checker, Files};
//!
//! let schema = r#"{"name": "acme", "resources": {"acme:index:Bucket": {}}}"#;
//! let checker = Checker::with_loader(MemoryLoader::new([Package::from_bytes("acme", schema)?]));
//! let files = Files::memory().with("app/main.pp", r#"resource logs "acme:index:Bucket" {}"#);
//! let checked = checker.check_in(&files, "app")?;
//! assert!(!checked.has_errors());
//! for (node, resource) in checked.root().resources() {
//!     println!("{} is a {}", node.name.text, resource.token.text);
//! }
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```
//!
//! For a program on disk, with schemas found as the `pcl` command finds them, that is
//! `Checker::from_env().check("app")?`.

mod checker;
mod error;
mod files;
pub mod fix;
pub mod project;
pub mod schemas;
mod settings;
mod siblings;
mod unit;

pub use checker::Checker;
pub use error::Error;
pub use files::{Files, read_source, write_atomically};
pub use pcl_binder::{
    Checked, Diagnosed, Fragment, FragmentKind, Lenient, NameType, Options, Source,
};
pub use pcl_fmt::{Formatter, format};
pub use settings::{Allowed, Rule, RuleError, Settings};
pub use unit::Unit;

/// The bound program: nodes, expressions, options and builtins.
#[doc(inline)]
pub use pcl_binder as program;
#[doc(inline)]
pub use pcl_diagnostics as diagnostics;
#[doc(inline)]
pub use pcl_lower as lowered;
#[doc(inline)]
pub use pcl_schema as schema;
#[doc(inline)]
pub use pcl_syntax as syntax;
#[doc(inline)]
pub use pcl_types as types;
pub use smol_str::SmolStr;

/// Runs the examples of the manual.
#[cfg(doctest)]
#[doc = include_str!("../../../docs/library.md")]
#[doc = include_str!("../../../docs/backends.md")]
struct Manual;
