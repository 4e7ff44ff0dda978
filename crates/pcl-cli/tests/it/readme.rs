//! The README and the written pages of the manual, tried as a new user would.

use std::fs;
use std::path::Path;

use crate::sandbox::{PCL, Ran, Sandbox, assert_current, assert_finds, repository, run};

/// A sandbox with a copy of `examples/site`.
fn with_example() -> Sandbox {
    let sandbox = Sandbox::new(&[]);
    for name in ["Pulumi.yaml", "main.pp", "server/main.pp", "schemas/acme-1.0.0.json"] {
        let path = format!("examples/site/{name}");
        sandbox.write(&path, fs::read(repository().join(&path)).unwrap());
    }
    sandbox
}

fn page(path: &str) -> String {
    fs::read_to_string(repository().join(path)).unwrap()
}

/// The fenced examples of a page that are in `language`.
pub(crate) fn examples(path: &str, language: &str) -> Vec<String> {
    let (page, opening) = (page(path), format!("{language}\n"));
    let blocks = page.split("```").filter_map(|block| block.strip_prefix(&opening));
    let found: Vec<_> = blocks.map(String::from).collect();
    assert!(!found.is_empty(), "{path} has no example in {language}");
    found
}

/// Runs `pcl` with no schemas but the example's own.
fn pcl(sandbox: &Sandbox, arguments: &str) -> Ran {
    run(sandbox.command(PCL).env_remove("PCL_SCHEMA_PATH").args(arguments.split(' ')), "")
}

#[test]
fn the_commands_on_the_example_succeed() {
    let (sandbox, readme) = (with_example(), page("README.md"));
    let commands = readme.split('`').filter_map(|span| span.strip_prefix("pcl "));
    let commands: Vec<_> = commands.filter(|command| command.ends_with("examples/site")).collect();
    assert!(commands.len() >= 5, "{commands:?}");
    assert_eq!(pcl(&sandbox, "fmt --check").status, 0, "the example is formatted");
    for command in commands.into_iter().chain(["explain unknown-property"]) {
        let ran = pcl(&sandbox, command);
        assert_eq!(ran.status, 0, "{command}: {ran:?}");
    }
}

#[test]
fn the_picture_is_of_a_real_error() {
    let sandbox = with_example();
    let main = sandbox.read("examples/site/main.pp");
    sandbox.write("examples/site/main.pp", main.replace("forceDestroy", "forceDestory"));
    let ran = pcl(&sandbox, "check --color=always examples/site");
    let terminal = anstyle_svg::Term::new().palette(anstyle_svg::WIN10_CONSOLE);
    assert_current(
        "docs/error.svg",
        &terminal.render_svg(&format!("$ pcl check examples/site\n{}", ran.stdout.trim_end())),
    );
}

#[test]
fn the_examples_of_the_language_are_clean() {
    let sandbox = with_example();
    for example in examples("docs/language.md", "hcl") {
        sandbox.write("examples/site/main.pp", example);
        assert_eq!(
            pcl(&sandbox, "check examples/site").stdout,
            "Checked 1 program: no problems.\n"
        );
    }
}

#[test]
fn the_example_of_formatting_is_what_the_formatter_does() {
    let [before, after] = examples("docs/formatting.md", "hcl").try_into().unwrap();
    assert_eq!(run(Sandbox::new(&[]).command(PCL).args(["fmt", "-"]), &before).stdout, after);
}

#[test]
fn the_example_of_settings_denies_warnings() {
    let project = &examples("docs/command-line.md", "yaml")[0];
    let sandbox = Sandbox::new(&[("Pulumi.yaml", project), ("main.pp", "spare = 1")]);
    assert_finds(&sandbox, "", 1, &["main.pp:1: error[unused]"]);
}

#[test]
fn the_hooks_and_the_workflow_pass_the_example_and_refuse_a_broken_one() {
    let text = page(".pre-commit-hooks.yaml") + &page("docs/command-line.md");
    let commands = text.lines().filter_map(|line| {
        line.split_once("entry: pcl ").or(line.split_once("run: pcl ")).map(|(_, words)| words)
    });
    let (good, broken) = (with_example(), with_example());
    broken.write("examples/site/server/main.pp", "output url {");
    let statuses = commands.map(|words| [&good, &broken].map(|sandbox| pcl(sandbox, words).status));
    assert_eq!(Vec::from_iter(statuses), [[0, 1]; 4]);
}

#[test]
fn every_link_of_the_manual_leads_to_a_file_and_a_heading() {
    let pages = fs::read_dir(repository().join("docs")).unwrap().map(|entry| entry.unwrap().path());
    let pages = pages.filter(|path| path.extension() == Some("md".as_ref()));
    for path in pages.chain([repository().join("README.md")]) {
        let prose = fs::read_to_string(&path).unwrap().split('`').step_by(2).collect::<String>();
        let links = prose.split("](").skip(1).filter_map(|rest| rest.split(')').next());
        for link in links.filter(|link| !link.starts_with("https:")) {
            let (file, anchor) = link.split_once('#').unwrap_or((link, ""));
            let target = if file.is_empty() { path.clone() } else { path.with_file_name(file) };
            let is_there = target.exists() && (anchor.is_empty() || has_heading(&target, anchor));
            assert!(is_there, "{}: {link}", path.display());
        }
    }
}

fn has_heading(page: &Path, anchor: &str) -> bool {
    let text = fs::read_to_string(page).unwrap();
    let mut headings = text.lines().filter_map(|line| line.strip_prefix('#')?.split_once(' '));
    headings.any(|(_, title)| {
        let kept =
            title.to_lowercase().replace(|c: char| !c.is_alphanumeric() && !" -".contains(c), "");
        kept.replace(' ', "-") == anchor
    })
}
