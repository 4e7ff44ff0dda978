//! The npm packages in `target/typescript`, and the compiler and driver that use them.

use std::cell::Cell;
use std::path::{Path, PathBuf};

use anyhow::ensure;
use serde::{Deserialize, Serialize};
use serde_json::{Map, Value, json};
use xshell::{Shell, cmd};

const TSC: &str = "node_modules/typescript-7/bin/tsc";

pub(super) struct Node<'a> {
    shell: &'a Shell,
    directory: PathBuf,
    is_installed: Cell<bool>,
}

/// One program for the driver to run. `xtask/node/src/main.ts` describes the fields.
#[derive(Serialize)]
pub(super) struct Job {
    pub(super) entry: PathBuf,
    pub(super) directory: PathBuf,
    pub(super) schemas: Vec<PathBuf>,
    pub(super) config: Map<String, Value>,
    pub(super) project: String,
    pub(super) echoes: bool,
}

/// What a program did, in the wire form.
#[derive(Deserialize)]
pub(super) struct Ran {
    pub(super) error: Option<String>,
    pub(super) outputs: Value,
    /// By URN.
    pub(super) resources: Map<String, Value>,
    /// The answers that it got, as `pcl eval --mocks` takes them.
    pub(super) mocks: Value,
}

impl<'a> Node<'a> {
    pub(super) fn new(shell: &'a Shell) -> Self {
        Self {
            shell,
            directory: crate::workspace::target_directory(shell).join("typescript"),
            is_installed: Cell::new(false),
        }
    }

    /// An empty directory from which the packages can be imported.
    pub(super) fn fresh(&self, name: &str) -> anyhow::Result<PathBuf> {
        self.shell.remove_path(self.directory.join(name))?;
        Ok(self.shell.create_dir(self.directory.join(name))?)
    }

    /// Installs the packages, and compiles the driver together with the backend's helpers.
    fn install(&self) -> anyhow::Result<()> {
        if self.is_installed.replace(true) {
            return Ok(());
        }
        let (shell, sources) = (self.shell, self.fresh("src")?);
        for name in ["package.json", "tsconfig.json", "eslint.config.mjs"] {
            shell.copy_file(Path::new("xtask/node").join(name), &self.directory)?;
        }
        for path in shell
            .read_dir("xtask/node/src")?
            .into_iter()
            .chain(["crates/pcl-typescript/src/helpers.ts".into()])
        {
            shell.copy_file(path, &sources)?;
        }
        let _inside = shell.push_dir(&self.directory);
        cmd!(shell, "npm install --silent --ignore-scripts --no-audit --no-fund").run()?;
        Ok(cmd!(shell, "node {TSC}").run()?)
    }

    pub(super) fn lint(&self) -> anyhow::Result<()> {
        self.install()?;
        let _inside = self.shell.push_dir(&self.directory);
        Ok(cmd!(self.shell, "node node_modules/eslint/bin/eslint.js --max-warnings 0 src").run()?)
    }

    /// Compiles every project in `out` in one run, and returns the errors.
    pub(super) fn compile(&self, out: &Path, mode: &str) -> anyhow::Result<String> {
        self.install()?;
        let options = json!({"strict": true, "module": "nodenext", "target": "es2022", "types": ["node"], "skipLibCheck": true});
        self.shell.write_file(
            out.join("tsconfig.json"),
            json!({"compilerOptions": options, "include": ["*/*.ts"]}).to_string(),
        )?;
        let (tsc, _inside) = (self.directory.join(TSC), self.shell.push_dir(out));
        let ran = cmd!(self.shell, "node {tsc} --pretty false {mode}").ignore_status().output()?;
        let errors = String::from_utf8(ran.stdout)?;
        // After an error of syntax or of the settings, the compiler checks no types at all.
        let is_about_types = |line: &str| {
            line.starts_with(' ')
                || (line.contains(".ts(")
                    && line.split_once("error TS").is_some_and(|(_, code)| {
                        code.find(':') != Some(4) || !code.starts_with('1')
                    }))
        };
        ensure!(
            ran.status.success() != errors.contains("error TS")
                && errors.lines().all(is_about_types),
            "tsc did not finish: {errors:.2000}{}",
            String::from_utf8_lossy(&ran.stderr)
        );
        Ok(errors)
    }

    /// Compiles the projects in `out` and runs `jobs` in one process.
    pub(super) fn run(&self, out: &Path, jobs: &[Job]) -> anyhow::Result<Vec<Ran>> {
        self.compile(out, "--noCheck")?;
        let (driver, input, output) =
            (self.directory.join("dist/main.js"), out.join("jobs.json"), out.join("results.json"));
        self.shell.write_file(&input, serde_json::to_vec(jobs)?)?;
        cmd!(self.shell, "node {driver} {input} {output}").ignore_stdout().run()?;
        Ok(serde_json::from_str(&self.shell.read_file(output)?)?)
    }
}
