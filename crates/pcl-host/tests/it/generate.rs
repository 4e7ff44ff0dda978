//! Generating programs, projects and SDKs, and linking an SDK.

use pcl_host::proto::language::*;

use crate::mock::{Behaviour, SCHEMA, Session};
use crate::sandbox::Sandbox;

const BOX: &str = "# Kept as written.\nresource   a \"acme:index:Box\" {}\n";
const PIN: &str =
    "package {\n  baseProviderName    = \"acme\"\n  baseProviderVersion = \"1.2.0\"\n}\n";

fn project_request(session: &Session, sandbox: &Sandbox) -> GenerateProjectRequest {
    GenerateProjectRequest {
        source_directory: sandbox.field("in"),
        target_directory: sandbox.field("out"),
        project: r#"{"name": "shop", "runtime": "yaml", "description": "no: 1"}"#.into(),
        strict: true,
        loader_target: session.address.clone(),
        ..Default::default()
    }
}

fn link(project: &Sandbox, name: &str, version: &str) -> LinkRequest {
    let package =
        PackageDependency { name: name.into(), version: version.into(), ..Default::default() };
    LinkRequest {
        info: project.info(),
        packages: vec![LinkDependency { package: Some(package), path: String::new() }],
    }
}

#[tokio::test]
async fn a_valid_program_comes_back_formatted() {
    let session = Session::start().await;
    let source = [("main.pp".into(), BOX.into())].into();
    let request =
        GenerateProgramRequest { source, loader_target: session.address.clone(), strict: true };
    let expected = [("main.pp".into(), BOX.replace("   ", " ").into())];
    assert_eq!(session.call(GENERATE_PROGRAM, request).await.source, expected.into());
}

#[tokio::test]
async fn a_project_holds_its_components_wherever_they_were() {
    let main = "component a \"./part\" {}\ncomponent b \"../shared/part\" {}\n";
    let sandbox = Sandbox::new(&[
        ("in/main.pp", main),
        ("in/part/main.pp", BOX),
        ("shared/part/main.pp", "component c \"../../in/part\" {}\n"),
    ]);
    let session = Session::start().await;
    assert!(
        session
            .call(GENERATE_PROJECT, project_request(&session, &sandbox))
            .await
            .diagnostics
            .is_empty()
    );
    assert_eq!(
        sandbox.read("out/Pulumi.yaml"),
        "name: shop\nruntime: pcl\ndescription: \"no: 1\"\n"
    );
    assert_eq!(sandbox.read("out/main.pp"), main.replace("../shared/", "components/"));
    assert_eq!(sandbox.read("out/components/part/main.pp"), "component c \"../../part\" {}\n");
    assert_eq!(
        (sandbox.read("out/part/main.pp"), sandbox.read("out/part/packages.pp")),
        (BOX.into(), PIN.into())
    );
}

