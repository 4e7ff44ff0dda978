//! `pcl check`

mod findings;
mod report;
mod targets;

use std::path::{Path, PathBuf};

use anyhow::ensure;
use findings::Findings;
use pcl::diagnostics::render::Renderer;
use pcl::fix::Change;
use pcl::{Checker, Files};
use report::Tally;

use crate::shared::flags::{CheckFlags, DiagnosticFormat};
use crate::shared::{Outcome, Status, change, input, leak, output, parallel};

#[derive(clap::Args)]
#[command(after_long_help = EXAMPLES)]
pub(crate) struct Arguments {
    /// Directories, files, or `-` for standard input
    #[arg(value_name = "PATH", default_value = ".")]
    pub(super) paths: Vec<PathBuf>,

    /// Check every program below the directories, except what .gitignore excludes
    #[arg(short, long)]
    recursive: bool,

    /// Apply the fixes that are certain, and report what is left
    #[arg(long)]
    fix: bool,

    /// Print the fixes that are certain as a diff, and write nothing
    #[arg(long, conflicts_with = "output_format")]
    diff: bool,

    /// Only parse; this takes any HCL file
    #[arg(long, conflicts_with_all = ["fix", "diff"])]
    syntax_only: bool,

    /// How to print diagnostics
    #[arg(long, value_enum, value_name = "FORMAT", default_value_t)]
    output_format: DiagnosticFormat,

    #[command(flatten)]
    flags: CheckFlags,
}

const EXAMPLES: &str = "\
Examples:
  pcl check                          the program in this directory
  pcl check --schema aws.json infra  with a provider's schema
  pcl check -r --deny warnings       every program below here, as in CI
  pcl check --diff                   what --fix would change";

pub(crate) fn run(arguments: Arguments) -> Outcome {
    let arguments = leak(arguments);
    let writes = arguments.fix && !arguments.diff;
    ensure!(
        !(writes && arguments.paths.iter().any(|path| input::is_stdin(path))),
        "`--fix` cannot write to standard input; use `--diff`"
    );
    let (checker, files) = (arguments.flags.checker()?, Files::disk());
    let targets = targets::find(&files, arguments)?;
    let job = Job { arguments, checker: &checker, files: &files, is_only: targets.len() == 1 };
    let renderer =
        Renderer { format: arguments.output_format.into(), color: output::stdout_has_color() };
    let (mut programs, status) =
        report::failures(parallel::map(&targets, |path| job.run(path)), renderer)?;
    let changes = findings::take_changes(&mut programs);
    findings::drop_repeats(&mut programs);
    let mut tally = Tally::of(&programs, if arguments.syntax_only { "file" } else { "program" });
    if arguments.diff {
        return Ok(status.max(print_diffs(&changes, &tally)?));
    }
    let status = status.max(write(&changes, &mut tally));
    tally.suggests_fix = !arguments.fix && !arguments.syntax_only;
    report::print(leak(programs).as_slice(), &tally, renderer)?;
    Ok(status.max(Status::problems_if(tally.errors > 0)))
}

struct Job<'a> {
    arguments: &'a Arguments,
    checker: &'a Checker,
    files: &'a Files,
    /// Whether the process ends after this program, so that freeing it would be time lost.
    is_only: bool,
}

impl Job<'_> {
    fn run(&self, path: &Path) -> Result<Findings, pcl::Error> {
        if self.arguments.syntax_only {
            return Ok(Findings::of_syntax(input::source(self.files, path)?));
        }
        let unit = input::unit(self.files, path)?;
        let is_whole = !unit.is_alone;
        let (checked, changes) = if self.arguments.fix || self.arguments.diff {
            let fixed = self.checker.fix(self.files, &unit);
            (fixed.checked, fixed.changes)
        } else if self.is_only {
            let found = leak(self.checker.diagnose_unit(self.files, unit, parallel::join));
            return Ok(Findings::copied(found.sources(), found.diagnostics()));
        } else {
            (self.checker.check_unit(self.files, unit), Vec::new())
        };
        let mut findings = Findings::of_program(checked, changes, self.is_only);
        findings.is_whole = is_whole;
        Ok(findings)
    }
}

fn write(changes: &[Change], tally: &mut Tally) -> Status {
    let mut status = Status::Clean;
    for Change { path, before, after, fixes } in changes {
        match change::write(path, before, after) {
            Ok(()) => tally.fixed += fixes,
            Err(error) => status = output::fail(&error),
        }
    }
    status
}

fn print_diffs(changes: &[Change], left: &Tally) -> Outcome {
    let diffs =
        changes.iter().map(|Change { path, before, after, .. }| change::diff(path, before, after));
    output::print(diffs.collect::<String>())?;
    let fixes = output::count(changes.iter().map(|change| change.fixes).sum(), "problem");
    output::eprint(format!("Would fix {fixes}, leaving {}.\n", left.problems()));
    Ok(Status::problems_if(!changes.is_empty() || left.errors > 0))
}
