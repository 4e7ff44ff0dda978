use pcl_diagnostics::FileId;
use pcl_syntax::{is_identifier, parse_expression};

use crate::{VALID, assert_snapshot, codes, parse};

#[test]
fn every_form_parses() {
    let parsed = parse(VALID);
    assert_eq!(parsed.diagnostics, []);
    assert_snapshot("valid", &parsed.tree.dump(VALID));
}

#[test]
fn the_way_a_file_is_saved_does_not_change_its_tree() {
    let clean = parse(VALID).tree.dump(VALID);
    for saved in [format!("\u{feff}{VALID}"), VALID.replace('\n', "\r\n"), VALID.trim_end().into()]
    {
        let parsed = parse(&saved);
        assert_eq!(parsed.diagnostics, []);
        assert_eq!(parsed.tree.dump(&saved).replace("\\r\\n", "\\n"), clean);
    }
}

#[test]
fn corners_of_the_grammar_are_accepted() {
    for text in [
        "",
        "a = 1.e5",
        "a = f(1...)",
        "a = x[*].*.a",
        "a = (x[\n*\n])",
        "a = (f\n(1))",
        "a = \"${\n1 # one\n}\"",
        "a = \"$\\\"\"",
        "a = <<E\n${a}E\nE\n",
        "a = <<E\n${<<F\nx\nF\n}\nE\n",
        "a = { b = 1\nfor = 2 }",
        "a = { b ? c : d = 1, e [0] = 2 }",
        "a = [for in in in : in if if]",
        "a = 1 /* two\nlines */ + 2",
        "゛a·b = 1",
        "b {\n  for x {\n  }\n}",
    ] {
        assert_eq!(codes(text), [], "{text}");
    }
}

#[test]
fn corners_of_the_grammar_are_rejected() {
    for text in [
        "a = 1.",
        "a = 1e99999999999",
        "a = +1",
        "a = x.*.*",
        "a = x[*\n]",
        "a = b::c",
        "a = [,]",
        "a = { b = 1\n, c = 2 }",
        "a = { b = 1 ~}",
        "a = f(b..., )",
        "a = [for k in v : k => k]",
        "a = \"\\ud800\"",
        "a = \"\\u+123\"",
        "a = \"${}\"",
        "a = <<E\nx\ry\nE\n",
        "a = 1\rb = 2",
        "# lines end in CR\ra = 1\r",
        "a\u{a0}= 1",
        "a = 1 /* unclosed",
        "b { c {} }",
        "b {} c {}",
        "b 1 {}",
    ] {
        assert_eq!(codes(text).len(), 1, "{text}");
    }
}

#[test]
fn an_expression_stands_alone() {
    let dump = |text| {
        let parsed = parse_expression(FileId(0), text);
        (parsed.tree.dump_expr(text, parsed.expr), parsed.diagnostics.len())
    };
    assert_eq!(dump("\nlist(\nstring)\n"), ("(call list string)".into(), 0));
    assert_eq!(dump("list(string"), ("(call list string <error>)".into(), 1));
    assert_eq!(dump("list string"), ("<error>".into(), 1));
    assert_eq!(dump(""), ("<error>".into(), 1));
}

#[test]
fn identifiers_are_recognised() {
    assert!(["a", "_a-1", "größe"].into_iter().all(is_identifier));
    assert!(!["", "1a", "-a", "a b", "a.b"].into_iter().any(is_identifier));
}
