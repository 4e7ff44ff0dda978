//! `pcl check --fix` and `--diff`.

use crate::sandbox::Sandbox;

const SNAKE: &str = "\u{feff}resource logs \"acme:storage:Bucket\" {\r
  force_destroy   = true # é\r
  lifecycle_rules = [{ next_rule = { next_rule = { expiry_days = 1 } } }]\r
}";

fn camel(text: &str) -> String {
    text.replace("_d", "D").replace("_r", "R")
}

#[test]
fn fixing_repeats_until_inner_keys_are_mended_and_keeps_every_other_byte() {
    let sandbox = Sandbox::new(&[("main.pp", SNAKE)]);
    let ran = sandbox.pcl("check --fix");
    assert_eq!(
        (ran.status, &*ran.stdout),
        (0, "Checked 1 program: fixed 5 problems, leaving no problems.\n")
    );
    assert_eq!(sandbox.read("main.pp"), camel(SNAKE));
}

#[test]
fn diff_writes_nothing() {
    let text = "resource logs \"acme:storage:Bucket\" {\n  max_size = 1\n}\n";
    let sandbox = Sandbox::new(&[("main.pp", text)]);
    let ran = sandbox.pcl("check --diff");
    assert!(
        ran.status == 1 && ran.stdout.contains("\n-  max_size = 1\n+  maxSize = 1\n"),
        "{ran:?}"
    );
    assert_eq!(sandbox.read("main.pp"), text);
}

#[test]
fn a_guess_and_a_fix_that_adds_an_error_are_left_out() {
    let text = "resource logs \"acme:storage:Bucket\" {\n  max_size = [1]\n  tag = {}\n  force_destroy = true\n}\n";
    let sandbox = Sandbox::new(&[("main.pp", text)]);
    assert_eq!(sandbox.pcl("check --fix").status, 1);
    assert_eq!(sandbox.read("main.pp"), camel(text));
}

#[test]
fn of_two_fixes_that_clash_one_is_made() {
    let text = "resource logs \"acme:storage:Bucket\" {\n  max_size = 1\n  max-size = 2\n}\n";
    let sandbox = Sandbox::new(&[("main.pp", text)]);
    sandbox.pcl("check --fix");
    assert_eq!(sandbox.read("main.pp"), text.replace("max_size", "maxSize"));
}

#[test]
fn a_shared_component_is_fixed_once() {
    let user = "component net \"../net\" {}\n";
    let sandbox =
        Sandbox::new(&[("net/main.pp", SNAKE), ("one/main.pp", user), ("two/main.pp", user)]);
    assert_eq!(
        sandbox.pcl("check --fix one two").stdout,
        "Checked 2 programs: fixed 5 problems, leaving no problems.\n"
    );
    assert_eq!(sandbox.read("net/main.pp"), camel(SNAKE));
}

#[test]
#[cfg(unix)]
fn links_and_permissions_are_kept() {
    use std::fs::{self, Permissions};
    use std::os::unix::fs::{PermissionsExt, symlink};
    let sandbox = Sandbox::new(&[("real.txt", SNAKE)]);
    symlink("real.txt", sandbox.path("main.pp")).unwrap();
    fs::set_permissions(sandbox.path("real.txt"), Permissions::from_mode(0o440)).unwrap();
    let refused = sandbox.pcl("check --fix");
    assert_eq!(
        (refused.status, &*refused.stderr),
        (2, "error: cannot write `main.pp`: it is read-only\n")
    );
    fs::set_permissions(sandbox.path("real.txt"), Permissions::from_mode(0o640)).unwrap();
    assert_eq!(sandbox.pcl("check --fix").status, 0);
    assert_eq!(sandbox.read("real.txt"), camel(SNAKE));
    assert_eq!(fs::metadata(sandbox.path("real.txt")).unwrap().permissions().mode() & 0o777, 0o640);
    assert_eq!(fs::read_dir(sandbox.path("")).unwrap().count(), 2);
}

#[test]
fn many_harmful_fixes_do_not_hold_back_the_others() {
    let block = |n| {
        format!(
            "resource r{n} \"acme:storage:Bucket\" {{\n  max_size = [1]\n  force_destroy = true\n}}\n"
        )
    };
    let text: String = (0..100).map(block).collect();
    let sandbox = Sandbox::new(&[("main.pp", &text)]);
    sandbox.pcl("check --fix");
    assert_eq!(sandbox.read("main.pp"), camel(&text));
}
