//! Writes the linker script that puts the functions of a short run side by side.
//!
//! The system maps code 64 KiB at a time. Scattered among the rest, these functions take 3 MB more
//! memory and a tenth of a small check's time. A stale script costs only that.

use std::collections::{BTreeMap, BTreeSet};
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
            let old = shell.read_file(SCRIPT)?;
            shell.write_file(SCRIPT, script(&[])?)?;
            let _symbols = shell.push_env("CARGO_PROFILE_RELEASE_STRIP", "false");
            let built = workspace::build_release(shell, &["pcl-cli"]);
            shell.write_file(SCRIPT, old)?;
            built?.join("pcl")
        }
    };
    let scratch = shell.create_temp_dir()?;
    let program = scratch.path().join("site");
    cmd!(shell, "cp -R examples/site {program}").run()?;
    shell.remove_path(program.join("Pulumi.yaml"))?;
    let symbols = cmd!(shell, "nm --format=just-symbols --defined-only {pcl}").read()?;
    let namer = Namer::new(symbols.lines())?;
    let (mut seen, mut patterns) = (BTreeSet::new(), Vec::new());
    for words in RUNS {
        let called = functions_called(shell, &pcl, words, &program)?;
        let called = BTreeSet::from_iter(called.iter().filter_map(|name| namer.pattern(name)));
        patterns.extend(called.into_iter().filter(|pattern| seen.insert(pattern.clone())));
    }
    patterns.extend(CRATES.map(|name| format!("_ZN{}{name}*", name.len())));
    Ok(shell.write_file(SCRIPT, script(&patterns)?)?)
}

/// The functions that a command calls once the cache is warm.
fn functions_called(shell: &Shell, pcl: &Path, words: &str, program: &Path) -> Result<Vec<String>> {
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
    let calls = shell.read_file("calls")?;
    Ok(calls.lines().filter_map(|line| line.strip_prefix("fn=")).map(String::from).collect())
}

/// Writes the symbols of one build as patterns that hold for others.
struct Namer {
    /// What differs between builds: a hash, and a number that makes a local name unique.
    hash: Regex,
    number: Regex,
    /// How many symbols each pattern without hashes matches.
    matches: BTreeMap<String, usize>,
}

impl Namer {
    fn new<'a>(symbols: impl Iterator<Item = &'a str>) -> Result<Self> {
        let hash = Regex::new("17h[0-9a-f]{16}E|Cs[0-9a-zA-Z]{9,11}_")?;
        let mut namer =
            Self { hash, number: Regex::new(r"\*?(\.\d+)?$")?, matches: BTreeMap::new() };
        for symbol in symbols {
            *namer.matches.entry(namer.loose(symbol)).or_default() += 1;
        }
        Ok(namer)
    }

    fn loose(&self, symbol: &str) -> String {
        self.number.replace(&self.hash.replace_all(symbol, "*"), "*").into()
    }

    /// Only its hash tells one instance of a much-used generic function from the others.
    fn pattern(&self, symbol: &str) -> Option<String> {
        let loose = self.loose(symbol);
        let is_rare = *self.matches.get(&loose)? <= 3;
        Some(if is_rare { loose } else { self.number.replace(symbol, "*").into() })
    }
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
    fn a_hash_becomes_a_wildcard_unless_it_tells_many_apart() {
        let generic = ['0', '1', '2', '3'].map(|last| format!("_ZN3map17h0123456789abcde{last}E"));
        let plain = ["_ZN3pcl4main17h0123456789abcdefE.12", "_RNvCsjrHSEGnQ3l9_3std4exit"];
        let namer = Namer::new(generic.iter().map(String::as_str).chain(plain)).unwrap();
        let found = [plain[0], plain[1], &generic[1], "memcpy"].map(|name| namer.pattern(name));
        let expected = [
            Some("_ZN3pcl4main*"),
            Some("_RNv*3std4exit*"),
            Some("_ZN3map17h0123456789abcde1E*"),
            None,
        ];
        assert_eq!(found.each_ref().map(Option::as_deref), expected);
    }
}
