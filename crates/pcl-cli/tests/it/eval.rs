use serde_json::json;

use crate::sandbox::{Ran, Sandbox};

const MAIN: &str = r#"
config team "string" {}
config password "string" { secret = true }
zones = invoke("acme:index:getZones", {}).names
component site "./site" { tags = { team = team, "kubernetes.io/name" = project() } }
resource copies "acme:storage:Bucket" {
  options { range = zones }
}
resource login "acme:storage:File" {
  options { dependsOn = [site] }
  bucket  = site.bucket.url
  content = "admin:${password}"
}
output site { value = { ports = [80, 443], size = site.bucket.maxSize, url = site.bucket.url } }
output login { value = { user = "admin", password = password } }
"#;

const SITE: &str = r#"
config tags "map(string)" {}
resource logs "acme:storage:Bucket" {
  maxSize = "10"
  tags    = { for key, value in tags : key => "${value}, which is too long for one line" }
}
output bucket { value = logs }
"#;

fn shop() -> Sandbox {
    let project = "name: shop\nruntime: pcl\nconfig:\n  team: web\n  acme:region: north\n";
    let stack = "config:\n  shop:team: live\n  shop:password:\n    secure: v1:AAAA\n";
    Sandbox::new(&[
        ("Pulumi.yaml", project),
        ("Pulumi.prod.yaml", stack),
        ("main.pp", MAIN),
        ("site/main.pp", SITE),
    ])
}

fn eval(sandbox: &Sandbox, arguments: &str) -> Ran {
    sandbox.pcl(&format!("eval --config password=opensesame {arguments}"))
}

fn printed(ran: Ran) -> String {
    assert_eq!((ran.status, ran.stderr.as_str()), (0, ""));
    ran.stdout
}

fn document(ran: Ran) -> serde_json::Value {
    serde_json::from_str(&printed(ran)).unwrap()
}

#[test]
fn the_tree_shows_resources_unknown_ranges_and_outputs() {
    insta::assert_snapshot!(printed(eval(&shop(), "")));
}

#[test]
fn json_is_plain_data() {
    insta::assert_snapshot!(printed(eval(&shop(), "--output-format=json")));
}

#[test]
fn secrets_are_masked_in_every_format_unless_asked_for() {
    for format in ["text", "json", "wire"] {
        assert!(
            !printed(eval(&shop(), &format!("--output-format={format}"))).contains("opensesame")
        );
        assert!(
            printed(eval(&shop(), &format!("--output-format={format} --show-secrets")))
                .contains("admin:opensesame")
        );
    }
    let document = document(eval(&shop(), "--output-format=wire"));
    let masked = json!({"4dabf18193072939515e22adb298388d": "1b47061264138c4ac30d75fd1eb44270", "value": "[secret]"});
    assert_eq!(document["outputs"]["login"]["password"], masked);
    assert_eq!(document["resources"]["copies"]["range"], "04da6b54-80e4-46f7-96ec-b56ff0331ba9");
}

#[test]
fn source_lines_do_not_show_secrets_that_are_written_in_them() {
    let program = "unused = secret(\"opensesame\")\noutput o { value = secret({ opensesame = \"opensesame${1}\" })[stack()] }";
    let ran = Sandbox::new(&[("main.pp", program)]).pcl("eval");
    assert_eq!((ran.status, ran.stderr.contains("opensesame")), (1, false), "{}", ran.stderr);
    assert!(ran.stderr.contains("[stack()]"));
}

#[test]
fn a_resource_in_an_output_is_an_object_with_its_secrets_masked() {
    let program =
        "resource b \"acme:storage:Bucket\" { maxSize = secret(1) }\noutput b { value = b }";
    let document = document(Sandbox::new(&[("main.pp", program)]).pcl("eval --output-format=json"));
    let urn = "urn:pulumi:dev::project::acme:storage:Bucket::b";
    let expected = json!({"@isPulumiResource": true, "id": "[unknown]", "maxSize": "[secret]", "url": "[unknown]", "urn": urn});
    assert_eq!(document["outputs"]["b"], expected);
}

#[test]
fn get_prints_one_value_or_nothing() {
    let sandbox = shop();
    for (path, expected) in [
        ("outputs.site.ports.#", "2\n"),
        ("outputs.site.ports", "[\n  80,\n  443\n]\n"),
        ("resources.site.inputs.tags.kubernetes.io/name", "shop\n"),
        ("outputs.login.password --show-secrets", "opensesame\n"),
    ] {
        assert_eq!(printed(eval(&sandbox, &format!("--get {path}"))), expected);
    }
    for (path, cause) in [
        ("outputs.nothing", "no value"),
        ("outputs.site", "deployment"),
        ("outputs.login", "secret"),
    ] {
        let ran = eval(&sandbox, &format!("--get {path}"));
        assert_eq!(
            (ran.status, ran.stdout.as_str(), ran.stderr.contains(cause)),
            (1, "", true),
            "{path}"
        );
    }
}

#[test]
fn unknowns_are_listed_and_mocks_make_them_known() {
    let sandbox = shop();
    assert_eq!(
        printed(eval(&sandbox, "--unknowns")),
        "outputs.site.url\nresources.copies.range\nresources.login.inputs.bucket\n"
    );
    sandbox.write(
        "mocks.json",
        r#"{"resources": {"site-logs": {"url": "u"}}, "invokes": {"zones": {"names": ["a"]}}}"#,
    );
    assert_eq!(printed(eval(&sandbox, "--mocks mocks.json --unknowns")), "");
    assert_eq!(
        printed(eval(&sandbox, "--mocks mocks.json --get resources.copies-0.type")),
        "acme:storage:Bucket\n"
    );
}

