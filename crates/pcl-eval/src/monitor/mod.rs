//! What a running program asks of the outside: the [`Monitor`] trait, its requests and answers.
//!
//! Values in requests keep their marks, and their numbers are doubles. Resources in answers may
//! be bare references: the evaluator expands them with [`Monitor::resource_state`].

mod function;
mod hook;
mod options;
mod package;
mod resource;

use pcl_value::{Object, Urn};

pub use function::{CallRequest, ExistsRequest, InvokeOptions, InvokeRequest};
pub(crate) use hook::Firing;
pub use hook::{Command, Hook, HookKind, HookRequest};
pub use options::{Alias, AliasParent, CustomTimeouts, HookBindings, ResourceOptions};
pub use package::{Package, Parameterization, ProviderRef};
pub use resource::{
    ReadRequest, Registration, ResourceKind, ResourceRequest, ResourceStatus, SourcePosition,
};

/// Pulumi's engine, or something that stands in for it.
///
/// Many requests are in flight at once. The trait names no async runtime.
pub trait Monitor: Sync {
    /// Declares a resource and answers once the engine has dealt with it.
    fn register_resource(&self, request: ResourceRequest) -> impl Answer<Registration>;

    /// Completes a component, or the root stack, with its outputs.
    fn register_outputs(&self, urn: Urn, outputs: Object) -> impl Answer<()>;

    /// Reads a resource that the stack does not manage.
    fn read_resource(&self, request: ReadRequest) -> impl Answer<Registration>;

    /// The outputs of a registered resource (`pulumi:pulumi:getResource`).
    fn resource_state(&self, urn: Urn) -> impl Answer<Object>;

    /// Whether a resource exists, or `None` if that is not known yet.
    fn resource_exists(&self, request: ExistsRequest) -> impl Answer<Option<bool>>;

    /// Runs a provider's function. The answer is `None` if the result is not known yet.
    fn invoke(&self, request: InvokeRequest) -> impl Answer<Option<Object>>;

    /// Runs a method of a resource. The dependencies of each result are marks on it.
    fn call(&self, request: CallRequest) -> impl Answer<Option<Object>>;

    /// Declares a hook, before any resource names it.
    fn register_hook(&self, request: HookRequest) -> impl Answer<()>;

    /// Fails unless the engine's version is in `range`.
    fn require_version(&self, range: String) -> impl Answer<()>;

    /// Says that the program has declared everything, and answers when no more hooks will fire.
    ///
    /// The engine deletes what was not declared, so this is never called after a failure. Nor is
    /// it called when the program runs as one component of another.
    fn finish(&self) -> impl Answer<()>;

    /// Whether marks travel with each argument and result of an invoke. If not, the evaluator
    /// strips them from the arguments and puts them on the whole result.
    fn invokes_keep_marks(&self) -> bool {
        false
    }

    /// Whether no answer takes any waiting. If so, nothing is gained by having many requests in
    /// flight, and the evaluator goes through the program one declaration at a time.
    fn answers_at_once(&self) -> bool {
        false
    }
}

/// A [`Monitor`]'s answer, yet to come. An `async fn` that returns `Result<T, Error>` is one.
pub trait Answer<T>: Future<Output = Result<T, Error>> + Send {}

impl<T, F: Future<Output = Result<T, Error>> + Send> Answer<T> for F {}

/// A request failed.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub enum Error {
    /// The cause, which the evaluator reports with the place in the source. `try`, `can` and
    /// `recover` can catch it.
    #[error("{0}")]
    Failed(String),
    /// The engine has reported a failure itself, or is shutting down. The run stops quietly.
    #[error("the deployment has stopped")]
    Stopped,
}
