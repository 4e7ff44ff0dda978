//! Diagnostics on their way to the user.

use std::path::Path;

use pcl::diagnostics::render::{Format, Renderer, SNIPPETS};
use pcl::diagnostics::{Diagnostic, SourceFile, SourceMap, Span};

use pcl::Checked;
use pcl_eval::masked_sources;

use crate::engine::Engine;
use crate::proto::engine::Severity;
use crate::proto::language as proto;

/// Writes diagnostics to the engine's log, with paths from `base`.
pub(crate) struct Reporter<'a> {
    pub(crate) engine: &'a Engine,
    pub(crate) base: &'a Path,
}

impl Reporter<'_> {
    /// Logs `diagnostics` with their source lines, in which secret literals are masked.
    /// If the log fails, gives the text of the errors.
    pub(crate) async fn log(
        &self,
        checked: &Checked,
        diagnostics: &[Diagnostic],
    ) -> Result<(), String> {
        if diagnostics.is_empty() {
            return Ok(());
        }
        let shown = rebased(&masked_sources(checked), self.base);
        let mut counts = [0; 2];
        for diagnostic in diagnostics {
            let count = &mut counts[usize::from(diagnostic.is_error())];
            *count += 1;
            let severity = if diagnostic.is_error() { Severity::Error } else { Severity::Warning };
            let message = entry(&shown, diagnostic, *count <= SNIPPETS);
            if self.engine.log(severity, message, "").await.is_err() {
                return Err(errors(&shown, diagnostics, self.base));
            }
        }
        Ok(())
    }
}

/// The errors among `diagnostics`, as `pcl check` prints them.
pub(crate) fn errors(sources: &SourceMap, diagnostics: &[Diagnostic], base: &Path) -> String {
    let errors = diagnostics.iter().filter(|diagnostic| diagnostic.is_error());
    Renderer::default().render(&rebased(sources, base), errors).trim_end().into()
}

/// One entry of the log, without its severity, which the engine puts first itself.
fn entry(sources: &SourceMap, diagnostic: &Diagnostic, in_full: bool) -> String {
    let format = if in_full { Format::Text } else { Format::Concise };
    let text = Renderer { format, color: false }.render(sources, [diagnostic]);
    let (severity, code) = (diagnostic.severity.as_str(), diagnostic.code.name());
    text.trim_end().replacen(&format!("{severity}[{code}]:"), &format!("[{code}]"), 1) + "\n"
}

fn rebased(sources: &SourceMap, base: &Path) -> SourceMap {
    let mut shown = SourceMap::default();
    for (_, file) in sources.iter() {
        shown.add(SourceFile::new(
            file.path().strip_prefix(base).unwrap_or(file.path()),
            file.text(),
        ));
    }
    shown
}

/// `diagnostic` as an answer of the code generator.
pub(crate) fn to_message(
    sources: &SourceMap,
    diagnostic: &Diagnostic,
    base: &Path,
) -> proto::Diagnostic {
    let severity =
        if diagnostic.is_error() { proto::Severity::Error } else { proto::Severity::Warning };
    let detail: Vec<_> =
        diagnostic.notes.iter().chain(&diagnostic.help).map(String::as_str).collect();
    proto::Diagnostic {
        severity: severity.into(),
        summary: format!("[{}] {}", diagnostic.code.name(), diagnostic.message),
        detail: detail.join("\n"),
        subject: diagnostic.span().map(|span| range(sources, span, base)),
    }
}

fn range(sources: &SourceMap, span: Span, base: &Path) -> proto::Range {
    let file = &sources[span.file];
    let position = |byte: u32| {
        let place = file.position(byte);
        Some(proto::Position {
            line: place.line.into(),
            column: place.column.into(),
            byte: byte.into(),
        })
    };
    let filename = file.path().strip_prefix(base).unwrap_or(file.path()).display().to_string();
    proto::Range { filename, start: position(span.range.start), end: position(span.range.end) }
}
