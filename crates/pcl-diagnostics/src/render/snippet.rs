//! A diagnostic with its source lines, drawn by codespan-reporting.

use std::sync::LazyLock;

use codespan_reporting::diagnostic::{self as codespan, LabelStyle};
use codespan_reporting::term::termcolor::Ansi;
use codespan_reporting::term::{self, Config};

use super::escape::{printable, remark};
use super::excerpt::{CONTEXT_LINES, Excerpts};
use super::lines::{concise, remarks};
use crate::{Diagnostic, Label, Severity, SourceMap};

/// More labels than this explain nothing, so the rest are not drawn.
const MOST_LABELS: usize = 12;

static CONFIG: LazyLock<Config> = LazyLock::new(|| Config {
    start_context_lines: CONTEXT_LINES,
    end_context_lines: 0,
    ..Config::default()
});

pub(super) fn render(sources: &SourceMap, diagnostic: &Diagnostic, color: bool) -> String {
    let primary = diagnostic.primary.iter().map(|label| (LabelStyle::Primary, label));
    let secondary = diagnostic.secondary.iter().map(|label| (LabelStyle::Secondary, label));
    let labels: Vec<(LabelStyle, &Label)> = primary.chain(secondary).take(MOST_LABELS).collect();
    let excerpts =
        Excerpts::new(sources, &labels.iter().map(|(_, label)| label.span).collect::<Vec<_>>());
    let drawn = codespan::Diagnostic {
        severity: match diagnostic.severity {
            Severity::Error => codespan::Severity::Error,
            Severity::Warning => codespan::Severity::Warning,
        },
        code: Some(diagnostic.code.name().into()),
        message: printable(&diagnostic.message).into_owned(),
        labels: Vec::from_iter(labels.iter().map(|&(style, label)| {
            let (file_id, range) = excerpts.locate(label.span);
            codespan::Label { style, file_id, range, message: remark(&label.message, &[]) }
        })),
        notes: remarks(diagnostic).collect(),
    };
    draw(&excerpts, &drawn, color).unwrap_or_else(|| concise(sources, diagnostic, color))
}

fn draw(
    excerpts: &Excerpts<'_>,
    diagnostic: &codespan::Diagnostic<usize>,
    color: bool,
) -> Option<String> {
    let mut bytes = Vec::with_capacity(512);
    let drawn = if color {
        term::emit_to_write_style(&mut Ansi::new(&mut bytes), &CONFIG, excerpts, diagnostic)
    } else {
        term::emit_to_io_write(&mut bytes, &CONFIG, excerpts, diagnostic)
    };
    drawn.ok().and_then(|()| String::from_utf8(bytes).ok())
}
