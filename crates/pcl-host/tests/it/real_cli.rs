//! Deployments by the real Pulumi CLI, with the `simple` provider of its conformance suite.
//!
//! They run with `cargo test -p pcl-host -- --ignored`, and need two variables: `PCL_TEST_PULUMI`,
//! the path of the CLI, and `PCL_TEST_SIMPLE_PROVIDER`, that of `pulumi-resource-simple` 2.0.0.

use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};
use std::time::{Duration, Instant};
use std::{env, thread};

use serde_json::{Value, json};

use crate::sandbox::Sandbox;

const PIN: &str =
    "package {\n  baseProviderName    = \"simple\"\n  baseProviderVersion = \"2.0.0\"\n}\n";
const PROJECT: &str = "name: shop\nruntime: pcl\n";

pub(crate) fn send_signal(name: &str, process: u32) {
    let sent = Command::new("sh").arg("-c").arg(format!("kill -s {name} {process}")).status();
    assert!(sent.unwrap().success());
}

fn tool(variable: &str) -> PathBuf {
    env::var_os(variable).unwrap_or_else(|| panic!("{variable} is not set")).into()
}

/// A Pulumi home with the provider installed, beside a project in `app` that has a stack.
struct Workspace(Sandbox);

impl Workspace {
    fn new(main: &str) -> Self {
        let workspace = Self(Sandbox::new(&[
            ("app/Pulumi.yaml", PROJECT),
            ("app/main.pp", main),
            ("home/state/.keep", ""),
        ]));
        let provider = tool("PCL_TEST_SIMPLE_PROVIDER");
        workspace.succeed(&[
            "plugin",
            "install",
            "resource",
            "simple",
            "2.0.0",
            "--file",
            provider.to_str().unwrap(),
        ]);
        workspace.succeed(&["stack", "init", "dev"]);
        workspace
    }

    fn pinned(main: &str) -> Self {
        let workspace = Self::new(main);
        workspace.0.write("app/packages.pp", PIN);
        workspace
    }

    fn command(&self, arguments: &[&str]) -> Command {
        let host = Path::new(env!("CARGO_BIN_EXE_pulumi-language-pcl")).parent().unwrap();
        let path = env::var_os("PATH").unwrap();
        let mut command = Command::new(tool("PCL_TEST_PULUMI"));
        command.args(arguments).current_dir(self.0.path("app")).stdin(Stdio::null());
        command.env(
            "PATH",
            env::join_paths([host.into()].into_iter().chain(env::split_paths(&path))).unwrap(),
        );
        command.env("PULUMI_HOME", self.0.path("home"));
        command.env("PULUMI_BACKEND_URL", format!("file://{}", self.0.field("home/state")));
        command.envs([("PULUMI_CONFIG_PASSPHRASE", "test"), ("PULUMI_SKIP_UPDATE_CHECK", "true")]);
        command
    }

    fn output(&self, arguments: &[&str], succeeds: bool) -> (String, String) {
        let output = self.command(arguments).output().unwrap();
        let (stdout, stderr) =
            (String::from_utf8(output.stdout).unwrap(), String::from_utf8(output.stderr).unwrap());
        assert_eq!(output.status.success(), succeeds, "pulumi {arguments:?}\n{stdout}{stderr}");
        (stdout, stderr)
    }

    fn succeed(&self, arguments: &[&str]) -> String {
        self.output(arguments, true).0
    }

    fn up(&self) -> String {
        self.succeed(&["up", "--yes", "--skip-preview"])
    }

    fn failed_up(&self) -> String {
        let (stdout, stderr) = self.output(&["up", "--yes", "--skip-preview"], false);
        stdout + &stderr
    }

    fn json(&self, arguments: &[&str]) -> Value {
        serde_json::from_str(&self.succeed(arguments)).unwrap()
    }

    fn outputs(&self) -> Value {
        self.json(&["stack", "output", "--json", "--show-secrets"])
    }

    fn state(&self) -> Vec<Value> {
        self.json(&["stack", "export"])["deployment"]["resources"]
            .as_array()
            .cloned()
            .unwrap_or_default()
    }

    /// The names of the `simple` resources in the state, sorted.
    fn names(&self) -> Vec<String> {
        let resources = self.state().into_iter().filter(|it| it["type"] == "simple:index:Resource");
        let mut names: Vec<_> = resources
            .map(|it| it["urn"].as_str().unwrap().rsplit(':').next().unwrap().into())
            .collect();
        names.sort();
        names
    }
}

fn resource(name: &str, value: &str) -> String {
    format!("resource {name} \"simple:index:Resource\" {{ value = {value} }}\n")
}

#[test]
#[ignore = "needs the Pulumi CLI"]
fn a_stack_from_preview_to_destroy() {
    let program = "config on bool { default = true }\nconfig key string {}\n".to_owned()
        + &resource("switch", "on")
        + "output on { value = switch.value }\noutput login { value = \"admin:${key}\" }\n";
    let workspace = Workspace::pinned(&program);
    workspace.succeed(&["config", "set", "--secret", "key", "opensesame"]);
    workspace.succeed(&["install"]);
    let about = workspace.json(&["about", "--json"]);
    assert_eq!(about["runtime"]["language"], "pcl");
    assert_eq!(about["dependencies"], json!([{"name": "simple", "version": "2.0.0"}]));

    assert_eq!(workspace.json(&["preview", "--json"])["changeSummary"], json!({"create": 2}));
    assert!(workspace.state().is_empty());
    assert!(!workspace.succeed(&["up", "--yes"]).contains("opensesame"));
    assert_eq!(workspace.outputs(), json!({"on": true, "login": "admin:opensesame"}));
    assert!(workspace.state()[0]["outputs"]["login"]["ciphertext"].is_string());
    assert!(!workspace.0.read("home/state/.pulumi/stacks/shop/dev.json").contains("opensesame"));
    workspace.succeed(&["up", "--yes", "--expect-no-changes"]);

    workspace.succeed(&["config", "set", "on", "false"]);
    assert!(workspace.up().contains("1 updated"));
    assert_eq!(workspace.succeed(&["stack", "output", "on"]), "false\n");
    workspace.succeed(&["destroy", "--yes"]);
    assert!(workspace.state().is_empty());
}