#[test]
fn a_mock_that_matches_nothing_is_an_error() {
    let sandbox = shop();
    sandbox.write("mocks.json", r#"{"resources": {"site-log": {}}}"#);
    let ran = eval(&sandbox, "--mocks mocks.json");
    assert_eq!((ran.status, ran.stdout.as_str()), (1, ""));
    assert!(
        ran.stderr.contains("error[invalid-mock]")
            && ran.stderr.contains("did you mean `site-logs`?"),
        "{}",
        ran.stderr
    );
    sandbox.write("mocks.json", r#"{"resources": {"site-logs": {"ulr": "u"}}}"#);
    let ran = eval(&sandbox, "--mocks mocks.json");
    assert_eq!((ran.status, ran.stderr.contains("did you mean `url`?")), (1, true), "{ran:?}");
    sandbox.write("mocks.json", "{");
    assert!(eval(&sandbox, "--mocks mocks.json").stderr.starts_with("error[invalid-mock]"));
    assert_eq!(eval(&sandbox, "--mocks absent.json").status, 2);
}

#[test]
fn config_comes_from_the_project_the_stack_and_the_flags() {
    let sandbox = shop();
    let team =
        |flags: &str| sandbox.pcl(&format!("eval --get resources.site.inputs.tags.team {flags}"));
    assert_eq!(printed(team("--secret password=x")), "web\n");
    assert_eq!(printed(team("--stack prod")), "live\n");
    assert_eq!(printed(team("--stack prod --config shop:team=a=b")), "a=b\n");
    assert_eq!(team("--stack prod --secret team=x").status, 1);
    assert!(
        printed(sandbox.pcl("eval --stack prod --show-secrets --unknowns"))
            .contains("outputs.login.password\n")
    );
}

#[test]
fn missing_misspelt_and_malformed_config_is_explained() {
    let ran = shop().pcl("eval --secret pasword=opensesame");
    assert_eq!((ran.status, ran.stdout.as_str()), (1, ""));
    insta::assert_snapshot!(ran.stderr);
    let ran = shop().pcl("eval --secret opensesame");
    assert_eq!((ran.status, ran.stderr.as_str()), (2, "error: `--secret` takes KEY=VALUE\n"));
}

#[test]
fn an_output_with_no_value_draws_a_warning() {
    let sandbox = Sandbox::new(&[("main.pp", "output o { value = null }")]);
    let ran = sandbox.pcl("eval");
    assert_eq!((ran.status, ran.stderr.starts_with("warning[empty-output]")), (0, true));
    assert_eq!(sandbox.pcl("eval --allow empty-output").stderr, "");
    assert_eq!(sandbox.pcl("eval --deny warnings").status, 1);
}

#[test]
fn no_hook_is_run() {
    let program = r#"hook resource mark {
          command  = ["touch", "marked"]
          onDryRun = true
        }
        resource b "acme:storage:Bucket" {
          options { hooks = { beforeCreate = [mark] } }
        }"#;
    let sandbox = Sandbox::new(&[("main.pp", program)]);
    assert_eq!(
        printed(sandbox.pcl("eval --get resources.b.options.hooks.beforeCreate.0")),
        "mark\n"
    );
    assert!(!sandbox.path("marked").exists());
}

#[test]
fn a_stack_may_be_named_in_full() {
    let sandbox = shop();
    sandbox.write("names.pp", "output names { value = \"${organization()} ${stack()} ${team}\" }");
    let names = sandbox.pcl("eval --stack acme/shop/prod --get outputs.names");
    assert_eq!(printed(names), "acme prod live\n");
}

#[test]
fn a_key_that_the_project_declares_secret_is_secret_from_any_source() {
    let sandbox = Sandbox::new(&[
        ("Pulumi.yaml", "name: p\nruntime: pcl\nconfig:\n  key:\n    secret: true\n"),
        ("main.pp", "config key \"string\" {}\noutput o { value = key }"),
    ]);
    assert!(printed(sandbox.pcl("eval --config key=opensesame")).ends_with("o = [secret]\n"));
    assert_eq!(
        sandbox.pcl("eval --secret key opensesame").stderr,
        "error: `--secret` takes KEY=VALUE\n"
    );
}

#[test]
fn a_stack_file_is_read_without_a_project() {
    let sandbox = Sandbox::new(&[
        ("Pulumi.prod.yaml", "config:\n  key: live\n"),
        ("main.pp", "config key \"string\" {}\noutput o { value = key }"),
    ]);
    assert_eq!(printed(sandbox.pcl("eval --stack prod --get outputs.o")), "live\n");
}

#[test]
fn errors_of_the_checker_do_not_quote_what_is_declared_secret() {
    let program = "config pins \"list(int)\" {\nsecret = true\ndefault = [\"opensesame\"]\n}";
    let stderr = Sandbox::new(&[("main.pp", program)]).pcl("eval").stderr;
    assert!(stderr.contains("can never convert") && !stderr.contains("opensesame"), "{stderr}");
}
