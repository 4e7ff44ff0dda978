//! Where things are in the workspace, and building it.

use std::path::{Path, PathBuf};

use xshell::{Shell, cmd};

pub(crate) fn root() -> &'static Path {
    Path::new(env!("CARGO_MANIFEST_DIR")).parent().expect("the crate is in the workspace")
}

/// Where Cargo builds.
pub(crate) fn target_directory(shell: &Shell) -> PathBuf {
    root().join(shell.var_os("CARGO_TARGET_DIR").unwrap_or("target".into()))
}

/// Builds optimised binaries, and returns their directory.
///
/// Each package is built alone, as `cargo install` does, so that none gets another's features.
pub(crate) fn build_release(shell: &Shell, packages: &[&str]) -> anyhow::Result<PathBuf> {
    let (cargo, target) = (env!("CARGO"), target_directory(shell));
    for package in packages {
        cmd!(shell, "{cargo} build --release --locked --target-dir {target} -p {package}").run()?;
    }
    Ok(target.join("release"))
}
