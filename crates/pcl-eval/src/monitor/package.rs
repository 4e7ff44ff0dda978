//! Which plugin serves a request.

use std::fmt;

use pcl_value::{SmolStr, Urn, wire};

/// The plugin behind a package. The engine gives a reference for it (`RegisterPackage`), which
/// requests for a parameterized package or an extension must carry.
#[derive(Clone, Debug, Default, PartialEq, Eq, Hash)]
pub struct Package {
    /// The plugin's name: that of the base provider, if the package is made from one.
    pub name: SmolStr,
    /// The plugin's version.
    pub version: Option<SmolStr>,
    /// Where the plugin is downloaded from.
    pub download_url: Option<SmolStr>,
    /// What makes the plugin into this package, with a provider of its own.
    pub parameterization: Option<Parameterization>,
    /// What adds this package's members to the plugin's own provider.
    pub extension: Option<Parameterization>,
}

/// The parameters that make a package from a base provider.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Parameterization {
    /// The name of the resulting package.
    pub name: SmolStr,
    /// Its version.
    pub version: SmolStr,
    /// Bytes that only the provider understands.
    pub value: Vec<u8>,
}

/// An explicit provider. It displays as the engine expects: `URN::ID`.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct ProviderRef {
    /// The provider resource.
    pub urn: Urn,
    /// Its id, or `None` while that is unknown.
    pub id: Option<SmolStr>,
}

impl ProviderRef {
    /// The name of the package that it provides.
    pub fn package(&self) -> &str {
        self.urn.type_token().rsplit(':').next().unwrap_or_default()
    }
}

impl fmt::Display for ProviderRef {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}::{}", self.urn, self.id.as_deref().unwrap_or(wire::UNKNOWN))
    }
}
