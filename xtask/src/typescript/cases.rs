//! The corpus: lists of programs with their schemas and right answers.

use std::fs;
use std::path::{Path, PathBuf};
use std::process::Command;

use anyhow::Context;
use serde::Deserialize;
use serde_json::Value;

use super::WEB_SERVICE;

pub(super) struct Corpus {
    pub(super) directory: PathBuf,
    pcl: PathBuf,
    sample: Option<usize>,
}

#[derive(Deserialize)]
pub(super) struct Case {
    pub(super) program: String,
    pub(super) schemas: Vec<String>,
    strict: Answer,
    lenient: Option<Answer>,
    /// What is provably wrong with a program that Pulumi accepts.
    stricter: Option<Value>,
    pub(super) outputs: Option<Value>,
}

#[derive(Deserialize)]
struct Answer {
    verdict: String,
}

impl Corpus {
    pub(super) fn new(directory: &Path, pcl: &Path, sample: Option<usize>) -> anyhow::Result<Self> {
        let absolute = |path: &Path| {
            path.canonicalize().with_context(|| format!("cannot find `{}`", path.display()))
        };
        Ok(Self { directory: absolute(directory)?, pcl: absolute(pcl)?, sample })
    }

    pub(super) fn cases(
        &self,
        list: &str,
        wanted: impl Fn(&Case) -> bool,
    ) -> anyhow::Result<Vec<Case>> {
        let text = fs::read_to_string(self.directory.join(list))
            .with_context(|| format!("cannot read `{list}`"))?;
        let mut cases = text.lines().map(serde_json::from_str).collect::<Result<Vec<Case>, _>>()?;
        cases.retain(wanted);
        let stride = self.sample.map_or(1, |sample| cases.len().div_ceil(sample.max(1)));
        let is_taken =
            |(at, case): &(usize, Case)| at % stride == 0 || case.is_under(&[WEB_SERVICE]);
        Ok(cases.into_iter().enumerate().filter(is_taken).map(|(_, case)| case).collect())
    }

    /// The standard output of a `pcl` command on `case`, or its first error.
    pub(super) fn pcl(&self, case: &Case, arguments: &[&str]) -> Result<String, String> {
        let mut command = Command::new(&self.pcl);
        command
            .current_dir(&self.directory)
            .args(arguments)
            .arg("--allow=warnings")
            .arg(&case.program);
        let ran = command
            .args(case.schemas.iter().map(|schema| format!("--schema={schema}")))
            .output()
            .map_err(|error| error.to_string())?;
        let [stdout, stderr] =
            [ran.stdout, ran.stderr].map(|bytes| String::from_utf8_lossy(&bytes).into_owned());
        if ran.status.success() {
            Ok(stdout)
        } else {
            Err(format!(
                "`pcl {}`: {}: {}",
                arguments[0],
                ran.status,
                stderr.lines().next().unwrap_or_default()
            ))
        }
    }

    /// Generates `case` in its own folder of `out`.
    pub(super) fn generate(&self, case: &Case, out: &Path, mode: &str) -> Result<(), String> {
        let out = format!("--out={}", out.join(case.folder()).display());
        self.pcl(case, &["generate", "--language=typescript", "--force", &out, mode]).map(drop)
    }
}

impl Case {
    pub(super) fn is_valid(&self) -> bool {
        self.strict.verdict == "ok" && self.stricter.is_none()
    }

    pub(super) fn is_leniently_valid(&self) -> bool {
        self.lenient.as_ref().is_some_and(|answer| answer.verdict == "ok")
    }

    /// Whether its path below `programs` starts with one of `prefixes`.
    pub(super) fn is_under(&self, prefixes: &[&str]) -> bool {
        prefixes
            .iter()
            .any(|prefix| self.program.trim_start_matches("programs/").starts_with(prefix))
    }

    pub(super) fn folder(&self) -> String {
        self.program.trim_start_matches("programs/").replace('/', "--")
    }
}
