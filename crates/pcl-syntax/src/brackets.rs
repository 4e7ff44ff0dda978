//! Pairs brackets, so that the grammar never meets an unmatched one.

mod mend;
mod survey;

pub(crate) use mend::mend;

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
    for index in 0..tokens.kinds.len() {
        let kind = tokens.kinds[index];
        if kind.opens() {
            outer.push((closer, newlines));
            (closer, newlines) = (closer_of(kind), newlines_inside(tokens, text, index, newlines));
        } else if kind.closes() {
            if kind != closer {
                return false;
            }
            (closer, newlines) = outer.pop().unwrap_or((End, top));
        }
        tokens.kinds[kept] = kind;
        tokens.ranges[kept] = tokens.ranges[index];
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

fn newlines_inside(tokens: &Tokens, text: &str, opener: usize, outside: Newlines) -> Newlines {
    use TokenKind::*;
    let first = opener + 1 + usize::from(tokens.kind(opener + 1) == Newline);
    match (tokens.kinds[opener], tokens.kind(first)) {
        // A block may start with an attribute or block named `for`.
        (OpenBrace, Word) if &text[tokens.ranges[first]] == "for" => {
            let comprehension = tokens.kind(first + 1) == Newline
                || tokens.kind(first + 1) == Word && !has_block_header(tokens, first);
            if comprehension { Newlines::Ignored } else { Newlines::Kept }
        }
        (OpenBrace, _) => Newlines::Kept,
        (OpenBracket, Star) => outside,
        _ => Newlines::Ignored,
    }
}

/// Whether labels and then a block follow the word at `index`, unlike in `for k in {a = 1} : ..`.
fn has_block_header(tokens: &Tokens, index: usize) -> bool {
    let labels = tokens.kinds[index + 1..]
        .iter()
        .take_while(|kind| matches!(kind, TokenKind::Word | TokenKind::String));
    let count = labels.count();
    count != 2 && tokens.kind(index + 1 + count) == TokenKind::OpenBrace
}
