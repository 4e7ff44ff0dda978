//! Writes the linker script that puts the functions of a short run side by side.
//!
//! The system maps code 64 KiB at a time. Scattered among the rest, these functions take 3 MB more
//! memory and a tenth of a small check's time. A stale script costs only that.

use std::collections::BTreeSet;
use std::fmt::Write;
use std::path::{Path, PathBuf};

use anyhow::Result;
use regex_lite::Regex;
use xshell::{Shell, cmd};

use crate::workspace;

const SCRIPT: &str = "crates/pcl-cli/startup.ld";

/// What is run on a copy of the example, commonest first.
const RUNS: [&str; 5] = [
    "check --schema schemas .",
    "fmt --check main.pp server/main.pp",
    "check --syntax-only main.pp server/main.pp",
    "check --schema schemas . server",
    "eval --schema schemas .",
];

/// Other programs reach other parts of these, which therefore come next.
const CRATES: [&str; 6] =
    ["pcl_syntax", "pcl_schema", "pcl_types", "pcl_binder", "pcl_value", "pcl_eval"];

#[derive(clap::Args)]
pub(crate) struct Arguments {
    /// A release build of pcl with symbols and an empty script, in place of building one
    #[arg(long, value_name = "FILE")]
    pcl: Option<PathBuf>,
}

pub(crate) fn run(shell: &Shell, arguments: &Arguments) -> Result<()> {
    let pcl = match &arguments.pcl {
        Some(pcl) => pcl.canonicalize()?,
        None => {
            // Valgrind names no function that the script has moved.
            shell.write_file(SCRIPT, script(&[])?)?;
            let _symbols = shell.push_env("CARGO_PROFILE_RELEASE_STRIP", "false");
            workspace::build_release(shell, &["pcl-cli"])?.join("pcl")
        }
    };
    let scratch = shell.create_temp_dir()?;
    let program = scratch.path().join("site");
    cmd!(shell, "cp -R examples/site {program}").run()?;
    shell.remove_path(program.join("Pulumi.yaml"))?;
    let (mut seen, mut patterns) = (BTreeSet::new(), Vec::new());
    for words in RUNS {
        let called = functions_called(shell, &pcl, words, &program)?;
        patterns.extend(called.into_iter().filter(|pattern| seen.insert(pattern.clone())));
    }
    patterns.extend(CRATES.map(|name| format!("_ZN{}{name}*", name.len())));
    Ok(shell.write_file(SCRIPT, script(&patterns)?)?)
}

/// Patterns for the functions of `pcl` that a command calls once the cache is warm.
fn functions_called(
    shell: &Shell,
    pcl: &Path,
    words: &str,
    program: &Path,
) -> Result<BTreeSet<String>> {
    let (_directory, _cache) = (shell.push_dir(program), shell.push_env("PCL_CACHE_DIR", "cache"));
    let words = &Vec::from_iter(words.split(' '));
    for _ in 0..2 {
        cmd!(shell, "valgrind --quiet --tool=callgrind --demangle=no --compress-strings=no")
            .args(["--separate-recs=1", "--callgrind-out-file=calls"])
            .arg(pcl)
            .args(words)
            .ignore_stdout()
            .run()?;
    }
    let (calls, mut is_ours) = (shell.read_file("calls")?, false);
    let names = calls.lines().filter_map(|line| {
        line.strip_prefix("ob=").inspect(|object| is_ours = Path::new(object) == pcl);
        line.strip_prefix("fn=")
            .filter(|name| is_ours && !name.contains(' ') && !name.starts_with("0x"))
    });
    patterns(names)
}

/// Each symbol with a wildcard for the hashes in it, which differ from build to build.
fn patterns<'a>(symbols: impl Iterator<Item = &'a str>) -> Result<BTreeSet<String>> {
    let (suffix, crate_hash) =
        (Regex::new(r"17h[0-9a-f]{16}E.*|\.\d+$|$")?, Regex::new(r"Cs[0-9a-zA-Z]{9,11}_")?);
    Ok(symbols
        .map(|symbol| crate_hash.replace_all(&suffix.replace(symbol, "*"), "Cs*_").into())
        .collect())
}

fn script(patterns: &[String]) -> Result<String> {
    let mut script = String::from("/* Written by `cargo xtask link-order`. */\n");
    writeln!(script, "SECTIONS {{ .text.hot : {{")?;
    patterns.iter().try_for_each(|pattern| writeln!(script, "*(.text*.{pattern})"))?;
    Ok(script + "} } INSERT BEFORE .text;\n")
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn hashes_become_wildcards() {
        let symbols =
            ["_ZN3pcl4main17h0123456789abcdefE.12", "_RNvCsjrHSEGnQ3l9_3std4exit", "mi_free"];
        let found = patterns(symbols.into_iter()).unwrap();
        assert_eq!(Vec::from_iter(found), ["_RNvCs*_3std4exit*", "_ZN3pcl4main*", "mi_free*"]);
    }
}
