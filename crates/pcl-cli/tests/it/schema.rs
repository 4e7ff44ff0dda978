//! `pcl schema`, `pcl cache`, and the cache as whole processes see it.

use std::fs;
use std::time::Duration;

use crate::sandbox::{PCL, Sandbox};
#[cfg(unix)]
use crate::sandbox::{Ran, run};

const SCHEMA: &str = r#"{"name": "toy", "resources": {"toy:index:Ball": {}}}"#;
const PROGRAM: &str = r#"resource ball "toy:index:Ball" {}"#;

/// Runs a shell script, with the scratch directory's own path left out of what it prints.
#[cfg(unix)]
fn shell(sandbox: &Sandbox, script: &str) -> Ran {
    let ran = run(sandbox.command("sh").args(["-c", script]), "");
    let scratch = sandbox.path("").parent().unwrap().to_str().unwrap().to_owned();
    let [stdout, stderr] = [ran.stdout, ran.stderr].map(|text| text.replace(&scratch, ""));
    Ran { stdout, stderr, ..ran }
}

/// Runs `pcl schema add` where the only `pulumi` is a shell script with the given body.
#[cfg(unix)]
fn add_with_pulumi(sandbox: &Sandbox, body: &str, arguments: &str) -> Ran {
    sandbox.write("pulumi.sh", format!("#!/bin/sh\n{body}\n"));
    // Copied by a child: a script that this process has had open for writing may be "busy".
    let install = "mkdir -p bin && cp pulumi.sh bin/pulumi && chmod +x bin/pulumi";
    shell(sandbox, &format!("{install} && PATH=\"$PWD/bin\" '{PCL}' schema add {arguments}"))
}

/// A program and its schema, old enough to be cached.
fn project() -> Sandbox {
    let sandbox = Sandbox::new(&[("main.pp", PROGRAM), ("schemas/toy-1.0.0.json", SCHEMA)]);
    std::thread::sleep(Duration::from_millis(40));
    sandbox
}

fn cached_files(sandbox: &Sandbox) -> usize {
    fs::read_dir(sandbox.path("../home")).map_or(0, Iterator::count)
}

#[test]
fn an_added_file_is_found_by_every_program() {
    let sandbox = Sandbox::new(&[("main.pp", PROGRAM), ("download", SCHEMA)]);
    assert_eq!(sandbox.pcl("check").status, 1);
    assert!(sandbox.pcl("schema add download").stdout.starts_with("Added toy as "));
    assert_eq!(sandbox.pcl("check").status, 0);
}

#[test]
#[cfg(unix)]
fn a_name_is_fetched_by_pulumi() {
    let (sandbox, body) = (Sandbox::new(&[]), format!("echo \"got $*\" >&2; echo '{SCHEMA}'"));
    let ran = add_with_pulumi(&sandbox, &body, "toy@v1.2");
    assert_eq!(ran.stdout, "Added toy 1.2.0 as /home/pcl/schemas/toy-1.2.0.json\n");
    let progress =
        "Running `pulumi package get-schema toy@1.2.0`\ngot package get-schema toy@1.2.0\n";
    assert_eq!(ran.stderr, progress);
    let ran = add_with_pulumi(&sandbox, &body, "base@3.0.0 -- some/thing --flag");
    assert_eq!(ran.stdout, "Added toy as /home/pcl/schemas/toy.json\n");
    assert!(ran.stderr.ends_with("got package get-schema base@3.0.0 -- some/thing --flag\n"));
}

#[test]
#[cfg(unix)]
fn a_failed_add_says_why_and_stores_nothing() {
    let sandbox = Sandbox::new(&[]);
    for (body, arguments, cause) in [
        (&*format!("echo '{SCHEMA}'; exit 3"), "toy", "`pulumi` failed (exit status: 3)"),
        ("echo '{\"name\":'", "toy", "not valid JSON"),
        ("echo '{\"name\": \"../toy\"}'", "toy", "is not a valid package name"),
        ("", "toy@../../1", "`../../1` is not a version"),
        ("", "../toy", "../toy: No such file"),
    ] {
        let ran = add_with_pulumi(&sandbox, body, arguments);
        assert!(ran.status == 2 && ran.stderr.matches(cause).count() == 1, "{ran:?}");
    }
    let ran = shell(&sandbox, &format!("PATH=\"$PWD\" '{PCL}' schema add toy"));
    assert!(ran.status == 2 && ran.stderr.contains("`pulumi` is not on PATH"), "{ran:?}");
    assert!(!sandbox.path("../home").exists());
}

