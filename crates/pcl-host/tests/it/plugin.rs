//! `RunPlugin`, and the provider that it starts.

use pcl_host::grpc::Client;
use pcl_host::proto::language::{self, RUN_PLUGIN, RunPluginRequest, RunPluginResponse};
use pcl_host::proto::provider::{CANCEL, CONSTRUCT, ConstructRequest, GET_SCHEMA};
use pcl_host::proto::{Dependencies, monitor};
use serde_json::{Value, json};
use tonic::Streaming;

use crate::mock::{Session, client_of, fields, shown};
use crate::sandbox::Sandbox;

const SITE: &str = r#"config title string { description = "The heading." }
config limits "object({ pages = int })" { default = { pages = 1 } }
config key string {
  secret   = true
  nullable = true
}
resource page "acme:index:Box" {
  label = title
  data  = [limits.pages, key]
}
output label { value = page.label }
output tags { value = ["a", "b"] }
"#;

fn library(site: &str) -> Sandbox {
    Sandbox::new(&[("PulumiPlugin.yaml", "runtime: pcl\n"), ("static-site/main.pp", site)])
}

async fn start(session: &Session, library: &Sandbox) -> (Client, Streaming<RunPluginResponse>) {
    let request = RunPluginRequest {
        info: library.info(),
        kind: "resource".into(),
        name: "web".into(),
        env: vec!["REGION=north".into()],
        loader_target: session.address.clone(),
        ..Default::default()
    };
    let mut output = session.host.stream(RUN_PLUGIN, request).await.unwrap();
    let port = output.message().await.unwrap().unwrap().stdout.unwrap();
    (client_of(str::from_utf8(&port).unwrap()), output)
}

fn construct(session: &Session, inputs: &str) -> ConstructRequest {
    ConstructRequest {
        project: "shop".into(),
        stack: "dev".into(),
        monitor_endpoint: session.address.clone(),
        token: "web:index:StaticSite".into(),
        name: "home".into(),
        inputs: fields(inputs),
        ..Default::default()
    }
}

#[tokio::test]
async fn the_schema_comes_from_config_and_outputs() {
    let (session, library) = (Session::start().await, library(SITE));
    let (provider, _output) = start(&session, &library).await;
    let schema: Value =
        serde_json::from_str(&provider.call(GET_SCHEMA, ()).await.unwrap().schema).unwrap();
    let expected = json!({
        "name": "web",
        "resources": {"web:index:StaticSite": {
            "isComponent": true,
            "inputProperties": {
                "title": {"type": "string", "description": "The heading."},
                "limits": {"$ref": "#/types/web:index:StaticSiteLimits"},
                "key": {"type": "string", "secret": true},
            },
            "requiredInputs": ["title"],
            "properties": {"label": {"type": "string"}, "tags": {"type": "array", "items": {"type": "string"}}},
            "required": ["label", "tags"],
        }},
        "types": {"web:index:StaticSiteLimits": {
            "type": "object", "properties": {"pages": {"type": "integer"}}, "required": [],
        }},
    });
    assert_eq!(schema, expected);
}

#[tokio::test]
async fn construct_registers_the_component_and_its_children() {
    let (session, library) = (Session::start().await, library(SITE));
    let (provider, _output) = start(&session, &library).await;
    let source = "urn:pulumi:dev::shop::acme:index:Box::source".to_owned();
    let former = monitor::AliasSpec { stack: "old".into(), ..Default::default() };
    let request = ConstructRequest {
        input_dependencies: [("title".into(), Dependencies { urns: vec![source.clone()] })].into(),
        protect: Some(true),
        aliases: vec![monitor::Alias { urn: None, spec: Some(former) }],
        ..construct(&session, r#"{"title": "Hello", "key": "opensesame"}"#)
    };
    let response = provider.call(CONSTRUCT, request).await.unwrap();
    assert_eq!(response.urn, "urn:pulumi:dev::shop::web:index:StaticSite::home");
    assert_eq!(shown(&response.state), r#"{ label = "Hello", tags = ["a", "b"] }"#);
    assert!(response.state_dependencies["label"].urns[0].ends_with("::home-page"));
    let record = session.record();
    assert_eq!(record.names(), ["home", "home-page"]);
    let (home, page) = (record.resource("home"), record.resource("home-page"));
    assert_eq!(
        (home.protect, &home.aliases[0].urn),
        (Some(true), &Some(response.urn.replace(":dev:", ":old:")))
    );
    assert_eq!(shown(&home.object), r#"{ key = [secret], title = "Hello" }"#);
    assert_eq!(shown(&page.object), r#"{ data = [1, [secret]], label = "Hello" }"#);
    assert_eq!((&page.parent, &page.dependencies), (&response.urn, &vec![source]));
    assert!(!record.finished);
}

#[tokio::test]
async fn mistakes_are_error_statuses_that_name_their_cause() {
    let (session, library) = (Session::start().await, library(SITE));
    let (provider, _output) = start(&session, &library).await;
    let absent = ConstructRequest { token: "web:index:Blog".into(), ..construct(&session, "{}") };
    for (request, cause) in
        [(absent, "only `web:index:StaticSite`"), (construct(&session, "{}"), "title")]
    {
        let status = provider.call(CONSTRUCT, request).await.err().unwrap();
        assert!(status.message().contains(cause), "{status}");
    }
    library.write("static-site/more.pp", "resorce a {}");
    let (provider, _output) = start(&session, &library).await;
    let status = provider.call(GET_SCHEMA, ()).await.err().unwrap();
    assert!(status.message().contains("error[unknown-block]"), "{status}");
}

#[cfg(unix)]
#[tokio::test]
async fn hooks_fire_after_the_component_is_constructed() {
    let site = r#"hook resource bye { command = ["sh", "-c", "echo $REGION"] }
resource page "acme:index:Box" {
  options { hooks = { beforeDelete = [bye] } }
}
"#;
    let (session, library) = (Session::start().await, library(site));
    let (provider, _output) = start(&session, &library).await;
    provider.call(CONSTRUCT, construct(&session, "{}")).await.unwrap();
    let page = session.record().resource("home-page").clone();
    session.engine.fire(&page.hooks.as_ref().unwrap().before_delete[0], &page).await;
    assert_eq!(session.record().log, ["Info: hook `home-bye`: north"]);
}

#[tokio::test]
async fn cancelling_the_plugin_or_the_host_ends_the_stream_with_an_exit_code() {
    let (session, library) = (Session::start().await, library(SITE));
    let (first, first_output) = start(&session, &library).await;
    let (second, second_output) = start(&session, &library).await;
    let ends = async |mut output: Streaming<RunPluginResponse>| {
        assert_eq!(output.message().await.unwrap().unwrap().exit_code, Some(0));
        assert!(output.message().await.unwrap().is_none());
    };
    first.call(CANCEL, ()).await.unwrap();
    ends(first_output).await;
    assert!(second.call(GET_SCHEMA, ()).await.is_ok());
    session.call(language::CANCEL, ()).await;
    ends(second_output).await;
}
