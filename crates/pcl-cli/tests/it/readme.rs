//! The README and the page on the language, tried as a new user would.

use std::fs;

use crate::sandbox::{PCL, Sandbox, assert_current, repository, run};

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

/// Runs `pcl` with no schemas but the example's own.
fn pcl(sandbox: &Sandbox, arguments: &str) -> crate::sandbox::Ran {
    run(sandbox.command(PCL).env_remove("PCL_SCHEMA_PATH").args(arguments.split(' ')), "")
}

#[test]
fn the_commands_on_the_example_succeed() {
    let (sandbox, readme) = (with_example(), page("README.md"));
    let commands = readme.split('`').filter_map(|span| span.strip_prefix("pcl "));
    let commands: Vec<_> = commands.filter(|command| command.ends_with("examples/site")).collect();
    assert!(commands.len() >= 5, "{commands:?}");
    for command in commands.into_iter().chain(["fmt --check examples/site"]) {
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
    let (sandbox, language) = (with_example(), page("docs/language.md"));
    let examples: Vec<_> =
        language.split("```").filter_map(|block| block.strip_prefix("hcl\n")).collect();
    assert!(!examples.is_empty());
    for example in examples {
        sandbox.write("examples/site/main.pp", example);
        assert_eq!(
            pcl(&sandbox, "check examples/site").stdout,
            "Checked 1 program: no problems.\n"
        );
    }
}

#[test]
fn every_link_of_the_manual_leads_to_a_file() {
    let pages = fs::read_dir(repository().join("docs")).unwrap().map(|entry| entry.unwrap().path());
    for path in pages
        .filter(|path| path.extension() == Some("md".as_ref()))
        .chain([repository().join("README.md")])
    {
        let text = fs::read_to_string(&path).unwrap();
        let prose = text.split('`').step_by(2).collect::<String>();
        let targets = prose.split("](").skip(1).filter_map(|rest| rest.split([')', '#']).next());
        for target in targets.filter(|target| !target.starts_with("https:")) {
            assert!(path.parent().unwrap().join(target).exists(), "{}: {target}", path.display());
        }
    }
}
