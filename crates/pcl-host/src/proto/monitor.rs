//! The resource monitor: what a running program asks of the engine.

use std::collections::BTreeMap;

use super::callbacks::Callback;
use super::{CheckFailure, Dependencies, Parameterization, Struct};

service!("pulumirpc.ResourceMonitor" {
    GET_DEPLOYMENT_INFO = "GetDeploymentInfo"(()) -> DeploymentInfo;
    SUPPORTS_FEATURE = "SupportsFeature"(FeatureRequest) -> FeatureResponse;
    REGISTER_PACKAGE = "RegisterPackage"(RegisterPackageRequest) -> RegisterPackageResponse;
    REGISTER_RESOURCE = "RegisterResource"(RegisterRequest) -> RegisterResponse;
    REGISTER_OUTPUTS = "RegisterResourceOutputs"(RegisterOutputsRequest) -> ();
    READ_RESOURCE = "ReadResource"(ReadRequest) -> ReadResponse;
    EXISTS_RESOURCE = "ExistsResource"(ExistsRequest) -> ExistsResponse;
    INVOKE = "Invoke"(InvokeRequest) -> InvokeResponse;
    CALL = "Call"(CallRequest) -> CallResponse;
    REGISTER_RESOURCE_HOOK = "RegisterResourceHook"(RegisterHookRequest) -> ();
    REGISTER_ERROR_HOOK = "RegisterErrorHook"(RegisterHookRequest) -> ();
    SIGNAL_AND_WAIT = "SignalAndWaitForShutdown"(()) -> ();
});

#[derive(Clone, Copy, Debug, PartialEq, Eq, prost::Enumeration)]
pub enum Feature {
    Secrets = 0,
    ResourceReferences = 1,
    OutputValues = 2,
    AliasSpecs = 3,
    ReplacementTrigger = 4,
    DeletedWith = 5,
    ReplaceWith = 6,
    Parameterization = 9,
    ResourceHooks = 10,
    ErrorHooks = 11,
    ByteString = 13,
    InvokeDependsOn = 14,
    InvokeOutputValues = 17,
    CallOutputValues = 18,
}

/// The `result` of a registration or a read that did not fail.
pub const SUCCESS: i32 = 0;

