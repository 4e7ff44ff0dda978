//! Pulumi package schemas, indexed once and decoded member by member.
//!
//! Real schemas run to 100 MB and a program touches a few dozen members, so a [`Package`] only
//! notes where each member is. It decodes one on first use and shares it among threads. This crate
//! does no I/O: bytes arrive through [`Storage`], and packages through a [`Loader`].
//!
//! ```
//! use pcl_schema::{Package, Token, TypeKind};
//!
//! let json = r#"{"name": "acme", "resources": {
//!     "acme:index:Bucket": {"inputProperties": {"size": {"type": "integer"}}}
//! }}"#;
//! let package = Package::from_bytes("acme.json", json)?;
//! let bucket = package.resource(Token::parse("acme:Bucket")?)?.expect("it is defined");
//! assert_eq!(bucket.inputs.get("size").map(|size| &size.ty.kind), Some(&TypeKind::Int));
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

mod builtin;
mod decode;
mod docs;
mod error;
mod header;
mod index;
mod json;
mod loader;
mod markdown;
mod member;
mod package;
mod property;
mod saved;
mod slots;
mod storage;
mod token;
mod type_ref;

pub use docs::{Doc, MemberDocs};
pub use error::{LoadError, SchemaError};
pub use loader::{Loader, MemoryLoader, PackageRequest, Parameterization, parse_version};
pub use markdown::strip_examples;
pub use member::{
    EnumMember, EnumType, Function, FunctionResult, Member, MemberId, Method, ObjectType, Resource,
};
pub use package::Package;
pub use property::{Constant, Properties, Property};
pub use semver::Version;
pub use storage::{MAX_SCHEMA_BYTES, Storage};
pub use token::{Token, TokenError};
pub use type_ref::{Discriminator, Reference, Target, TypeKind, TypeRef, Union};
