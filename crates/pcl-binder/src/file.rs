//! A syntax tree together with the text that it points into.

use pcl_diagnostics::{FileId, Span, TextRange};
use pcl_syntax::{Body, ExprId, ExprKind, Item, Label, SyntaxTree};
use smol_str::SmolStr;

use crate::{Checked, Name};

/// One parsed file.
#[derive(Clone, Copy)]
pub(crate) struct File<'a> {
    pub(crate) id: FileId,
    pub(crate) text: &'a str,
    pub(crate) tree: &'a SyntaxTree,
}

impl<'a> File<'a> {
    pub(crate) fn open(checked: &'a Checked, id: FileId) -> Self {
        Self { id, text: checked.sources()[id].text(), tree: checked.syntax(id) }
    }

    pub(crate) fn word(self, range: TextRange) -> Name {
        Name { text: SmolStr::new(&self.text[range]), span: range.in_file(self.id) }
    }

    pub(crate) fn label(self, label: &Label) -> Name {
        self.string(label.text)
    }

    pub(crate) fn string(self, text: pcl_syntax::Text) -> Name {
        Name { text: SmolStr::new(text.decode(self.text)), span: text.range.in_file(self.id) }
    }

    pub(crate) fn items(self, body: Body) -> &'a [Item] {
        &self.tree[body.items]
    }

    pub(crate) fn span(self, expr: ExprId) -> Span {
        self.tree[expr].range.in_file(self.id)
    }

    /// `expr` without the parentheses and lone `"${..}"` around it.
    pub(crate) fn bare(self, mut expr: ExprId) -> ExprId {
        while let ExprKind::Paren(inner) | ExprKind::LoneInterpolation(inner) = self.tree[expr].kind
        {
            expr = inner;
        }
        expr
    }
}