#[tokio::test]
async fn the_program_goes_where_main_says_but_not_outside() {
    let (session, sandbox) = (Session::start().await, Sandbox::new(&[("in/main.pp", BOX)]));
    let with_main = |main| GenerateProjectRequest {
        project: format!(r#"{{"name": "shop", "main": "{main}"}}"#),
        ..project_request(&session, &sandbox)
    };
    assert!(
        session
            .refusal(GENERATE_PROJECT, with_main("../away"))
            .await
            .message()
            .contains("leads out")
    );
    for main in ["src", "lib/main.pp"] {
        session.call(GENERATE_PROJECT, with_main(main)).await;
        assert_eq!(sandbox.read(&format!("out/{}/main.pp", &main[..3])), BOX);
    }
}

#[tokio::test]
async fn a_mistake_stops_a_strict_conversion_only() {
    let session = Session::start().await;
    let sandbox = Sandbox::new(&[("in/main.pp", "\noutput a { value = absent }")]);
    let strict = project_request(&session, &sandbox);
    let found = session.call(GENERATE_PROJECT, strict.clone()).await.diagnostics;
    let place = found[0].subject.as_ref().unwrap();
    assert_eq!(
        (found[0].severity(), &*place.filename, place.start.as_ref().unwrap().line),
        (Severity::Error, "main.pp", 2)
    );
    assert!(!sandbox.path("out").exists());
    let found = session
        .call(GENERATE_PROJECT, GenerateProjectRequest { strict: false, ..strict })
        .await
        .diagnostics;
    assert_eq!(found[0].severity(), Severity::Warning);
    assert!(sandbox.path("out/main.pp").exists());
}

#[tokio::test]
async fn a_packed_sdk_pins_a_project() {
    let (session, sandbox) = (Session::start().await, Sandbox::new(&[("in/main.pp", BOX)]));
    let schema =
        SCHEMA.replace(r#""1.2.0""#, r#""1.1.0", "pluginDownloadURL": "example/${VERSION}/\"""#);
    let extra_files = [("docs/notes.txt".into(), "hello".into())].into();
    session
        .call(
            GENERATE_PACKAGE,
            GeneratePackageRequest { directory: sandbox.field("sdk"), schema, extra_files },
        )
        .await;
    assert_eq!(sandbox.read("sdk/docs/notes.txt"), "hello");
    let pack = PackRequest {
        package_directory: sandbox.field("sdk"),
        destination_directory: sandbox.field("dist"),
    };
    let artifact = session.call(PACK, pack).await.artifact_path;
    assert_eq!(artifact, sandbox.field("dist/acme-1.1.0.pp"));

    sandbox.write("types.pp", &PIN.replace("acme", "types"));
    let local_dependencies =
        [("acme".into(), artifact), ("types".into(), sandbox.field("types.pp"))].into();
    session
        .call(
            GENERATE_PROJECT,
            GenerateProjectRequest { local_dependencies, ..project_request(&session, &sandbox) },
        )
        .await;
    assert_eq!(sandbox.read("out/packages.pp"), sandbox.read("sdk/package.pp"));
    let asked = &session.record().schemas[0];
    assert_eq!((&*asked.version, &*asked.download_url), ("1.1.0", "example/${VERSION}/\""));
}

#[tokio::test]
async fn the_local_sdk_of_an_extended_provider_is_pinned_too() {
    let base =
        r#"{"extensionParameterization": {"baseProvider": {"name": "base", "version": "1.2.0"}},"#;
    let schema = SCHEMA.replacen('{', base, 1);
    let session = Session::with(Behaviour { schema, ..Behaviour::default() }).await;
    let sandbox = Sandbox::new(&[("in/main.pp", BOX), ("base.pp", &PIN.replace("acme", "base"))]);
    let local_dependencies = [("base".into(), sandbox.field("base.pp"))].into();
    let request =
        GenerateProjectRequest { local_dependencies, ..project_request(&session, &sandbox) };
    session.call(GENERATE_PROJECT, request).await;
    assert!(sandbox.read("out/packages.pp").ends_with(&sandbox.read("base.pp")));
}

#[tokio::test]
async fn linking_adds_a_block_or_replaces_it_where_it_is() {
    let (session, project) =
        (Session::start().await, Sandbox::project(&format!("# Pinned.\n{PIN}{BOX}")));
    session.call(LINK, link(&project, "acme", "2.0.0")).await;
    assert_eq!(
        project.read("main.pp"),
        format!("# Pinned.\n{}{BOX}", PIN.replace("1.2.0", "2.0.0"))
    );
    assert!(!project.path("packages.pp").exists());
    for name in ["dns", "vault", "dns"] {
        let advice = session.call(LINK, link(&project, name, "1.2.0")).await.import_instructions;
        assert!(advice.contains(&format!("\"{name}:")), "{advice}");
    }
    assert_eq!(
        project.read("packages.pp"),
        [PIN.replace("acme", "dns"), PIN.replace("acme", "vault")].join("\n")
    );
}

#[tokio::test]
async fn linking_leaves_a_file_that_it_cannot_parse() {
    let (session, project) = (Session::start().await, Sandbox::project(BOX));
    for broken in [&b"# caf\xe9\nkeep = 1\n"[..], b"package {\nkeep = 1\n"] {
        std::fs::write(project.path("packages.pp"), broken).unwrap();
        let status = session.refusal(LINK, link(&project, "acme", "1.2.0")).await;
        assert!(status.message().contains("packages.pp"), "{status}");
        assert_eq!(std::fs::read(project.path("packages.pp")).unwrap(), broken);
    }
}
