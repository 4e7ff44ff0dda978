//! Whether a space goes between two tokens of a line.
//!
//! The canonical layout looks at neighbouring tokens and not at the tree, which explains oddities
//! such as `in(x)` and `=> - 1`. They are kept, so that no tool undoes another's work.

use std::mem::replace;

use pcl_syntax::Token;
use pcl_syntax::TokenKind::{self, *};

/// What the kinds of two neighbours say about the gap between them.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Rule {
    Tight,
    Spaced,
    SpacedBeforeDigits,
    SpacedUnlessSign,
    SpacedAfterIn,
}

pub(crate) const KINDS: usize = TokenKind::ALL.len();

/// Tokens come in no order that a processor can foresee, so looking up beats branching.
static RULES: [[Rule; KINDS]; KINDS] = {
    let (mut rules, mut pair) = ([[Rule::Tight; KINDS]; KINDS], 0);
    while pair < KINDS * KINDS {
        let (left, right) = (pair / KINDS, pair % KINDS);
        rules[left][right] = rule(TokenKind::ALL[left], TokenKind::ALL[right]);
        pair += 1;
    }
    rules
};

const fn rule(left: TokenKind, right: TokenKind) -> Rule {
    match (left, right) {
        (Number, Dot) => Rule::SpacedBeforeDigits,
        (Dot | Text | OpenQuote | OpenHeredoc | Newline, _)
        | (_, Dot | Comma | Ellipsis | Text | CloseQuote | CloseHeredoc | Newline | End)
        | (Word, OpenParen | DoubleColon)
        | (DoubleColon, Word)
        | (OpenBrace, CloseBrace)
        | (CloseSequence, OpenInterpolation | OpenDirective)
        | (Bang, _) => Rule::Tight,
        (Comma | OpenBrace, _)
        | (OpenInterpolation | OpenDirective, OpenBrace)
        | (CloseBrace, CloseSequence) => Rule::Spaced,
        (Minus, _) => Rule::SpacedUnlessSign,
        (Word, OpenBracket | CloseBracket | CloseParen | CloseSequence) => Rule::SpacedAfterIn,
        (Number | CloseBrace | CloseBracket | CloseParen, OpenBracket) => Rule::Tight,
        (_, CloseBrace) => Rule::Spaced,
        _ if depth_change(left) <= 0 && depth_change(right) >= 0 => Rule::Spaced,
        _ => Rule::Tight,
    }
}

/// By how much a token deepens the nesting that indentation shows.
pub(crate) const fn depth_change(kind: TokenKind) -> i32 {
    matches!(kind, OpenBrace | OpenBracket | OpenParen | OpenInterpolation | OpenDirective) as i32
        - matches!(kind, CloseBrace | CloseBracket | CloseParen | CloseSequence) as i32
}

/// Sets `spaces` to how many go before each token, leaving indentation and alignment aside.
pub(crate) fn fill(spaces: &mut Vec<u32>, source: &str, tokens: &[Token]) {
    spaces.clear();
    let mut left = Newline;
    spaces.extend(tokens.iter().enumerate().map(|(at, right)| {
        let rule = RULES[replace(&mut left, right.kind) as usize][right.kind as usize];
        if rule <= Rule::Spaced {
            rule as u32
        } else {
            is_spaced(rule, source, tokens, at - 1).into()
        }
    }));
}

/// Whether a space follows the token at `left`, where the rule looks further.
#[inline(never)]
fn is_spaced(rule: Rule, source: &str, tokens: &[Token], left: usize) -> bool {
    let before = left.checked_sub(1).map_or(Newline, |before| tokens[before].kind);
    match rule {
        Rule::SpacedBeforeDigits => extends_number(&source[tokens[left + 2].range]),
        Rule::SpacedUnlessSign => !awaits_operand(before),
        Rule::SpacedAfterIn => before == Word && &source[tokens[left].range] == "in",
        Rule::Tight | Rule::Spaced => rule == Rule::Spaced,
    }
}

/// Whether a `-` after this token is laid out as a sign.
fn awaits_operand(kind: TokenKind) -> bool {
    matches!(kind, OpenBrace | OpenBracket | OpenParen | Assign | Colon | Comma | Question)
        || matches!(kind, Newline | Bang | And | Or | Plus | Minus | Star | Slash | Percent)
        || matches!(kind, Equal | NotEqual | Less | LessOrEqual | Greater | GreaterOrEqual)
}

/// Whether `1.` followed by `text` would be read as one number, as in `rows.0 .1`.
fn extends_number(text: &str) -> bool {
    let exponent = text.strip_prefix(['e', 'E']).map(|rest| rest.strip_prefix('-').unwrap_or(rest));
    exponent.unwrap_or(text).starts_with(|char: char| char.is_ascii_digit())
}
