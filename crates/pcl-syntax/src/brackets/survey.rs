//! What counting and indentation say about the brackets of a file in which some do not pair up.

use crate::token::{TokenKind, Tokens, indentation};

pub(super) const OPENERS: [TokenKind; 3] =
    [TokenKind::OpenBrace, TokenKind::OpenBracket, TokenKind::OpenParen];
pub(super) const CLOSERS: [TokenKind; 3] =
    [TokenKind::CloseBrace, TokenKind::CloseBracket, TokenKind::CloseParen];
pub(super) const SYMBOLS: [(&str, &str); 3] = [("{", "}"), ("[", "]"), ("(", ")")];

/// An index into the tables above.
pub(super) type Shape = usize;

pub(super) fn shape_among(kinds: [TokenKind; 3], kind: TokenKind) -> Option<Shape> {
    kinds.iter().position(|&other| other == kind)
}

/// How an opener lines up with the closer that counting alone gives it.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Fit {
    Aligned,
    /// Its closer's line is indented differently.
    Off,
    /// It has no closer, or is off and comes after an opener that has none.
    MaybeUnclosed,
    /// It is off, and would line up if its closer were not there.
    ClosedEarly,
}

pub(super) struct Survey {
    /// For each token, the indentation of its line.
    pub(super) indents: Vec<usize>,
    /// For each token that is an opener, how it fits.
    pub(super) fits: Vec<Fit>,
    /// For each shape, by how many the openers outnumber the closers.
    pub(super) surplus: [isize; 3],
}

impl Survey {
    pub(super) fn of(tokens: &Tokens, text: &str) -> Self {
        let indents = line_indents(tokens, text);
        let mut survey = Self { fits: vec![Fit::Off; indents.len()], indents, surplus: [0; 3] };
        (0..OPENERS.len()).for_each(|shape| survey.pair(tokens, shape));
        survey
    }

    /// Pairs the brackets of one shape, as if there were no others.
    fn pair(&mut self, tokens: &Tokens, shape: Shape) {
        let mut open = Vec::new();
        // Openers that are off, with their depth, until the next closer further out.
        let mut off: Vec<(usize, usize)> = Vec::new();
        let mut only_closers = false;
        for (index, &kind) in tokens.kinds.iter().enumerate() {
            only_closers = kind == TokenKind::Newline || only_closers && kind.closes();
            if kind == OPENERS[shape] {
                self.surplus[shape] += 1;
                open.push(index);
            } else if kind == CLOSERS[shape] {
                self.surplus[shape] -= 1;
                while let Some((_, inner)) = off.pop_if(|(depth, _)| *depth == open.len()) {
                    if only_closers && self.indents[inner] == self.indents[index] {
                        self.fits[inner] = Fit::ClosedEarly;
                    }
                }
                match open.pop() {
                    Some(opener) if self.indents[opener] == self.indents[index] => {
                        self.fits[opener] = Fit::Aligned;
                    }
                    opener => off.extend(opener.map(|opener| (open.len(), opener))),
                }
            }
        }
        for index in open.first().copied().unwrap_or(usize::MAX)..tokens.kinds.len() {
            if tokens.kinds[index] == OPENERS[shape] && self.fits[index] != Fit::Aligned {
                self.fits[index] = Fit::MaybeUnclosed;
            }
        }
    }
}

fn line_indents(tokens: &Tokens, text: &str) -> Vec<usize> {
    let mut indent = 0;
    let indents = tokens.ranges.iter().enumerate().map(|(index, range)| {
        if index == 0 || tokens.kinds[index - 1] == TokenKind::Newline {
            indent = indentation(text, range.start);
        }
        indent
    });
    indents.collect()
}
