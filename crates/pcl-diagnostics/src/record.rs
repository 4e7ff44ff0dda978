//! A diagnostic as tools read it: with paths, lines and columns in place of spans.

use std::borrow::Cow;

use serde::Serialize;

use crate::{Applicability, Diagnostic, Fix, Label, SourceMap, Span};

/// One finding about a program. It has a place unless it is about no source file.
#[derive(Debug, Serialize)]
#[cfg_attr(feature = "schemars", derive(schemars::JsonSchema), schemars(rename = "Diagnostic"))]
pub struct Record<'a> {
    /// `error` or `warning`.
    pub severity: &'static str,
    /// The stable name of this kind of finding.
    pub code: &'static str,
    /// What is wrong.
    pub message: &'a str,
    /// The smallest place at fault.
    #[serde(flatten)]
    pub place: Option<Place<'a>>,
    /// The place at fault, then the places that explain it.
    pub labels: Vec<LabelRecord<'a>>,
    /// Background.
    pub notes: &'a [String],
    /// The next step.
    pub help: Option<&'a str>,
    /// Edits that would mend it.
    pub fixes: Vec<FixRecord<'a>>,
}

/// A range of a file. Lines and columns count from 1, columns in characters.
#[derive(Debug, Serialize)]
#[cfg_attr(feature = "schemars", derive(schemars::JsonSchema))]
pub struct Place<'a> {
    /// The file's path.
    pub file: Cow<'a, str>,
    /// The line of the first character.
    pub line: u32,
    /// The column of the first character.
    pub column: u32,
    /// The line of the character after the last.
    pub end_line: u32,
    /// The column of the character after the last.
    pub end_column: u32,
}

/// A place with a few words about it.
#[derive(Debug, Serialize)]
#[cfg_attr(feature = "schemars", derive(schemars::JsonSchema), schemars(rename = "Label"))]
pub struct LabelRecord<'a> {
    /// The place.
    #[serde(flatten)]
    pub place: Place<'a>,
    /// What to say there, which may be nothing.
    pub message: &'a str,
    /// Whether it is the place at fault.
    pub primary: bool,
}

/// Edits that mend a diagnostic when applied together.
#[derive(Debug, Serialize)]
#[cfg_attr(feature = "schemars", derive(schemars::JsonSchema), schemars(rename = "Fix"))]
pub struct FixRecord<'a> {
    /// What the fix does.
    pub title: &'a str,
    /// Whether it may be applied without asking.
    pub certain: bool,
    /// The edits, which do not overlap.
    pub edits: Vec<EditRecord<'a>>,
}

/// The replacement of a place by new text.
#[derive(Debug, Serialize)]
#[cfg_attr(feature = "schemars", derive(schemars::JsonSchema), schemars(rename = "Edit"))]
pub struct EditRecord<'a> {
    /// What is replaced.
    #[serde(flatten)]
    pub place: Place<'a>,
    /// What replaces it.
    pub text: &'a str,
}

impl<'a> Record<'a> {
    /// The record of a diagnostic whose spans point into `sources`.
    pub fn new(sources: &'a SourceMap, diagnostic: &'a Diagnostic) -> Self {
        let label = |label: &'a Label, primary| LabelRecord {
            place: Place::new(sources, label.span),
            message: &label.message,
            primary,
        };
        let primary = diagnostic.primary.iter().map(|primary| label(primary, true));
        let secondary = diagnostic.secondary.iter().map(|secondary| label(secondary, false));
        Self {
            severity: diagnostic.severity.as_str(),
            code: diagnostic.code.name(),
            message: &diagnostic.message,
            place: diagnostic.span().map(|span| Place::new(sources, span)),
            labels: primary.chain(secondary).collect(),
            notes: &diagnostic.notes,
            help: diagnostic.help.as_deref(),
            fixes: diagnostic.fixes.iter().map(|fix| FixRecord::new(sources, fix)).collect(),
        }
    }
}

impl<'a> Place<'a> {
    /// Where `span` is.
    pub fn new(sources: &'a SourceMap, span: Span) -> Self {
        let file = &sources[span.file];
        let (start, end) = (file.position(span.range.start), file.position(span.range.end));
        Self {
            file: file.path().to_string_lossy(),
            line: start.line,
            column: start.column,
            end_line: end.line,
            end_column: end.column,
        }
    }
}

impl<'a> FixRecord<'a> {
    fn new(sources: &'a SourceMap, fix: &'a Fix) -> Self {
        let edits = fix
            .edits
            .iter()
            .map(|edit| EditRecord { place: Place::new(sources, edit.span), text: &edit.text });
        Self {
            title: &fix.title,
            certain: fix.applicability == Applicability::Certain,
            edits: edits.collect(),
        }
    }
}
