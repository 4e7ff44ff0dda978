//! Registering hooks, and the server through which the engine fires them.

use std::collections::HashMap;
use std::sync::Arc;

use pcl_eval::monitor::{Error, HookKind, HookRequest};
use pcl_value::{Object, Value};
use prost::Message;
use tokio::sync::Mutex;
use tokio_util::sync::{CancellationToken, DropGuard};

use super::values::decode;
use super::{EngineMonitor, Workplace, failed};
use crate::engine::Engine;
use crate::grpc::{Listener, Router, Status};
use crate::proto::Struct;
use crate::proto::callbacks::{
    self, Callback, HookResponse, INVOKE, InvokeRequest, InvokeResponse,
};
use crate::proto::engine::Severity;
use crate::proto::monitor::{
    Feature, REGISTER_ERROR_HOOK, REGISTER_RESOURCE_HOOK, RegisterHookRequest,
};

/// A callback server, which starts with the first hook and stops when it is dropped.
pub(super) struct HookServer {
    address: String,
    hooks: Arc<Hooks>,
    _stop: DropGuard,
}

struct Hooks {
    by_name: Mutex<HashMap<String, HookRequest>>,
    engine: Engine,
    workplace: Workplace,
}

pub(super) async fn register(monitor: &EngineMonitor, request: HookRequest) -> Result<(), Error> {
    let (feature, method, on_dry_run, ignore_errors) = match request.kind {
        HookKind::Resource { on_dry_run, ignore_errors } => {
            (Feature::ResourceHooks, REGISTER_RESOURCE_HOOK, on_dry_run, ignore_errors)
        }
        HookKind::Error => (Feature::ErrorHooks, REGISTER_ERROR_HOOK, false, false),
    };
    monitor.features.require(feature, "this kind of hook")?;
    let server = monitor.hooks.get_or_try_init(async || HookServer::start(monitor)).await?;
    let name = request.name.to_string();
    server.hooks.by_name.lock().await.insert(name.clone(), request);
    let callback =
        Callback { target: server.address.clone(), token: name.clone(), accepts_byte_string: true };
    let message = RegisterHookRequest { name, callback: Some(callback), on_dry_run, ignore_errors };
    monitor.client.call(method, message).await.map_err(failed)
}

impl HookServer {
    fn start(monitor: &EngineMonitor) -> Result<Self, Error> {
        let listener = Listener::open()
            .map_err(|error| Error::Failed(format!("cannot open a port for hooks: {error}")))?;
        let (engine, workplace) = (monitor.engine.clone(), monitor.workplace.clone());
        let hooks = Arc::new(Hooks { by_name: Mutex::default(), engine, workplace });
        let (address, stop) = (listener.address().to_string(), CancellationToken::new());
        tokio::spawn(listener.serve(Router::new(hooks.clone()).unary(INVOKE, fire), stop.clone()));
        Ok(Self { address, hooks, _stop: stop.drop_guard() })
    }
}

async fn fire(hooks: Arc<Hooks>, request: InvokeRequest) -> Result<InvokeResponse, Status> {
    let hook = hooks.by_name.lock().await.get(&request.token).cloned();
    let hook = hook.ok_or_else(|| Status::not_found(format!("no hook `{}`", request.token)))?;
    let event = Event::decode(hook.kind, &request.request)
        .map_err(|error| Status::invalid_argument(error.to_string()))?;
    let response = match (hook.kind, hooks.run(&hook, event).await) {
        (HookKind::Error, Ok(verdict)) => {
            HookResponse { retry: verdict.is_ok(), error: String::new() }
        }
        (_, Ok(Ok(()))) => HookResponse::default(),
        (_, Ok(Err(error)) | Err(error)) => HookResponse { error, retry: false },
    };
    Ok(InvokeResponse { response: response.encode_to_vec() })
}

impl Hooks {
    /// The verdict of the hook's command, or why there is none.
    async fn run(&self, hook: &HookRequest, event: Event) -> Result<Result<(), String>, String> {
        let urn = event.common.urn.clone();
        let args = event.arguments().map_err(|error| error.to_string())?;
        let finished = self.workplace.run(hook.hook.command(args).await?).await?;
        if !finished.output.is_empty() {
            let message = format!("hook `{}`: {}", hook.name, finished.output);
            // The hook's work is done, and a log that is gone does not undo it.
            let _ = self.engine.log(Severity::Info, message, &urn).await;
        }
        Ok(finished.verdict)
    }
}

/// What a hook fires for.
struct Event {
    common: callbacks::HookRequest,
    new_outputs: Option<Struct>,
    old_outputs: Option<Struct>,
}

impl Event {
    /// The requests of both kinds of hook begin with the same fields.
    fn decode(kind: HookKind, bytes: &[u8]) -> Result<Self, prost::DecodeError> {
        let mut common = callbacks::HookRequest::decode(bytes)?;
        let outputs = common.outputs.take();
        let (new_outputs, old_outputs) = match kind {
            HookKind::Error => (None, outputs),
            HookKind::Resource { .. } => {
                (outputs, callbacks::RestOfResourceHookRequest::decode(bytes)?.old_outputs)
            }
        };
        Ok(Self { common, new_outputs, old_outputs })
    }

    fn arguments(self) -> Result<Object, Error> {
        let Self { common, new_outputs, old_outputs } = self;
        let object = |fields| decode(fields).map(Value::from);
        Ok(Object::from_iter([
            ("urn", Value::from(common.urn)),
            ("id", common.id.into()),
            ("name", common.name.into()),
            ("type", common.token.into()),
            ("newInputs", object(common.new_inputs)?),
            ("oldInputs", object(common.old_inputs)?),
            ("newOutputs", object(new_outputs)?),
            ("oldOutputs", object(old_outputs)?),
        ]))
    }
}
