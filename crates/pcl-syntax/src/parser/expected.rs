//! What the grammar wanted where it met a mistake.

use std::fmt;

/// The forms that get their own help have their own variants.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Expected {
    /// The end of an attribute or block.
    LineEnd,
    /// The end of an object's entry.
    EntryEnd,
    /// The end of a tuple's element.
    ElementEnd,
    ArgumentEnd,
    InterpolationEnd,
    /// The `in` of a `for`.
    In,
    /// The `=>` of a `for`.
    Arrow,
    /// A `]`, in these words.
    Bracket(&'static str),
    /// A name, key or value, in these words.
    Term(&'static str),
    Other(&'static str),
}

impl Expected {
    pub(super) fn may_be_line_end(self) -> bool {
        matches!(self, Self::LineEnd | Self::EntryEnd)
    }

    pub(super) fn may_be_comma(self) -> bool {
        matches!(self, Self::EntryEnd | Self::ElementEnd | Self::ArgumentEnd)
    }

    pub(super) fn may_be_bracket(self) -> bool {
        matches!(self, Self::ElementEnd | Self::Bracket(_))
    }
}

impl fmt::Display for Expected {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(match self {
            Self::LineEnd => "the end of the line",
            Self::EntryEnd => "`,` or the end of the line",
            Self::ElementEnd => "`,` or `]`",
            Self::ArgumentEnd => "`,` or `)`",
            Self::InterpolationEnd => "`}` to end the interpolation",
            Self::In => "`in` and a collection",
            Self::Arrow => "`=>` and the value for this key",
            Self::Bracket(words) | Self::Term(words) | Self::Other(words) => words,
        })
    }
}
