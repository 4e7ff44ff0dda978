//! Checking from memory, from disk and from both.

use std::fs;

use pcl::diagnostics::Code;
use pcl::{Checked, Checker, Error, Files};

fn codes(checked: Result<Checked, Error>) -> Vec<Code> {
    checked.unwrap().diagnostics().iter().map(|found| found.code).collect()
}

#[test]
fn a_program_in_memory_has_components_and_a_project() {
    let files = Files::memory()
        .with("site/Pulumi.yaml", "runtime: { name: pcl, options: { allow: [unused] } }")
        .with(
            "site/app/main.pp",
            "spare = 1\ncomponent net \"../net\" {}\noutput n { value = net.size }",
        )
        .with("site/net/main.pp", "output size { value = 1 }");
    assert_eq!(codes(Checker::default().check_in(&files, "site/app")), []);
    assert_eq!(codes(Checker::default().check_in(&files, "site/app/main.pp")), []);
    assert!(matches!(Checker::default().check_in(&files, "src"), Err(Error::Unreadable { .. })));
}

#[test]
fn unsaved_text_hides_and_adds_to_the_disk() {
    let directory = tempfile::tempdir().unwrap();
    let path = |name| directory.path().join(name);
    fs::write(path("a.pp"), "output n { value = b + c }").unwrap();
    fs::write(path("b.pp"), "").unwrap();
    assert_eq!(codes(Checker::default().check(directory.path())), [Code::UnknownName; 2]);
    let files = Files::disk().with(path("./b.pp"), "b = 1").with(path("c.pp"), "c = 2");
    assert_eq!(codes(Checker::default().check_in(&files, directory.path())), []);
}

#[test]
fn one_checker_serves_many_threads() {
    let (checker, files) =
        (Checker::default(), Files::memory().with("main.pp", "output n { value = m }"));
    std::thread::scope(|scope| {
        let threads = [(); 4].map(|()| scope.spawn(|| checker.check_in(&files, ".")));
        threads
            .into_iter()
            .for_each(|thread| assert_eq!(codes(thread.join().unwrap()), [Code::UnknownName]));
    });
}

#[test]
fn a_fragment_sees_the_names_that_are_supplied() {
    let names = &[("zones", pcl::NameType::Label("list(string)"))];
    let checked = Checker::default().check_fragment(pcl::Fragment {
        text: "zones[0]",
        kind: pcl::FragmentKind::Expression,
        names,
    });
    let (_, node) = checked.root().nodes().last().unwrap();
    assert_eq!(checked.types().display(node.ty), "string");
}
