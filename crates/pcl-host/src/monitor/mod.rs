//! The evaluator's [`Monitor`], as calls to the engine's resource monitor.

mod features;
mod function;
mod hook_command;
mod hooks;
pub(crate) mod options;
mod package;
mod position;
mod resource;
pub(crate) mod values;

use std::collections::HashMap;
use std::sync::Arc;

use pcl_eval::Monitor;
use pcl_eval::monitor::{
    CallRequest, Error, ExistsRequest, HookRequest, InvokeRequest, Package, ReadRequest,
    Registration, ResourceRequest,
};
use pcl_value::{Object, Urn};
use tokio::sync::{Mutex, OnceCell};
use tonic::Code;

use crate::engine::Engine;
use crate::grpc::{Client, Message, Status, explain, is_disconnection};
use crate::proto::Method;
use crate::proto::monitor::{Feature, SIGNAL_AND_WAIT};
use features::Features;
pub(crate) use hook_command::Workplace;
use hooks::HookServer;

/// One deployment, as a program or a component sees it.
pub(crate) struct EngineMonitor {
    client: Client,
    engine: Engine,
    features: Features,
    workplace: Workplace,
    package_refs: Mutex<HashMap<Arc<Package>, String>>,
    hooks: OnceCell<HookServer>,
}

impl EngineMonitor {
    /// Connects to the monitor at `address` and asks what it supports.
    pub(crate) async fn connect(
        address: &str,
        engine: Engine,
        workplace: Workplace,
    ) -> Result<Self, Status> {
        let client = Client::new(address)?;
        let features = Features::ask(&client).await.map_err(|status| {
            Status::unavailable(format!("cannot reach the resource monitor: {}", explain(&status)))
        })?;
        Ok(Self {
            client,
            engine,
            features,
            workplace,
            package_refs: Mutex::default(),
            hooks: OnceCell::new(),
        })
    }

    /// Makes a call that the engine queues, and refuses once the deployment has stopped.
    async fn step<Q: Message, R: Message>(
        &self,
        method: Method<Q, R>,
        request: Q,
    ) -> Result<R, Error> {
        self.client.call(method, request).await.map_err(stopped_or_failed)
    }
}

/// A monitor that was reached and is gone has closed, as it does once the deployment has failed.
fn failed(status: Status) -> Error {
    if is_disconnection(&status) { Error::Stopped } else { Error::Failed(explain(&status)) }
}

fn stopped_or_failed(status: Status) -> Error {
    match status.code() {
        Code::Unavailable | Code::Cancelled => Error::Stopped,
        // The engine gives this with no code when a provider's component has failed.
        _ if status.message().starts_with("resource monitor shut down") => Error::Stopped,
        _ => failed(status),
    }
}

impl Monitor for EngineMonitor {
    async fn register_resource(&self, request: ResourceRequest) -> Result<Registration, Error> {
        resource::register(self, request).await
    }

    async fn register_outputs(&self, urn: Urn, outputs: Object) -> Result<(), Error> {
        resource::register_outputs(self, urn, outputs).await
    }

    async fn read_resource(&self, request: ReadRequest) -> Result<Registration, Error> {
        resource::read(self, request).await
    }

    async fn resource_state(&self, urn: Urn) -> Result<Object, Error> {
        function::resource_state(self, urn).await
    }

    async fn resource_exists(&self, request: ExistsRequest) -> Result<Option<bool>, Error> {
        function::exists(self, request).await
    }

    async fn invoke(&self, request: InvokeRequest) -> Result<Option<Object>, Error> {
        function::invoke(self, request).await
    }

    async fn call(&self, request: CallRequest) -> Result<Option<Object>, Error> {
        function::call(self, request).await
    }

    async fn register_hook(&self, request: HookRequest) -> Result<(), Error> {
        hooks::register(self, request).await
    }

    async fn require_version(&self, range: String) -> Result<(), Error> {
        self.engine.require_version(range).await.map_err(|status| Error::Failed(explain(&status)))
    }

    async fn finish(&self) -> Result<(), Error> {
        match self.client.call(SIGNAL_AND_WAIT, ()).await {
            // An engine that lacks the call has no hooks to wait for.
            Err(status) if status.code() == Code::Unimplemented => Ok(()),
            answer => answer.map_err(stopped_or_failed),
        }
    }

    fn invokes_keep_marks(&self) -> bool {
        self.features.has(Feature::InvokeOutputValues)
    }
}
