//! The parser's state: the tree so far and the errors.

use chumsky::input::{Checkpoint, Cursor};
use chumsky::inspector::Inspector;
use pcl_diagnostics::{Diagnostic, TextRange};

use crate::report::Reporter;
use crate::token::{TokenKind, Tokens};
use crate::tree::Pooled;
use crate::{Expr, ExprId, ExprKind, List, SyntaxTree, room_for};

pub(super) struct Builder<'t> {
    pub(super) tokens: &'t Tokens,
    pub(super) text: &'t str,
    pub(super) tree: SyntaxTree,
    /// The nodes of unfinished lists, as stacks, so that siblings end up side by side in the tree.
    pub(super) pending: SyntaxTree,
    pub(super) reporter: Reporter<'t>,
    pub(super) depth: usize,
    /// How many mistakes have been met, reported or not.
    pub(super) mistakes: u32,
    /// The token at which the last mistake left the parser, where no other is reported.
    pub(super) stuck_at: Option<usize>,
    pub(super) lost_top_level_item: bool,
    /// If not, the nodes of each top-level item are dropped at its end.
    pub(super) keeps_nodes: bool,
}

impl<'t> Builder<'t> {
    pub(super) fn new(tokens: &'t Tokens, reporter: Reporter<'t>) -> Self {
        Self {
            tokens,
            text: reporter.text,
            tree: SyntaxTree::default(),
            pending: SyntaxTree::default(),
            reporter,
            depth: 0,
            mistakes: 0,
            stuck_at: None,
            lost_top_level_item: false,
            keeps_nodes: true,
        }
    }

    /// Makes room for the nodes that the tokens are likely to give.
    pub(super) fn reserve(&mut self) {
        self.tree.exprs.reserve(room_for(self.tokens.kinds.len() / 3));
        self.tree.items.reserve(room_for(self.tokens.kinds.len() / 7));
    }

    #[inline(always)]
    pub(super) fn expr(&mut self, range: TextRange, kind: ExprKind) -> ExprId {
        self.tree.add(Expr { range, kind })
    }

    /// Starts a list, and returns what [`Self::finish_list`] needs.
    #[inline]
    pub(super) fn start_list<T: Pooled>(&self) -> usize {
        T::pool(&self.pending).len()
    }

    #[inline(always)]
    pub(super) fn push<T: Pooled>(&mut self, node: T) {
        self.pending.add(node);
    }

    #[inline]
    pub(super) fn finish_list<T: Pooled>(&mut self, start: usize) -> List<T> {
        let pending = T::pool_mut(&mut self.pending);
        let list = self.tree.add_all(&pending[start..]);
        pending.truncate(start);
        list
    }

    /// The range of the tokens from `start` up to `end`. With none, it is empty and comes just
    /// after the token before.
    #[inline]
    pub(super) fn range_of(&self, start: usize, end: usize) -> TextRange {
        let ranges = &self.tokens.ranges;
        let last = end.checked_sub(1).map_or(0, |last| ranges[last].end);
        TextRange::new(ranges[start].start.min(last), last)
    }

    pub(super) fn text_of(&self, index: usize) -> &'t str {
        &self.text[self.tokens.ranges[index]]
    }

    /// Whether the token stands in for a missing one.
    pub(super) fn is_supplied(&self, index: usize) -> bool {
        self.tokens.ranges[index].is_empty() && self.tokens.kinds[index] != TokenKind::End
    }

    /// Whether the token is, or may have been meant as, one that had to be supplied.
    fn is_near_mended(&self, index: usize) -> bool {
        let kind = |index| self.tokens.kind(index);
        let closes = |index| {
            kind(index) != TokenKind::End && kind(index).closes() && self.is_supplied(index)
        };
        let is_stray =
            matches!(kind(index), TokenKind::Comma | TokenKind::Colon | TokenKind::Invalid);
        let neighbours = [index + 1, index + 2, index.wrapping_sub(2)];
        self.is_supplied(index) || is_stray && neighbours.into_iter().any(closes)
    }

    /// Records a mistake that is met at token `index`, unless it follows from another.
    #[cold]
    pub(super) fn fail(&mut self, index: usize, error: impl FnOnce(&Self) -> Diagnostic) {
        self.mistakes += 1;
        if self.stuck_at.replace(index) != Some(index) && !self.is_near_mended(index) {
            self.reporter.report(error(self));
        }
    }
}

// No rule builds anything before it is sure to succeed, so there is nothing to undo.
impl<'t> Inspector<'t, &'t [TokenKind]> for Builder<'t> {
    type Checkpoint = ();

    #[inline]
    fn on_token(&mut self, _: &TokenKind) {}

    #[inline]
    fn on_save<'p>(&self, _: &Cursor<'t, 'p, &'t [TokenKind]>) {}

    #[inline]
    fn on_rewind<'p>(&mut self, _: &Checkpoint<'t, 'p, &'t [TokenKind], ()>) {}
}
