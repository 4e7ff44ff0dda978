//! Generates the programs in `testdata/typescript`. `cargo xtask typescript` compiles and runs code.

use std::fs;
use std::path::{Path, PathBuf};

use pcl::schema::{MemoryLoader, Package};
use pcl::{Checker, Files, Lenient, Settings};
use pcl_typescript::{File, generate};

fn testdata() -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join("../../testdata/typescript")
}

fn programs() -> Vec<PathBuf> {
    fs::read_dir(testdata().join("programs")).unwrap().map(|entry| entry.unwrap().path()).collect()
}

fn checker() -> Checker {
    let schema = fs::read(testdata().join("schemas/acme-1.2.0.json")).unwrap();
    Checker::with_loader(MemoryLoader::new([Package::from_bytes("acme.json", schema).unwrap()]))
}

fn generated(text: &str) -> Vec<File> {
    generate(&checker().check_in(&Files::memory().with("app/main.pp", text), "app").unwrap(), "app")
}

fn text_of<'a>(files: &'a [File], name: &str) -> Option<&'a str> {
    files.iter().find(|file| file.name == name).map(|file| file.text.as_str())
}

#[test]
fn each_program_gives_its_snapshot() {
    for program in programs() {
        let name = program.file_name().unwrap().to_str().unwrap();
        let lenient = (name == "half-converted").then_some(Lenient::ALL);
        let checked = checker()
            .settings(Settings { lenient, ..Settings::default() })
            .check(&program)
            .unwrap();
        assert!(!checked.has_errors(), "{name}: {:?}", checked.diagnostics());
        let files = generate(&checked, name);
        let code =
            files.iter().filter(|file| file.name.ends_with(".ts") && file.name != "helpers.ts");
        let text: String = code.map(|file| format!("── {}\n{}", file.name, file.text)).collect();
        insta::with_settings!({ snapshot_path => &program, prepend_module_to_snapshot => false, omit_expression => true }, {
            insta::assert_snapshot!(name, text);
        });
    }
}

#[test]
fn a_project_gets_only_the_helpers_that_it_needs() {
    assert_eq!(text_of(&generated("output a { value = 1 }"), "helpers.ts"), None);
    let files = generated("output a { value = toJSON(1) }");
    let helpers = text_of(&files, "helpers.ts").unwrap();
    let mut names: Vec<_> = helpers
        .lines()
        .filter_map(|line| line.strip_prefix("export function ")?.split(['(', '<']).next())
        .collect();
    names.dedup();
    assert_eq!(names, ["entries", "toJSON"]);
    assert!(!helpers.contains("import"));
}

#[test]
fn the_manifest_asks_for_the_version_of_each_schema() {
    let files =
        generated("resource a \"acme:net:Server\" {}\noutput type { value = mimeType(\"a.css\") }");
    let manifest = text_of(&files, "package.json").unwrap();
    assert!(
        manifest.contains(r#""@pulumi/acme": "1.2.0""#) && manifest.contains(r#""mime": "#),
        "{manifest}"
    );
}

#[test]
fn a_program_that_breaks_off_anywhere_still_gives_a_project() {
    let checker = checker();
    for program in programs() {
        let text = fs::read_to_string(program.join("main.pp")).unwrap();
        for (end, _) in text.char_indices().step_by(11) {
            let files = Files::disk().with(program.join("main.pp"), &text[..end]);
            assert_eq!(
                generate(&checker.check_in(&files, &program).unwrap(), "app")[0].name,
                "index.ts"
            );
        }
    }
}

#[test]
fn the_size_of_the_code_grows_as_the_program_does() {
    let shapes: [fn(usize) -> String; 4] = [
        |n| format!("try(d{}, 1)", ".a".repeat(n)),
        |n| format!("true{}", " && s.zones[0]".repeat(n)),
        |n| format!("try({}1)", "s.zones[0], ".repeat(n)),
        |n| format!("1{}", " == d".repeat(n)),
    ];
    for shape in shapes {
        let size = |n| {
            generated(&format!(
                "config d {{}}\nresource s \"acme:net:Server\" {{}}\nx = {}",
                shape(n)
            ))[0]
                .text
                .len()
        };
        assert!(size(2000) < size(1000) * 5 / 2, "{}", shape(2));
    }
}
