use pcl_eval::Settings;
use pcl_value::Value;

use crate::{deployment, result, run_with};

fn configured(block: &str, given: Option<Value>) -> String {
    let config = given.map(|value| ("project:c".into(), value)).into_iter().collect();
    result(
        &run_with(
            &format!("config c {block}\noutput o {{ value = c }}"),
            Settings { config, ..deployment() },
        )
        .0,
    )
}

#[test]
fn text_is_parsed_by_the_declared_type() {
    for (ty, text, expected) in [
        ("string", "[1]", r#""[1]""#),
        ("bool", "T", "true"),
        ("int", "1.5", "1.5"),
        ("optional(number)", "1e3", "1000"),
        ("any", r#"{"a": 1}"#, "{a = 1}"),
        ("any", "plain", r#""plain""#),
        ("list(string)", "[1, true, null]", r#"["1", "true", null]"#),
        ("set(int)", r#"[2, "2", 1]"#, "[2, 1]"),
        ("map(any)", r#"{"a": [1]}"#, "{a = [1]}"),
        ("tuple([int, string])", r#"["1"]"#, "[1, null]"),
        ("object({a = int, b = bool})", r#"{"a": "1"}"#, "{a = 1, b = null}"),
        (
            "object({a = int})",
            r#"{"z": 1}"#,
            "error: `z` of config `c`: the type has no such property",
        ),
        (
            "list(int)",
            "{}",
            "error: config `c`: expected `list(int)`, found an object (the value is {})",
        ),
        (
            "list(int)",
            "[true]",
            "error: `[0]` of config `c`: expected `int`, found a bool (the value is true)",
        ),
        (
            "list(int)",
            "1,2",
            r#"error: config `c`: expected `list(int)` as JSON (the value is "1,2")"#,
        ),
        (
            "bool",
            "yes",
            r#"error: config `c`: expected a bool, found a string that is not one (the value is "yes")"#,
        ),
    ] {
        assert_eq!(
            configured(&format!("\"{ty}\" {{}}"), Some(text.into())),
            expected,
            "{ty} {text}"
        );
    }
}

#[test]
fn defaults_are_converted_and_filled_in() {
    assert_eq!(
        configured(r#""object({a = string, b = int})" { default = {a = 1} }"#, None),
        r#"{a = "1", b = null}"#
    );
    assert_eq!(configured(r#""int" { default = 1 }"#, Some("2".into())), "2");
    assert_eq!(configured(r#""int" { nullable = true }"#, None), "null");
}

#[test]
fn the_block_or_the_stack_makes_a_value_secret() {
    assert_eq!(configured("\"int\" {\nsecret = true\ndefault = 1\n}", None), "secret(1)");
    assert_eq!(configured(r#""list(int)" {}"#, Some(Value::from("[1]").secret())), "secret([1])");
    assert_eq!(configured(r#""int" {}"#, Some(Value::UNKNOWN.secret())), "secret([unknown])");
    assert_eq!(
        configured(r#""map(int)" { secret = true }"#, Some(r#"{"opensesame": "x"}"#.into())),
        "error: config `c`: expected a number, found a string that is not one (the values here are secret)"
    );
}

#[test]
fn missing_config_is_one_error_and_nothing_runs() {
    let source = "config a {}\nconfig b \"optional(int)\" { __logicalName = \"bee\" }\nresource r \"acme:index:Box\" {}";
    let (outcome, engine) = run_with(source, deployment());
    assert_eq!(result(&outcome), "error: required config is not set: `a`, `bee` (no value)");
    assert_eq!(engine.events(), ["register project-dev", "outputs project-dev {}"]);
}
