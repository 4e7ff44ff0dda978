//! Pieces of programs.

use pcl_binder::{Checked, Fragment, FragmentKind, NameType, Options, check_fragment};

use crate::world::{errors, schemas, types};

fn bind(kind: FragmentKind, text: &str) -> Checked {
    let names =
        [("ports", NameType::Label("list(int)")), ("web", NameType::Resource("shop:net:Server"))];
    check_fragment(Fragment { text, kind, names: &names }, schemas(), &Options::default())
}

#[test]
fn an_expression_sees_the_supplied_names() {
    let checked = bind(FragmentKind::Expression, "[ports[0], web.address]");
    assert_eq!(checked.diagnostics(), []);
    assert_eq!(types(&checked).last().unwrap(), "local : tuple(int, output(string))");
    assert_eq!(errors(&bind(FragmentKind::Expression, "prots")), ["unknown-name"]);
}

#[test]
fn attributes_are_checked_as_a_resources_inputs() {
    let server = FragmentKind::ResourceInputs("shop:net:Server");
    assert_eq!(bind(server, "name = web.name\nport = ports[0]").diagnostics(), []);
    assert_eq!(errors(&bind(server, "port = ports")), ["missing-property", "type-mismatch"]);
}

#[test]
fn attributes_are_checked_as_a_functions_inputs() {
    let checked = bind(FragmentKind::FunctionInputs("shop:index:add"), "a = 1");
    assert_eq!(types(&checked).last().unwrap(), "local : promise(number)");
    assert_eq!(
        errors(&bind(FragmentKind::FunctionInputs("shop:net:getZone"), "nmae = 1")),
        ["unknown-nested-property"]
    );
}
