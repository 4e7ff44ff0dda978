//! The formats of one line for each diagnostic.

use super::escape::{printable, remark};
use crate::record::Place;
use crate::{Diagnostic, SourceMap};

/// `FILE:LINE:COLUMN: SEVERITY[CODE]: MESSAGE (HELP)`
pub(super) fn concise(sources: &SourceMap, diagnostic: &Diagnostic, color: bool) -> String {
    let place = diagnostic.span().map_or(String::new(), |span| {
        let Place { file, line, column, .. } = Place::new(sources, span);
        format!("{}:{line}:{column}: ", printable(&file))
    });
    let (on, off) = match (color, diagnostic.is_error()) {
        (false, _) => ("", ""),
        (true, true) => ("\x1b[1;31m", "\x1b[0m"),
        (true, false) => ("\x1b[1;33m", "\x1b[0m"),
    };
    let help = diagnostic.help.as_ref().map_or(String::new(), |help| {
        format!(" ({})", remark(help, &['\n']).lines().map(str::trim).collect::<Vec<_>>().join(" "))
    });
    let (severity, code) = (diagnostic.severity.as_str(), diagnostic.code);
    format!("{place}{on}{severity}[{code}]{off}: {}{help}\n", printable(&diagnostic.message))
}

/// `::SEVERITY title=CODE,file=..::MESSAGE`
pub(super) fn github(sources: &SourceMap, diagnostic: &Diagnostic) -> String {
    let place = diagnostic.span().map_or(String::new(), |span| {
        let Place { file, line, column, end_line, end_column } = Place::new(sources, span);
        let file = github_text(&printable(&file)).replace(':', "%3A").replace(',', "%2C");
        // GitHub takes columns only for an annotation on one line.
        let columns = if line == end_line {
            format!(",col={column},endColumn={end_column}")
        } else {
            String::new()
        };
        format!(",file={file},line={line},endLine={end_line}{columns}")
    });
    let message = [printable(&diagnostic.message).into_owned()];
    let text = message.into_iter().chain(remarks(diagnostic)).collect::<Vec<_>>().join("\n");
    format!(
        "::{} title={}{place}::{}\n",
        diagnostic.severity.as_str(),
        diagnostic.code,
        github_text(&text)
    )
}

fn github_text(text: &str) -> String {
    text.replace('%', "%25").replace('\n', "%0A")
}

/// The notes and the help, each after the word that says which it is.
pub(super) fn remarks(diagnostic: &Diagnostic) -> impl Iterator<Item = String> {
    let notes = diagnostic.notes.iter().map(|note| ("note", note));
    let help = diagnostic.help.iter().map(|help| ("help", help));
    notes.chain(help).map(|(kind, text)| format!("{kind}: {}", remark(text, &['\n'])))
}