messages! {
    DeploymentInfo {
        [enumeration = "Feature", repeated] features: Vec<i32> = 8,
    }
    FeatureRequest {
        [string] id: String = 1,
    }
    FeatureResponse {
        [bool] has_support: bool = 1,
    }
    RegisterPackageRequest {
        [string] name: String = 1,
        [string] version: String = 2,
        [string] download_url: String = 3,
        [message] parameterization: Option<Parameterization> = 5,
        [message] extension: Option<Parameterization> = 6,
    }
    RegisterPackageResponse {
        [string] reference: String = 1,
    }
    RegisterRequest {
        [string] token: String = 1,
        [string] name: String = 2,
        [string] parent: String = 3,
        [bool] custom: bool = 4,
        [message] object: Option<Struct> = 5,
        [bool, optional] protect: Option<bool> = 6,
        [string, repeated] dependencies: Vec<String> = 7,
        [string] provider: String = 8,
        [btree_map = "string, message"] property_dependencies: BTreeMap<String, Dependencies> = 9,
        [bool] delete_before_replace: bool = 10,
        [string] version: String = 11,
        [string, repeated] ignore_changes: Vec<String> = 12,
        [bool] accept_secrets: bool = 13,
        [string, repeated] additional_secret_outputs: Vec<String> = 14,
        [string] import_id: String = 16,
        [message] custom_timeouts: Option<CustomTimeouts> = 17,
        [bool] delete_before_replace_defined: bool = 18,
        [bool] supports_partial_values: bool = 19,
        [bool] remote: bool = 20,
        [bool] accept_resources: bool = 21,
        [btree_map = "string, string"] providers: BTreeMap<String, String> = 22,
        [string, repeated] replace_on_changes: Vec<String> = 23,
        [string] plugin_download_url: String = 24,
        [bool, optional] retain_on_delete: Option<bool> = 25,
        [message, repeated] aliases: Vec<Alias> = 26,
        [string] deleted_with: String = 27,
        [bool] alias_specs: bool = 28,
        [message] source_position: Option<SourcePosition> = 29,
        [bool] supports_result_reporting: bool = 32,
        [string] package_ref: String = 33,
        [message] hooks: Option<HookBindings> = 34,
        [message] stack_trace: Option<StackTrace> = 35,
        [string, repeated] hide_diffs: Vec<String> = 37,
        [string, repeated] replace_with: Vec<String> = 38,
        [message] replacement_trigger: Option<prost_types::Value> = 39,
        [btree_map = "string, string"] env_var_mappings: BTreeMap<String, String> = 41,
        [bool] accepts_byte_string: bool = 42,
    }
    CustomTimeouts {
        [string] create: String = 1,
        [string] update: String = 2,
        [string] delete: String = 3,
        [string] read: String = 4,
    }
    HookBindings {
        [string, repeated] before_create: Vec<String> = 1,
        [string, repeated] after_create: Vec<String> = 2,
        [string, repeated] before_update: Vec<String> = 3,
        [string, repeated] after_update: Vec<String> = 4,
        [string, repeated] before_delete: Vec<String> = 5,
        [string, repeated] after_delete: Vec<String> = 6,
        [string, repeated] on_error: Vec<String> = 7,
    }
    Alias {
        /// Exactly one of the two fields is set.
        [string, optional] urn: Option<String> = 1,
        [message] spec: Option<AliasSpec> = 2,
    }
    AliasSpec {
        [string] name: String = 1,
        [string] token: String = 2,
        [string] stack: String = 3,
        [string] project: String = 4,
        /// At most one of this and `no_parent` is set.
        [string] parent_urn: String = 5,
        [bool] no_parent: bool = 6,
    }
    SourcePosition {
        [string] uri: String = 1,
        [uint32] line: u32 = 2,
        [uint32] column: u32 = 3,
    }
    StackTrace {
        [message, repeated] frames: Vec<StackFrame> = 1,
    }
    StackFrame {
        [message] position: Option<SourcePosition> = 1,
    }
    RegisterResponse {
        [string] urn: String = 1,
        [string] id: String = 2,
        [message] object: Option<Struct> = 3,
        [btree_map = "string, message"] property_dependencies: BTreeMap<String, Dependencies> = 6,
        [int32] result: i32 = 7,
        [bool] unknown: bool = 8,
    }
    RegisterOutputsRequest {
        [string] urn: String = 1,
        [message] outputs: Option<Struct> = 2,
    }
    ReadRequest {
        [string] id: String = 1,
        [string] token: String = 2,
        [string] name: String = 3,
        [string] parent: String = 4,
        [message] properties: Option<Struct> = 5,
        [string, repeated] dependencies: Vec<String> = 6,
        [string] provider: String = 7,
        [string] version: String = 8,
        [bool] accept_secrets: bool = 9,
        [string, repeated] additional_secret_outputs: Vec<String> = 10,
        [bool] accept_resources: bool = 12,
        [string] plugin_download_url: String = 13,
        [message] source_position: Option<SourcePosition> = 14,
        [string] package_ref: String = 16,
        [message] stack_trace: Option<StackTrace> = 17,
        [bool] accepts_byte_string: bool = 19,
    }
    ReadResponse {
        [string] urn: String = 1,
        [message] properties: Option<Struct> = 2,
        [int32] result: i32 = 3,
        [bool] unknown: bool = 4,
        [string] id: String = 5,
    }
    ExistsRequest {
        [string] token: String = 1,
        [string] id: String = 2,
        [string] parent: String = 3,
        [message] properties: Option<Struct> = 4,
        [string] version: String = 6,
        [string] plugin_download_url: String = 7,
        [string] package_ref: String = 9,
    }
    ExistsResponse {
        [bool] exists: bool = 1,
        [bool] unknown: bool = 2,
    }
    InvokeRequest {
        [string] token: String = 1,
        [message] args: Option<Struct> = 2,
        [string] provider: String = 3,
        [string] version: String = 4,
        [bool] accept_resources: bool = 5,
        [string] plugin_download_url: String = 6,
        [message] source_position: Option<SourcePosition> = 7,
        [string] package_ref: String = 9,
        [bool] accepts_byte_string: bool = 12,
        [string, repeated] depends_on: Vec<String> = 13,
        [string] parent: String = 15,
        [bool] accept_output_values: bool = 16,
    }
    InvokeResponse {
        [message] result: Option<Struct> = 1,
        [message, repeated] failures: Vec<CheckFailure> = 2,
        [bool] unknown: bool = 3,
    }
    CallRequest {
        [string] token: String = 1,
        [message] args: Option<Struct> = 2,
        [btree_map = "string, message"] arg_dependencies: BTreeMap<String, Dependencies> = 3,
        [string] provider: String = 4,
        [string] version: String = 5,
        [string] plugin_download_url: String = 13,
        [message] source_position: Option<SourcePosition> = 15,
        [string] package_ref: String = 17,
        [bool] accepts_byte_string: bool = 20,
        [bool] accept_output_values: bool = 21,
    }
    CallResponse {
        [message] result: Option<Struct> = 1,
        [btree_map = "string, message"] result_dependencies: BTreeMap<String, Dependencies> = 2,
        [message, repeated] failures: Vec<CheckFailure> = 3,
    }
    RegisterHookRequest {
        [string] name: String = 1,
        [message] callback: Option<Callback> = 2,
        /// Only a resource hook has this and `ignore_errors`.
        [bool] on_dry_run: bool = 3,
        [bool] ignore_errors: bool = 4,
    }
}
