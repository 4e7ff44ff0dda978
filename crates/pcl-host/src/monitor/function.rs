//! Invokes, method calls and questions about resources.

use pcl_eval::monitor::{CallRequest, Error, ExistsRequest, InvokeRequest, ProviderRef};
use pcl_value::{Object, Resource, Urn, Value, wire};

use super::values::{Carry, decode, decode_with, dependencies, properties};
use super::{EngineMonitor, failed};
use crate::proto::CheckFailure;
use crate::proto::field::{text, texts};
use crate::proto::monitor::{self as proto, CALL, EXISTS_RESOURCE, Feature, INVOKE};

pub(super) async fn invoke(
    monitor: &EngineMonitor,
    request: InvokeRequest,
) -> Result<Option<Object>, Error> {
    let InvokeRequest { options, package, arguments, .. } = &request;
    let is_unknown = arguments.values().any(Value::holds_unknown);
    if is_unknown && !monitor.features.has(Feature::InvokeDependsOn) {
        return Ok(None); // Such an engine would hand the unknowns to the provider.
    }
    let plugin = monitor.select(package, &options.version, &options.plugin_download_url).await?;
    let message = proto::InvokeRequest {
        token: request.token.to_string(),
        args: monitor.encode(arguments, Carry::Within(Feature::InvokeOutputValues))?,
        provider: text(&options.provider),
        parent: text(&options.parent),
        depends_on: texts(&options.depends_on),
        version: plugin.version,
        plugin_download_url: plugin.download_url,
        package_ref: plugin.package_ref,
        source_position: monitor.position(&request.position),
        accept_output_values: monitor.features.has(Feature::InvokeOutputValues),
        ..proto::InvokeRequest::default()
    };
    send_invoke(monitor, message).await
}

pub(super) async fn resource_state(monitor: &EngineMonitor, urn: Urn) -> Result<Object, Error> {
    let message = proto::InvokeRequest {
        token: "pulumi:pulumi:getResource".into(),
        args: monitor.encode(&Object::from_iter([("urn", Value::from(&urn))]), Carry::Beside)?,
        ..proto::InvokeRequest::default()
    };
    let result = send_invoke(monitor, message).await?.unwrap_or_default();
    Ok(result.get("state").and_then(properties).unwrap_or_default())
}

async fn send_invoke(
    monitor: &EngineMonitor,
    message: proto::InvokeRequest,
) -> Result<Option<Object>, Error> {
    let message =
        proto::InvokeRequest { accept_resources: true, accepts_byte_string: true, ..message };
    let response = monitor.client.call(INVOKE, message).await.map_err(failed)?;
    refuse_failures(&response.failures)?;
    (!response.unknown).then(|| decode(response.result)).transpose()
}

pub(super) async fn call(
    monitor: &EngineMonitor,
    request: CallRequest,
) -> Result<Option<Object>, Error> {
    let CallRequest { package, version, plugin_download_url, provider, .. } = &request;
    let arguments =
        &with_bare_receiver(&monitor.for_provider_code(&request.arguments), provider.as_ref());
    let plugin = monitor.select(package, version, plugin_download_url).await?;
    let message = proto::CallRequest {
        token: request.token.to_string(),
        args: monitor.encode(arguments, Carry::Within(Feature::CallOutputValues))?,
        arg_dependencies: dependencies(arguments),
        provider: text(provider),
        version: plugin.version,
        plugin_download_url: plugin.download_url,
        package_ref: plugin.package_ref,
        source_position: monitor.position(&request.position),
        accepts_byte_string: true,
        accept_output_values: monitor.features.has(Feature::CallOutputValues),
    };
    let response = monitor.client.call(CALL, message).await.map_err(failed)?;
    refuse_failures(&response.failures)?;
    decode_with(response.result, response.result_dependencies).map(Some)
}

/// The engine finds the provider by the receiver's reference. It does not look inside a mark, and
/// knows a provider that is yet to be made by the sentinel for its id.
fn with_bare_receiver(arguments: &Object, provider: Option<&ProviderRef>) -> Object {
    const RECEIVER: &str = "__self__";
    let Some(receiver) = arguments.get(RECEIVER).and_then(Value::as_resource) else {
        return arguments.clone();
    };
    let is_pending = provider.is_some_and(|it| it.urn == receiver.urn && it.id.is_none());
    let id = if is_pending { Some(wire::UNKNOWN.into()) } else { receiver.id.clone() };
    arguments.with(RECEIVER, Resource::reference(receiver.urn.clone(), id))
}

pub(super) async fn exists(
    monitor: &EngineMonitor,
    request: ExistsRequest,
) -> Result<Option<bool>, Error> {
    let plugin = monitor.select(&request.package, &None, &None).await?;
    let message = proto::ExistsRequest {
        token: request.token.to_string(),
        id: request.id.to_string(),
        parent: text(&request.parent),
        properties: monitor.encode(&request.state, Carry::Beside)?,
        version: plugin.version,
        plugin_download_url: plugin.download_url,
        package_ref: plugin.package_ref,
    };
    let response = monitor.client.call(EXISTS_RESOURCE, message).await.map_err(failed)?;
    Ok((!response.unknown).then_some(response.exists))
}

fn refuse_failures(failures: &[CheckFailure]) -> Result<(), Error> {
    let describe = |CheckFailure { property, reason }: &CheckFailure| match property.as_str() {
        "" => reason.clone(),
        _ => format!("`{property}`: {reason}"),
    };
    match failures {
        [] => Ok(()),
        _ => Err(Error::Failed(failures.iter().map(describe).collect::<Vec<_>>().join("; "))),
    }
}
