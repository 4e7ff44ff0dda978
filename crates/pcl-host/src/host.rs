//! The `LanguageRuntime` service: which function answers which call.

use std::sync::{Arc, Mutex, PoisonError};

use futures_util::stream;
use tokio_util::sync::CancellationToken;

use crate::engine::Engine;
use crate::grpc::{Router, Status};
use crate::program::Location;
use crate::proto::PluginInfo;
use crate::proto::language::{self as rpc, AboutResponse, ProgramInfo, ProgramRequest};
use crate::{generate, packages, plugin, run};

const VERSION: &str = env!("CARGO_PKG_VERSION");

/// What all calls share. One host may serve many programs at once.
#[derive(Default)]
pub(crate) struct Host {
    engine: Mutex<Option<Engine>>,
    /// Cancelled when the host is to end, with all that it is running.
    pub(crate) stop: CancellationToken,
}

impl Host {
    /// Takes `address` as that of the engine.
    pub(crate) fn meet(&self, address: String) -> Result<(), Status> {
        *self.engine.lock().unwrap_or_else(PoisonError::into_inner) = Some(Engine::new(address)?);
        Ok(())
    }

    pub(crate) fn engine(&self) -> Result<Engine, Status> {
        let engine = self.engine.lock().unwrap_or_else(PoisonError::into_inner).clone();
        engine.ok_or_else(|| Status::failed_precondition("the host has no address for the engine"))
    }

    pub(crate) fn router(self: Arc<Self>) -> Router<Self> {
        Router::new(self)
            .unary(rpc::HANDSHAKE, async |host, request| host.meet(request.engine_address))
            .unary(rpc::CANCEL, async |host, ()| {
                host.stop.cancel();
                Ok(())
            })
            .blocking(rpc::GET_PLUGIN_INFO, |()| Ok(PluginInfo { version: VERSION.into() }))
            .blocking(rpc::ABOUT, about)
            .blocking(rpc::RUNTIME_OPTIONS_PROMPTS, |request| validate(request.info))
            .blocking(rpc::TEMPLATE, |request| validate(request.info))
            // A program has nothing to install but plugins, which are the engine's to fetch.
            .streaming(rpc::INSTALL_DEPENDENCIES, |_, request| {
                validate(request.info).map(|()| stream::empty())
            })
            .blocking(rpc::GET_REQUIRED_PACKAGES, packages::required_packages)
            .blocking(rpc::GET_REQUIRED_PLUGINS, packages::required_plugins)
            .blocking(rpc::GET_PROGRAM_DEPENDENCIES, packages::dependencies)
            .unary(rpc::RUN, run::run)
            .streaming(rpc::RUN_PLUGIN, plugin::run)
            .blocking(rpc::GENERATE_PROGRAM, generate::program)
            .blocking(rpc::GENERATE_PROJECT, generate::project)
            .blocking(rpc::GENERATE_PACKAGE, generate::package)
            .blocking(rpc::PACK, generate::pack)
            .blocking(rpc::LINK, generate::link)
    }
}

fn validate(info: Option<ProgramInfo>) -> Result<(), Status> {
    Location::new(info.as_ref()).map(drop)
}

fn about(request: ProgramRequest) -> Result<AboutResponse, Status> {
    if request.info.is_some() {
        validate(request.info)?;
    }
    let executable = std::env::current_exe()?.display().to_string();
    Ok(AboutResponse { executable, version: VERSION.into() })
}
