//! Pairs brackets, so that the grammar never meets an unmatched one.

mod mend;
mod survey;

pub(crate) use mend::mend;
use pcl_diagnostics::TextRange;

use crate::token::{TokenKind, Tokens};

/// Whether line breaks end items, as in a block or object, or are mere space.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Newlines {
    Kept,
    Ignored,
}

/// Drops the line breaks that mean nothing. Returns false, and leaves `tokens` of no use, if a
/// bracket has no partner.
pub(crate) fn drop_ignored_newlines(tokens: &mut Tokens, text: &str, top: Newlines) -> bool {
    use TokenKind::*;
    let mut outer = Vec::with_capacity(16);
    let (mut closer, mut newlines) = (End, top);
    let mut kept = 0;
    let (kinds, ranges) = (&mut tokens.kinds[..], &mut tokens.ranges[..]);
    for index in 0..kinds.len() {
        let kind = kinds[index];
        if kind.opens() {
            outer.push((closer, newlines));
            newlines = newlines_inside(&kinds[index..], &ranges[index..], text, newlines);
            closer = closer_of(kind);
        } else if kind.closes() {
            if kind != closer {
                return false;
            }
            (closer, newlines) = outer.pop().unwrap_or((End, top));
        }
        kinds[kept] = kind;
        ranges[kept] = ranges[index];
        if kind != Newline || newlines == Newlines::Kept {
            kept += 1;
        }
    }
    tokens.kinds.truncate(kept);
    tokens.ranges.truncate(kept);
    true
}

fn closer_of(opener: TokenKind) -> TokenKind {
    use TokenKind::*;
    match opener {
        OpenBrace => CloseBrace,
        OpenBracket => CloseBracket,
        OpenParen => CloseParen,
        OpenQuote => CloseQuote,
        OpenHeredoc => CloseHeredoc,
        _ => CloseSequence,
    }
}

/// How line breaks count in the bracket that the first of the tokens opens.
#[inline]
fn newlines_inside(
    kinds: &[TokenKind],
    ranges: &[TextRange],
    text: &str,
    outside: Newlines,
) -> Newlines {
    use TokenKind::*;
    // An opener is never last, and neither is a line break.
    let first = if kinds[1] == Newline { 2 } else { 1 };
    match (kinds[0], kinds[first]) {
        (OpenBrace, Word) if &text[ranges[first]] == "for" && starts_loop(&kinds[first + 1..]) => {
            Newlines::Ignored
        }
        (OpenBrace, _) => Newlines::Kept,
        (OpenBracket, Star) => outside,
        _ => Newlines::Ignored,
    }
}

/// Whether the tokens after `{ for` start a loop, and not an attribute or block named `for`.
fn starts_loop(kinds: &[TokenKind]) -> bool {
    use TokenKind::*;
    match kinds {
        [Newline, ..] | [Word, Word, OpenBrace, ..] => true,
        [Word, ..] => kinds.iter().find(|kind| !matches!(kind, Word | String)) != Some(&OpenBrace),
        _ => false,
    }
}
