//! Registering and reading resources.

use pcl_eval::monitor::{
    Error, ReadRequest, Registration, ResourceKind, ResourceRequest, ResourceStatus,
};
use pcl_value::{Object, Urn, wire};

use super::position::trace;
use super::values::{Carry, decode, decode_with, dependencies};
use super::{EngineMonitor, options};
use crate::proto::field::{filled, text, texts};
use crate::proto::monitor::{
    self as proto, Feature, READ_RESOURCE, REGISTER_OUTPUTS, REGISTER_RESOURCE, SUCCESS,
};

pub(super) async fn register(
    monitor: &EngineMonitor,
    mut request: ResourceRequest,
) -> Result<Registration, Error> {
    let remote = request.kind == ResourceKind::RemoteComponent;
    if remote {
        request.inputs = monitor.for_provider_code(&request.inputs);
    }
    let ResourceRequest { options, package, inputs, .. } = &request;
    let plugin = monitor.select(package, &options.version, &options.plugin_download_url).await?;
    // A provider that constructs a component passes each value's dependencies on to its children.
    let carry = if remote { Carry::Within(Feature::OutputValues) } else { Carry::Beside };
    let source_position = request.position.as_ref().and_then(|place| monitor.position(place));
    let message = proto::RegisterRequest {
        token: request.token.to_string(),
        name: request.name.to_string(),
        custom: request.kind == ResourceKind::Custom,
        remote,
        object: monitor.encode(inputs, carry)?,
        dependencies: texts(&request.dependencies()),
        property_dependencies: dependencies(inputs),
        version: plugin.version,
        plugin_download_url: plugin.download_url,
        package_ref: plugin.package_ref,
        stack_trace: source_position.clone().map(trace),
        source_position,
        accept_secrets: true,
        accept_resources: true,
        accepts_byte_string: true,
        supports_partial_values: true,
        supports_result_reporting: true,
        ..options::to_message(monitor, options)?
    };
    let response = monitor.step(REGISTER_RESOURCE, message).await?;
    Ok(Registration {
        urn: response.urn.into(),
        id: known_id(response.id),
        outputs: decode_with(response.object, response.property_dependencies)?,
        status: status(response.result, response.unknown),
    })
}

pub(super) async fn read(
    monitor: &EngineMonitor,
    ReadRequest { id, resource }: ReadRequest,
) -> Result<Registration, Error> {
    let ResourceRequest { options, package, .. } = &resource;
    let plugin = monitor.select(package, &options.version, &options.plugin_download_url).await?;
    let id = id.as_str().unwrap_or(wire::UNKNOWN);
    let source_position = resource.position.as_ref().and_then(|place| monitor.position(place));
    let message = proto::ReadRequest {
        id: id.into(),
        token: resource.token.to_string(),
        name: resource.name.to_string(),
        parent: text(&options.parent),
        properties: monitor.encode(&resource.inputs, Carry::Beside)?,
        dependencies: texts(&resource.dependencies()),
        provider: text(&options.provider),
        version: plugin.version,
        plugin_download_url: plugin.download_url,
        package_ref: plugin.package_ref,
        additional_secret_outputs: texts(&options.additional_secret_outputs),
        stack_trace: source_position.clone().map(trace),
        source_position,
        accept_secrets: true,
        accept_resources: true,
        accepts_byte_string: true,
    };
    let response = monitor.step(READ_RESOURCE, message).await?;
    Ok(Registration {
        urn: response.urn.into(),
        id: known_id(response.id).or_else(|| known_id(id.into())),
        outputs: decode(response.properties)?,
        status: status(response.result, response.unknown),
    })
}

pub(super) async fn register_outputs(
    monitor: &EngineMonitor,
    urn: Urn,
    outputs: Object,
) -> Result<(), Error> {
    let outputs = monitor.encode(&outputs, Carry::Beside)?;
    monitor
        .step(REGISTER_OUTPUTS, proto::RegisterOutputsRequest { urn: urn.to_string(), outputs })
        .await
}

/// The id in a string field, unless it is empty or unknown.
pub(super) fn known_id(id: String) -> Option<pcl_value::SmolStr> {
    filled(id).filter(|id| id != wire::UNKNOWN)
}

fn status(result: i32, unknown: bool) -> ResourceStatus {
    match (result, unknown) {
        (SUCCESS, false) => ResourceStatus::Ready,
        (SUCCESS, true) => ResourceStatus::Unknown,
        _ => ResourceStatus::Failed,
    }
}
