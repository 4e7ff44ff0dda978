//! The `ResourceProvider` service of a plugin: `GetSchema` and `Construct`.

use std::sync::Arc;

use pcl_eval::monitor::Error;
use pcl_eval::{ComponentRoot, Evaluator, Outcome, Settings, masked_sources};
use tokio::sync::{Mutex, OnceCell, oneshot};
use tokio_util::sync::CancellationToken;

use super::{Library, schema};
use crate::engine::Engine;
use crate::grpc::{Router, Status, unblock};
use crate::loader::EngineLoader;
use crate::monitor::values::{Carry, decode_with, dependencies};
use crate::monitor::{EngineMonitor, Workplace, options};
use crate::program::Location;
use crate::proto::PluginInfo;
use crate::proto::language::RunPluginRequest;
use crate::proto::provider::{
    self as rpc, ConfigureResponse, ConstructRequest, ConstructResponse, GetSchemaResponse,
    HandshakeRequest, HandshakeResponse,
};
use crate::{report, run};

type Reply = oneshot::Sender<Result<ConstructResponse, Status>>;

/// A running plugin.
pub(super) struct Provider {
    location: Location,
    default_name: String,
    workplace: Workplace,
    engine: Engine,
    /// The engine gives it when it starts the plugin, or in the handshake.
    loader_target: Mutex<String>,
    /// Loaded on first use: an engine that is starting a plugin may not serve schemas meanwhile.
    library: OnceCell<Library>,
    stop: CancellationToken,
}

impl Provider {
    pub(super) fn new(
        request: &RunPluginRequest,
        engine: Engine,
        stop: CancellationToken,
    ) -> Result<Self, Status> {
        let location = Location::new(request.info.as_ref())?;
        let variables = request.env.iter().filter_map(|variable| variable.split_once('='));
        let workplace = Workplace {
            // A component's files come with it, wherever it is used.
            directory: location.directory.clone(),
            environment: variables.map(|(name, value)| (name.into(), value.into())).collect(),
        };
        let folder = location.root.file_name().unwrap_or_default().to_string_lossy();
        let name = if request.name.is_empty() { &*folder } else { &request.name };
        let default_name = name.trim_start_matches("pulumi-resource-").to_owned();
        let loader_target = Mutex::new(request.loader_target.clone());
        Ok(Self {
            location,
            default_name,
            workplace,
            engine,
            loader_target,
            library: OnceCell::new(),
            stop,
        })
    }

    pub(super) fn router(self) -> Router<Self> {
        Router::new(Arc::new(self))
            .unary(rpc::HANDSHAKE, Self::handshake)
            .blocking(rpc::GET_PLUGIN_INFO, |()| Ok(PluginInfo::default()))
            .blocking(rpc::CONFIGURE, |()| {
                Ok(ConfigureResponse {
                    accept_secrets: true,
                    supports_preview: true,
                    accept_resources: true,
                    accept_outputs: true,
                })
            })
            .unary(rpc::GET_SCHEMA, async |provider, ()| {
                Ok(GetSchemaResponse {
                    schema: schema::describe(provider.library().await?).to_string(),
                })
            })
            .unary(rpc::CONSTRUCT, Self::construct)
            .unary(rpc::CANCEL, async |provider, ()| {
                provider.stop.cancel();
                Ok(())
            })
    }

    async fn handshake(
        self: Arc<Self>,
        request: HandshakeRequest,
    ) -> Result<HandshakeResponse, Status> {
        if !request.loader_target.is_empty() {
            *self.loader_target.lock().await = request.loader_target;
        }
        Ok(HandshakeResponse {
            accept_secrets: true,
            accept_resources: true,
            accept_outputs: true,
            accepts_byte_string: true,
        })
    }

    async fn library(&self) -> Result<&Library, Status> {
        let load = async || {
            let loader = EngineLoader::new(&self.loader_target.lock().await)?;
            let (location, name) = (self.location.clone(), self.default_name.clone());
            unblock(move || Library::load(&location, &name, loader)).await
        };
        self.library.get_or_try_init(load).await
    }

    /// The component runs in a task of its own, since its hooks fire long after the answer.
    async fn construct(
        self: Arc<Self>,
        request: ConstructRequest,
    ) -> Result<ConstructResponse, Status> {
        let (reply, answer) = oneshot::channel();
        let stop = self.stop.clone();
        let task = tokio::spawn(
            stop.run_until_cancelled_owned(async move { self.evaluate(request, reply).await }),
        );
        match answer.await {
            Ok(response) => response,
            Err(_) => Err(task
                .await
                .ok()
                .flatten()
                .and_then(Result::err)
                .unwrap_or_else(|| Status::cancelled("the plugin has stopped"))),
        }
    }

    async fn evaluate(&self, request: ConstructRequest, reply: Reply) -> Result<(), Status> {
        let library = self.library().await?;
        let checked = library.component(&request.token)?;
        let (engine, workplace) = (self.engine.clone(), self.workplace.clone());
        let monitor = EngineMonitor::connect(&request.monitor_endpoint, engine, workplace).await?;
        let evaluator = Evaluator::new(checked, self.settings(&request));
        let root =
            component_root(request).map_err(|error| Status::invalid_argument(error.to_string()))?;
        let done = |outcome: Outcome| {
            let errors = || {
                report::errors(&masked_sources(checked), &outcome.diagnostics, &self.location.root)
            };
            // No one waits for the answer only if the engine has given up.
            let _ = reply.send(response(&monitor, &outcome, errors));
        };
        evaluator.construct(&monitor, root, done).await;
        Ok(())
    }

    fn settings(&self, request: &ConstructRequest) -> Settings {
        Settings {
            project: request.project.as_str().into(),
            stack: request.stack.as_str().into(),
            organization: request.organization.as_str().into(),
            working_directory: self.workplace.directory.clone(),
            root_directory: self.location.root.clone(),
            preview: request.dry_run,
            parallelism: run::window(request.parallel),
            ..Settings::default()
        }
    }
}

fn component_root(request: ConstructRequest) -> Result<ComponentRoot, Error> {
    Ok(ComponentRoot {
        options: options::from_construct(&request)?,
        token: request.token.into(),
        name: request.name.into(),
        inputs: decode_with(request.inputs, request.input_dependencies)?,
    })
}

fn response(
    monitor: &EngineMonitor,
    outcome: &Outcome,
    errors: impl FnOnce() -> String,
) -> Result<ConstructResponse, Status> {
    match (outcome.status, &outcome.urn) {
        (pcl_eval::Status::Succeeded, Some(urn)) => Ok(ConstructResponse {
            urn: urn.to_string(),
            state: monitor
                .encode(&outcome.outputs, Carry::Beside)
                .map_err(|error| Status::unknown(error.to_string()))?,
            state_dependencies: dependencies(&outcome.outputs),
        }),
        _ if outcome.diagnostics.is_empty() => {
            Err(Status::aborted("a resource of the component failed"))
        }
        _ => Err(Status::unknown(errors())),
    }
}