#[test]
#[cfg(unix)]
fn list_gives_each_place_in_order() {
    let sandbox = project();
    sandbox.write("schemas/toy-1.10.0.json", SCHEMA);
    sandbox.write("broken.json", "{");
    let script =
        "PCL_SCHEMA_PATH=schemas/toy-1.0.0.json:absent pcl schema list --schema broken.json";
    insta::assert_snapshot!(shell(&sandbox, script).stdout);
}

#[test]
fn show_prints_each_kind_of_member() {
    let sandbox = Sandbox::new(&[]);
    let tokens = [
        "acme",
        "acme:storage",
        "acme:storage:Bucket",
        "acme:storage:File@1.0.0",
        "acme:getZones",
        "acme:storage:Rule",
        "acme:storage:Access",
        "pulumi:providers:acme",
        "pulumi:index:StackReference",
    ];
    let shown =
        |token| format!("$ {token}\n{}", sandbox.pcl(&format!("schema show {token}")).stdout);
    insta::assert_snapshot!(tokens.map(shown).join("\n"));
}

#[test]
fn show_says_what_is_missing() {
    let sandbox = Sandbox::new(&[]);
    for (token, status, advice) in [
        ("acme:storage:Buckt", 1, "did you mean `acme:storage:Bucket`?"),
        ("acme:storage:Bucket@2.0.0", 1, "run `pcl schema add acme@2.0.0`"),
        ("acme:stor", 1, "has no `acme:stor`"),
        ("a:b:c:d", 2, "a token has the form"),
    ] {
        let ran = sandbox.pcl(&format!("schema show {token}"));
        assert!(ran.status == status && ran.stderr.contains(advice), "{ran:?}");
    }
}

#[test]
#[cfg(unix)]
fn a_schema_may_come_through_a_pipe() {
    let sandbox = Sandbox::new(&[("main.pp", PROGRAM), ("download", SCHEMA)]);
    assert_eq!(shell(&sandbox, "cat download | pcl check --schema /dev/stdin").status, 0);
}

#[test]
fn many_processes_fill_one_cache_and_clean_empties_it() {
    let sandbox = project();
    let children = [(); 16].map(|()| sandbox.command(PCL).arg("types").spawn().unwrap());
    for child in children {
        assert_eq!(child.wait_with_output().unwrap().stdout, b"resource ball: toy:index:Ball\n");
    }
    // One for `toy` alone, since `acme` was never opened.
    assert_eq!(cached_files(&sandbox), 1);
    assert!(sandbox.pcl("cache clean").stdout.starts_with("Removed 1 file (1 KiB) from "));
    assert_eq!(cached_files(&sandbox), 0);
}

#[test]
#[cfg(unix)]
fn a_cache_with_no_room_changes_nothing() {
    let sandbox = project();
    let cramped = shell(&sandbox, "ulimit -f 0; pcl types");
    assert_eq!(cached_files(&sandbox), 0);
    assert_eq!(cramped, shell(&sandbox, "pcl types"));
    assert_eq!(cached_files(&sandbox), 1);
}

#[test]
#[cfg(unix)]
fn a_read_only_cache_with_a_stale_entry_changes_nothing() {
    let sandbox = project();
    assert_eq!((sandbox.pcl("check").status, cached_files(&sandbox)), (0, 1));
    sandbox.write("schemas/toy-1.0.0.json", SCHEMA.replace("Ball", "Bell"));
    std::thread::sleep(Duration::from_millis(40));
    let ran = shell(&sandbox, "chmod -R a-w ../home; pcl check; chmod -R u+w ../home");
    assert!(
        ran.stdout.contains("did you mean `toy:index:Bell`?") && ran.stderr.is_empty(),
        "{ran:?}"
    );
}
