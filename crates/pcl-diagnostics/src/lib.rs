//! Source files, spans and diagnostics.
//!
//! A [`Diagnostic`] is plain data: terminal text, JSON and editor quick fixes all come from it.

mod code;
mod diagnostic;
pub mod record;
pub mod render;
mod source;
mod span;
pub mod suggest;

pub use code::Code;
pub use diagnostic::{Applicability, Diagnostic, Edit, Fix, Label, Severity};
pub use source::{Position, SourceFile, SourceMap};
pub use span::{FileId, Span, TextRange};
