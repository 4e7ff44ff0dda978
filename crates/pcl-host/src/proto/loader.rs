//! The engine's source of schemas.

use super::Parameterization;

service!("codegen.Loader" {
    GET_SCHEMA = "GetSchema"(GetSchemaRequest) -> GetSchemaResponse;
});

messages! {
    GetSchemaRequest {
        [string] package: String = 1,
        [string] version: String = 2,
        [string] download_url: String = 3,
        [message] parameterization: Option<Parameterization> = 4,
    }
    GetSchemaResponse {
        [bytes = "bytes"] schema: prost::bytes::Bytes = 1,
    }
}
