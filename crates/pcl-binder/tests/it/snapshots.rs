//! Each case of `testdata/check/*.cases` with its types, or with its diagnostics if it has errors.
//!
//! A case starts at `=== TITLE [flag]`, and a further file of it at `--- PATH`.

use std::fmt::Write;

use pcl_binder::{Builtin, Lenient, Options};
use pcl_diagnostics::Code;
use pcl_diagnostics::render::Renderer;

use crate::world::{World, types};

const DIRECTORY: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/../../testdata/check");

fn cases(name: &str) -> String {
    std::fs::read_to_string(format!("{DIRECTORY}/{name}.cases")).unwrap()
}

const FILES: [&str; 5] = ["blocks", "builtins", "components", "expressions", "resources"];

/// The title and files of each case in one file.
fn read(name: &str) -> Vec<(String, World)> {
    format!("\n{}", cases(name)).split("\n=== ").skip(1).map(split).collect()
}

pub(crate) fn each_case() -> impl Iterator<Item = World> {
    FILES.into_iter().flat_map(read).map(|(_, world)| world)
}

fn split(case: &str) -> (String, World) {
    let (title, body) = case.split_once('\n').unwrap();
    let named = format!("main.pp\n{body}");
    let files = named.split("\n--- ").map(|file| file.split_once('\n').unwrap());
    (title.into(), World(files.map(|(path, text)| (path.into(), text.into())).collect()))
}

fn run((title, world): (String, World)) -> String {
    let checked = world.check(&Options {
        lenient: if title.ends_with("[lenient]") { Lenient::ALL } else { Lenient::default() },
        allow: if title.ends_with("[unused]") { vec![] } else { vec![Code::Unused] },
        prefer_output_invokes: title.ends_with("[prefer-outputs]"),
        ..Options::default()
    });
    let mut report = format!("=== {title}\n");
    if !checked.has_errors() {
        types(&checked).iter().for_each(|line| writeln!(report, "{line}").unwrap());
    }
    report + &Renderer::default().render(checked.sources(), checked.diagnostics())
}

fn snapshot(name: &str) {
    let reports: Vec<_> = read(name).into_iter().map(run).collect();
    insta::with_settings!({ snapshot_path => DIRECTORY, prepend_module_to_snapshot => false, omit_expression => true }, {
        insta::assert_snapshot!(name, reports.join("\n"));
    });
}

#[test]
fn every_file_of_cases() {
    FILES.into_iter().for_each(snapshot);
}

#[test]
fn every_builtin_has_a_case() {
    let text = cases("builtins");
    let untested: Vec<_> = Builtin::ALL
        .iter()
        .filter(|builtin| !text.contains(&format!("{}(", builtin.name())))
        .collect();
    assert!(untested.is_empty(), "{untested:?}");
}
