//! Pairs brackets, so that the grammar never meets an unmatched one or an idle line break.

mod mend;
mod survey;

pub(crate) use mend::mend;
use pcl_diagnostics::TextRange;

use crate::token::TokenKind::{self, *};
use crate::token::Tokens;

/// Whether line breaks end items, as in a block or object, or are mere space.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Newlines {
    Kept,
    Ignored,
    /// As in the brace that is the token at this index, which may turn out to open a `for`.
    AsInBrace(u32),
}

/// Follows the brackets as tokens are added, and leaves out the line breaks that mean nothing.
pub(crate) struct Pairing {
    inner: Bracket,
    outer: Vec<Bracket>,
    /// How line breaks count in brackets other than braces.
    in_lists: Newlines,
    /// The last line break that was left out, and the index that it would have had.
    dropped: (usize, TextRange),
    is_balanced: bool,
}

#[derive(Clone, Copy)]
struct Bracket {
    closer: TokenKind,
    newlines: Newlines,
}

impl Pairing {
    /// `top` says how line breaks count outside all brackets. With `None`, all are kept everywhere.
    pub(crate) fn new(top: Option<Newlines>) -> Self {
        Self {
            inner: Bracket { closer: End, newlines: top.unwrap_or(Newlines::Kept) },
            outer: Vec::with_capacity(16),
            in_lists: if top.is_some() { Newlines::Ignored } else { Newlines::Kept },
            dropped: (0, TextRange::empty(0)),
            is_balanced: true,
        }
    }

    /// Whether each bracket so far has met its partner.
    pub(crate) fn is_balanced(&self) -> bool {
        self.is_balanced
    }

    /// Adds a token. Where `kind` is a constant, only its own branch is left of this.
    #[inline(always)]
    pub(crate) fn push(
        &mut self,
        tokens: &mut Tokens,
        text: &str,
        kind: TokenKind,
        range: TextRange,
    ) {
        match kind {
            Newline => return self.newline(tokens, text, range),
            Star if tokens.kinds.last() == Some(&OpenBracket) => self.splat(tokens, text),
            _ if kind.opens() => self.open(kind, tokens.kinds.len()),
            _ if kind.closes() => {
                self.is_balanced &= kind == self.inner.closer;
                self.inner = self.outer.pop().unwrap_or(self.inner);
            }
            _ => {}
        }
        tokens.push(kind, range);
    }

    #[inline(always)]
    fn open(&mut self, opener: TokenKind, index: usize) {
        let is_brace = opener == OpenBrace && self.in_lists == Newlines::Ignored;
        let newlines = if is_brace { Newlines::AsInBrace(index as u32) } else { self.in_lists };
        self.outer.push(self.inner);
        self.inner = Bracket { closer: closer_of(opener), newlines };
    }

    #[inline(always)]
    fn newline(&mut self, tokens: &mut Tokens, text: &str, range: TextRange) {
        if tokens.kinds.last() == Some(&Newline) {
            return;
        }
        if self.inner.newlines.are_kept(tokens, text) {
            tokens.push(Newline, range);
        } else {
            self.dropped = (tokens.kinds.len(), range);
        }
    }

    /// `[*]` is read as one piece, in which line breaks count as they do around it.
    fn splat(&mut self, tokens: &mut Tokens, text: &str) {
        self.inner.newlines = self.outer.last().unwrap_or(&self.inner).newlines;
        if self.dropped.0 == tokens.kinds.len() {
            self.newline(tokens, text, self.dropped.1);
        }
    }
}

impl Newlines {
    /// Whether a line break after `tokens` means something.
    #[inline(always)]
    fn are_kept(&mut self, tokens: &Tokens, text: &str) -> bool {
        if let Self::AsInBrace(brace) = *self {
            let next = brace as usize + 1;
            let first = next + usize::from(tokens.kind(next) == Newline);
            let Some(&range) = tokens.ranges.get(first) else { return true };
            let is_loop = &text[range] == "for"
                && tokens.kinds[first] == Word
                && starts_loop(&tokens.kinds[first + 1..]);
            *self = if is_loop { Self::Ignored } else { Self::Kept };
        }
        *self == Self::Kept
    }
}

/// Pairs tokens that have been mended.
pub(crate) fn drop_ignored_newlines(all: Tokens, text: &str, top: Newlines) -> Tokens {
    let (mut pairing, mut kept) = (Pairing::new(Some(top)), Tokens::default());
    for (&kind, &range) in all.kinds.iter().zip(&all.ranges) {
        pairing.push(&mut kept, text, kind, range);
    }
    Tokens { kinds: kept.kinds, ranges: kept.ranges, ..all }
}

fn closer_of(opener: TokenKind) -> TokenKind {
    match opener {
        OpenBrace => CloseBrace,
        OpenBracket => CloseBracket,
        OpenParen => CloseParen,
        OpenQuote => CloseQuote,
        OpenHeredoc => CloseHeredoc,
        _ => CloseSequence,
    }
}

/// Whether the tokens between `{ for` and a line break start a loop, and not an attribute or
/// block named `for`.
fn starts_loop(kinds: &[TokenKind]) -> bool {
    match kinds {
        [] | [Word, Word, OpenBrace, ..] => true,
        [Word, ..] => kinds.iter().find(|kind| !matches!(kind, Word | String)) != Some(&OpenBrace),
        _ => false,
    }
}
