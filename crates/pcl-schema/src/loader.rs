//! Asking for a package by name and version.

use std::fmt;
use std::sync::Arc;

use semver::Version;
use serde::{Deserialize, Serialize};
use smol_str::SmolStr;

use crate::{LoadError, Package};

/// A source of packages. It need not know [`Package::builtin`].
///
/// The same request should give the same `Arc` each time, so that decoded members are shared.
pub trait Loader: Send + Sync {
    /// The package that `request` describes.
    fn load(&self, request: &PackageRequest) -> Result<Arc<Package>, LoadError>;

    /// The names of the packages on offer, sorted, for suggestions and completion.
    fn available(&self) -> Vec<SmolStr>;
}

/// The package that a program, or another package, wants.
#[derive(Clone, Debug, Default, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub struct PackageRequest {
    /// The name that tokens use. For a parameterized package this is not the base provider's.
    pub name: SmolStr,
    /// The version of that package, if it is pinned.
    pub version: Option<Version>,
    /// Where the provider's plugin comes from.
    pub download_url: Option<SmolStr>,
    /// How the package is made from a base provider, if it is.
    pub parameterization: Option<Parameterization>,
}

/// The base provider behind a parameterized package or an extension.
#[derive(Clone, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub struct Parameterization {
    /// The base provider's name.
    pub base_name: SmolStr,
    /// The base provider's version.
    pub base_version: Option<Version>,
    /// The parameter that the base provider is given, decoded from Base64.
    pub value: Vec<u8>,
}

impl PackageRequest {
    /// A request for `name`, at `version` or else at the loader's default.
    pub fn new(name: impl Into<SmolStr>, version: Option<Version>) -> Self {
        Self { name: name.into(), version, ..Self::default() }
    }

    /// Asks `loader` for the package, unless it is the built-in one.
    pub fn load(&self, loader: &dyn Loader) -> Result<Arc<Package>, LoadError> {
        if self.name == "pulumi" { Ok(Package::builtin()) } else { loader.load(self) }
    }
}

/// Prints `NAME` or `NAME@VERSION`.
impl fmt::Display for PackageRequest {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match &self.version {
            Some(version) => write!(f, "{}@{version}", self.name),
            None => f.write_str(&self.name),
        }
    }
}

/// Reads a version as schemas write them: a `v` may lead, and `1.2` means `1.2.0`.
pub fn parse_version(text: &str) -> Option<Version> {
    let text = text.strip_prefix('v').unwrap_or(text);
    let padded = |zeros| Version::parse(&format!("{text}{zeros}")).ok();
    Version::parse(text).ok().or_else(|| padded(".0")).or_else(|| padded(".0.0"))
}

/// A loader over packages that are already in memory.
///
/// A pinned version must match, unless the schema states none; otherwise the highest is used.
#[derive(Clone, Debug, Default)]
pub struct MemoryLoader(Vec<Arc<Package>>);

impl MemoryLoader {
    /// A loader that offers `packages`.
    pub fn new(packages: impl IntoIterator<Item = Package>) -> Self {
        Self(packages.into_iter().map(Arc::new).collect())
    }
}

impl Loader for MemoryLoader {
    fn load(&self, request: &PackageRequest) -> Result<Arc<Package>, LoadError> {
        let serves = |package: &&Arc<Package>| {
            let versions = request.version.as_ref().zip(package.version());
            package.name() == request.name && versions.is_none_or(|(asked, has)| asked == has)
        };
        let best = self.0.iter().filter(serves).max_by_key(|package| package.version());
        best.cloned().ok_or_else(|| LoadError::missing(request))
    }

    fn available(&self) -> Vec<SmolStr> {
        let mut names: Vec<SmolStr> = self.0.iter().map(|package| package.name().into()).collect();
        names.sort();
        names.dedup();
        names
    }
}
