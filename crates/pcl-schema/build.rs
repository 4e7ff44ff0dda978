//! Fingerprints this crate's source, so that no build trusts what a different one has saved.

use std::hash::{DefaultHasher, Hash, Hasher};

fn main() -> std::io::Result<()> {
    let mut hasher = DefaultHasher::new();
    for entry in walkdir::WalkDir::new("src").sort_by_file_name() {
        let entry = entry?;
        if entry.file_type().is_file() {
            std::fs::read(entry.path())?.hash(&mut hasher);
        }
    }
    println!("cargo::rerun-if-changed=src");
    println!("cargo::rustc-env=PCL_SCHEMA_SOURCE_HASH={:x}", hasher.finish());
    Ok(())
}
