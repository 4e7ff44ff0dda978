//! The packages that a program needs.

use pcl_host::proto::language::*;

use crate::mock::Session;
use crate::sandbox::Sandbox;

fn derived(name: &str) -> String {
    format!(
        "package {{\n baseProviderName = \"bridge\"\n baseProviderVersion = \"0.3.0\"\n \
         parameterization {{\n name = \"{name}\"\n version = \"4.0.0\"\n value = \"aGk=\"\n}}\n}}\n"
    )
}

fn listed(found: &RequiredPackages) -> Vec<String> {
    let line = |it: &PackageDependency| {
        let derived = it.parameterization.as_ref().map(|it| format!(" as {}", it.name));
        format!("{} {}@{}{}", it.kind, it.name, it.version, derived.unwrap_or_default())
    };
    found.packages.iter().map(line).collect()
}

#[tokio::test]
async fn come_from_blocks_tokens_and_components_with_no_schema() {
    let main = r#"package {
  baseProviderName    = "acme"
  baseProviderVersion = "1.2.0"
}
resource other "pulumi:pulumi:StackReference" {}
resource keys "pulumi:providers:vault" {}
component part "./part" {}
"#;
    let part = "resource a \"acme:index:Box\" {}\nzone = invoke(\"dns:index:getZone\", {})\n";
    let project = Sandbox::new(&[
        ("main.pp", main),
        ("part/main.pp", part),
        ("more.pp", &(derived("x") + &derived("y"))),
    ]);
    let (session, info) = (Session::start().await, project.info());

    let packages = session.call(GET_REQUIRED_PACKAGES, ProgramRequest { info: info.clone() }).await;
    let plain = ["resource acme@1.2.0", "resource dns@", "resource vault@"];
    assert_eq!(
        listed(&packages),
        [&plain[..], &["resource bridge@0.3.0 as x", "resource bridge@0.3.0 as y"]].concat()
    );
    let plugins =
        session.call(GET_REQUIRED_PLUGINS, RequiredPluginsRequest { info: info.clone() }).await;
    assert_eq!(listed(&plugins), [&plain[..], &["resource bridge@0.3.0"]].concat());
    let found =
        session.call(GET_PROGRAM_DEPENDENCIES, DependenciesRequest { info }).await.dependencies;
    let found: Vec<_> = found.iter().map(|it| format!("{}@{}", it.name, it.version)).collect();
    assert_eq!(found, ["acme@1.2.0", "dns@", "vault@", "x@4.0.0", "y@4.0.0"]);
    assert!(session.record().schemas.is_empty());
}

#[tokio::test]
async fn of_a_plugin_are_those_of_its_components() {
    let plugin = Sandbox::new(&[
        ("PulumiPlugin.yaml", "runtime: pcl"),
        ("site/main.pp", r#"resource a "acme:index:Box" {}"#),
    ]);
    let found = Session::start()
        .await
        .call(GET_REQUIRED_PACKAGES, ProgramRequest { info: plugin.info() })
        .await;
    assert_eq!(listed(&found), ["resource acme@"]);
}
