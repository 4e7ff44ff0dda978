//! A monitor with no engine behind it, for previews and tests.

mod document;
mod misspelt;
mod mocks;
mod options;

use std::sync::{Mutex, MutexGuard, PoisonError};

pub use document::{Declared, Instances};
pub use mocks::{MockError, Mocks};
use pcl_value::{Object, SmolStr, Urn, Value};
use rustc_hash::FxHashMap;

use crate::Settings;
use crate::monitor::{
    CallRequest, Error, ExistsRequest, HookRequest, InvokeRequest, Monitor, ReadRequest,
    Registration, ResourceKind, ResourceRequest, ResourceStatus,
};

/// Records what a program declares. It touches no network and runs no hook.
///
/// A resource's outputs are its inputs with any mocks laid over them. The results of functions
/// that have no mock are unknown.
pub struct Preview {
    stack: SmolStr,
    project: SmolStr,
    mocks: Mocks,
    state: Mutex<State>,
}

#[derive(Default)]
struct State {
    declared: Vec<Declared>,
    outputs: FxHashMap<Urn, Object>,
}

impl Preview {
    /// A monitor for the stack that `settings` names.
    pub fn new(settings: &Settings, mocks: Mocks) -> Self {
        Self {
            stack: settings.stack.clone(),
            project: settings.project.clone(),
            mocks,
            state: Mutex::default(),
        }
    }

    /// The mocks, which know whether they were used.
    pub fn mocks(&self) -> &Mocks {
        &self.mocks
    }

    fn state(&self) -> MutexGuard<'_, State> {
        lock(&self.state)
    }

    /// Records a registration, or the read of the resource with the given id.
    fn declare(
        &self,
        request: ResourceRequest,
        read: Option<Value>,
    ) -> Result<Registration, Error> {
        let urn = Urn::new(
            &self.stack,
            &self.project,
            request.options.parent.as_ref(),
            &request.token,
            &request.name,
        );
        let outputs = self.outputs_of(&request);
        let id = outputs.get("id").or(read.as_ref()).filter(|id| !id.is_secret());
        let id = id.and_then(Value::as_str).map(SmolStr::from);
        let mut state = self.state();
        if state.outputs.insert(urn.clone(), outputs.clone()).is_some() {
            return Err(Error::Failed(format!("another `{}` has the same name", request.token)));
        }
        state.declared.push(Declared {
            urn: urn.clone(),
            request,
            instances: read.map_or(Instances::Managed, Instances::Read),
        });
        Ok(Registration { urn, id, outputs, status: ResourceStatus::Ready })
    }

    fn outputs_of(&self, request: &ResourceRequest) -> Object {
        if request.kind == ResourceKind::Component {
            return Object::default();
        }
        let echoed = Value::from(request.inputs.clone()).without_dependencies();
        let echoed = echoed.as_object().cloned().unwrap_or_default();
        let outputs = self
            .mocks
            .resource(&request.name, &request.token)
            .fold(echoed, |outputs, mock| outputs.merged(mock));
        match &request.options.additional_secret_outputs[..] {
            [] => outputs,
            secrets => outputs.map(|key, value| {
                if secrets.contains(key) { value.clone().secret() } else { value.clone() }
            }),
        }
    }
}

fn lock<T>(mutex: &Mutex<T>) -> MutexGuard<'_, T> {
    mutex.lock().unwrap_or_else(PoisonError::into_inner)
}

impl Monitor for Preview {
    async fn register_resource(&self, request: ResourceRequest) -> Result<Registration, Error> {
        self.declare(request, None)
    }

    async fn register_outputs(&self, urn: Urn, outputs: Object) -> Result<(), Error> {
        self.state().outputs.insert(urn, outputs);
        Ok(())
    }

    async fn read_resource(&self, request: ReadRequest) -> Result<Registration, Error> {
        self.declare(request.resource, Some(request.id))
    }

    async fn resource_state(&self, urn: Urn) -> Result<Object, Error> {
        Ok(self.state().outputs.get(&urn).cloned().unwrap_or_default())
    }

    async fn resource_exists(&self, request: ExistsRequest) -> Result<Option<bool>, Error> {
        Ok(self.mocks.exists(&request.declaration, &request.token, &request.id))
    }

    async fn invoke(&self, request: InvokeRequest) -> Result<Option<Object>, Error> {
        Ok(self.mocks.result(Some(&request.declaration), &request.token))
    }

    async fn call(&self, request: CallRequest) -> Result<Option<Object>, Error> {
        Ok(self.mocks.result(None, &request.token))
    }

    async fn register_hook(&self, _request: HookRequest) -> Result<(), Error> {
        Ok(())
    }

    async fn require_version(&self, _range: String) -> Result<(), Error> {
        Ok(())
    }

    async fn finish(&self) -> Result<(), Error> {
        Ok(())
    }

    fn answers_at_once(&self) -> bool {
        true
    }
}
