//! Writing to standard output and standard error.

use std::io::{self, ErrorKind, Write};

use anstream::{AutoStream, ColorChoice};
use anyhow::Context;
use pcl::diagnostics::render::{Format, Renderer, printable};
use pcl::diagnostics::{Diagnostic, SourceMap};
use pcl::project::ProjectError;

use super::Status;

pub(crate) fn set_color(choice: clap::ColorChoice) {
    let choice = match choice {
        clap::ColorChoice::Auto => ColorChoice::Auto,
        clap::ColorChoice::Always => ColorChoice::Always,
        clap::ColorChoice::Never => ColorChoice::Never,
    };
    choice.write_global();
}

/// Whether what goes to standard output is to be coloured.
pub(crate) fn stdout_has_color() -> bool {
    AutoStream::choice(&io::stdout()) != ColorChoice::Never
}

fn stderr_has_color() -> bool {
    AutoStream::choice(&io::stderr()) != ColorChoice::Never
}

/// Writes to standard output.
pub(crate) fn print(text: impl AsRef<[u8]>) -> anyhow::Result<()> {
    print_with(|stdout| stdout.write_all(text.as_ref()))
}

/// Lets `write` use standard output. A reader that has gone, like `head`, is no error.
pub(crate) fn print_with(
    write: impl FnOnce(&mut dyn Write) -> io::Result<()>,
) -> anyhow::Result<()> {
    let mut stdout = io::stdout().lock();
    match write(&mut stdout).and_then(|()| stdout.flush()) {
        Err(error) if error.kind() == ErrorKind::BrokenPipe => Ok(()),
        written => written.context("cannot write to standard output"),
    }
}

/// Writes to standard error. There is nowhere to say that this failed.
pub(crate) fn eprint(text: impl AsRef<[u8]>) {
    _ = io::stderr().write_all(text.as_ref());
}

/// Writes diagnostics to standard error, for a command whose result goes to standard output.
pub(crate) fn report(sources: &SourceMap, diagnostics: &[Diagnostic]) {
    if !diagnostics.is_empty() {
        eprint(
            Renderer { format: Format::Text, color: stderr_has_color() }
                .render(sources, diagnostics),
        );
    }
}

/// Says on standard error why some work could not be done.
pub(crate) fn fail(error: &anyhow::Error) -> Status {
    match (error.downcast_ref(), error.downcast_ref::<ProjectError>()) {
        (Some(pcl::Error::Project(broken)), _) | (_, Some(broken)) => {
            report(&broken.sources, std::slice::from_ref(&broken.diagnostic));
        }
        _ => {
            let label = if stderr_has_color() { "\x1b[1;31merror\x1b[0m" } else { "error" };
            let text = without_error_numbers(&format!("{error:#}"));
            let lines: Vec<_> = text.lines().map(printable).collect();
            eprint(format!("{label}: {}\n", lines.join("\n")));
        }
    }
    Status::Failed
}

/// What the system said is enough without its `(os error 2)`.
fn without_error_numbers(text: &str) -> String {
    let mut pieces = text.split(" (os error ");
    let first = pieces.next();
    let rest = pieces.map(|piece| piece.split_once(')').map_or(piece, |(_, after)| after));
    first.into_iter().chain(rest).collect()
}

/// `1 error`, `2 errors`.
pub(crate) fn count(number: usize, noun: &str) -> String {
    format!("{number} {noun}{}", if number == 1 { "" } else { "s" })
}
