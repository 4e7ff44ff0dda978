//! `pcl check` and `pcl types`: paths, formats and severities.

use insta::assert_snapshot;

use crate::sandbox::{PCL, Sandbox, assert_finds, run};

const CLEAN: &str = "output n { value = 1 }\n";
const WRONG: &str = "output n { value = missing }\n";
const MISSPELT: &str = "resource logs \"acme:storage:Bucket\" {\n  force_destroy = true\n}\n";

#[test]
fn a_clean_program_prints_only_a_summary() {
    let ran = Sandbox::new(&[("a.pp", "output n { value = b }"), ("b.pp", "b = 1")]).pcl("check");
    assert_eq!(
        (ran.status, &*ran.stdout, &*ran.stderr),
        (0, "Checked 1 program: no problems.\n", "")
    );
}

#[test]
fn each_format_reports_the_same_findings() {
    let sandbox = Sandbox::new(&[("main.pp", MISSPELT)]);
    let show = |format| sandbox.pcl(&format!("check --output-format={format}")).stdout;
    assert_snapshot!(["text", "concise", "github", "json"].map(show).join("\n"));
}

#[test]
fn colour_follows_the_flag_and_the_environment() {
    let sandbox = Sandbox::new(&[("main.pp", WRONG)]);
    let is_coloured = |arguments: &[&str], variable| {
        run(sandbox.command(PCL).arg("check").args(arguments).env(variable, "1"), "")
            .stdout
            .contains('\x1b')
    };
    assert!(!is_coloured(&[], "UNRELATED"));
    assert!(is_coloured(&[], "CLICOLOR_FORCE"));
    assert!(is_coloured(&["--color=always"], "NO_COLOR"));
    assert!(!is_coloured(&["--color=never"], "CLICOLOR_FORCE"));
}

#[test]
fn standard_input_is_a_program() {
    let sandbox = Sandbox::new(&[]);
    let ran = run(sandbox.command(PCL).args(["check", "--output-format=concise", "-"]), WRONG);
    assert!(
        ran.status == 1 && ran.stdout.starts_with("<stdin>:1:20: error[unknown-name]"),
        "{ran:?}"
    );
}

#[test]
fn a_file_outside_a_project_stands_alone_and_is_told_of_its_sibling() {
    let sandbox = Sandbox::new(&[("app/a.pp", WRONG), ("app/b.pp", "missing = 1")]);
    assert_finds(&sandbox, "app", 0, &[]);
    let ran = sandbox.pcl("check app/a.pp");
    assert!(ran.status == 1 && ran.stdout.contains("help: `app/b.pp` declares it"), "{ran:?}");
}

#[test]
fn recursion_honours_ignore_files_and_skips_hidden_directories() {
    let sandbox = Sandbox::new(&[
        (".gitignore", "build/\n"),
        ("main.pp", CLEAN),
        ("b/deep/main.pp", WRONG),
        ("a/.hidden.pp", WRONG),
        ("build/main.pp", WRONG),
        (".cache/main.pp", WRONG),
    ]);
    assert_finds(
        &sandbox,
        "-r",
        1,
        &["a/.hidden.pp:1: error[unknown-name]", "b/deep/main.pp:1: error[unknown-name]"],
    );
    assert!(sandbox.pcl("check -r . a").stdout.ends_with("Checked 3 programs: 2 errors.\n"));
}

#[test]
fn a_component_is_reported_once_however_it_is_reached() {
    let user = "component net \"../net\" {}\n";
    let sandbox =
        Sandbox::new(&[("net/main.pp", WRONG), ("one/main.pp", user), ("two/main.pp", user)]);
    let (status, findings) = sandbox.findings("-r");
    assert_eq!((status, findings.len()), (1, 1), "{findings:?}");
    assert!(findings[0].ends_with("net/main.pp:1: error[unknown-name]"));
}

