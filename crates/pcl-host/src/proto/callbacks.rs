//! The service through which the engine fires hooks.

use super::Struct;

service!("pulumirpc.Callbacks" {
    INVOKE = "Invoke"(InvokeRequest) -> InvokeResponse;
});

messages! {
    Callback {
        [string] target: String = 1,
        [string] token: String = 2,
        [bool] accepts_byte_string: bool = 3,
    }
    InvokeRequest {
        [string] token: String = 1,
        [bytes] request: Vec<u8> = 2,
    }
    InvokeResponse {
        [bytes] response: Vec<u8> = 1,
    }
    HookRequest {
        [string] urn: String = 1,
        [string] id: String = 2,
        [string] name: String = 3,
        [string] token: String = 4,
        [message] new_inputs: Option<Struct> = 5,
        [message] old_inputs: Option<Struct> = 6,
        /// The new ones for a resource hook, and the old ones for an error hook.
        [message] outputs: Option<Struct> = 7,
    }
    RestOfResourceHookRequest {
        [message] old_outputs: Option<Struct> = 8,
    }
    HookResponse {
        [string] error: String = 1,
        /// Only an error hook's response has this.
        [bool] retry: bool = 2,
    }
}
