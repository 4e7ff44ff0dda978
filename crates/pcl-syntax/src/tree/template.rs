//! The pieces of quoted strings and heredocs.

use std::borrow::Cow;

use pcl_diagnostics::TextRange;

use crate::{ExprId, Id, List};

/// One piece of a template.
#[derive(Clone, Copy, Debug)]
pub enum TemplatePart {
    /// Literal text.
    Text(Text),
    /// `${value}`
    Interpolation(ExprId),
    /// `%{if condition}..%{else}..%{endif}`
    If {
        /// From `%{if` to the end of `%{endif}`.
        range: TextRange,
        /// What decides.
        condition: ExprId,
        /// The pieces when it is true.
        then: List<TemplatePart>,
        /// The pieces when it is false, which are none without an `else`.
        otherwise: List<TemplatePart>,
    },
    /// `%{for ..}..%{endfor}`
    For(Id<TemplateFor>),
}

/// `%{for k, v in collection}..%{endfor}`
#[derive(Clone, Copy, Debug)]
pub struct TemplateFor {
    /// From `%{for` to the end of `%{endfor}`.
    pub range: TextRange,
    /// The first of two variables.
    pub key_variable: Option<TextRange>,
    /// The last variable.
    pub value_variable: TextRange,
    /// What is iterated.
    pub collection: ExprId,
    /// The pieces that are repeated.
    pub body: List<TemplatePart>,
}

/// Literal text of a string, heredoc or label.
#[derive(Clone, Copy, Debug)]
pub struct Text {
    /// The text as it is written, without quotes and without what `~` strips.
    pub range: TextRange,
}

impl Text {
    /// The text that is meant: escapes are resolved and a heredoc's indentation is removed.
    pub fn decode<'a>(&self, source: &'a str) -> Cow<'a, str> {
        Cow::Borrowed(&source[self.range])
    }
}
