//! The generated pages of the manual, and the examples in them.

use pcl::diagnostics::Code;
use pcl::program::Builtin;
use pcl_cli::explanation;

#[cfg(unix)]
use crate::sandbox::{Ran, run};
use crate::sandbox::{Sandbox, assert_current};

const DIAGNOSTICS: &str = "\
# Diagnostics

<!-- Generated from crates/pcl-cli/src/commands/explain/codes.md by `INSTA_UPDATE=always cargo test`. -->

Every diagnostic has a stable code. `pcl explain CODE` prints its section of this page, and
[the command line](command-line.md#severities) says how to allow or deny it. The examples use a
made-up provider, [`acme`](../testdata/cli/schemas/acme-1.0.0.json).

| Code | Severity | Meaning |
| --- | --- | --- |
";

const BUILTINS: &str = "\
# Builtins

<!-- Generated from crates/pcl-binder/src/builtin.rs by `INSTA_UPDATE=always cargo test`. -->

These are all of PCL's functions. An argument may be an output or a promise of its type, and the
result is then one too. `?` marks an argument that may be left out, and `...` one that repeats.

| Function | Result |
| --- | --- |
";

#[test]
fn the_page_of_diagnostics_is_current() {
    let row = |code: &Code| {
        format!(
            "| [`{code}`](#{code}) | {} | {} |\n",
            code.default_severity().as_str(),
            code.summary()
        )
    };
    let section = |&code: &Code| format!("\n## {code}\n\n{}", explanation(code));
    let body: String = Code::ALL.iter().map(row).chain(Code::ALL.iter().map(section)).collect();
    assert_current("docs/diagnostics.md", &format!("{DIAGNOSTICS}{body}"));
}

#[test]
fn the_page_of_builtins_is_current() {
    let rows: String = Builtin::ALL
        .iter()
        .map(|builtin| format!("| `{builtin}` | {} |\n", builtin.doc()))
        .collect();
    assert_current("docs/builtins.md", &format!("{BUILTINS}{rows}"));
}

/// Writes an example's files, and runs its shell block or else `pcl check`.
#[cfg(unix)]
fn run_example(markdown: &str) -> Ran {
    let (sandbox, mut script) = (Sandbox::new(&[]), "pcl check");
    let pieces: Vec<&str> = markdown.split("```").collect();
    for pair in pieces.chunks_exact(2) {
        let name = pair[0].split('`').nth(1).unwrap_or("main.pp");
        match pair[1].split_once('\n').unwrap() {
            ("sh", text) => script = text,
            (_, text) => sandbox.write(name, text),
        }
    }
    run(sandbox.command("sh").args(["-c", script]), "")
}

#[cfg(unix)]
fn codes_in(ran: &Ran) -> Vec<&str> {
    let lines = ran.stdout.lines().chain(ran.stderr.lines());
    let headed =
        lines.filter_map(|line| line.strip_prefix("error[").or(line.strip_prefix("warning[")));
    headed.filter_map(|rest| rest.split(']').next()).collect()
}

#[test]
#[cfg(unix)]
fn each_wrong_example_gives_its_code_alone_and_each_right_one_is_clean() {
    let mut faults = Vec::new();
    for &code in Code::ALL {
        let text = explanation(code);
        let examples =
            text.split_once("\nWrong:\n").and_then(|(_, rest)| rest.split_once("\nRight:\n"));
        let (wrong, right) =
            examples.unwrap_or_else(|| panic!("`{code}` has no examples in codes.md"));

        let (wrong, right) = (run_example(wrong), run_example(right));
        if codes_in(&wrong) != [code.name()] {
            faults.push(format!("{code}, wrong:\n{}{}", wrong.stdout, wrong.stderr));
        }
        if right.status != 0 || !codes_in(&right).is_empty() {
            faults.push(format!("{code}, right:\n{}{}", right.stdout, right.stderr));
        }
    }
    assert!(faults.is_empty(), "{}", faults.join("\n"));
}

#[test]
fn explain_prints_one_code_lists_all_and_suggests() {
    let sandbox = Sandbox::new(&[]);
    insta::assert_snapshot!(sandbox.pcl("explain unknown-function").stdout);
    assert_eq!(sandbox.pcl("explain").stdout.lines().count(), Code::ALL.len());
    let unknown = sandbox.pcl("explain unknown-nam");
    assert_eq!(unknown.status, 2);
    assert!(unknown.stderr.contains("did you mean `unknown-name`?"), "{unknown:?}");
}

#[test]
fn the_flags_are_consistent() {
    pcl_cli::command().debug_assert();
}
