//! Requests that expressions make: `invoke`, `call` and `resourceExists`.

use std::sync::Arc;

use pcl_value::{Object, SmolStr, Urn};

use super::{Package, ProviderRef, SourcePosition};

/// A provider's function to run.
#[derive(Clone, Debug)]
pub struct InvokeRequest {
    /// The function's token, as the schema spells it.
    pub token: SmolStr,
    /// The name of the declaration that holds the call, with the prefix of its components.
    pub declaration: SmolStr,
    /// The arguments, parts of which may be unknown.
    pub arguments: Object,
    /// The options.
    pub options: InvokeOptions,
    /// The plugin, if its schema is known.
    pub package: Option<Arc<Package>>,
    /// Where the call is.
    pub position: SourcePosition,
}

/// The options of an invoke.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct InvokeOptions {
    /// The provider.
    pub provider: Option<ProviderRef>,
    /// The resource whose providers serve it: by default the enclosing component or the stack.
    pub parent: Option<Urn>,
    /// `dependsOn` and the dependencies of the arguments, sorted.
    pub depends_on: Vec<Urn>,
    /// The version of the plugin, in place of the package's.
    pub version: Option<SmolStr>,
    /// Where the plugin is downloaded from, in place of the package's address.
    pub plugin_download_url: Option<SmolStr>,
}

/// A method of a resource to run.
#[derive(Clone, Debug)]
pub struct CallRequest {
    /// The token of the method's function.
    pub token: SmolStr,
    /// The arguments with their marks, the receiver among them as `__self__`.
    pub arguments: Object,
    /// The receiver's explicit provider, or the receiver itself if it is one.
    pub provider: Option<ProviderRef>,
    /// The receiver's `version` option.
    pub version: Option<SmolStr>,
    /// The receiver's `pluginDownloadURL` option.
    pub plugin_download_url: Option<SmolStr>,
    /// The receiver's plugin.
    pub package: Option<Arc<Package>>,
    /// Where the call is.
    pub position: SourcePosition,
}

/// A question whether a resource exists.
#[derive(Clone, Debug)]
pub struct ExistsRequest {
    /// The type token, as written.
    pub token: SmolStr,
    /// The name of the declaration that holds the call, with the prefix of its components.
    pub declaration: SmolStr,
    /// The id, which is known and not empty.
    pub id: SmolStr,
    /// State that helps to identify it, with no marks.
    pub state: Object,
    /// The enclosing component or the stack.
    pub parent: Option<Urn>,
    /// The plugin, if the program uses its package elsewhere.
    pub package: Option<Arc<Package>>,
}
