//! The options of a resource, as the engine takes them.

use std::collections::BTreeMap;

use pcl_value::{SmolStr, Urn, Value};

use super::ProviderRef;

/// What an `options` block says, with what the schema adds. Unset options are `None` or empty.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct ResourceOptions {
    /// The parent. Only the root stack has none.
    pub parent: Option<Urn>,
    /// Explicit dependencies. Those of the inputs are marks on them.
    pub depends_on: Vec<Urn>,
    /// The provider.
    pub provider: Option<ProviderRef>,
    /// Providers for the resource's children, by package.
    pub providers: BTreeMap<SmolStr, ProviderRef>,
    /// The version of the plugin, in place of the package's.
    pub version: Option<SmolStr>,
    /// Where the plugin is downloaded from, in place of the package's address.
    pub plugin_download_url: Option<SmolStr>,
    /// Whether deleting it is refused.
    pub protect: Option<bool>,
    /// Whether deleting it leaves it in the cloud.
    pub retain_on_delete: Option<bool>,
    /// Whether a replacement deletes it first.
    pub delete_before_replace: Option<bool>,
    /// A resource whose deletion takes this one with it.
    pub deleted_with: Option<Urn>,
    /// Resources whose replacement replaces this one.
    pub replace_with: Vec<Urn>,
    /// A value whose change replaces it. It may be unknown or secret.
    pub replacement_trigger: Option<Value>,
    /// The id of an existing resource to adopt.
    pub import: Option<SmolStr>,
    /// Its former identities.
    pub aliases: Vec<Alias>,
    /// Limits on the time of each operation.
    pub custom_timeouts: Option<CustomTimeouts>,
    /// For a provider, environment variables by the name under which it sees them.
    pub env_var_mappings: BTreeMap<SmolStr, SmolStr>,
    /// Paths whose changes are ignored.
    pub ignore_changes: Vec<SmolStr>,
    /// Paths whose changes replace it.
    pub replace_on_changes: Vec<SmolStr>,
    /// Outputs to treat as secret.
    pub additional_secret_outputs: Vec<SmolStr>,
    /// Paths whose differences are not shown.
    pub hide_diffs: Vec<SmolStr>,
    /// The hooks of each event.
    pub hooks: HookBindings,
    /// The names of the options that were made from secrets. The engine takes them in the clear,
    /// but they are not to be shown.
    pub concealed: Vec<&'static str>,
}

/// A former identity of a resource.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Alias {
    /// Its whole URN.
    Urn(SmolStr),
    /// The parts that differed.
    Spec {
        /// Its name.
        name: Option<SmolStr>,
        /// Its type token.
        token: Option<SmolStr>,
        /// Its parent.
        parent: AliasParent,
    },
}

/// The former parent in an [`Alias`].
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum AliasParent {
    /// The present one.
    Same,
    /// It had none.
    None,
    /// This resource.
    Urn(Urn),
}

/// Durations such as `5m`.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct CustomTimeouts {
    /// For creating.
    pub create: Option<SmolStr>,
    /// For updating.
    pub update: Option<SmolStr>,
    /// For deleting.
    pub delete: Option<SmolStr>,
    /// For reading.
    pub read: Option<SmolStr>,
}

/// The names of registered hooks, by event.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct HookBindings {
    /// Before it is created.
    pub before_create: Vec<SmolStr>,
    /// After it is created.
    pub after_create: Vec<SmolStr>,
    /// Before it is updated.
    pub before_update: Vec<SmolStr>,
    /// After it is updated.
    pub after_update: Vec<SmolStr>,
    /// Before it is deleted.
    pub before_delete: Vec<SmolStr>,
    /// After it is deleted.
    pub after_delete: Vec<SmolStr>,
    /// When an operation fails.
    pub on_error: Vec<SmolStr>,
}
