//! The pieces of quoted strings and heredocs.

use pcl_diagnostics::TextRange;

use crate::{ExprId, Id, List, Text};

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
