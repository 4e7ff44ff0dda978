//! What the bound program tells a backend.

use pcl_binder::{Checked, OptionKind};
use pcl_types::TyKind;

use crate::world::{check, errors};

/// The type that the expression written as `text` becomes.
fn target(checked: &Checked, text: &str) -> String {
    let (_, expr) =
        checked.root().exprs().find(|(_, expr)| checked.sources().text(expr.span) == text).unwrap();
    checked.types().display(expr.target)
}

#[test]
fn literals_know_what_they_become() {
    let checked = check(
        r#"resource web "shop:net:Server" {
             name = "web"
             port = 1
             load = 2
             tags = { a = "b" }
             healthCheck = { path = "/" }
           }
           resource logs "shop:storage:Bucket" {
             store = { type = "tape" }
             limit = "large"
           }"#,
    );
    assert_eq!(errors(&checked), [""; 0]);
    assert_eq!(target(&checked, "1"), "int");
    assert_eq!(target(&checked, "2"), "number");
    assert_eq!(target(&checked, r#"{ a = "b" }"#), "map(string)");
    assert_eq!(target(&checked, r#"{ path = "/" }"#), "shop:net/Check:Check");
    assert_eq!(target(&checked, r#"{ type = "tape" }"#), "shop:index/Tape:Tape");
    assert_eq!(target(&checked, r#""large""#), "shop::Size");
    assert!(
        checked
            .root()
            .exprs()
            .any(|(_, expr)| matches!(checked.types().kind(expr.target), TyKind::Enum(_)))
    );
}

#[test]
fn nodes_come_after_what_they_name() {
    let checked = check("a = [c, b, c]\nb = c\n// The first.\nc = 1 # Really.\n");
    let program = checked.root();
    let order: Vec<_> =
        program.nodes_by_dependency().map(|(_, node)| node.name.text.as_str()).collect();
    assert_eq!(order, ["c", "b", "a"]);
    let nodes: Vec<_> = program.nodes().collect();
    assert_eq!(*nodes[0].1.dependencies, [nodes[1].0, nodes[2].0]);
    let comments = checked.comments(nodes[2].1.span);
    assert_eq!((comments.leading, comments.trailing), (vec![" The first."], vec![" Really."]));
}

#[test]
fn property_paths_print_as_the_engine_reads_them() {
    let checked = check(
        "resource b \"shop:storage:Bucket\" {\n options { ignoreChanges = [_[\"a.b/c\"], tree.children[0].Title] }\n}",
    );
    let (_, bucket) = checked.root().resources().next().unwrap();
    let paths: Vec<_> =
        bucket.options.paths(OptionKind::IgnoreChanges).iter().map(ToString::to_string).collect();
    assert_eq!(paths, ["[\"a.b/c\"]", "tree.children[0].title"]);
}
