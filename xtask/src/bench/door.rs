//! The interfaces through which people use PCL, and how `pcl-probe` is sent through each.

use std::fs::{self, File};
use std::path::Path;
use std::process::Command;

use anyhow::{Result, ensure};

use super::sample::Sample;
use super::schema;

const CACHE: &str = ".cache";

#[derive(PartialEq)]
pub(super) struct Door {
    pub(super) name: &'static str,
    way: Way,
}

#[derive(PartialEq)]
enum Way {
    /// The arguments of `pcl`, and its exit status.
    Command(&'static str, u8),
    /// `pcl check` with an empty cache.
    Cold,
    Server,
    Host,
    Library,
}

const fn command(name: &'static str, arguments: &'static str, status: u8) -> Door {
    Door { name, way: Way::Command(arguments, status) }
}

pub(super) const CHECK: Door = command("check", "check", 0);
pub(super) const CHECK_COLD: Door = Door { name: "check, empty cache", way: Way::Cold };
pub(super) const REFUSE: Door = command("check", "check", 1);
pub(super) const REFUSE_JSON: Door = command("check, as JSON", "check --output-format=json", 1);
pub(super) const FIX: Door = command("check --diff", "check --diff", 1);
pub(super) const TYPES: Door = command("types", "types", 0);
pub(super) const IR: Door = command("ir", "ir", 0);
pub(super) const LOWERED: Door = command("ir --lowered", "ir --lowered", 0);
pub(super) const GENERATE: Door =
    command("generate", "generate --language=typescript --out=.generated --force", 0);
pub(super) const EVAL: Door = command("eval", "eval", 0);
pub(super) const EVAL_JSON: Door = command("eval, as JSON", "eval --output-format=json", 0);
pub(super) const FMT: Door = command("fmt", "fmt -", 0);
pub(super) const FMT_DIFF: Door = command("fmt --diff", "fmt --diff", 1);
pub(super) const SHOW_PACKAGE: Door = command("schema show PACKAGE", "schema show acme", 0);
pub(super) const SHOW_MEMBER: Door = command("schema show TOKEN", "schema show acme:m0:Box0", 0);
pub(super) const SERVER: Door = Door { name: "server", way: Way::Server };
pub(super) const HOST: Door = Door { name: "host", way: Way::Host };
pub(super) const LIBRARY: Door = Door { name: "library", way: Way::Library };

impl Door {
    /// One run on the program in `input`, with its `main.pp` as standard input too.
    pub(super) fn sample(&self, binaries: &Path, input: &Path) -> Result<Sample> {
        let (mut probe, pcl) =
            (command_in(input, &binaries.join("pcl-probe")), binaries.join("pcl"));
        match self.way {
            Way::Command(words, status) => {
                probe.args(["command", &status.to_string()]).arg(pcl).args(words.split(' '))
            }
            Way::Cold => {
                fs::remove_dir_all(input.join(CACHE))?;
                return CHECK.sample(binaries, input);
            }
            Way::Server => probe.arg("server").arg(pcl),
            Way::Host => {
                probe.arg("host").arg(binaries.join("pulumi-language-pcl")).arg(schema::FILE)
            }
            Way::Library => {
                probe.args(["command", "0"]).arg(binaries.join("pcl-probe")).arg("library")
            }
        };
        let output = probe.stdin(File::open(input.join("main.pp"))?).output()?;
        ensure!(output.status.success(), "{:.500}", String::from_utf8_lossy(&output.stderr));
        String::from_utf8(output.stdout)?.parse()
    }
}

pub(super) fn fill_cache(binaries: &Path, input: &Path) -> Result<()> {
    command_in(input, &binaries.join("pcl")).arg("check").output()?;
    Ok(())
}

fn command_in(input: &Path, program: &Path) -> Command {
    let mut command = Command::new(program);
    command
        .current_dir(input)
        .env("PCL_CACHE_DIR", input.join(CACHE))
        .env_remove("PCL_SCHEMA_PATH");
    command
}
