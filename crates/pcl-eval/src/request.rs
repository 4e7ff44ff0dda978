//! Requests as data, and performing one against a monitor.

use futures_util::FutureExt;
use futures_util::future::BoxFuture;
use pcl_value::{Object, Resource, Urn, Value};
use rustc_hash::FxHashMap;

use crate::monitor::{
    CallRequest, Error, ExistsRequest, HookRequest, InvokeRequest, Monitor, ReadRequest,
    Registration, ResourceRequest,
};

pub(crate) enum Request {
    Resource(ResourceRequest),
    Read(Box<ReadRequest>),
    Outputs(Urn, Object),
    Invoke(Box<InvokeRequest>),
    Call(Box<CallRequest>),
    Exists(Box<ExistsRequest>),
    Hook(HookRequest),
    Version(String),
}

pub(crate) enum Response {
    Registered(Registration),
    /// The result of a function, or null if the request has none.
    Value(Value),
}

impl Request {
    pub(crate) async fn perform(self, monitor: &impl Monitor) -> Result<Response, Error> {
        let done = |()| Response::Value(Value::NULL);
        match self {
            Self::Resource(request) => {
                registered(monitor, monitor.register_resource(request).await?).await
            }
            Self::Read(request) => {
                registered(monitor, monitor.read_resource(*request).await?).await
            }
            Self::Invoke(request) => returned(monitor, monitor.invoke(*request).await?).await,
            Self::Call(request) => returned(monitor, monitor.call(*request).await?).await,
            Self::Exists(request) => {
                let exists = monitor.resource_exists(*request).await?;
                Ok(Response::Value(exists.map_or(Value::UNKNOWN, Value::from)))
            }
            Self::Outputs(urn, outputs) => monitor.register_outputs(urn, outputs).await.map(done),
            Self::Hook(request) => monitor.register_hook(request).await.map(done),
            Self::Version(range) => monitor.require_version(range).await.map(done),
        }
    }
}

async fn registered(
    monitor: &impl Monitor,
    mut registration: Registration,
) -> Result<Response, Error> {
    if registration.outputs.values().any(Value::holds_resource) {
        let mut states = States::from_iter([(registration.urn.clone(), Object::default())]);
        registration.outputs = expand(monitor, registration.outputs, &mut states).await?;
    }
    Ok(Response::Registered(registration))
}

async fn returned(monitor: &impl Monitor, result: Option<Object>) -> Result<Response, Error> {
    let Some(result) = result else { return Ok(Response::Value(Value::UNKNOWN)) };
    Ok(Response::Value(expand(monitor, result, &mut States::default()).await?.into()))
}

/// The outputs of resources. They are empty while being fetched, which ends cycles.
type States = FxHashMap<Urn, Object>;

/// Gives each bare reference in `object` its state.
fn expand<'a>(
    monitor: &'a impl Monitor,
    object: Object,
    states: &'a mut States,
) -> BoxFuture<'a, Result<Object, Error>> {
    let mut bare = Vec::new();
    Value::from(object.clone()).for_each_resource(|resource| {
        bare.extend(resource.state.is_empty().then(|| resource.urn.clone()));
    });
    async move {
        for urn in bare {
            if !states.contains_key(&urn) {
                states.insert(urn.clone(), Object::default());
                let outputs =
                    expand(monitor, monitor.resource_state(urn.clone()).await?, states).await?;
                states.insert(urn, outputs);
            }
        }
        let fill = |resource: &Resource| match states.get(&resource.urn) {
            Some(outputs) if resource.state.is_empty() => {
                resource.clone().with_outputs(outputs).into()
            }
            _ => resource.clone().into(),
        };
        Ok(object.map(|_, value| value.map_resources(fill)))
    }
    .boxed()
}
