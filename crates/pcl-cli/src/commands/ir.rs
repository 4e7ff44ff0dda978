//! `pcl ir`

use std::path::{Path, PathBuf};

use pcl::{Checker, Files};

use crate::shared::flags::CheckFlags;
use crate::shared::{Outcome, Status, input, output, parallel};

/// Documents are large, so only this many are held before they are printed.
const BATCH: usize = 64;

/// Print checked programs as JSON, for backends in any language
///
/// Prints one document for each program, on a line of its own. It holds the diagnostics, the nodes,
/// every expression with its types, and the schema members in use. A program with errors has one too.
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
    let mut status = Status::Clean;
    for paths in arguments.paths.chunks(BATCH) {
        for result in
            parallel::map(paths, |path| document(&checker, &files, path, arguments.lowered))
        {
            let (line, outcome) =
                result.unwrap_or_else(|error| (String::new(), output::fail(&error.into())));
            output::print(line)?;
            status = status.max(outcome);
        }
    }
    Ok(status)
}

fn document(
    checker: &Checker,
    files: &Files,
    path: &Path,
    lowers: bool,
) -> Result<(String, Status), pcl::Error> {
    let checked = checker.check_unit(files, input::unit(files, path)?);
    let lowered = lowers.then(|| pcl::lowered::lower(&checked));
    let json = pcl_ir::to_json(&path.to_string_lossy(), &checked, lowered.as_ref());
    Ok((json + "\n", Status::problems_if(checked.has_errors())))
}
