//! The engine's own services.

service!("pulumirpc.Engine" {
    LOG = "Log"(LogRequest) -> ();
    REQUIRE_VERSION = "RequirePulumiVersion"(RequireVersionRequest) -> ();
});

#[derive(Clone, Copy, Debug, PartialEq, Eq, prost::Enumeration)]
pub enum Severity {
    Debug = 0,
    Info = 1,
    Warning = 2,
    Error = 3,
}

messages! {
    LogRequest {
        [enumeration = "Severity"] severity: i32 = 1,
        [string] message: String = 2,
        [string] urn: String = 3,
    }
    RequireVersionRequest {
        [string] range: String = 1,
    }
}
