//! `Run`.

use pcl_host::proto::language::{RUN, RunRequest, RunResponse};
use tonic::Code;

use crate::mock::{Behaviour, SCHEMA, Session, shown};
use crate::sandbox::Sandbox;

fn ending(response: &RunResponse) -> &str {
    match (response.bail, response.error.as_str()) {
        (true, "") => "bail",
        (false, "") => "success",
        (_, error) => error,
    }
}

async fn ran(behaviour: Behaviour, program: &str, expected: &str) -> Session {
    let session = Session::with(behaviour).await;
    let response = session.run(&Sandbox::project(program)).await;
    assert_eq!(ending(&response), expected, "{:?}", session.record().log);
    assert_eq!(session.record().finished, expected == "success");
    session
}

#[tokio::test]
async fn registers_resources_with_their_dependencies_options_and_places() {
    let program = r#"resource first "acme:index:Box" { label = "${project()}/${stack()}" }
resource second "acme:index:Box" {
  label = first.id
  options {
    protect = false
    aliases = [{ name = "old", noParent = true }]
  }
}
read found "acme:index:Box" {
  id    = "found-id"
  label = invoke("acme:index:echo", { text = second.label }).text
}
output all { value = [found.id, found.label] }
"#;
    let session = ran(Behaviour::default(), program, "success").await;
    let record = session.record();
    assert_eq!(record.names(), ["shop-dev", "first", "second"]);
    assert_eq!(shown(&record.resource("first").object), r#"{ label = "shop/dev" }"#);
    let second = record.resource("second");
    assert_eq!(second.parent, "urn:pulumi:dev::shop::pulumi:pulumi:Stack::shop-dev");
    assert_eq!(second.dependencies, ["urn:pulumi:dev::shop::acme:index:Box::first"]);
    assert_eq!(second.property_dependencies["label"].urns, second.dependencies);
    assert_eq!((second.protect, second.retain_on_delete), (Some(false), None));
    let alias = second.aliases[0].spec.as_ref().unwrap();
    assert_eq!((&*alias.name, alias.no_parent), ("old", true));
    let place = second.source_position.as_ref().unwrap();
    assert!(place.uri.starts_with("file:///") && place.uri.ends_with("/main.pp"), "{}", place.uri);
    assert_eq!(place.line, 2);
    assert!(second.stack_trace.as_ref().unwrap().frames[0].position.as_ref() == Some(place));
    assert_eq!(shown(&record.outputs[0].outputs), r#"{ all = ["found-id", "first-id"] }"#);
    assert_eq!(record.schemas.len(), 1);
}

#[tokio::test]
async fn dependencies_follow_each_value_through_providers() {
    let program = r#"resource a "acme:index:Box" { label = "a" }
resource b "acme:index:Box" { label = "b" }
resource shelf "acme:index:Shelf" {
  box   = a
  label = b.label
}
resource invoked "acme:index:Box" { label = invoke("acme:index:echo", { text = a.label, spare = b.label }).text }
resource called "acme:index:Box" { label = call(shelf, "swap", { left = a.label, right = b.label }).right }
"#;
    let session = ran(Behaviour::default(), program, "success").await;
    let record = session.record();
    let depends_on = |name| {
        let urns = record.resource(name).dependencies.iter();
        urns.map(|urn| urn.rsplit(':').next().unwrap()).collect::<Vec<_>>()
    };
    assert!(record.resource("shelf").remote);
    assert_eq!(depends_on("shelf"), ["b"], "a reference is no dependency of a remote component");
    assert_eq!(depends_on("invoked"), ["a"]);
    assert_eq!(depends_on("called"), ["b", "shelf"]);
    let receiver = &record.calls[0].args.as_ref().unwrap().fields["__self__"];
    let Some(prost_types::value::Kind::StructValue(receiver)) = &receiver.kind else {
        panic!("no object")
    };
    assert!(receiver.fields.contains_key("urn"));
}

#[tokio::test]
async fn an_error_is_logged_with_its_source_and_nothing_is_registered() {
    let program =
        "resource good \"acme:index:Box\" {}\nresource bad \"acme:index:Box\" { labl = \"a\" }\n";
    let session = ran(Behaviour::default(), program, "bail").await;
    let record = session.record();
    assert!(record.resources.is_empty());
    let [entry] = &record.log[..] else { panic!("{:?}", record.log) };
    assert!(entry.starts_with("Error: [unknown-property] "), "{entry}");
    assert!(entry.contains(" main.pp:2:33") && entry.contains("{ labl = \"a\" }"), "{entry}");
}

#[tokio::test]
async fn no_setting_lets_a_misspelt_block_or_attribute_run() {
    let options = ["{}", "{lenient: true}", "{allow: [unknown-block, unknown-attribute]}"];
    let programs = [r#"resorce logs "acme:index:Box" {}"#, "config key string { secrte = true }"];
    for (options, program) in options.iter().flat_map(|options| programs.map(|it| (options, it))) {
        let (session, project) = (Session::start().await, Sandbox::project(program));
        project.write(
            "Pulumi.yaml",
            &format!("name: shop\nruntime: {{name: pcl, options: {options}}}"),
        );
        assert_eq!(ending(&session.run(&project).await), "bail", "{options} {program}");
        assert!(session.record().resources.is_empty());
    }
}

#[tokio::test]
async fn the_projects_settings_apply() {
    let cases = [
        ("{lenient: true}", r#"resource a "acme:index:Box" { extra = 1 }"#, "success", 1),
        ("{}", "spare = 1", "success", 1),
        ("{allow: [unused]}", "spare = 1", "success", 0),
        ("{deny: [unused]}", "spare = 1", "bail", 1),
    ];
    for (options, program, expected, entries) in cases {
        let (session, project) = (Session::start().await, Sandbox::project(program));
        project.write(
            "Pulumi.yaml",
            &format!("name: shop\nruntime: {{name: pcl, options: {options}}}"),
        );
        assert_eq!(ending(&session.run(&project).await), expected, "{options}");
        assert_eq!(session.record().log.len(), entries, "{options}");
    }
}

#[tokio::test]
async fn a_directory_with_no_program_is_not_an_empty_stack() {
    let session = Session::start().await;
    let response = session.run(&Sandbox::new(&[("main.pcl", "")])).await;
    assert!(response.error.starts_with("there is no `.pp` file in"), "{}", response.error);
    assert!(session.record().resources.is_empty());
}

#[tokio::test]
async fn a_missing_plugin_is_named_with_the_engines_reason() {
    let session = ran(Behaviour::default(), r#"resource a "other:index:Box" {}"#, "bail").await;
    let entry = &session.record().log[0];
    assert!(
        entry.contains("no plugin other") && entry.contains("pulumi plugin install resource other"),
        "{entry}"
    );
}

#[tokio::test]
async fn a_failure_is_logged_unless_the_engine_has_reported_it() {
    let cases = [
        (r#"resource refused "acme:index:Box" {}"#, Some("quota exceeded")),
        (
            "config key string { secret = true }\nb = key",
            Some("`pulumi config set --secret shop:key <value> --stack acme/shop/dev`"),
        ),
        (r#"resource abandoned "acme:index:Box" {}"#, None),
        (r#"resource stopped "acme:index:Box" {}"#, None),
        (r#"output a { value = invoke("acme:index:echo", {}) }"#, Some("`text`: is missing")),
        (r#"pulumi { requiredVersionRange = ">=9.0.0" }"#, Some("3.1.0 is not >=9.0.0")),
    ];
    for (program, cause) in cases {
        let session = ran(Behaviour::default(), program, "bail").await;
        let log = session.record().log.concat();
        assert!(cause.map_or(log.is_empty(), |cause| log.contains(cause)), "{program}: {log}");
    }
}

#[tokio::test]
async fn a_monitor_that_is_gone_is_a_failure_of_the_host() {
    let (session, project) = (Session::start().await, Sandbox::project(""));
    let closed = pcl_host::grpc::Listener::open().unwrap().address().to_string();
    let request = RunRequest { monitor_address: closed, ..session.run_request(&project) };
    assert_eq!(session.refusal(RUN, request).await.code(), Code::Unavailable);
}

#[tokio::test]
async fn secret_config_is_sent_as_a_secret_and_never_logged() {
    let program = r#"config key string {}
resource a "acme:index:Box" { label = "key=${key}" }
output broken { value = [key + 1, secret("opensesame")] }
"#;
    let (session, project) = (Session::start().await, Sandbox::project(program));
    let request = RunRequest {
        config: [("shop:key".into(), "opensesame".into())].into(),
        config_secret_keys: vec!["shop:key".into()],
        ..session.run_request(&project)
    };
    assert_eq!(ending(&session.call(RUN, request).await), "bail");
    let record = session.record();
    assert_eq!(shown(&record.resource("a").object), "{ label = [secret] }");
    let log = record.log.concat();
    assert!(log.contains("main.pp:3") && !log.contains("opensesame"), "{log}");
}

#[tokio::test]
async fn a_reference_is_expanded_and_a_secret_state_stays_secret() {
    let program = r#"resource a "acme:index:Box" {}
resource b "acme:index:Box" { data = a }
output label { value = b.data.label }
"#;
    let session = ran(Behaviour::default(), program, "success").await;
    assert_eq!(shown(&session.record().outputs[0].outputs), "{ label = [secret] }");
}

#[tokio::test]
async fn what_the_monitor_lacks_is_lowered_or_refused() {
    let old = || Behaviour { only_features: Some(&[]), ..Behaviour::default() };
    let first = "resource a \"acme:index:Box\" {}\nresource b \"acme:index:Box\"";
    let session = ran(old(), &format!("{first} {{ data = a }}"), "success").await;
    assert_eq!(shown(&session.record().resource("b").object), r#"{ data = "a-id" }"#);
    for (body, what) in
        [("data = secret(1)", "secrets"), ("options { deletedWith = a }", "`deletedWith`")]
    {
        let session = ran(old(), &format!("{first} {{\n{body}\n}}"), "bail").await;
        assert!(session.record().log[0].contains(&format!("does not support {what}")));
        assert_eq!(session.record().names(), ["shop-dev", "a"]);
    }
    let newer = Behaviour { only_features: Some(&["secrets"]), ..Behaviour::default() };
    ran(newer, &format!("{first} {{ data = secret(1) }}"), "success").await;
}

#[tokio::test]
async fn a_component_with_no_package_block_gets_the_programs_version() {
    let main = "package {\n baseProviderName = \"acme\"\n baseProviderVersion = \"1.2.0\"\n}\ncomponent a \"./part\" {}";
    let (session, project) = (Session::start().await, Sandbox::project(main));
    project.write("part/main.pp", r#"resource b "acme:index:Box" {}"#);
    assert_eq!(ending(&session.run(&project).await), "success");
    let record = session.record();
    assert_eq!((&*record.schemas[0].version, &*record.resource("a-b").version), ("1.2.0", "1.2.0"));
}

#[tokio::test]
async fn a_schema_that_only_a_value_needs_is_loaded_during_the_run() {
    let outer = r#"{"types": {"acme:index:Outer": {"type": "object", "properties": {
      "part": {"$ref": "/parts/v1.0.0/schema.json#/types/parts:index:Part"}}}},"#;
    let schema =
        SCHEMA.replace("pulumi.json#/Any", "#/types/acme:index:Outer").replacen('{', outer, 1);
    let program = "config data { default = { part = { size = 1 } } }\nresource a \"acme:index:Box\" { data = data }";
    let session = ran(Behaviour { schema, ..Behaviour::default() }, program, "success").await;
    assert_eq!(
        shown(&session.record().resource("a").object),
        r#"{ data = { part = { size = "1" } } }"#
    );
}

#[tokio::test]
async fn a_parameterized_package_is_registered_once() {
    let program = r#"package {
  baseProviderName    = "bridge"
  baseProviderVersion = "0.3.0"
  parameterization {
    name    = "acme"
    version = "1.2.0"
    value   = "aGk="
  }
}
resource boxes "acme:index:Box" {
  options { range = 3 }
}
"#;
    let parameters = r#"{"parameterization": {"baseProvider": {"name": "bridge", "version": "0.3.0"}, "parameter": "aGk="},"#;
    let schema = SCHEMA.replacen('{', parameters, 1);
    let session = ran(Behaviour { schema, ..Behaviour::default() }, program, "success").await;
    let record = session.record();
    assert_eq!((&*record.schemas[0].package, &*record.schemas[0].version), ("bridge", "0.3.0"));
    let [package] = &record.packages[..] else { panic!("{} packages", record.packages.len()) };
    assert_eq!(
        (&*package.name, &*package.parameterization.as_ref().unwrap().value),
        ("bridge", &b"hi"[..])
    );
    assert_eq!(record.resource("boxes-2").package_ref, "package-1");
}

#[tokio::test]
async fn the_engines_parallelism_is_kept_full_and_one_means_serial() {
    let project =
        Sandbox::project("resource boxes \"acme:index:Box\" {\n  options { range = 2000 }\n}");
    for (parallel, most) in [(1, 1), (250, 500)] {
        // The mock answers only when `parallel` registrations are waiting.
        let session =
            Session::with(Behaviour { batch: parallel as usize, ..Behaviour::default() }).await;
        let response =
            session.call(RUN, RunRequest { parallel, ..session.run_request(&project) }).await;
        assert_eq!(ending(&response), "success");
        assert_eq!(session.record().resources.len(), 2001);
        assert!(session.record().most_under_way <= most);
    }
}

#[tokio::test]
async fn large_schemas_and_deep_values_pass() {
    let schema =
        SCHEMA.replacen('{', &format!(r#"{{"description": "{}","#, "x".repeat(8 << 20)), 1);
    let deep = format!("{}1{}", "[".repeat(60), "]".repeat(60));
    let program = format!(
        "resource a \"acme:index:Box\" {{ data = {deep} }}\noutput a {{ value = toJSON(a.data) }}"
    );
    let session = ran(Behaviour { schema, ..Behaviour::default() }, &program, "success").await;
    assert!(shown(&session.record().outputs[0].outputs).contains(&deep[40..80]));
}

#[cfg(unix)]
#[tokio::test]
async fn hooks_run_in_the_working_directory_and_keep_secrets() {
    let program = r#"hook resource note {
  command = ["sh", "-c", "echo $0 $1 | tee note.txt", args.name, invoke("acme:index:echo", { text = "made" }).text]
}
hook resource leak { command = ["sh", "-c", "echo $0; exit 3", args.newInputs.label] }
resource a "acme:index:Box" {
  label = secret("opensesame")
  options { hooks = { afterCreate = [note, leak] } }
}
"#;
    let (session, project) = (Session::start().await, Sandbox::project(program));
    let response =
        session.call(RUN, RunRequest { parallel: 1, ..session.run_request(&project) }).await;
    assert_eq!(ending(&response), "success", "{:?}", session.record().log);
    assert_eq!(project.read("note.txt"), "a made\n");
    assert_eq!(session.record().log, ["Info: hook `note`: a made"]);
    assert_eq!(session.record().hook_errors, ["", "the command failed (exit status: 3)"]);
}
