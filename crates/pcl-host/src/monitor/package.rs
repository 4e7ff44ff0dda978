//! Telling the engine which plugin serves a request.

use std::sync::Arc;

use pcl_eval::monitor::{Error, Package, Parameterization};
use pcl_value::SmolStr;

use super::{EngineMonitor, failed};
use crate::proto;
use crate::proto::field::text;
use crate::proto::monitor::{Feature, REGISTER_PACKAGE, RegisterPackageRequest};

/// The fields of a request that select a plugin.
#[derive(Default)]
pub(super) struct Selection {
    pub(super) version: String,
    pub(super) download_url: String,
    pub(super) package_ref: String,
}

impl EngineMonitor {
    /// Selects the plugin of `package`, with what the options say in place of what it does.
    pub(super) async fn select(
        &self,
        package: &Option<Arc<Package>>,
        version: &Option<SmolStr>,
        download_url: &Option<SmolStr>,
    ) -> Result<Selection, Error> {
        let mut selection = Selection {
            version: text(version),
            download_url: text(download_url),
            ..Selection::default()
        };
        match package {
            Some(derived) if derived.parameterization.is_some() || derived.extension.is_some() => {
                selection.package_ref = self.package_ref(derived).await?;
            }
            Some(plugin) => {
                selection.version = text(&version.as_ref().or(plugin.version.as_ref()));
                selection.download_url =
                    text(&download_url.as_ref().or(plugin.download_url.as_ref()));
            }
            None => {}
        }
        Ok(selection)
    }

    async fn package_ref(&self, package: &Arc<Package>) -> Result<String, Error> {
        let mut known = self.package_refs.lock().await;
        if let Some(reference) = known.get(package) {
            return Ok(reference.clone());
        }
        self.features.require(Feature::Parameterization, "parameterized packages")?;
        let request = RegisterPackageRequest {
            name: package.name.to_string(),
            version: text(&package.version),
            download_url: text(&package.download_url),
            parameterization: package.parameterization.as_ref().map(parameters),
            extension: package.extension.as_ref().map(parameters),
        };
        let response = self.client.call(REGISTER_PACKAGE, request).await.map_err(failed)?;
        known.insert(package.clone(), response.reference.clone());
        Ok(response.reference)
    }
}

fn parameters(parameters: &Parameterization) -> proto::Parameterization {
    let Parameterization { name, version, value } = parameters;
    proto::Parameterization {
        name: name.to_string(),
        version: version.to_string(),
        value: value.clone(),
    }
}