#[test]
#[ignore = "needs the Pulumi CLI"]
fn a_run_that_fails_half_way_loses_nothing() {
    let workspace =
        Workspace::pinned(&(resource("last", "true") + "output on { value = last.value }"));
    workspace.up();
    let program = |index| {
        resource("first", "true")
            + &resource("last", &format!("[for x in [first.value] : x][{index}]"))
            + "output on { value = last.value }"
    };
    workspace.0.write("app/main.pp", &program(1));
    assert!(workspace.failed_up().contains("main.pp:2:"));
    assert_eq!(workspace.names(), ["first", "last"]);
    assert_eq!(workspace.outputs(), json!({"on": true}));
    workspace.0.write("app/main.pp", &program(0));
    workspace.up();
    assert_eq!(workspace.names(), ["first", "last"]);
}

#[test]
#[ignore = "needs the Pulumi CLI"]
fn an_interrupted_run_loses_nothing() {
    let workspace = Workspace::pinned(&resource("last", "true"));
    workspace.up();
    let slow = r#"hook resource pause { command = ["sh", "-c", "test -e paused || { touch paused; exec sleep 600; }"] }
resource slow "simple:index:Resource" {
  value = first.value
  options { hooks = { beforeCreate = [pause] } }
}
"#;
    workspace.0.write(
        "app/main.pp",
        &(resource("first", "true") + slow + &resource("last", "slow.value")),
    );
    let mut up = workspace
        .command(&["up", "--yes", "--skip-preview"])
        .stdout(Stdio::null())
        .stderr(Stdio::null())
        .spawn()
        .unwrap();
    let deadline = Instant::now() + Duration::from_secs(120);
    while !workspace.0.path("app/paused").exists() && Instant::now() < deadline {
        thread::sleep(Duration::from_millis(20));
    }
    send_signal("INT", up.id());
    assert!(!up.wait().unwrap().success());
    assert_eq!(workspace.names(), ["first", "last"]);
    workspace.up();
    assert_eq!(workspace.names(), ["first", "last", "slow"]);
}

#[test]
#[ignore = "needs the Pulumi CLI"]
fn a_misspelt_block_leaves_the_state_as_it_is() {
    let workspace = Workspace::pinned(&resource("live", "true"));
    workspace.up();
    let before = workspace.state();
    workspace.0.write("app/main.pp", &resource("live", "true").replacen("resource", "resorce", 1));
    for project in [PROJECT, "name: shop\nruntime:\n  name: pcl\n  options:\n    lenient: true\n"] {
        workspace.0.write("app/Pulumi.yaml", project);
        let shown = workspace.failed_up();
        assert!(shown.contains("[unknown-block]") && shown.contains("resorce live"), "{shown}");
        assert_eq!(workspace.state(), before);
    }
}

#[test]
#[ignore = "needs the Pulumi CLI"]
fn package_add_pins_a_provider() {
    let workspace = Workspace::new(&resource("switch", "true"));
    workspace.succeed(&["package", "add", "simple@2.0.0"]);
    assert_eq!(workspace.0.read("app/packages.pp"), PIN);
    workspace.succeed(&["install"]);
    assert_eq!(workspace.0.read("app/packages.pp"), PIN);
    workspace.up();
    assert_eq!(workspace.names(), ["switch"]);
}

#[test]
#[ignore = "needs the Pulumi CLI"]
fn convert_makes_a_project_that_deploys() {
    let workspace = Workspace::pinned(&resource("switch", "true"));
    workspace.succeed(&[
        "convert",
        "--from",
        "pcl",
        "--language",
        "pcl",
        "--strict",
        "--out",
        "../converted",
    ]);
    std::fs::rename(workspace.0.path("app"), workspace.0.path("original")).unwrap();
    std::fs::rename(workspace.0.path("converted"), workspace.0.path("app")).unwrap();
    workspace.succeed(&["stack", "init", "converted"]);
    workspace.up();
    assert_eq!(workspace.names(), ["switch"]);
}

#[test]
#[ignore = "needs the Pulumi CLI"]
fn a_component_serves_another_project_as_a_plugin() {
    let user = resource("source", "true")
        + "resource pair \"switches:index:Pair\" { on = source.value }\noutput values { value = pair.values }";
    let workspace = Workspace::pinned(&user);
    let pair = format!(
        "{PIN}config on bool {{}}\n{}{}output values {{ value = [same.value, other.value] }}",
        resource("same", "on"),
        resource("other", "!on")
    );
    workspace.0.write("switches/PulumiPlugin.yaml", "runtime: pcl\n");
    workspace.0.write("switches/pair/main.pp", &pair);
    workspace.succeed(&["package", "add", "../switches"]);
    workspace.succeed(&["up", "--yes"]);
    assert_eq!(workspace.names(), ["pair-other", "pair-same", "source"]);
    assert_eq!(workspace.outputs(), json!({"values": [true, false]}));
    workspace.succeed(&["up", "--yes", "--expect-no-changes"]);
    workspace.succeed(&["destroy", "--yes"]);
    assert!(workspace.state().is_empty());
}
