//! Diagnostics in the protocol's form.

use lsp_types::{
    DiagnosticRelatedInformation, DiagnosticSeverity, DiagnosticTag, NumberOrString,
    PublishDiagnosticsParams,
};
use pcl::diagnostics::{Code, Diagnostic, FileId, Label, Severity, SourceMap};

use crate::workspace::{Analysis, Locator, Workspace};

/// Those of each file of a program that is open or has any, its project file included.
pub(crate) fn of(workspace: &Workspace, analysis: &Analysis) -> Vec<PublishDiagnosticsParams> {
    let checked = &analysis.checked;
    let version = |file| workspace.document(analysis.identity(file)).map(|open| open.version);
    let mut files = by_file(workspace, checked.sources(), checked.diagnostics(), version);
    if let Err(error) = &analysis.project {
        let found = std::slice::from_ref(&*error.diagnostic);
        files.extend(by_file(workspace, &error.sources, found, |_| None));
    }
    files
}

fn by_file(
    workspace: &Workspace,
    sources: &SourceMap,
    found: &[Diagnostic],
    version: impl Fn(FileId) -> Option<i32>,
) -> Vec<PublishDiagnosticsParams> {
    let locator = Locator::new(workspace, sources);
    let publication = |(file, _)| {
        let own = found.iter().filter(|found| found.span().unwrap_or_default().file == file);
        let diagnostics: Vec<_> = own.map(|found| convert(&locator, found)).collect();
        let version = version(file);
        (version.is_some() || !diagnostics.is_empty()).then_some(())?;
        Some(PublishDiagnosticsParams::new(locator.uri(file)?, diagnostics, version))
    };
    sources.iter().filter_map(publication).collect()
}

pub(super) fn convert(locator: &Locator, found: &Diagnostic) -> lsp_types::Diagnostic {
    let related = |label: &Label| {
        let location = locator.location(label.span)?;
        Some(DiagnosticRelatedInformation { location, message: label.message.clone() })
    };
    let related: Vec<_> = found.secondary.iter().filter_map(related).collect();
    lsp_types::Diagnostic {
        range: found.span().map(|span| locator.range(span)).unwrap_or_default(),
        severity: Some(match found.severity {
            Severity::Error => DiagnosticSeverity::ERROR,
            Severity::Warning => DiagnosticSeverity::WARNING,
        }),
        code: Some(NumberOrString::String(found.code.name().into())),
        source: Some("pcl".into()),
        message: message(found),
        related_information: (!related.is_empty()).then_some(related),
        tags: match found.code {
            Code::Deprecated => Some(vec![DiagnosticTag::DEPRECATED]),
            Code::Unused => Some(vec![DiagnosticTag::UNNECESSARY]),
            _ => None,
        },
        ..lsp_types::Diagnostic::default()
    }
}

/// The protocol has one text for all that a terminal shows around the source line.
fn message(found: &Diagnostic) -> String {
    let label = found.primary.iter().map(|label| label.message.clone());
    let lines = std::iter::once(found.message.clone())
        .chain(label.filter(|label| !found.message.contains(label)))
        .chain(found.notes.iter().map(|note| format!("note: {note}")))
        .chain(found.help.iter().map(|help| format!("help: {help}")));
    lines.collect::<Vec<_>>().join("\n")
}
