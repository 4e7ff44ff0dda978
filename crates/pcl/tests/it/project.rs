//! Config as Pulumi's engine reads it. The right values are those that a deployment gets.

use std::path::Path;

use pcl::Files;

/// The config of the stack `dev`, among the given files of a project.
fn stack_config(given: &[(&str, &str)]) -> String {
    let files = given.iter().fold(Files::memory(), |files, (path, text)| files.with(path, *text));
    let project = files.project(Path::new("site")).unwrap().unwrap();
    let stack = project.stack_config(&files, "dev").unwrap().unwrap();
    format!("{:?}", [project.config().unwrap(), stack].concat())
}

#[test]
fn config_is_read_as_the_engine_hands_it_over() {
    let project = "name: site\nconfig:\n  version: 1.10\n  country: no\n  size: { type: integer, default: 3 }\n  \
                   bare: { type: string }\n  acme:tags: { value: { a: [1] } }\n  key: { default: k, secret: true }";
    let stack = "config:\n  site:key: { secure: abc }\n  site:db: { users: [{ secure: abc }] }\n  site:zones: [a]";
    let files = Files::memory().with("Pulumi.yaml", project).with("Pulumi.dev.yaml", stack);
    let project = files.project(Path::new("app")).unwrap().unwrap();
    assert_eq!(
        format!("{:?}", project.config().unwrap()),
        r#"[site:version = 1.1, site:country = no, site:size = 3, acme:tags = {"a":[1]}, site:key = [secret]]"#
    );
    assert_eq!(
        format!("{:?}", project.stack_config(&files, "dev").unwrap().unwrap()),
        r#"[site:key = [secret], site:db = [secret], site:zones = ["a"]]"#
    );
    assert_eq!(project.stack_config(&files, "prod").unwrap(), None);
}

#[test]
fn a_number_has_its_value_and_not_its_spelling() {
    for (written, sent) in [
        ("1.10", "1.1"),
        ("'1.10'", "1.10"),
        ("1.0", "1"),
        ("1e3", "1000"),
        ("1_000", "1000"),
        ("+1", "1"),
        ("0x10", "16"),
        ("0o17", "15"),
        ("0123", "83"),
        ("0.00001", "0.00001"),
        ("18446744073709551615", "18446744073709551615"),
    ] {
        let project = format!("name: p\nconfig:\n  a: {{ value: {written} }}");
        let stack = format!("config:\n  p:b: {written}");
        assert_eq!(
            stack_config(&[("site/Pulumi.yaml", &project), ("site/Pulumi.dev.yaml", &stack)]),
            format!("[p:a = {sent}, p:b = {sent}]")
        );
    }
}

#[test]
fn a_project_may_be_json() {
    let project = ("site/Pulumi.json", "{\n\t\"name\": \"p\",\n\t\"config\": {\"a\": \"x\"}\n}");
    let stack = ("site/Pulumi.dev.json", r#"{"config": {"p:b": 2}}"#);
    assert_eq!(stack_config(&[project, stack]), "[p:a = x, p:b = 2]");
}

#[test]
fn the_directory_of_stacks_and_a_key_each_have_two_spellings() {
    let stack = ("site/stacks/Pulumi.dev.yaml", "config:\n  p:a: 1\n  p:config:b: 2");
    for project in ["name: p\nstackConfigDir: stacks", "name: p\nconfig: stacks"] {
        assert_eq!(stack_config(&[("site/Pulumi.yaml", project), stack]), "[p:a = 1, p:b = 2]");
    }
}
