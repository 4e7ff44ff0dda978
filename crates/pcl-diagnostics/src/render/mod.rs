//! Diagnostics as text for people and for tools.
//!
//! In every format the time and the size of the output are bounded for each diagnostic, however
//! long the source's lines are, and no control character of a source is written raw.

mod escape;
mod excerpt;
mod lines;
mod snippet;

pub use escape::{escape_json, printable};

use crate::record::Record;
use crate::{Diagnostic, SourceMap};

/// How diagnostics are written.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Format {
    /// With the source lines at fault. Past [`SNIPPETS`] of one severity, the rest are concise.
    #[default]
    Text,
    /// One line each.
    Concise,
    /// One JSON [`Record`] on each line.
    Json,
    /// Workflow commands, which GitHub Actions shows as annotations.
    Github,
}

/// How many errors, and how many warnings, of one program [`Format::Text`] shows in full.
pub const SNIPPETS: usize = 50;

/// Writes diagnostics in one format. The default writes plain text.
#[derive(Clone, Copy, Debug, Default)]
pub struct Renderer {
    /// The format.
    pub format: Format,
    /// Whether the formats for people are coloured with ANSI escapes.
    pub color: bool,
}

impl Renderer {
    /// The text of the diagnostics of one program, whose spans point into `sources`.
    pub fn render<'a>(
        self,
        sources: &SourceMap,
        diagnostics: impl IntoIterator<Item = &'a Diagnostic>,
    ) -> String {
        let mut out = String::new();
        let mut snippets_left = [SNIPPETS; 2];
        for diagnostic in diagnostics {
            let left = &mut snippets_left[usize::from(diagnostic.is_error())];
            out += &match self.format {
                Format::Text if *left > 0 => {
                    *left -= 1;
                    snippet::render(sources, diagnostic, self.color)
                }
                Format::Text | Format::Concise => lines::concise(sources, diagnostic, self.color),
                Format::Json => json(&Record::new(sources, diagnostic)),
                Format::Github => lines::github(sources, diagnostic),
            };
        }
        out
    }
}

fn json(record: &Record<'_>) -> String {
    escape_json(serde_json::to_string(record).expect("a record has only text for keys")) + "\n"
}