#[test]
fn directories_that_use_each_other_are_still_reported() {
    let sandbox = Sandbox::new(&[
        ("a/main.pp", "component b \"../b\" {}"),
        ("b/main.pp", "component a \"../a\" {}"),
    ]);
    let (status, findings) = sandbox.findings("-r");
    assert_eq!((status, findings.len()), (1, 1), "{findings:?}");
}

#[test]
fn output_is_the_same_on_any_number_of_threads() {
    let sandbox = Sandbox::new(&[]);
    (0..60).for_each(|n| sandbox.write(&format!("p{n}/main.pp"), MISSPELT));
    let on = |threads| {
        run(sandbox.command(PCL).args(["check", "-r"]).env("RAYON_NUM_THREADS", threads), "")
    };
    assert!(on("1").stdout.contains("Checked 60 programs: 60 errors"));
    assert_eq!(on("1"), on("7"));
}

#[test]
fn syntax_only_parses_any_file() {
    let sandbox = Sandbox::new(&[
        ("a.tf", "variable \"x\" {}"),
        ("b.hcl", "a = [1 2]"),
        ("app/main.pp", WRONG),
    ]);
    assert_finds(&sandbox, "--syntax-only a.tf app", 0, &[]);
    assert_finds(&sandbox, "--syntax-only a.tf b.hcl", 1, &["b.hcl:1: error[unexpected-token]"]);
}

#[test]
fn allow_and_deny_change_severities() {
    let sandbox = Sandbox::new(&[("main.pp", "spare = 1\nresorce a b {}\n")]);
    assert_finds(&sandbox, "--allow unknown-block,unused", 0, &[]);
    assert_finds(&sandbox, "--allow unknown-block --allow warnings", 0, &[]);
    assert_finds(&sandbox, "--allow unknown-block", 0, &["main.pp:1: warning[unused]"]);
    assert_finds(
        &sandbox,
        "--allow unknown-block --deny warnings",
        1,
        &["main.pp:1: error[unused]"],
    );
    assert_finds(
        &sandbox,
        "--allow unknown-block,warnings --deny unused",
        1,
        &["main.pp:1: error[unused]"],
    );
    for (flag, cause) in
        [("--allow unknown-name", "cannot be allowed"), ("--deny unusd", "did you mean `unused`?")]
    {
        let ran = sandbox.pcl(&format!("check {flag}"));
        assert!(ran.status == 2 && ran.stderr.contains(cause), "{ran:?}");
    }
}

#[test]
fn types_prints_each_declaration_and_the_value_of_an_output() {
    let text = "config n \"int\" {}\nxs = [n]\nresource logs \"acme:storage:Bucket\" {}\noutput o { value = [logs.url, xs] }\n";
    let ran = Sandbox::new(&[("main.pp", text)]).pcl("types");
    let expected = "config n: int\nlocal xs: tuple(int)\nresource logs: acme:storage:Bucket\noutput o: tuple(output(string), tuple(int))\n";
    assert_eq!((ran.status, &*ran.stdout), (0, expected));
}

#[test]
fn types_gives_a_script_the_keys_of_an_object_as_they_are() {
    let ran =
        Sandbox::new(&[("main.pp", "output o { value = { \"a\\u0007\" = 1 } }\n")]).pcl("types");
    assert_eq!(ran.stdout, "output o: object({a\x07 = int})\n");
}

#[test]
fn a_closed_pipe_ends_it_quietly() {
    let text: String =
        (0..5000).map(|n| format!("output o{n} {{ value = missing{n} }}\n")).collect();
    let sandbox = Sandbox::new(&[("main.pp", &text)]);
    let mut child = sandbox.command(PCL).arg("check").spawn().unwrap();
    drop(child.stdout.take());
    let output = child.wait_with_output().unwrap();
    assert_eq!((output.status.code(), &*output.stderr), (Some(1), &b""[..]));
}

#[test]
fn a_directory_with_a_dot_in_its_name_is_parsed_too() {
    let sandbox = Sandbox::new(&[("my.app/main.pp", "a = [\n")]);
    assert_eq!(sandbox.pcl("check --syntax-only my.app").status, 1);
}
