use pcl::diagnostics::Code;

use crate::{deployment, result, run, run_with};

const PRELUDE: &str = r#"
    many = range(1000000)
    text = join(join("", [for i in range(256) : "a"]), [for i in range(257) : ""])
"#;

/// Counts 1,000,000 steps at no cost, since the loop fails in its first round.
const MILLION: &str = "can([for a in many : range(a)[a]])";

#[track_caller]
fn assert_limited(source: &str) {
    let (outcome, engine) = run_with(&[PRELUDE, source].concat(), deployment());
    let codes: Vec<_> = outcome.diagnostics.iter().map(|error| error.code).collect();
    assert_eq!(codes, [Code::LimitExceeded], "{source}");
    assert!(engine.all("invoke").is_empty());
}

#[test]
fn nested_work_of_every_kind_ends_at_the_limit() {
    for work in [
        "[for a in range(1000) : [for b in many : b]]",
        r#""%{ for a in range(1000) }%{ for b in many }%{ endfor }%{ endfor }""#,
        "[for a in range(1000) : range(1000)]",
        "[for a in range(1000) : many[*]]",
        "[for a in range(1000) : max(many...)]",
        r#"[for a in range(1000) : "${text}${a}"]"#,
        "[for a in range(1000) : toBase64(text)]",
        r#"[for a in range(40000) : invoke("acme:index:echo", {})]"#,
    ] {
        assert_limited(&format!("x = [[for i in range(24) : {MILLION}], {work}]"));
    }
}

#[test]
fn a_limit_cannot_be_caught() {
    for catch in
        ["try(range(1000001), [])", "can(range(1000001))", "recover(secret(range(1000001)), [])"]
    {
        assert_limited(&format!("x = {catch}"));
    }
}

#[test]
fn the_instances_of_a_component_share_the_limits_of_each_declaration() {
    let outer = "component c \"./c\" {\noptions { range = 26 }\n}\n-- c\n";
    assert_limited(&format!("{outer}many = range(1000000)"));
}

#[test]
fn a_branch_that_is_not_taken_uses_none_of_the_limit() {
    let untaken = format!("false ? [for i in range(1000) : {MILLION}] : []");
    let source = format!(
        "{PRELUDE}output o {{ value = [{untaken}, length([for i in range(24) : {MILLION}])] }}"
    );
    assert_eq!(result(&run(&source).0), "[[], 24]");
}

#[test]
fn the_instances_of_a_block_are_counted_over_those_of_its_component() {
    let source = r#"component c "./c" {
          options { range = 2 }
        }
-- c
        resource r "acme:index:Box" {
          options { range = 600000 }
          size = range(0)[range.value]
        }"#;
    let found = result(&run_with(source, deployment()).0);
    assert!(found.contains("more instances of this block than the limit"), "{found}");
}
