//! Paths and files that are not what they should be.

use crate::sandbox::{Sandbox, assert_finds};

const CLEAN: &str = "output n { value = 1 }\n";

#[test]
fn a_path_that_cannot_be_checked_is_named_and_the_rest_are_checked() {
    let sandbox = Sandbox::new(&[("app/main.pp", CLEAN), ("docs/notes.txt", "")]);
    let ran = sandbox.pcl("check nowhere docs app");
    assert_eq!((ran.status, &*ran.stdout), (2, "Checked 1 program: no problems.\n"));
    let lines: Vec<_> = ran.stderr.lines().collect();
    assert!(lines[0].starts_with("error: cannot read `nowhere`: "), "{ran:?}");
    assert_eq!(lines[1..], ["error: there is no `.pp` file in `docs`; `-r` searches below it too"]);
    assert_eq!(sandbox.pcl("check -r docs").stderr, "error: there is no `.pp` file below `docs`\n");
    assert_eq!(sandbox.pcl("check --schema nowhere app").status, 2);
}

#[test]
fn text_that_is_not_utf8_is_one_error() {
    let sandbox = Sandbox::new(&[]);
    sandbox.write("main.pp", b"# fine\n# caf\xe9\n");
    assert_finds(&sandbox, "", 1, &["main.pp:2: error[invalid-encoding]"]);
}

#[test]
fn a_directory_named_like_a_source_is_not_one() {
    let sandbox = Sandbox::new(&[("main.pp", CLEAN), ("old.pp/main.pp", CLEAN)]);
    assert_finds(&sandbox, "", 0, &[]);
    assert_finds(&sandbox, "-r . old.pp", 0, &[]);
}

#[test]
#[cfg(unix)]
fn pipes_and_link_loops_do_not_hang() {
    let script = "mkfifo pipe.pp; ln -s loop.pp loop.pp; ln -s . again; ln -s . dir.pp; ln -s gone .#main.pp";
    let sandbox = Sandbox::new(&[("main.pp", CLEAN)]);
    assert!(sandbox.command("sh").args(["-ec", script]).status().unwrap().success());
    assert_finds(
        &sandbox,
        "-r",
        1,
        &["loop.pp:1: error[unreadable-source]", "pipe.pp:1: error[unreadable-source]"],
    );
    assert!(sandbox.command("mkfifo").arg("Pulumi.yaml").status().unwrap().success());
    assert!(
        sandbox.pcl("check").stdout.contains("cannot read `Pulumi.yaml`: it is not a regular file")
    );
}

#[test]
#[cfg(unix)]
fn a_pipe_that_is_named_is_read() {
    let sandbox = Sandbox::new(&[]);
    let ran = crate::sandbox::run(
        sandbox.command("sh").args(["-c", "echo 'a = 1' | pcl types /dev/stdin"]),
        "",
    );
    assert_eq!(ran.stdout, "local a: int\n");
}

#[test]
fn control_characters_do_not_reach_the_terminal() {
    let sandbox = Sandbox::new(&[("main.pp", "config \"a\\u001b[2J\" {} # \x07\x1b[2J\n")]);
    for command in ["check", "types", "check gone\x1b[2J"] {
        let ran = sandbox.pcl(command);
        let all = ran.stdout + &ran.stderr;
        assert!(all.contains("\\u{1b}[2J") && !all.contains(['\x1b', '\x07']), "{all:?}");
    }
}
