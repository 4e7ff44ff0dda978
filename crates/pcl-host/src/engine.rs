//! The engine's log and version.

use std::sync::Arc;

use crate::grpc::{Client, Status};
use crate::proto::engine::{LOG, LogRequest, REQUIRE_VERSION, RequireVersionRequest, Severity};

/// A connection to the engine.
#[derive(Clone)]
pub(crate) struct Engine {
    address: Arc<str>,
    client: Client,
}

impl Engine {
    pub(crate) fn new(address: String) -> Result<Self, Status> {
        Ok(Self { client: Client::new(&address)?, address: address.into() })
    }

    pub(crate) fn address(&self) -> &str {
        &self.address
    }

    /// Shows `message` to the user, under the resource `urn` unless that is empty.
    pub(crate) async fn log(
        &self,
        severity: Severity,
        message: String,
        urn: &str,
    ) -> Result<(), Status> {
        let request = LogRequest { severity: severity.into(), message, urn: urn.into() };
        self.client.call(LOG, request).await
    }

    /// Fails unless the engine's version is in `range`.
    pub(crate) async fn require_version(&self, range: String) -> Result<(), Status> {
        self.client.call(REQUIRE_VERSION, RequireVersionRequest { range }).await
    }
}
