//! Indents each line, and finds the places in it where columns can be lined up.

use std::ops::Range;

use pcl_syntax::{Token, TokenKind};

use crate::align::Run;
use crate::layout::Layout;
use crate::spacing::{KINDS, depth_change};

const INDENT: u32 = 2;

/// The tokens up to a line break. A heredoc is part of the line on which it starts.
struct Line {
    tokens: Range<usize>,
    /// The `=`, if the value ends on this line.
    assign: Option<usize>,
    /// How many more brackets it opens than it closes, up to any heredoc or aligned `=`.
    opened: i32,
}

/// Indents the lines, and lines up the `=` signs and trailing comments of consecutive ones.
pub(crate) fn arrange(layout: &mut Layout) {
    let (mut levels, mut assigns, mut commented) = (Levels::default(), Run::default(), Vec::new());
    let mut start = 0;
    while start < layout.tokens.len() {
        let line = Line::starting_at(start, layout.tokens);
        if !line.tokens.is_empty() {
            layout.spaces[start] = levels.enter_line(line.opened) * INDENT;
        }
        match line.assign {
            Some(assign) => assigns.add(layout, start..assign),
            None => assigns.end(layout),
        }
        commented.extend(line.trailing_comment(layout.tokens).map(|comment| start..comment));
        start = line.tokens.end + 1;
    }
    assigns.end(layout);
    align_comments(layout, &commented);
}

/// Lines up the comments that follow each range of `code`, whose spaces are settled.
fn align_comments(layout: &mut Layout, code: &[Range<usize>]) {
    let mut comments = Run::default();
    // Only a line break stands between a comment and the code of the next line.
    for neighbours in code.chunk_by(|above, below| above.end + 2 == below.start) {
        neighbours.iter().for_each(|code| comments.add(layout, code.clone()));
        comments.end(layout);
    }
}

impl Line {
    #[inline]
    fn starting_at(start: usize, tokens: &[Token]) -> Self {
        let (mut end, mut depth) = (start, 0);
        let (mut assign, mut depth_at_heredoc) = (None, None);
        loop {
            match next_landmark(tokens, &mut end, &mut depth) {
                TokenKind::Assign => _ = assign.get_or_insert((end, depth)),
                TokenKind::OpenHeredoc => _ = depth_at_heredoc.get_or_insert((end, depth)),
                _ => break,
            }
            end += 1;
        }
        let assign = assign.filter(|&(_, before)| before == depth).map(|(at, _)| at);
        let heredoc = depth_at_heredoc.filter(|&(at, _)| assign.is_none_or(|assign| at < assign));
        Self { tokens: start..end, assign, opened: heredoc.map_or(depth, |(_, depth)| depth) }
    }

    /// The comment that follows the code. One in `/* */` counts only at the end of the text.
    fn trailing_comment(&self, tokens: &[Token]) -> Option<usize> {
        let last = self.tokens.end.checked_sub(1).filter(|&last| last > self.tokens.start)?;
        match (tokens[last].kind, tokens[last + 1].kind) {
            (TokenKind::LineComment, _) | (TokenKind::BlockComment, TokenKind::End) => Some(last),
            _ => None,
        }
    }
}

/// Moves `at` to the next token that shapes a line, and adds the brackets on the way to `depth`.
#[inline(always)]
fn next_landmark(tokens: &[Token], at: &mut usize, depth: &mut i32) -> TokenKind {
    use TokenKind::{Assign, End, Newline, OpenHeredoc};
    const LANDMARK: i32 = i32::MAX;
    static STEPS: [i32; KINDS] = {
        let (mut steps, mut kind) = ([LANDMARK; KINDS], 0);
        while kind < KINDS {
            if !matches!(TokenKind::ALL[kind], Assign | OpenHeredoc | Newline | End) {
                steps[kind] = depth_change(TokenKind::ALL[kind]);
            }
            kind += 1;
        }
        steps
    };
    while STEPS[tokens[*at].kind as usize] != LANDMARK {
        *depth += STEPS[tokens[*at].kind as usize];
        *at += 1;
    }
    tokens[*at].kind
}

/// How many brackets are open at each level of indentation. One line opens at most one level.
#[derive(Default)]
struct Levels(Vec<i32>);

impl Levels {
    /// Takes in how many brackets a line opens, and returns its level.
    fn enter_line(&mut self, mut opened: i32) -> u32 {
        if opened > 0 {
            self.0.push(opened);
            return self.0.len() as u32 - 1;
        }
        while opened < 0
            && let Some(open) = self.0.pop()
        {
            opened += open;
            if opened > 0 {
                self.0.push(opened);
            }
        }
        self.0.len() as u32
    }
}
