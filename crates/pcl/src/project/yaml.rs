//! A YAML file, whose faults become diagnostics.

use std::fmt::{self, Display};
use std::io;
use std::path::Path;
use std::str::FromStr;
use std::sync::Arc;

use pcl_binder::Source;
use pcl_diagnostics::record::Place;
use pcl_diagnostics::{Code, Diagnostic, FileId, SourceFile, SourceMap, TextRange};
use serde::de::DeserializeOwned;
use serde_saphyr::{DuplicateKeyPolicy, Location, MessageFormatter, Spanned, UserMessageFormatter};

use crate::error::describe;

/// A `Pulumi.yaml`, or a stack's file, that cannot be used.
#[derive(Clone, Debug, thiserror::Error)]
pub struct ProjectError {
    /// The file that `diagnostic` points into.
    pub sources: SourceMap,
    /// What is wrong.
    pub diagnostic: Box<Diagnostic>,
}

impl Display for ProjectError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        if let Some(span) = self.diagnostic.span() {
            let Place { file, line, column, .. } = Place::new(&self.sources, span);
            write!(f, "{file}:{line}:{column}: ")?;
        }
        f.write_str(&self.diagnostic.message)
    }
}

#[derive(Debug)]
pub(super) struct Yaml(SourceMap);

const FILE: FileId = FileId(0);

impl Yaml {
    pub(super) fn new(path: &Path, bytes: io::Result<Vec<u8>>) -> Result<Self, ProjectError> {
        let bytes = bytes.map_err(|cause| Self::unreadable(path, &cause))?;
        let mut sources = SourceMap::default();
        match Source::new(path, bytes).add_to(&mut sources) {
            (_, None) => Ok(Self(sources)),
            (_, Some(problem)) => Err(ProjectError { sources, diagnostic: problem.into() }),
        }
    }

    pub(super) fn unreadable(path: &Path, cause: &io::Error) -> ProjectError {
        let message = format!("cannot read `{}`: {}", path.display(), describe(cause));
        ProjectError {
            sources: SourceMap::default(),
            diagnostic: Diagnostic::new(Code::InvalidProject, message).into(),
        }
    }

    pub(super) fn source(&self) -> &Arc<SourceFile> {
        &self.0[FILE]
    }

    /// The document, unless it is empty.
    pub(super) fn read<T: DeserializeOwned>(&self) -> Result<Option<T>, ProjectError> {
        let mut options = serde_saphyr::Options::default();
        options.with_snippet = false;
        options.strict_booleans = true;
        options.legacy_octal_numbers = true;
        options.duplicate_keys = DuplicateKeyPolicy::Error;
        serde_saphyr::from_str_with_options(self.text(), options).map_err(|error| {
            self.error(
                error.location().unwrap_or(Location::UNKNOWN),
                UserMessageFormatter.format_message(&error),
            )
        })
    }

    pub(super) fn parse_each<T: FromStr<Err: Display>>(
        &self,
        texts: &[Spanned<String>],
    ) -> Result<Vec<T>, ProjectError> {
        let parse = |text: &Spanned<String>| {
            text.value.parse().map_err(|cause| self.error(text.defined, cause))
        };
        texts.iter().map(parse).collect()
    }

    fn error(&self, location: Location, message: impl Display) -> ProjectError {
        let diagnostic = Diagnostic::new(Code::InvalidProject, message.to_string());
        ProjectError {
            sources: self.0.clone(),
            diagnostic: diagnostic.primary(self.range(location).in_file(FILE), "").into(),
        }
    }

    fn text(&self) -> &str {
        self.source().text().trim_start_matches('\u{feff}')
    }

    fn range(&self, location: Location) -> TextRange {
        let (whole, span) = (self.source().text(), location.span());
        // The scanner's errors count only characters.
        let counted = || self.text().chars().take(span.offset() as usize).map(char::len_utf8).sum();
        let offset = span.byte_offset().map_or_else(counted, |offset| offset as usize);
        let start = whole.len() - self.text().len() + offset;
        let end = start + span.byte_len().unwrap_or(0) as usize;
        TextRange::new(
            whole.floor_char_boundary(start) as u32,
            whole.ceil_char_boundary(end) as u32,
        )
    }
}
