//! What the engine's resource monitor supports.

use futures_util::future::try_join_all;
use pcl_eval::monitor::Error;
use tonic::Code;

use crate::grpc::{Client, Status};
use crate::proto::monitor::{Feature, FeatureRequest, GET_DEPLOYMENT_INFO, SUPPORTS_FEATURE};

/// The names by which a monitor without `GetDeploymentInfo` is asked.
const NAMES: [(Feature, &str); 10] = [
    (Feature::Secrets, "secrets"),
    (Feature::ResourceReferences, "resourceReferences"),
    (Feature::OutputValues, "outputValues"),
    (Feature::AliasSpecs, "aliasSpecs"),
    (Feature::ReplacementTrigger, "replacementTrigger"),
    (Feature::DeletedWith, "deletedWith"),
    (Feature::ReplaceWith, "replaceWith"),
    (Feature::Parameterization, "parameterization"),
    (Feature::ResourceHooks, "resourceHooks"),
    (Feature::ErrorHooks, "errorHooks"),
];

/// The features that a monitor has.
pub(crate) struct Features(Vec<Feature>);

impl Features {
    pub(crate) async fn ask(monitor: &Client) -> Result<Self, Status> {
        match monitor.call(GET_DEPLOYMENT_INFO, ()).await {
            Ok(info) => Ok(Self(info.features().collect())),
            Err(status) if status.code() == Code::Unimplemented => Self::ask_each(monitor).await,
            Err(status) => Err(status),
        }
    }

    async fn ask_each(monitor: &Client) -> Result<Self, Status> {
        let questions = NAMES.map(|(feature, id)| async move {
            let answer = monitor.call(SUPPORTS_FEATURE, FeatureRequest { id: id.into() }).await?;
            Ok::<_, Status>(answer.has_support.then_some(feature))
        });
        Ok(Self(try_join_all(questions).await?.into_iter().flatten().collect()))
    }

    pub(crate) fn has(&self, feature: Feature) -> bool {
        self.0.contains(&feature)
    }

    /// Fails without `feature`, since the engine would ignore `what` silently.
    pub(crate) fn require(&self, feature: Feature, what: &str) -> Result<(), Error> {
        if self.has(feature) {
            return Ok(());
        }
        Err(Error::Failed(format!("this Pulumi CLI does not support {what}: upgrade it")))
    }
}
