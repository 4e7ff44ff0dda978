//! The command line.

use std::ffi::OsString;
use std::path::PathBuf;

use clap::{ColorChoice, Parser};

use crate::commands::Command;

/// Check, format, evaluate and translate PCL, Pulumi's configuration language.
#[derive(Parser)]
#[command(name = "pcl", bin_name = "pcl", version, max_term_width = 100, after_help = EXIT_STATUSES)]
pub(crate) struct Arguments {
    #[command(subcommand)]
    pub(crate) command: Command,

    /// When to colour the output; `auto` honours NO_COLOR
    #[arg(long, global = true, value_name = "WHEN", default_value = "auto", display_order = 100)]
    pub(crate) color: ColorChoice,
}

const EXIT_STATUSES: &str =
    "Exit status: 0 if all is well, 1 if a program has errors, 2 if the command could not run.";

/// Of words in a row that are not flags, the first may be the program's name or a flag's value, and
/// the second the command. The third is then a path, if the command takes paths.
const WORDS_UP_TO_A_PATH: usize = 3;

impl Arguments {
    /// Parses `words`, or exits with the usage.
    ///
    /// For a thousand paths, clap would take a tenth as long as formatting the files does. So those
    /// that end the line are added afterwards.
    pub(crate) fn read(mut words: Vec<OsString>) -> Self {
        let is_plain = |word: &&OsString| !matches!(word.as_encoded_bytes(), [] | [b'-', ..]);
        let spare = words.iter().rev().take_while(is_plain).skip(WORDS_UP_TO_A_PATH).count();
        let head = words.len() - spare;
        if spare > 0
            && let Ok(mut parsed) = Self::try_parse_from(&words[..head])
            && let Some(paths) = parsed.command.paths()
        {
            paths.extend(words.drain(head..).map(PathBuf::from));
            return parsed;
        }
        Self::parse_from(words)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_path_is_kept_in_order_wherever_the_flags_stand() {
        for start in ["fmt", "--color never fmt", "check --schema s", "check -r", "fmt --"] {
            for paths in ["a", "a b", "a b c", "a b c d e", "a - b c d e"] {
                let line = format!("pcl {start} {paths}");
                let mut parsed = Arguments::read(line.split(' ').map(OsString::from).collect());
                let expected = Vec::from_iter(paths.split(' ').map(PathBuf::from));
                assert_eq!(parsed.command.paths().unwrap(), &expected, "{line}");
            }
        }
    }
}
