//! A scratch directory in which to run `pcl`, with no sight of the user's schemas or cache.

use std::fs;
use std::io::Write;
use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};

use tempfile::TempDir;

pub(crate) const PCL: &str = env!("CARGO_BIN_EXE_pcl");

pub(crate) fn repository() -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join("../..")
}

pub(crate) struct Sandbox(TempDir);

#[derive(Debug, PartialEq)]
pub(crate) struct Ran {
    pub(crate) status: i32,
    pub(crate) stdout: String,
    pub(crate) stderr: String,
}

impl Sandbox {
    /// A directory with the given files, in which the package `acme` can be found.
    pub(crate) fn new(files: &[(&str, &str)]) -> Self {
        let sandbox = Self(TempDir::new().unwrap());
        fs::create_dir(sandbox.path("")).unwrap();
        files.iter().for_each(|(path, text)| sandbox.write(path, text));
        sandbox
    }

    pub(crate) fn path(&self, path: &str) -> PathBuf {
        self.0.path().join("work").join(path)
    }

    pub(crate) fn write(&self, path: &str, contents: impl AsRef<[u8]>) {
        fs::create_dir_all(self.path(path).parent().unwrap()).unwrap();
        fs::write(self.path(path), contents).unwrap();
    }

    pub(crate) fn read(&self, path: &str) -> String {
        fs::read_to_string(self.path(path)).unwrap()
    }

    /// `program`, set to run in the directory with `pcl` on its path.
    pub(crate) fn command(&self, program: &str) -> Command {
        let path = std::env::var_os("PATH").unwrap_or_default();
        let first = Path::new(PCL).parent().unwrap().to_owned();
        let mut command = Command::new(program);
        command
            .current_dir(self.path(""))
            .stdin(Stdio::piped())
            .stdout(Stdio::piped())
            .stderr(Stdio::piped());
        command.env(
            "PATH",
            std::env::join_paths([first].into_iter().chain(std::env::split_paths(&path))).unwrap(),
        );
        command.env("PCL_SCHEMA_PATH", repository().join("testdata/cli/schemas"));
        for name in ["HOME", "XDG_CONFIG_HOME", "XDG_DATA_HOME", "PULUMI_HOME", "PCL_CACHE_DIR"] {
            command.env(name, self.0.path().join("home"));
        }
        command.env_remove("CLICOLOR_FORCE").env_remove("NO_COLOR");
        command
    }

    /// Runs `pcl` with the words of `arguments`.
    pub(crate) fn pcl(&self, arguments: &str) -> Ran {
        run(self.command(PCL).args(arguments.split_whitespace()), "")
    }

    /// The exit status of `pcl check`, then `FILE:LINE: SEVERITY[CODE]` for each diagnostic.
    pub(crate) fn findings(&self, arguments: &str) -> (i32, Vec<String>) {
        let ran = self.pcl(&format!("check --output-format=json {arguments}"));
        let brief = |line| {
            let found: serde_json::Value = serde_json::from_str(line).unwrap();
            format!("{}:{}: {}[{}]", found["file"], found["line"], found["severity"], found["code"])
                .replace('"', "")
        };
        (ran.status, ran.stdout.lines().map(brief).collect())
    }
}

pub(crate) fn run(command: &mut Command, stdin: &str) -> Ran {
    let mut child = command.spawn().unwrap();
    _ = child.stdin.take().unwrap().write_all(stdin.as_bytes());
    let output = child.wait_with_output().unwrap();
    let [stdout, stderr] =
        [output.stdout, output.stderr].map(|bytes| String::from_utf8(bytes).unwrap());
    Ran { status: output.status.code().unwrap(), stdout, stderr }
}

/// Asserts what [`Sandbox::findings`] gives.
#[track_caller]
pub(crate) fn assert_finds(sandbox: &Sandbox, arguments: &str, status: i32, findings: &[&str]) {
    assert_eq!(
        sandbox.findings(arguments),
        (status, findings.iter().map(ToString::to_string).collect())
    );
}

/// Asserts that a generated file of the repository is current. `INSTA_UPDATE=always` rewrites it.
#[track_caller]
pub(crate) fn assert_current(path: &str, generated: &str) {
    let file = repository().join(path);
    if std::env::var("INSTA_UPDATE").is_ok_and(|mode| mode == "always") {
        fs::write(&file, generated).unwrap();
    }
    let is_current = fs::read_to_string(file).is_ok_and(|text| text == generated);
    assert!(is_current, "{path} is out of date: run `INSTA_UPDATE=always cargo test`");
}
