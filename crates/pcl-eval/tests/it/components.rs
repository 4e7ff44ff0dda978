use pcl_eval::monitor::ResourceOptions;
use pcl_eval::{ComponentRoot, Evaluator};
use pcl_value::Object;

use crate::engine::Engine;
use crate::{check, deployment, result, run, run_with, show_object};

const PART: &str = r#"
-- web-tier.v2
config text "string" { __logicalName = "given" }
config pin "int" {
  secret = true
  default = 0
}
resource free "acme:index:Box" { label = "free" }
resource bound "acme:index:Box" { label = text }
output own { value = free.label }
output seen { value = bound.label }
output pin { value = pin }
"#;

#[test]
fn names_accumulate_and_the_component_is_the_parent() {
    let source = r#"component app "./app" {
          options {
            range = ["x"]
            protect = range.value == "x"
          }
        }
        output o { value = app[0].all }
-- app
        component db "../web-tier.v2" {
          given = 1 + 1
          pin = "7"
        }
        output all { value = [db.seen, db.pin] }"#;
    let (outcome, engine) = run(&[source, PART].concat());
    assert_eq!(result(&outcome), r#"["2", secret(7)]"#);
    let parent = engine.resource("app-0-db-bound").options.parent.clone().unwrap();
    assert_eq!(
        parent.as_str(),
        "urn:pulumi:dev::project::components:index:App$components:index:WebTierV2::app-0-db"
    );
    assert_eq!(engine.inputs("app-0-db"), r#"{given = "2", pin = secret(7)}"#);
    assert_eq!(engine.resource("app-0").options.protect, Some(true));
    assert_eq!(engine.all("outputs")[0], r#"app-0-db {own = "free", pin = secret(7), seen = "2"}"#);
}

#[test]
fn a_component_with_no_program_is_only_registered() {
    let (_, engine) = run("component c {\ntoken = \"my:index:Thing\"\nsize = 1\n}");
    assert_eq!(
        (engine.resource("c").token.as_str(), engine.inputs("c").as_str()),
        ("my:index:Thing", "{size = 1}")
    );
    assert_eq!(engine.all("outputs c"), ["{}"]);
}

#[test]
fn components_may_read_each_other() {
    let source = r#"component one "./web-tier.v2" { given = join("+", [for part in many : part.own]) }
        component many "./web-tier.v2" {
          options { range = 2 }
          given = invoke("acme:index:echo", { text = "${range.value}:${one.seen}" }).text
        }
        output o { value = many[*].seen }"#;
    let (outcome, engine) = run(&[source, PART].concat());
    assert_eq!(result(&outcome), r#"["0:free+free", "1:free+free"]"#);
    assert_eq!(engine.dependencies("one-bound"), ["many-0-free", "many-1-free"]);
    assert_eq!((engine.inputs("one").as_str(), engine.all("invoke").len()), ("{}", 2));
}

#[test]
fn an_output_made_from_itself_is_an_error() {
    let source = "component a \"./web-tier.v2\" { given = b.seen }\ncomponent b \"./web-tier.v2\" { given = a.seen }";
    let (outcome, engine) = run_with(&[source, PART].concat(), deployment());
    assert!(result(&outcome).starts_with("error: values wait for each other in a cycle"));
    assert!(engine.all("finish").is_empty());
}

#[test]
fn a_program_can_run_as_one_component() {
    let checked = check(PART.split_once("v2\n").unwrap().1);
    let (engine, mut outputs) = (Engine::default(), Object::default());
    let inputs = Object::from_iter([("given", 5)]);
    let root = ComponentRoot {
        token: "my:index:Tier".into(),
        name: "t".into(),
        inputs,
        options: ResourceOptions::default(),
    };
    let evaluator = Evaluator::new(&checked, deployment());
    let run = evaluator.construct(&engine, root, |outcome| outputs = outcome.outputs);
    futures_executor::block_on(Box::pin(run) as std::pin::Pin<Box<dyn Future<Output = ()> + Send>>);
    assert_eq!(show_object(&outputs), r#"{own = "free", pin = secret(0), seen = "5"}"#);
    assert_eq!(engine.all("register"), ["t", "t-free", "t-bound"]);
    assert!(engine.all("finish").is_empty());
}
