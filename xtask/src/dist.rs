//! The archive for users who do not build from source. It unpacks to the layout of `/usr/local`.

use std::env::consts::EXE_SUFFIX;
use std::fs;
use std::path::Path;

use clap_complete::{Generator, Shell as UserShell};
use xshell::{Shell, cmd};

const BINARIES: [&str; 2] = ["pcl", "pulumi-language-pcl"];

/// Where each shell looks for completions.
const COMPLETIONS: [(UserShell, &str); 4] = [
    (UserShell::Bash, "share/bash-completion/completions"),
    (UserShell::Zsh, "share/zsh/site-functions"),
    (UserShell::Fish, "share/fish/vendor_completions.d"),
    (UserShell::PowerShell, "share/powershell"),
];

pub(crate) fn run(shell: &Shell) -> anyhow::Result<()> {
    let cargo = shell.var_os("CARGO").unwrap_or("cargo".into());
    let target = crate::target_directory(shell);
    cmd!(shell, "{cargo} build --release --locked --target-dir {target} --package pcl-cli --package pcl-host").run()?;
    let name = format!(
        "pcl-{}-{}",
        env!("CARGO_PKG_VERSION"),
        cmd!(shell, "rustc --print host-tuple").quiet().read()?
    );
    let (dist, root) = (target.join("dist"), target.join("dist").join(&name));
    shell.remove_path(&root)?;
    let (bin, doc) =
        (shell.create_dir(root.join("bin"))?, shell.create_dir(root.join("share/doc/pcl"))?);
    for binary in BINARIES {
        shell.copy_file(target.join("release").join(format!("{binary}{EXE_SUFFIX}")), &bin)?;
    }
    for file in ["LICENSE", "README.md"] {
        shell.copy_file(file, &doc)?;
    }
    write_generated(&root)?;
    let archive = dist.join(format!("{name}.tar.gz"));
    cmd!(shell, "tar -czf {archive} -C {dist} {name}").run()?;
    println!("{}", archive.display());
    Ok(())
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
