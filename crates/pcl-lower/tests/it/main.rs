//! Lowers small programs against the schema in `testdata/typescript`.

mod expressions;
mod nodes;
mod sketch;

use pcl::schema::{MemoryLoader, Package};
use pcl::{Checked, Checker, Files};

const SCHEMA: &str = include_str!("../../../../testdata/typescript/schemas/acme-1.2.0.json");

/// The program `app`, given the path and text of each file.
fn check(files: &[(&str, &str)]) -> Checked {
    let loader = MemoryLoader::new([Package::from_bytes("acme.json", SCHEMA).unwrap()]);
    let files = files
        .iter()
        .fold(Files::memory(), |files, (path, text)| files.with(format!("app/{path}"), text));
    Checker::with_loader(loader).check_in(&files, "app").unwrap()
}
