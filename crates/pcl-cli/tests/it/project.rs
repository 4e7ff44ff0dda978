//! What `Pulumi.yaml` changes.

use crate::sandbox::{PCL, Sandbox, assert_finds, run};

const PLAIN: &str = "name: site\nruntime: pcl\n";
const WRONG: &str = "output n { value = missing }\n";

fn with_options(options: &str) -> String {
    format!("name: site\nruntime:\n  name: pcl\n  options:\n    {options}\n")
}

#[test]
fn files_of_a_project_are_checked_together_and_once() {
    let sandbox = Sandbox::new(&[
        ("Pulumi.yaml", PLAIN),
        ("app/a.pp", WRONG),
        ("app/b.pp", "missing = 1\nspare = 2"),
    ]);
    assert_finds(&sandbox, "app/a.pp app/b.pp ./app", 0, &["app/b.pp:2: warning[unused]"]);
    let inside =
        run(sandbox.command(PCL).current_dir(sandbox.path("app")).args(["check", "a.pp"]), "");
    assert_eq!(inside.status, 0, "{inside:?}");
}

#[test]
fn the_root_stands_for_main() {
    for main in ["src", "./src/", "src/main.pp"] {
        let sandbox = Sandbox::new(&[
            ("Pulumi.yml", &format!("{PLAIN}main: {main}")),
            ("src/main.pp", WRONG),
        ]);
        assert_finds(&sandbox, ". src", 1, &["src/main.pp:1: error[unknown-name]"]);
        assert_finds(&sandbox, "Pulumi.yml", 1, &["src/main.pp:1: error[unknown-name]"]);
    }
}

#[test]
fn flags_override_the_options_of_the_project() {
    let project = with_options("{ lenient: true, deny: [duplicate-key] }");
    let sandbox = Sandbox::new(&[
        ("Pulumi.yaml", &project),
        ("main.pp", &format!("twice = {{ a = 1, a = 2 }}\n{WRONG}")),
    ]);
    assert_finds(
        &sandbox,
        "",
        1,
        &["main.pp:1: error[duplicate-key]", "main.pp:2: warning[unknown-name]"],
    );
    assert_finds(
        &sandbox,
        "--allow duplicate-key --strict",
        1,
        &["main.pp:2: error[unknown-name]"],
    );
}

#[test]
fn a_program_that_is_run_may_have_no_unknown_block() {
    let sandbox = Sandbox::new(&[("Pulumi.yaml", PLAIN), ("main.pp", "resorce a b {}")]);
    assert_finds(
        &sandbox,
        "--lenient --allow unknown-block",
        1,
        &["main.pp:1: error[unknown-block]"],
    );
    sandbox.write(
        "Pulumi.yaml",
        "name: site\nmain: bin\nruntime: { name: nodejs, options: { typescript: true } }",
    );
    assert_finds(&sandbox, "--allow unknown-block", 0, &[]);
}

#[test]
fn a_saved_file_reads_as_a_clean_one() {
    let saved = format!("\u{feff}---\n# The site.\n{}", with_options("allow: [unused]"))
        .replace('\n', "\r\n");
    assert_finds(&Sandbox::new(&[("Pulumi.yaml", &saved), ("main.pp", "spare = 1")]), "", 0, &[]);
}

#[test]
fn a_broken_project_is_one_error_at_its_place() {
    let sandbox = Sandbox::new(&[("a/main.pp", WRONG), ("b/main.pp", WRONG)]);
    let report = |options| {
        sandbox.write("Pulumi.yaml", format!("\u{feff}# é\n{}", with_options(options)));
        let ran = sandbox.pcl("check a b");
        assert_eq!(ran.status, 2);
        ran.stdout
    };
    let broken = [
        "allow: [unknown-name]",
        "deny: [unusd]",
        "lenint: true",
        "lenient: maybe",
        "allow: unused",
        "allow: [unused",
    ];
    insta::assert_snapshot!(broken.map(report).concat());
}
