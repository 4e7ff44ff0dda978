//! The lines of a file, spaced and indented, with the places where columns can be lined up.

use pcl_syntax::{Token, TokenKind};

use crate::spacing::{depth_change, is_spaced};

const INDENT: usize = 2;

pub(crate) struct Draft {
    /// Every line, without its indentation and padding.
    pub(crate) text: String,
    pub(crate) lines: Vec<Line>,
}

/// The tokens up to a line break. A heredoc is part of the line on which it starts.
pub(crate) struct Line {
    /// Where it starts in the draft's text.
    pub(crate) start: usize,
    pub(crate) indent: usize,
    /// The `=`, if the value ends on this line.
    pub(crate) assign: Option<Stop>,
    /// The comment that follows the code.
    pub(crate) comment: Option<Stop>,
}

/// A place that lines up with the same place on neighbouring lines.
#[derive(Clone, Copy)]
pub(crate) struct Stop {
    /// Where it is in the draft's text.
    pub(crate) offset: usize,
    /// How many spaces go before it.
    pub(crate) padding: usize,
}

impl Draft {
    pub(crate) fn new(source: &str, tokens: &[Token]) -> Self {
        let lines = Vec::with_capacity(tokens.len() / 4);
        let mut draft = Self { text: String::with_capacity(source.len()), lines };
        let mut levels = Levels::default();
        for line in tokens.split_inclusive(|token| token.kind == TokenKind::Newline) {
            match line {
                [line @ .., Token { kind: TokenKind::Newline, range }] => {
                    draft.add_line(source, line, &mut levels, false);
                    if source[*range].starts_with('\r') {
                        draft.text.push('\r');
                    }
                    draft.text.push('\n');
                }
                _ => draft.add_last_line(source, &line[..line.len() - 1], &mut levels),
            }
        }
        draft
    }

    /// Adds a line that no line break ends. The blanks after it stay, as spaces.
    fn add_last_line(&mut self, source: &str, tokens: &[Token], levels: &mut Levels) {
        self.add_line(source, tokens, levels, true);
        let rest = &source[tokens.last().map_or(0, |token| token.range.end as usize)..];
        push_spaces(&mut self.text, rest.len() - rest.trim_end_matches([' ', '\t']).len());
    }

    fn add_line(&mut self, source: &str, tokens: &[Token], levels: &mut Levels, is_last: bool) {
        let trails =
            |kind| kind == TokenKind::LineComment || is_last && kind == TokenKind::BlockComment;
        let (code, comment) = match tokens {
            [code @ .., last] if !code.is_empty() && trails(last.kind) => (code, Some(last)),
            _ => (tokens, None),
        };
        let (name, value) = code.split_at(aligned_assign(code).unwrap_or(code.len()));
        let indent = if tokens.is_empty() { 0 } else { levels.enter_line(name) * INDENT };
        let start = self.text.len();
        self.add_tokens(source, name);
        let assign = (!value.is_empty()).then(|| self.stop());
        self.add_tokens(source, value);
        self.lines.push(Line { start, indent, assign, comment: comment.map(|_| self.stop()) });
        if let Some(comment) = comment {
            self.text.push_str(&source[comment.range]);
        }
    }

    fn stop(&self) -> Stop {
        Stop { offset: self.text.len(), padding: 1 }
    }

    fn add_tokens(&mut self, source: &str, tokens: &[Token]) {
        let Some(first) = tokens.first() else { return };
        // Tokens that are already spaced as they should be are copied together.
        let mut run = first.range;
        for (index, token) in tokens.iter().enumerate().skip(1) {
            let (so_far, ahead) = tokens.split_at(index);
            let spaced = is_spaced(source, so_far, ahead);
            let gap = &source.as_bytes()[run.end as usize..token.range.start as usize];
            if !matches!((spaced, gap), (true, b" ") | (false, b"")) {
                self.text.push_str(&source[run]);
                push_spaces(&mut self.text, usize::from(spaced));
                run.start = token.range.start;
            }
            run.end = token.range.end;
        }
        self.text.push_str(&source[run]);
    }

    pub(crate) fn write(&self, output: &mut String) {
        let mut written = 0;
        let mut pad = |offset: usize, padding: usize| {
            output.push_str(&self.text[written..offset]);
            push_spaces(output, padding);
            written = offset;
        };
        for line in &self.lines {
            if line.indent > 0 {
                pad(line.start, line.indent);
            }
            if let Some(assign) = line.assign {
                pad(assign.offset, assign.padding);
            }
            if let Some(comment) = line.comment {
                pad(comment.offset, comment.padding);
            }
        }
        pad(self.text.len(), 0);
    }
}

#[inline]
fn push_spaces(text: &mut String, count: usize) {
    // Adding a fixed number and taking some back needs no call to copy.
    const SPACES: &str = "                                ";
    let end = text.len() + count;
    while text.len() < end {
        text.push_str(SPACES);
    }
    text.truncate(end);
}

fn net_depth<'a>(tokens: impl IntoIterator<Item = &'a Token>) -> i32 {
    tokens.into_iter().map(|token| depth_change(token.kind)).sum()
}

/// The index of the line's first `=`, if what follows it closes as many brackets as it opens.
fn aligned_assign(code: &[Token]) -> Option<usize> {
    let index = code.iter().position(|token| token.kind == TokenKind::Assign)?;
    (net_depth(&code[index..]) == 0).then_some(index)
}

/// How many brackets are open at each level of indentation. One line opens at most one level.
#[derive(Default)]
struct Levels(Vec<i32>);

impl Levels {
    /// Takes in a line's brackets, and returns its level.
    fn enter_line(&mut self, code: &[Token]) -> usize {
        let mut net =
            net_depth(code.iter().take_while(|token| token.kind != TokenKind::OpenHeredoc));
        if net > 0 {
            self.0.push(net);
            return self.0.len() - 1;
        }
        while net < 0
            && let Some(open) = self.0.pop()
        {
            net += open;
            if net > 0 {
                self.0.push(net);
            }
        }
        self.0.len()
    }
}
