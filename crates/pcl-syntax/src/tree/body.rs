//! The structure of a file: attributes and blocks.

use pcl_diagnostics::TextRange;

use crate::{ExprId, List, Text};

/// The contents of a file or of a block.
#[derive(Clone, Copy, Debug, Default)]
pub struct Body {
    /// The attributes and blocks. An attribute that is set twice has been reported, and is kept.
    pub items: List<Item>,
    /// Whether a syntax error may have hidden an item, so that what seems missing may not be.
    pub broken: bool,
}

/// One entry of a [`Body`].
#[derive(Clone, Copy, Debug)]
pub enum Item {
    /// `name = value`
    Attribute(Attribute),
    /// `kind "label" { .. }`
    Block(Block),
}

impl Item {
    /// The name of an attribute or the kind of a block.
    pub fn name(&self) -> TextRange {
        match self {
            Self::Attribute(attribute) => attribute.name,
            Self::Block(block) => block.kind,
        }
    }

    /// The whole item.
    pub fn range(&self) -> TextRange {
        match self {
            Self::Attribute(attribute) => attribute.range,
            Self::Block(block) => block.range,
        }
    }
}

/// `name = value`
#[derive(Clone, Copy, Debug)]
pub struct Attribute {
    /// The whole attribute.
    pub range: TextRange,
    /// The name.
    pub name: TextRange,
    /// The value.
    pub value: ExprId,
    /// Whether the name stands alone on its line. It may be half typed, so says nothing yet.
    pub name_only: bool,
}

/// `kind "label" { .. }`
#[derive(Clone, Copy, Debug)]
pub struct Block {
    /// The whole block.
    pub range: TextRange,
    /// The first word.
    pub kind: TextRange,
    /// The words and strings before the brace.
    pub labels: List<Label>,
    /// The `{`, if it is there.
    pub open_brace: Option<TextRange>,
    /// The `}`, if it is there.
    pub close_brace: Option<TextRange>,
    /// What is between the braces.
    pub body: Body,
    /// Whether a syntax error touches the labels, so that they may not be what was meant.
    pub broken_header: bool,
}

/// A bare or quoted label of a [`Block`].
#[derive(Clone, Copy, Debug)]
pub struct Label {
    /// The label, with its quotes.
    pub range: TextRange,
    /// The label without its quotes.
    pub text: Text,
}

impl Label {
    /// Whether it is written as a string.
    pub fn is_quoted(&self) -> bool {
        self.range.start != self.text.range.start
    }
}
