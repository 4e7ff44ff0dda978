//! The service that a language host offers.

use std::collections::BTreeMap;

use super::{Parameterization, PluginInfo, Struct};

service!("pulumirpc.LanguageRuntime" {
    HANDSHAKE = "Handshake"(HandshakeRequest) -> ();
    CANCEL = "Cancel"(()) -> ();
    GET_PLUGIN_INFO = "GetPluginInfo"(()) -> PluginInfo;
    ABOUT = "About"(ProgramRequest) -> AboutResponse;
    RUNTIME_OPTIONS_PROMPTS = "RuntimeOptionsPrompts"(ProgramRequest) -> ();
    TEMPLATE = "Template"(ProgramRequest) -> ();
    INSTALL_DEPENDENCIES = "InstallDependencies"(InstallRequest) -> ();
    GET_REQUIRED_PACKAGES = "GetRequiredPackages"(ProgramRequest) -> RequiredPackages;
    GET_REQUIRED_PLUGINS = "GetRequiredPlugins"(RequiredPluginsRequest) -> RequiredPackages;
    GET_PROGRAM_DEPENDENCIES = "GetProgramDependencies"(DependenciesRequest) -> DependenciesResponse;
    RUN = "Run"(RunRequest) -> RunResponse;
    RUN_PLUGIN = "RunPlugin"(RunPluginRequest) -> RunPluginResponse;
    GENERATE_PROGRAM = "GenerateProgram"(GenerateProgramRequest) -> GenerateResponse;
    GENERATE_PROJECT = "GenerateProject"(GenerateProjectRequest) -> GenerateResponse;
    GENERATE_PACKAGE = "GeneratePackage"(GeneratePackageRequest) -> GenerateResponse;
    PACK = "Pack"(PackRequest) -> PackResponse;
    LINK = "Link"(LinkRequest) -> LinkResponse;
});

#[derive(Clone, Copy, Debug, PartialEq, Eq, prost::Enumeration)]
pub enum Severity {
    Invalid = 0,
    Error = 1,
    Warning = 2,
}

messages! {
    HandshakeRequest {
        [string] engine_address: String = 1,
    }
    ProgramInfo {
        [string] root_directory: String = 1,
        [string] program_directory: String = 2,
        [string] entry_point: String = 3,
        [message] options: Option<Struct> = 4,
    }
    ProgramRequest {
        [message] info: Option<ProgramInfo> = 1,
    }
    AboutResponse {
        [string] executable: String = 1,
        [string] version: String = 2,
    }
    InstallRequest {
        [message] info: Option<ProgramInfo> = 3,
    }
    RequiredPluginsRequest {
        [message] info: Option<ProgramInfo> = 4,
    }
    RequiredPackages {
        [message, repeated] packages: Vec<PackageDependency> = 1,
    }
    PackageDependency {
        [string] name: String = 1,
        [string] kind: String = 2,
        [string] version: String = 3,
        [string] server: String = 4,
        /// The answer to `GetRequiredPlugins` has neither this nor `extension`.
        [message] parameterization: Option<Parameterization> = 6,
        [message] extension: Option<Parameterization> = 7,
    }
    DependenciesRequest {
        [message] info: Option<ProgramInfo> = 5,
    }
    DependenciesResponse {
        [message, repeated] dependencies: Vec<Dependency> = 1,
    }
    Dependency {
        [string] name: String = 1,
        [string] version: String = 2,
    }
    RunRequest {
        [string] project: String = 1,
        [string] stack: String = 2,
        [string] pwd: String = 3,
        [btree_map = "string, string"] config: BTreeMap<String, String> = 6,
        [bool] dry_run: bool = 7,
        [int32] parallel: i32 = 8,
        [string] monitor_address: String = 9,
        [string, repeated] config_secret_keys: Vec<String> = 11,
        [string] organization: String = 12,
        [message] info: Option<ProgramInfo> = 14,
        [string] loader_target: String = 15,
    }
    RunResponse {
        [string] error: String = 1,
        [bool] bail: bool = 2,
    }
    RunPluginRequest {
        [string] pwd: String = 1,
        [string, repeated] args: Vec<String> = 3,
        [string, repeated] env: Vec<String> = 4,
        [message] info: Option<ProgramInfo> = 5,
        [string] kind: String = 6,
        [string] name: String = 7,
        [string] loader_target: String = 9,
    }
    RunPluginResponse {
        /// Exactly one of the three fields is set.
        [bytes, optional] stdout: Option<Vec<u8>> = 1,
        [bytes, optional] stderr: Option<Vec<u8>> = 2,
        [int32, optional] exit_code: Option<i32> = 3,
    }
    GenerateProgramRequest {
        [btree_map = "string, string"] source: BTreeMap<String, String> = 1,
        [string] loader_target: String = 2,
        [bool] strict: bool = 3,
    }
    GenerateProjectRequest {
        [string] source_directory: String = 1,
        [string] target_directory: String = 2,
        [string] project: String = 3,
        [bool] strict: bool = 4,
        [string] loader_target: String = 5,
        [btree_map = "string, string"] local_dependencies: BTreeMap<String, String> = 6,
    }
    GeneratePackageRequest {
        [string] directory: String = 1,
        [string] schema: String = 2,
        [btree_map = "string, bytes"] extra_files: BTreeMap<String, Vec<u8>> = 3,
    }
    GenerateResponse {
        [message, repeated] diagnostics: Vec<Diagnostic> = 1,
        /// Only the answer to `GenerateProgram` has this.
        [btree_map = "string, bytes"] source: BTreeMap<String, Vec<u8>> = 2,
    }
    Diagnostic {
        [enumeration = "Severity"] severity: i32 = 1,
        [string] summary: String = 2,
        [string] detail: String = 3,
        [message] subject: Option<Range> = 4,
    }
    Range {
        [string] filename: String = 1,
        [message] start: Option<Position> = 2,
        [message] end: Option<Position> = 3,
    }
    Position {
        [int64] line: i64 = 1,
        [int64] column: i64 = 2,
        [int64] byte: i64 = 3,
    }
    PackRequest {
        [string] package_directory: String = 1,
        [string] destination_directory: String = 2,
    }
    PackResponse {
        [string] artifact_path: String = 1,
    }
    LinkRequest {
        [message] info: Option<ProgramInfo> = 1,
        [message, repeated] packages: Vec<LinkDependency> = 3,
    }
    LinkDependency {
        [message] package: Option<PackageDependency> = 1,
        [string] path: String = 2,
    }
    LinkResponse {
        [string] import_instructions: String = 1,
    }
}
