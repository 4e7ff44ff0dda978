//! Ranges, waits, components and programs with errors.

use pcl::lowered::{ExprKind, lower};

use crate::check;
use crate::sketch::sketch;

const PING: (&str, &str) =
    ("ping/main.pp", "config a string {}\nconfig b \"list(string)\" {}\noutput out { value = 1 }");

#[test]
fn a_node_that_waits_is_eventual() {
    let text = r#"
        resource a "acme:net:Server" {}
        resource ranged "acme:net:Server" {
          options { range = a.zones }
        }
        resource guarded "acme:net:Server" {
          options { protect = a.public }
        }
    "#;
    let checked = check(&[("main.pp", text)]);
    let program = &lower(&checked)[checked.root_id()];
    let [_, ranged, guarded] = program.nodes() else { panic!() };
    assert_eq!(
        sketch(&checked, program, ranged.range.as_ref().unwrap().waits[0].source),
        "a.zones"
    );
    assert_eq!(checked.types().display(ranged.ty), "output(list(acme:net:Server))");
    assert_eq!(sketch(&checked, program, guarded.waits[0].source), "a.public");
    assert_eq!(checked.types().display(guarded.ty), "output(acme:net:Server)");
}

#[test]
fn a_config_is_eventual_only_where_a_user_passes_one() {
    let text = "resource r \"acme:net:Server\" {}\ncomponent c \"./ping\" {\n a = \"plain\"\n b = [r.address]\n}";
    let checked = check(&[("main.pp", text), PING]);
    let (ping, _) = checked.programs().next().unwrap();
    let types: Vec<_> =
        lower(&checked)[ping].nodes().iter().map(|node| checked.types().display(node.ty)).collect();
    assert_eq!(types, ["string", "list(union(output(string), string))", "int"]);
}

#[test]
fn components_that_read_each_other_go_through_a_deferred_output() {
    let component =
        |name, other| format!("component {name} \"./ping\" {{\n a = {other}.out\n b = []\n}}\n");
    let checked =
        check(&[("main.pp", &(component("left", "right") + &component("right", "left"))), PING]);
    let program = &lower(&checked)[checked.root_id()];
    let [first, second] = program.nodes() else { panic!() };
    assert_eq!(
        (first.defers[0].0, first.is_deferred, second.is_deferred),
        (second.id, false, true)
    );
    assert_eq!([&*first.late_inputs, &*second.late_inputs], [["a"], ["a"]]);
    let input = program.root(checked.root()[first.id].inputs()[0].value).unwrap();
    assert_eq!(sketch(&checked, program, input), "(later(left)->out as output(string))");
}

#[test]
fn a_program_with_errors_is_lowered_whole() {
    let checked = check(&[("main.pp", "a = b\nb = a\nc = element()\nd = nothing.x + (")]);
    assert!(checked.has_errors());
    let program = &lower(&checked)[checked.root_id()];
    assert_eq!(program.nodes().len(), 4);
    assert!(
        checked
            .root()
            .nodes()
            .flat_map(|(_, node)| node.exprs())
            .all(|expr| program.root(expr).is_some())
    );
    assert!(program.exprs().any(|(_, expr)| matches!(expr.kind, ExprKind::Error)));
}

#[test]
fn long_runs_stay_flat() {
    let text = format!(
        "config d {{}}\nread_ = d{}\nsum = 1{}",
        ".a".repeat(20_000),
        " + d".repeat(20_000)
    );
    let checked = check(&[("main.pp", &text)]);
    let program = &lower(&checked)[checked.root_id()];
    let is_whole = |kind: &ExprKind| match kind {
        ExprKind::Read { steps, .. } => steps.len() == 20_000,
        ExprKind::Binary { rest, .. } => rest.len() == 20_000,
        _ => false,
    };
    assert_eq!(program.exprs().filter(|(_, expr)| is_whole(&expr.kind)).count(), 2);
}
