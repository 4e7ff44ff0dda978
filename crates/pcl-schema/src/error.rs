//! Why a package or one of its members cannot be had.

use std::fmt::Display;
use std::sync::Arc;

use crate::PackageRequest;

/// A schema, or one member of it, that cannot be understood.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("{origin}: {cause}")]
pub struct SchemaError {
    /// Where the schema came from, usually a file.
    pub origin: Arc<str>,
    /// What is wrong, and in which part of the schema.
    pub cause: Arc<str>,
}

impl SchemaError {
    /// An error in the schema from `origin`.
    pub fn new(origin: &str, cause: impl Display) -> Self {
        Self { origin: origin.into(), cause: cause.to_string().into() }
    }
}

/// Why a [`Loader`](crate::Loader) has no package to give.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub enum LoadError {
    /// No schema was found.
    #[error("cannot find the schema of package `{request}`")]
    Missing {
        /// What was asked for.
        request: Box<PackageRequest>,
        /// Where the loader looked, and which other versions it saw.
        notes: Vec<String>,
        /// How to get the schema.
        help: Option<String>,
    },
    /// A schema was found and cannot be used.
    #[error("cannot load the schema {0}")]
    Broken(SchemaError),
}

// Not derived: that would make it the source too, and a chain of errors would say it twice.
impl From<SchemaError> for LoadError {
    fn from(error: SchemaError) -> Self {
        Self::Broken(error)
    }
}

impl LoadError {
    /// A missing package, with no advice.
    pub fn missing(request: &PackageRequest) -> Self {
        Self::Missing { request: Box::new(request.clone()), notes: Vec::new(), help: None }
    }
}
