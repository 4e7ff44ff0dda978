//! Whether a space goes between two tokens of a line.
//!
//! The canonical layout looks at neighbouring tokens and not at the tree, which explains oddities
//! such as `in(x)` and `=> - 1`. They are kept, so that no tool undoes another's work.

use pcl_syntax::Token;
use pcl_syntax::TokenKind::{self, *};

/// By how much a token deepens the nesting that indentation shows.
pub(crate) fn depth_change(kind: TokenKind) -> i32 {
    match kind {
        OpenBrace | OpenBracket | OpenParen | OpenInterpolation | OpenDirective => 1,
        CloseBrace | CloseBracket | CloseParen | CloseSequence => -1,
        _ => 0,
    }
}

/// Whether a space goes between the last of the tokens `so_far` and the first of those `ahead`.
#[inline]
pub(crate) fn is_spaced(source: &str, so_far: &[Token], ahead: &[Token]) -> bool {
    let ([earlier @ .., left], [right, later @ ..]) = (so_far, ahead) else { return false };
    let before_left = earlier.last().map(|token| token.kind);
    match (left.kind, right.kind) {
        (Number, Dot) => later.first().is_some_and(|next| extends_number(&source[next.range])),
        (Dot | Text | OpenQuote | OpenHeredoc, _)
        | (_, Dot | Comma | Ellipsis | Text | CloseQuote | CloseHeredoc)
        | (Word, OpenParen | DoubleColon)
        | (DoubleColon, Word)
        | (OpenBrace, CloseBrace)
        | (CloseSequence, OpenInterpolation | OpenDirective)
        | (Bang, _) => false,
        (Comma | OpenBrace, _)
        | (OpenInterpolation | OpenDirective, OpenBrace)
        | (CloseBrace, CloseSequence) => true,
        (Minus, _) => !before_left.is_none_or(awaits_operand),
        (Word, _) if before_left == Some(Word) && &source[left.range] == "in" => true,
        (Word | Number | CloseBrace | CloseBracket | CloseParen, OpenBracket) => false,
        (_, CloseBrace) => true,
        (left, right) => depth_change(left) <= 0 && depth_change(right) >= 0,
    }
}

/// Whether a `-` after this token is laid out as a sign.
fn awaits_operand(kind: TokenKind) -> bool {
    matches!(kind, OpenBrace | OpenBracket | OpenParen | Assign | Colon | Comma | Question)
        || matches!(kind, Bang | And | Or | Plus | Minus | Star | Slash | Percent)
        || matches!(kind, Equal | NotEqual | Less | LessOrEqual | Greater | GreaterOrEqual)
}

/// Whether `1.` followed by `text` would be read as one number, as in `rows.0 .1`.
fn extends_number(text: &str) -> bool {
    let exponent = text.strip_prefix(['e', 'E']).map(|rest| rest.strip_prefix('-').unwrap_or(rest));
    exponent.unwrap_or(text).starts_with(|char: char| char.is_ascii_digit())
}
