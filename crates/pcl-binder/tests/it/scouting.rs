//! `diagnose` reports what `check` does, however much the scout has vouched for.

use std::path::Path;

use pcl_binder::{Diagnosed, Lenient, Options, Sources};

use crate::snapshots::each_case;
use crate::world::{World, schemas};

/// `world` behind enough nodes to be scouted. The scout gets all of the rest done first.
fn scouted(mut world: World, options: &Options) -> (World, Diagnosed) {
    world.0.insert(0, ("filler.pp".into(), (0..512).map(|at| format!("_f{at} = 1\n")).collect()));
    let root = Path::new(".");
    let files = world.read_directory(root).unwrap();
    let found = pcl_binder::diagnose(root, files, &world, schemas(), options, |bind, scout| {
        scout();
        bind();
    });
    (world, found)
}

#[track_caller]
fn assert_same(world: World, options: &Options) -> usize {
    let (world, found) = scouted(world, options);
    assert_eq!(found.diagnostics(), world.check(options).diagnostics(), "{:?}", &world.0[1..]);
    found.diagnostics().len()
}

fn main(text: &str) -> World {
    World(vec![("main.pp".into(), text.into())])
}

fn server(name: &str, inputs: &str) -> String {
    format!("resource {name} \"shop:net:Server\" {{\n{inputs}\n}}\n")
}

#[test]
fn clean_inputs_are_skipped_and_still_count_as_uses() {
    let text = server("a", "name = \"${used}-skipped\"") + "used = \"x\"\nunused = 1\n";
    let (world, found) = scouted(main(&text), &Options::default());
    let holds_input = |bound: String| bound.contains("Text(\"-skipped\")");
    assert!(holds_input(format!("{:?}", world.check(&Options::default()))));
    assert!(!holds_input(format!("{found:?}")));
    assert_eq!(assert_same(main(&text), &Options::default()), 1);
}

#[test]
fn findings_that_span_resources_are_the_same() {
    let gap = String::from_iter((0..200).map(|at| format!("_g{at} = 1\n")));
    let pairs = [
        ("name = b.address", "name = a.address"),
        ("name = \"${far}\"", "name = \"b\""),
        ("name = \"a\"\nrules = rules", "name = \"b\"\nrules = rules"),
        ("name = \"a\"\n__logicalName = \"x\"", "name = \"b\"\n__logicalName = \"x\""),
        ("name = \"a\"\ncount = 2", "name = a.nothing"),
        ("name = \"a\"\noptions { range = 2 }", "name = a.address"),
        ("nmae = \"a\"", "name = a.adress"),
    ];
    for (a, b) in pairs {
        let locals =
            "far = a.address\nrules = [{ fromPort = 1, typo = 2 }]\n_uses = [far, rules]\n";
        let parts = [server("a", a), gap.clone(), server("b", b), locals.into()];
        for text in [parts.concat(), String::from_iter(parts.into_iter().rev())] {
            assert!(assert_same(main(&text), &Options::default()) > 0, "{a}");
        }
    }
}

#[test]
fn a_scout_that_runs_meanwhile_changes_nothing() {
    let node = |at: usize| {
        let port = if at.is_multiple_of(97) { "\"x\"" } else { "80" };
        server(&format!("r{at}"), &format!("name = r{}.address\nport = {port}", at * 7 / 8 + 1))
    };
    let world = main(&String::from_iter((9..3000).map(node)));
    let (root, options) = (Path::new("."), Options::default());
    let files = world.read_directory(root).unwrap();
    let found = pcl_binder::diagnose(root, files, &world, schemas(), &options, |bind, scout| {
        std::thread::scope(|scope| {
            scope.spawn(scout);
            bind();
        });
    });
    assert!(found.diagnostics().len() >= 30);
    assert_eq!(found.diagnostics(), world.check(&options).diagnostics());
}

#[test]
fn every_case_gives_the_same_findings() {
    for lenient in [Lenient::default(), Lenient::ALL] {
        for world in each_case() {
            assert_same(world, &Options { lenient, ..Options::default() });
        }
    }
}
