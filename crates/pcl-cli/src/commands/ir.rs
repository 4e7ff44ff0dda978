//! `pcl ir`

use std::io::{self, Write};
use std::path::{Path, PathBuf};

use pcl::lowered::Lowered;
use pcl::{Checked, Checker, Files};

use crate::shared::flags::CheckFlags;
use crate::shared::{Outcome, Status, input, leak, output, parallel};

/// Documents are large, so only this many are held before they are printed.
const BATCH: usize = 64;

#[derive(clap::Args)]
pub(crate) struct Arguments {
    /// Directories, files, or `-` for standard input
    #[arg(value_name = "PATH", default_value = ".")]
    paths: Vec<PathBuf>,

    /// Add the lowered form, with explicit applies, conversions and deferred outputs
    #[arg(long)]
    lowered: bool,

    /// Give every invoke the type `output`, and never `promise`
    #[arg(long)]
    prefer_output_invokes: bool,

    #[command(flatten)]
    flags: CheckFlags,
}

pub(crate) fn run(arguments: Arguments) -> Outcome {
    let prefer_output_invokes = Some(arguments.prefer_output_invokes);
    let settings = pcl::Settings { prefer_output_invokes, ..arguments.flags.settings() };
    let (checker, files) = (arguments.flags.checker_with(settings)?, Files::disk());
    let printer = Printer { checker: &checker, files, lowers: arguments.lowered };
    if let [path] = &arguments.paths[..] {
        return printer.stream(path);
    }
    let mut status = Status::Clean;
    for paths in arguments.paths.chunks(BATCH) {
        for result in parallel::map(paths, |path| printer.line(path)) {
            let (line, outcome) = result.unwrap_or_else(|error| (Vec::new(), output::fail(&error)));
            output::print(line)?;
            status = status.max(outcome);
        }
    }
    Ok(status)
}

struct Printer<'a> {
    checker: &'a Checker,
    files: Files,
    lowers: bool,
}

impl Printer<'_> {
    /// Prints the document while it is being made.
    fn stream(&self, path: &Path) -> Outcome {
        let (checked, lowered) = leak(self.compile(path)?);
        output::print_with(|out| write_line(out, path, checked, lowered.as_ref()))?;
        Ok(Status::problems_if(checked.has_errors()))
    }

    fn line(&self, path: &Path) -> anyhow::Result<(Vec<u8>, Status)> {
        let ((checked, lowered), mut line) = (self.compile(path)?, Vec::new());
        write_line(&mut line, path, &checked, lowered.as_ref())?;
        Ok((line, Status::problems_if(checked.has_errors())))
    }

    fn compile(&self, path: &Path) -> Result<(Checked, Option<Lowered>), pcl::Error> {
        let checked = self.checker.check_unit(&self.files, input::unit(&self.files, path)?);
        let lowered = self.lowers.then(|| pcl::lowered::lower(&checked));
        Ok((checked, lowered))
    }
}

fn write_line(
    out: &mut dyn Write,
    path: &Path,
    checked: &Checked,
    lowered: Option<&Lowered>,
) -> io::Result<()> {
    pcl_ir::write_json(out, &path.to_string_lossy(), checked, lowered)?;
    writeln!(out)
}
