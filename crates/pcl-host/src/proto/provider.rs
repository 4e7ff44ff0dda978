//! The part of a provider's service that a provider of components needs.

use std::collections::BTreeMap;

use super::monitor::{Alias, CustomTimeouts, HookBindings};
use super::{Dependencies, PluginInfo, Struct};

service!("pulumirpc.ResourceProvider" {
    HANDSHAKE = "Handshake"(HandshakeRequest) -> HandshakeResponse;
    GET_PLUGIN_INFO = "GetPluginInfo"(()) -> PluginInfo;
    GET_SCHEMA = "GetSchema"(()) -> GetSchemaResponse;
    CONFIGURE = "Configure"(()) -> ConfigureResponse;
    CONSTRUCT = "Construct"(ConstructRequest) -> ConstructResponse;
    CANCEL = "Cancel"(()) -> ();
});

messages! {
    HandshakeRequest {
        [string] engine_address: String = 1,
        [string] loader_target: String = 9,
    }
    HandshakeResponse {
        [bool] accept_secrets: bool = 1,
        [bool] accept_resources: bool = 2,
        [bool] accept_outputs: bool = 3,
        [bool] accepts_byte_string: bool = 6,
    }
    GetSchemaResponse {
        [string] schema: String = 1,
    }
    ConfigureResponse {
        [bool] accept_secrets: bool = 1,
        [bool] supports_preview: bool = 2,
        [bool] accept_resources: bool = 3,
        [bool] accept_outputs: bool = 4,
    }
    ConstructRequest {
        [string] project: String = 1,
        [string] stack: String = 2,
        [bool] dry_run: bool = 4,
        [int32] parallel: i32 = 5,
        [string] monitor_endpoint: String = 6,
        [string] token: String = 7,
        [string] name: String = 8,
        [string] parent: String = 9,
        [message] inputs: Option<Struct> = 10,
        [btree_map = "string, message"] input_dependencies: BTreeMap<String, Dependencies> = 11,
        [bool, optional] protect: Option<bool> = 12,
        [btree_map = "string, string"] providers: BTreeMap<String, String> = 13,
        [string, repeated] dependencies: Vec<String> = 15,
        [string] organization: String = 17,
        [string, repeated] additional_secret_outputs: Vec<String> = 18,
        [message] custom_timeouts: Option<CustomTimeouts> = 19,
        [string] deleted_with: String = 20,
        [bool, optional] delete_before_replace: Option<bool> = 21,
        [string, repeated] ignore_changes: Vec<String> = 22,
        [string, repeated] replace_on_changes: Vec<String> = 23,
        [bool, optional] retain_on_delete: Option<bool> = 24,
        [bool] accepts_output_values: bool = 25,
        [message] hooks: Option<HookBindings> = 26,
        [string, repeated] replace_with: Vec<String> = 28,
        [message, repeated] aliases: Vec<Alias> = 29,
        [message] replacement_trigger: Option<prost_types::Value> = 30,
    }
    ConstructResponse {
        [string] urn: String = 1,
        [message] state: Option<Struct> = 2,
        [btree_map = "string, message"] state_dependencies: BTreeMap<String, Dependencies> = 3,
    }
}
