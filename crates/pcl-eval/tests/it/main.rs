//! Runs small programs against a recording engine and against the preview.

mod budget;
mod builtins;
mod components;
mod config;
mod engine;
mod expressions;
mod failures;
mod functions;
mod preview;
mod resources;

use engine::Engine;
use pcl::schema::{MemoryLoader, Package};
use pcl::{Checked, Checker, Files};
use pcl_eval::{Evaluator, Outcome, Settings, Status};
use pcl_value::{Kind, Object, Value};

/// Checks a program. A line `-- DIRECTORY` starts the program of a component.
fn check(source: &str) -> Checked {
    let mut parts = source.split("\n-- ");
    let root = Files::memory().with("app/main.pp", parts.next().unwrap());
    let files =
        parts.map(|part| part.split_once('\n').unwrap()).fold(root, |files, (directory, text)| {
            files.with(format!("app/{directory}/main.pp"), text)
        });
    let schema =
        Package::from_bytes("acme", include_str!("../../../../testdata/eval/acme.json")).unwrap();
    let checked =
        Checker::with_loader(MemoryLoader::new([schema])).check_in(&files, "app").unwrap();
    assert!(!checked.has_errors(), "{source}\n{:#?}", checked.diagnostics());
    checked
}

fn deployment() -> Settings {
    Settings { preview: false, ..Settings::default() }
}

fn run_with(source: &str, settings: Settings) -> (Outcome, Engine) {
    let engine = Engine::default();
    (Evaluator::new(&check(source), settings).run_blocking(&engine), engine)
}

/// Deploys a program that must succeed.
fn run(source: &str) -> (Outcome, Engine) {
    let (outcome, engine) = run_with(source, deployment());
    assert_eq!(outcome.status, Status::Succeeded, "{:#?}", outcome.diagnostics);
    (outcome, engine)
}

/// The value, with each secret as `secret(..)`.
fn show(value: &Value) -> String {
    let text = match value.kind() {
        Kind::List(items) => format!("[{}]", items.iter().map(show).collect::<Vec<_>>().join(", ")),
        Kind::Object(object) => show_object(object),
        _ => value.unmarked().to_string(),
    };
    if value.is_secret() { format!("secret({text})") } else { text }
}

fn show_object(object: &Object) -> String {
    let entries = object.iter().map(|(key, value)| format!("{key} = {}", show(value)));
    format!("{{{}}}", entries.collect::<Vec<_>>().join(", "))
}

/// The output `o`, or else each error with its label.
fn result(outcome: &Outcome) -> String {
    let errors = outcome.diagnostics.iter().map(|error| match &error.primary {
        Some(label) if !label.message.is_empty() => {
            format!("error: {} ({})", error.message, label.message)
        }
        _ => format!("error: {}", error.message),
    });
    if outcome.diagnostics.is_empty() {
        show(outcome.outputs.get("o").unwrap())
    } else {
        errors.collect()
    }
}

/// `later` is an unknown, and the checker knows nothing of what is in `none` and `any`.
const PRELUDE: &str = r#"
    config later {}
    config none "map(any)" { default = {} }
    config any { default = { text = "x", truth = true, one = 1, nothing = null, list = [5, 6] } }
"#;

/// Asserts each line `EXPRESSION => RESULT` of `table`.
#[track_caller]
fn assert_table(table: &str) {
    let mut wrong = Vec::new();
    for (expression, expected) in table.lines().filter_map(|line| line.trim().rsplit_once("  => "))
    {
        let source = format!("{PRELUDE}output o {{ value = {expression} }}");
        let config = [("project:later".into(), Value::UNKNOWN)].into();
        let found = result(&run_with(&source, Settings { config, ..deployment() }).0);
        if found != expected {
            wrong.push(format!("{expression}\n  expected {expected}\n  found    {found}"));
        }
    }
    assert!(table.contains("  => ") && wrong.is_empty(), "\n{}", wrong.join("\n"));
}
