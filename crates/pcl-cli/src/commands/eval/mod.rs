//! `pcl eval`

mod document;
mod stack;
mod tree;

use std::path::{Path, PathBuf};

use anyhow::Context;
use pcl::diagnostics::{Code, Diagnostic};
use pcl::{Checked, Files, Options};
use pcl_eval::preview::Mocks;
use pcl_eval::{Evaluator, Preview};
use pcl_value::Object;

use crate::shared::flags::CheckFlags;
use crate::shared::{Outcome, Status, input, leak, output};

#[derive(clap::Args)]
pub(crate) struct Arguments {
    /// A directory, a file, or `-` for standard input
    #[arg(default_value = ".")]
    path: PathBuf,

    #[command(flatten)]
    stack: stack::StackFlags,

    /// A JSON file with the outputs of resources and the results of invokes, by name or token
    #[arg(long, value_name = "FILE")]
    mocks: Option<PathBuf>,

    #[command(flatten)]
    view: document::ViewFlags,

    #[command(flatten)]
    flags: CheckFlags,
}

pub(crate) fn run(arguments: Arguments) -> Outcome {
    let (checker, files) = (arguments.flags.checker()?, Files::disk());
    // A secret that lacks its `=` would be taken for the path, and named in that error.
    let given = arguments.stack.given()?;
    let unit = input::unit(&files, &arguments.path)?;
    let settings = arguments.stack.settings(&files, &unit, given)?;
    let mocks = arguments.mocks.as_deref().map(|path| read_mocks(&files, path)).transpose()?;
    let options = checker.options(unit.project.as_deref());
    let checked = leak(checker.check_unit(&files, unit));
    let (mocks, malformed) =
        mocks.transpose().map_or_else(|error| (None, Some(error)), |mocks| (mocks, None));
    show(checked, &[checked.diagnostics(), malformed.as_slice()].concat());
    if checked.has_errors() || malformed.is_some() {
        return Ok(Status::Problems);
    }
    let mut diagnostics = stack::undeclared_keys(checked, &settings);
    let preview = leak(Preview::new(&settings, mocks.unwrap_or_default()));
    let outcome = leak(Evaluator::new(checked, settings).run_blocking(preview));
    diagnostics.extend(outcome.diagnostics.iter().cloned());
    if outcome.status == pcl_eval::Status::Succeeded {
        diagnostics.extend(empty_outputs(checked, &outcome.outputs));
        diagnostics.extend(preview.mocks().unused());
    }
    diagnostics.extend(preview.mocks().misspelt(checked));
    if !report(checked, &options, diagnostics) {
        return Ok(Status::Problems);
    }
    match arguments.view.render(outcome, leak(preview.take_declared(outcome))) {
        Ok(text) => output::print(text).map(|()| Status::Clean),
        Err(refusal) => {
            output::fail(&refusal);
            Ok(Status::Problems)
        }
    }
}

/// Reports what a run found, as `--allow` and `--deny` say, and tells whether it has no error.
fn report(checked: &Checked, options: &Options, diagnostics: Vec<Diagnostic>) -> bool {
    let level = |found: Diagnostic| {
        options.level(found.code, found.severity).map(|level| found.severity(level))
    };
    let diagnostics: Vec<_> = diagnostics.into_iter().filter_map(level).collect();
    show(checked, &diagnostics);
    !diagnostics.iter().any(Diagnostic::is_error)
}

fn show(checked: &Checked, diagnostics: &[Diagnostic]) {
    if !diagnostics.is_empty() {
        output::report(&pcl_eval::masked_sources(checked), diagnostics);
    }
}

/// The mocks in a file, or what is wrong with them. A file that cannot be read is an error.
fn read_mocks(files: &Files, path: &Path) -> anyhow::Result<Result<Mocks, Diagnostic>> {
    let read = || anyhow::Ok(String::from_utf8(files.read(path)?)?);
    let text = read().with_context(|| format!("cannot read `{}`", path.display()))?;
    Ok(Mocks::from_json(text.trim_start_matches('\u{feff}')).map_err(|error| {
        Diagnostic::new(Code::InvalidMock, error.to_string())
            .note(format!("in `{}`", path.display()))
    }))
}

fn empty_outputs(checked: &Checked, outputs: &Object) -> impl Iterator<Item = Diagnostic> {
    let is_empty =
        |name: &str| outputs.get(name).is_some_and(|value| value.is_null() && !value.is_secret());
    checked.root().outputs().filter(move |(node, _)| is_empty(&node.logical_name)).map(
        |(node, output)| {
            Diagnostic::new(
                Code::EmptyOutput,
                format!("output `{}` has no value", node.logical_name),
            )
            .primary(checked.root()[output.value].span, "this is null")
        },
    )
}
