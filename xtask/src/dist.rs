//! The archive for users who do not build from source. It unpacks to the layout of `/usr/local`.

use std::env::consts::EXE_SUFFIX;
use std::fs;
use std::path::{Path, PathBuf};

use clap_complete::{Generator, Shell as UserShell};
use xshell::{Shell, cmd};

use crate::workspace;

const BINARIES: [&str; 2] = ["pcl", "pulumi-language-pcl"];

/// Where each shell looks for completions.
const COMPLETIONS: [(UserShell, &str); 4] = [
    (UserShell::Bash, "share/bash-completion/completions"),
    (UserShell::Zsh, "share/zsh/site-functions"),
    (UserShell::Fish, "share/fish/vendor_completions.d"),
    (UserShell::PowerShell, "share/powershell"),
];

#[derive(clap::Args)]
pub(crate) struct Arguments {
    /// A directory with pcl and pulumi-language-pcl, in place of a release build
    #[arg(long, value_name = "DIR")]
    binaries: Option<PathBuf>,
}

pub(crate) fn run(shell: &Shell, arguments: &Arguments) -> anyhow::Result<()> {
    let binaries = match &arguments.binaries {
        Some(directory) => directory.canonicalize()?,
        None => workspace::build_release(shell, &["pcl-cli", "pcl-host"])?,
    };
    let host = cmd!(shell, "rustc --print host-tuple").quiet().read()?;
    let name = format!("pcl-{}-{host}", env!("CARGO_PKG_VERSION"));
    let dist = workspace::target_directory(shell).join("dist");
    let (root, archive) = (dist.join(&name), dist.join(format!("{name}.tar.gz")));
    shell.remove_path(&root)?;
    let programs = BINARIES.map(|binary| binaries.join(format!("{binary}{EXE_SUFFIX}")));
    copy_into(shell, &root.join("bin"), &programs)?;
    copy_into(shell, &root.join("share/doc/pcl"), &["CHANGELOG.md", "LICENSE", "README.md"])?;
    copy_into(shell, &root.join("share/doc/pcl/docs"), &shell.read_dir("docs")?)?;
    write_generated(&root)?;
    cmd!(shell, "tar -czf {archive} -C {dist} {name}").run()?;
    println!("{}", archive.display());
    Ok(())
}

fn copy_into(shell: &Shell, directory: &Path, files: &[impl AsRef<Path>]) -> xshell::Result<()> {
    shell.create_dir(directory)?;
    files.iter().try_for_each(|file| shell.copy_file(file, directory))
}

/// Writes the completions and the manual pages.
fn write_generated(root: &Path) -> anyhow::Result<()> {
    for (shell, directory) in COMPLETIONS {
        let mut script = Vec::new();
        clap_complete::generate(shell, &mut pcl_cli::command(), "pcl", &mut script);
        fs::create_dir_all(root.join(directory))?;
        fs::write(root.join(directory).join(shell.file_name("pcl")), script)?;
    }
    let pages = root.join("share/man/man1");
    fs::create_dir_all(&pages)?;
    Ok(clap_mangen::generate_to(pcl_cli::command(), pages)?)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn pages_and_completions_know_the_flags() {
        let root = tempfile::tempdir().unwrap();
        write_generated(root.path()).unwrap();
        for file in ["share/man/man1/pcl-check.1", "share/zsh/site-functions/_pcl"] {
            assert!(
                fs::read_to_string(root.path().join(file)).unwrap().contains("lenient"),
                "{file}"
            );
        }
    }
}
