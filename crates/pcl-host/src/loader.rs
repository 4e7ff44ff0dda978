//! Schemas from the engine's loader service.

use std::collections::HashMap;
use std::sync::{Arc, Mutex, PoisonError};

use pcl::schema::{LoadError, Loader, Package, PackageRequest};
use pcl_value::SmolStr;
use tokio::runtime::Handle;
use tokio::task::block_in_place;

use crate::grpc::{Client, Status, explain};
use crate::packages;
use crate::proto::loader::{GET_SCHEMA, GetSchemaRequest};

type Loaded = Result<Arc<Package>, LoadError>;

/// Asks the engine for each package once. Loading blocks the thread.
pub(crate) struct EngineLoader {
    client: Option<Client>,
    runtime: Handle,
    /// What is loaded for a package that the program does not describe.
    defaults: Vec<PackageRequest>,
    loaded: Mutex<HashMap<PackageRequest, Loaded>>,
}

impl EngineLoader {
    /// A loader over the service at `target`. If that is empty, no package loads.
    pub(crate) fn new(target: &str) -> Result<Self, Status> {
        let client = (!target.is_empty()).then(|| Client::new(target)).transpose()?;
        Ok(Self {
            client,
            runtime: Handle::current(),
            defaults: Vec::new(),
            loaded: Mutex::default(),
        })
    }

    /// Loads one of `defaults` where only its name is asked for.
    pub(crate) fn with_defaults(self, defaults: Vec<PackageRequest>) -> Self {
        Self { defaults, ..self }
    }

    fn fetch(&self, request: &PackageRequest) -> Loaded {
        let client = self.client.as_ref().ok_or_else(|| LoadError::missing(request))?;
        let plugin = packages::dependency(request);
        let install = format!("pulumi plugin install resource {} {}", plugin.name, plugin.version);
        let message = GetSchemaRequest {
            package: plugin.name,
            version: plugin.version,
            download_url: plugin.server,
            parameterization: plugin.parameterization,
        };
        // A type of another package may first be needed while the program runs, within a task.
        let response = block_in_place(|| self.runtime.block_on(client.call(GET_SCHEMA, message)));
        let response = response.map_err(|status| LoadError::Missing {
            request: Box::new(request.clone()),
            notes: vec![explain(&status)],
            help: Some(format!("if its plugin is missing, run `{}`", install.trim_end())),
        })?;
        let package = Package::from_bytes(&request.to_string(), response.schema)?;
        Ok(Arc::new(package.with_default_version(request.version.clone())))
    }
}

impl Loader for EngineLoader {
    fn load(&self, request: &PackageRequest) -> Loaded {
        let is_default =
            |default: &&PackageRequest| *request == PackageRequest::new(default.name.clone(), None);
        let request = self.defaults.iter().find(is_default).unwrap_or(request);
        let mut loaded = self.loaded.lock().unwrap_or_else(PoisonError::into_inner);
        loaded.entry(request.clone()).or_insert_with(|| self.fetch(request)).clone()
    }

    fn available(&self) -> Vec<SmolStr> {
        Vec::new()
    }
}
