//! Very long, very deep and very shared programs. Test threads have 2 MiB of stack, and anything
//! worse than linear would not finish.

use pcl_binder::{MAX_COMPONENT_DEPTH, MAX_SOURCE_BYTES, Options};

use crate::world::{World, check, errors, types};

const MANY: usize = 100_000;

fn lines(count: usize, line: impl Fn(usize) -> String) -> String {
    (0..count).map(|at| line(at) + "\n").collect()
}

#[track_caller]
fn assert_last_type(text: &str, expected: &str) {
    let checked = check(text);
    assert_eq!(errors(&checked), [""; 0]);
    let (_, last) = checked.root().nodes().last().unwrap();
    assert_eq!(checked.types().brief(last.ty), expected);
}

#[test]
fn a_long_run_of_operators() {
    assert_last_type(&format!("sum = 1{}", " + 1".repeat(MANY)), "number");
}

#[test]
fn a_long_chain_of_locals_in_either_order() {
    assert_last_type(
        &format!("v0 = 1\n{}", lines(MANY, |at| format!("v{} = v{at}", at + 1))),
        "int",
    );
    assert_last_type(
        &format!("{}v{MANY} = 1", lines(MANY, |at| format!("v{at} = v{}", at + 1))),
        "int",
    );
}

#[test]
fn a_long_cycle_is_one_short_error() {
    let checked = check(&lines(MANY, |at| format!("v{at} = v{}", (at + 1) % MANY)));
    assert_eq!(errors(&checked), ["circular-reference"]);
    assert!(checked.diagnostics()[0].secondary.len() < 10);
}

#[test]
fn a_loop_over_many_different_values() {
    assert_last_type(
        &format!("all = [for v in [{}] : v]", lines(MANY, |at| format!("\"s{at}\","))),
        "list(string)",
    );
    let objects = lines(MANY / 10, |at| format!("{{ name = \"s{at}\", k{at} = 1 }},"));
    assert_last_type(&format!("all = [for v in [{objects}] : v.name]"), "list(string)");
}

#[test]
fn many_uses_of_one_wide_value() {
    let uses = lines(MANY / 10, |at| format!("v{at} = [all[index], element(all, {at})]"));
    let all = lines(MANY / 10, |at| format!("\"s{at}\","));
    assert_last_type(
        &format!("config index int {{}}\nall = [{all}]\n{uses}"),
        "tuple(string, string)",
    );
}

#[test]
fn types_that_deepen_or_double() {
    assert!(
        !check(&format!("v0 = 1\n{}", lines(10_000, |at| format!("v{} = [v{at}]", at + 1))))
            .has_errors()
    );
    let doubling = |name: &str, leaf: &str| {
        format!(
            "{name}0 = {leaf}\n{}",
            lines(200, |at| format!("{name}{} = [{name}{at}, {name}{at}]", at + 1))
        )
    };
    let text = format!(
        "{}{}either = secret(true ? a200 : b200)\nbad = either + 1",
        doubling("a", "secret(1)"),
        doubling("b", "\"b\"")
    );
    let checked = check(&text);
    assert_eq!(errors(&checked), ["type-mismatch"]);
    assert!(types(&check(&doubling("a", "1"))).iter().all(|line| line.len() < 200_000));
}

#[test]
fn nesting_up_to_the_limit() {
    let nested = |open: &str, close: &str, depth| {
        format!("deep = {}1{}", open.repeat(depth), close.repeat(depth))
    };
    for (open, close) in
        [("[", "]"), ("{ a = ", " }"), ("secret(", ")"), ("true ? 1 : ", ""), ("-", "")]
    {
        assert_eq!(errors(&check(&nested(open, close, 500))), [""; 0], "{open}");
        assert_eq!(errors(&check(&nested(open, close, 600))), ["limit-exceeded"], "{open}");
    }
    let tree =
        format!("{}{{ title = 1 }}{}", "{ title = 1, children = [".repeat(250), "] }".repeat(250));
    assert_eq!(
        errors(&check(&format!("resource b \"shop:storage:Bucket\" {{\n tree = {tree}\n}}"))),
        [""; 0]
    );
}

#[test]
fn components_up_to_the_limit_each_reached_by_two_routes() {
    let nested = |depth: usize| {
        let uses = |prefix: &str, at| {
            format!("component a \"{prefix}l{at}\" {{}}\ncomponent b \"{prefix}l{at}\" {{}}")
        };
        let mut files =
            vec![("main.pp".into(), uses("", 1)), (format!("l{depth}/main.pp"), String::new())];
        files.extend((1..depth).map(|at| (format!("l{at}/main.pp"), uses("../", at + 1))));
        World(files).check(&Options::default())
    };
    assert_eq!(nested(MAX_COMPONENT_DEPTH).diagnostics(), []);
    assert_eq!(errors(&nested(MAX_COMPONENT_DEPTH + 1)), ["limit-exceeded"; 2]);
}

#[test]
fn a_source_past_the_limit() {
    assert_eq!(errors(&check(&" ".repeat(MAX_SOURCE_BYTES + 1))), ["limit-exceeded"]);
}

#[test]
fn every_respelt_name_among_thousands_has_its_fix() {
    let checked = check(&lines(5_000, |at| {
        format!("myName{at} = 1\noutput o{at} {{ value = my_name{at} }}")
    }));
    let fixes = checked
        .diagnostics()
        .iter()
        .filter(|found| found.is_error())
        .flat_map(|error| &error.fixes);
    assert!(
        fixes
            .map(|fix| fix.edits[0].text.to_string())
            .eq((0..5_000).map(|at| format!("myName{at}")))
    );
}
