//! A file's tokens, and how many spaces go before each.

use std::iter::{repeat_n, zip};
use std::ops::Range;

use pcl_syntax::{Token, TokenKind};
use unicode_segmentation::UnicodeSegmentation;

use crate::spacing;

pub(crate) struct Layout<'a> {
    source: &'a str,
    /// The last is the end of the text.
    pub(crate) tokens: &'a [Token],
    pub(crate) spaces: &'a mut [u32],
    /// Whether each byte of the source is a character as people see them, and none is a tab.
    is_plain: bool,
}

impl<'a> Layout<'a> {
    /// The tokens spaced, but neither indented nor aligned.
    pub(crate) fn new(source: &'a str, tokens: &'a [Token], spaces: &'a mut Vec<u32>) -> Self {
        spacing::fill(spaces, source, tokens);
        // The blanks that end the text stay, as spaces.
        let code_end = tokens.iter().nth_back(1).map_or(0, |last| last.range.end as usize);
        let rest = &source[code_end..];
        spaces[tokens.len() - 1] = (rest.len() - rest.trim_end_matches([' ', '\t']).len()) as u32;
        let has_controls = memchr::memchr2(b'\r', b'\t', source.as_bytes()).is_some();
        Self { source, tokens, spaces, is_plain: !has_controls && source.is_ascii() }
    }

    /// How many characters, as people see them, some tokens take with the spaces before them.
    #[inline(always)]
    pub(crate) fn width(&self, tokens: Range<usize>) -> u32 {
        let width = |&Token { kind, range }| {
            if self.is_plain {
                range.end - range.start
            } else {
                graphemes(kind, &self.source[range])
            }
        };
        let spaced = zip(&self.tokens[tokens.clone()], &self.spaces[tokens]);
        spaced.fold(0, |sum, (token, spaces)| sum + spaces + width(token))
    }

    /// The source with each gap between tokens as it should be, unless it is so already.
    pub(crate) fn rewrite(&self) -> Option<String> {
        let source = self.source;
        if self.is_plain && self.has_every_gap() {
            return None;
        }
        let mut output = String::with_capacity(source.len());
        let mut gap_start = source.len() - source.trim_start_matches('\u{feff}').len();
        let mut copied = 0;
        for (token, &spaces) in zip(self.tokens, &*self.spaces) {
            let gap = gap_start..token.range.start as usize;
            if gap.len() != spaces as usize || !self.is_plain && has_tab(&source[gap.clone()]) {
                output.push_str(&source[copied..gap.start]);
                output.extend(repeat_n(' ', spaces as usize));
                copied = gap.end;
            }
            gap_start = token.range.end as usize;
        }
        (copied > 0 || !output.is_empty()).then(|| output + &source[copied..])
    }

    /// Whether each gap is as long as it should be, as in most files.
    fn has_every_gap(&self) -> bool {
        let differences =
            zip(self.tokens, &*self.spaces).fold((0, 0), |(bits, end), (token, spaces)| {
                (bits | (token.range.start - end) ^ spaces, token.range.end)
            });
        differences.0 == 0
    }
}

fn has_tab(gap: &str) -> bool {
    gap.bytes().any(|byte| byte == b'\t')
}

#[inline(never)]
fn graphemes(kind: TokenKind, text: &str) -> u32 {
    if text.is_ascii() && !text.contains('\r') {
        return text.len() as u32;
    }
    // A mark at the start of a string does not combine with the quote.
    let quote = usize::from(kind == TokenKind::String);
    (text[quote..text.len() - quote].graphemes(true).count() + 2 * quote) as u32
}
