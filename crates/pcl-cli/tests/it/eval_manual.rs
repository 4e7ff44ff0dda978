//! The examples of the pages on evaluating and deploying.

use crate::readme::examples;
use crate::sandbox::Sandbox;

const MAIN: &str = r#"
config password "string" {}
component site "./site" { team = "web" }
resource copies "acme:storage:Bucket" {
  options { range = invoke("acme:index:getZones", {}).names }
}
resource login "acme:storage:File" {
  options { dependsOn = [site] }
  bucket  = site.bucket.url
  content = resourceExists("acme:storage:Bucket", "logs-1234") ? password : "none"
}
output site { value = { ports = [80, 443], size = site.bucket.maxSize, url = site.bucket.url } }
"#;

const SITE: &str = r#"
config team "string" {}
resource logs "acme:storage:Bucket" {
  maxSize = 10
  tags    = { team = team }
}
output bucket { value = logs }
"#;

fn shop() -> Sandbox {
    let mocks = &examples("docs/evaluating.md", "json")[0];
    Sandbox::new(&[
        ("Pulumi.yaml", "name: shop\nruntime: pcl\nconfig:\n  password: changeme\n"),
        ("main.pp", MAIN),
        ("site/main.pp", SITE),
        ("mocks.json", mocks),
    ])
}

#[test]
fn the_preview_is_what_the_command_prints() {
    let example = &examples("docs/evaluating.md", "console")[0];
    let (command, printed) = example.split_once('\n').unwrap();
    assert_eq!(shop().pcl(command.strip_prefix("$ pcl ").unwrap()).stdout, printed);
}

#[test]
fn the_commands_for_scripts_work_with_the_mocks() {
    let (sandbox, commands) = (shop(), &examples("docs/evaluating.md", "sh")[0]);
    let ran = commands.lines().map(|line| sandbox.pcl(line.strip_prefix("pcl ").unwrap()));
    let ran: Vec<_> = ran.map(|ran| (ran.status, ran.stdout)).collect();
    assert_eq!(ran, [(0, "2\n".into()), (0, "web\n".into()), (0, String::new())]);
}

#[test]
fn the_first_deployment_runs_with_its_package_pinned() {
    let [program, package, _] = examples("docs/deploying.md", "hcl").try_into().unwrap();
    let schema = r#"{"name": "random", "version": "4.18.0", "resources": {
        "random:index:RandomPet": {"inputProperties": {"length": {"type": "integer"}}}}}"#;
    let sandbox = Sandbox::new(&[
        ("Pulumi.yaml", &examples("docs/deploying.md", "yaml")[0]),
        ("main.pp", &program),
        ("packages.pp", &package),
        ("schemas/random-4.18.0.json", schema),
    ]);
    assert_eq!(
        sandbox.pcl("eval --config words=3 --get resources.pet.inputs.length").stdout,
        "3\n"
    );
}
