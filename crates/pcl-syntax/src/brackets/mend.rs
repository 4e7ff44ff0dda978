//! Gives every bracket a partner, going by indentation to find the one at fault.
//!
//! Indentation is trusted only for a kind of bracket whose counts do not add up, and only against
//! an opener that is out of line with its closer. So odd layout elsewhere causes no errors.

use pcl_diagnostics::{Code, TextRange};

use crate::report::Reporter;
use crate::token::{TokenKind, Tokens, indentation};

const OPENERS: [TokenKind; 3] =
    [TokenKind::OpenBrace, TokenKind::OpenBracket, TokenKind::OpenParen];
const CLOSERS: [TokenKind; 3] =
    [TokenKind::CloseBrace, TokenKind::CloseBracket, TokenKind::CloseParen];
const SYMBOLS: [(&str, &str); 3] = [("{", "}"), ("[", "]"), ("(", ")")];

/// An index into the tables above.
type Shape = usize;

fn shape_among(kinds: [TokenKind; 3], kind: TokenKind) -> Option<Shape> {
    kinds.iter().position(|&other| other == kind)
}

pub(crate) fn mend(tokens: Tokens, reporter: &mut Reporter) -> Tokens {
    let indents = line_indents(&tokens, reporter.text);
    let (suspects, surplus) = survey(&tokens, &indents);
    let (open, mended) = (vec![Open::default()], Tokens::default());
    let mut mender = Mender { tokens: &tokens, indents, suspects, surplus, open, mended, reporter };
    (0..tokens.kinds.len()).for_each(|index| mender.visit(index));
    let Tokens { kinds, ranges, .. } = mender.mended;
    Tokens { kinds, ranges, may_hide_items: true, ..tokens }
}

/// For each token, the indentation of its line.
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

/// Pairs each shape on its own. Returns which openers are unmatched or out of line with their
/// closers, and by how many the openers of each shape outnumber the closers.
fn survey(tokens: &Tokens, indents: &[usize]) -> (Vec<bool>, [isize; 3]) {
    let mut suspects = vec![true; indents.len()];
    let mut surplus = [0; 3];
    let mut open: [Vec<usize>; 3] = Default::default();
    for (index, &kind) in tokens.kinds.iter().enumerate() {
        if let Some(shape) = shape_among(OPENERS, kind) {
            surplus[shape] += 1;
            open[shape].push(index);
        } else if let Some(shape) = shape_among(CLOSERS, kind) {
            surplus[shape] -= 1;
            if let Some(opener) = open[shape].pop() {
                suspects[opener] = indents[opener] != indents[index];
            }
        }
    }
    (suspects, surplus)
}

/// An open bracket or, with no shape, a template or the file.
#[derive(Clone, Copy, Default)]
struct Open {
    index: usize,
    shape: Option<Shape>,
    /// The line in it that the current, deeper lines hang from.
    heading: Option<Heading>,
}

#[derive(Clone, Copy)]
struct Heading {
    indent: usize,
    /// Where its line break is among the mended tokens.
    end: usize,
}

struct Mender<'a, 't> {
    tokens: &'a Tokens,
    indents: Vec<usize>,
    suspects: Vec<bool>,
    surplus: [isize; 3],
    open: Vec<Open>,
    mended: Tokens,
    reporter: &'a mut Reporter<'t>,
}

impl Mender<'_, '_> {
    fn visit(&mut self, index: usize) {
        let (kind, range) = (self.tokens.kinds[index], self.tokens.ranges[index]);
        if let Some(shape) = shape_among(CLOSERS, kind) {
            return self.closer(index, shape);
        }
        if kind == TokenKind::Newline {
            return self.newline(index);
        }
        if kind.opens() {
            self.open.push(Open { index, shape: shape_among(OPENERS, kind), heading: None });
        } else if kind.closes() {
            self.close_while(range.start, |_, _, _| true);
            self.open.pop();
        }
        self.mended.push(kind, range);
    }

    fn innermost(&self) -> Open {
        self.open.last().copied().unwrap_or_default()
    }

    fn newline(&mut self, index: usize) {
        let (mut range, next) = (self.tokens.ranges[index], index + 1);
        // An unclosed bracket takes in the blank lines after it, where a cursor may be.
        let before_next = &self.reporter.text[..self.tokens.ranges[next].start as usize];
        let last_break = before_next.rfind('\n').map_or(range.start, |at| at as u32);
        if self.close_while(last_break, |this, open, shape| this.ends_before(open, shape, next)) {
            range = TextRange::new(last_break, last_break + 1);
        }
        let (indent, next_indent) = (self.indents[index], self.indents[next]);
        let end = self.mended.kinds.len();
        if let Some(open) = self.open.last_mut()
            && next_indent > indent
            && open.heading.is_none_or(|heading| indent <= heading.indent)
        {
            open.heading = Some(Heading { indent, end });
        }
        self.mended.push(TokenKind::Newline, range);
    }

    /// Whether `open` should have been closed before the line that starts at token `next`.
    fn ends_before(&self, open: Open, shape: Shape, next: usize) -> bool {
        let (indent, kind) = (self.indents[open.index], self.tokens.kind(next));
        let lacks_closer = self.surplus[shape] > 0 && self.suspects[open.index];
        if !lacks_closer || kind == TokenKind::End || self.indents[next] > indent {
            return false;
        }
        if let Some(closer) = shape_among(CLOSERS, kind) {
            return self.indents[next] < indent || closer != shape && self.surplus[closer] >= 0;
        }
        let unindented = self.tokens.kind(open.index + 1) == TokenKind::Newline
            && self.indents[open.index + 2] == 0
            && self.tokens.kind(open.index.wrapping_sub(1)) != TokenKind::Assign;
        !unindented || matches!(self.tokens.kind(next + 1), TokenKind::Word | TokenKind::String)
    }

    /// Closes brackets at `offset`, from the innermost on, and reports the first.
    fn close_while(&mut self, offset: u32, unclosed: impl Fn(&Self, Open, Shape) -> bool) -> bool {
        let depth = self.open.len();
        while let open @ Open { shape: Some(shape), .. } = self.innermost()
            && unclosed(self, open, shape)
        {
            if self.open.len() == depth {
                self.report_unclosed(self.tokens.ranges[open.index], shape, offset);
            }
            self.surplus[shape] -= 1;
            self.open.pop();
            self.mended.push(CLOSERS[shape], TextRange::empty(offset));
        }
        self.open.len() < depth
    }

    fn closer(&mut self, index: usize, shape: Shape) {
        let range = self.tokens.ranges[index];
        let in_excess = self.surplus[shape] < 0;
        if !in_excess {
            self.close_while(range.start, |this, _, open| open != shape && this.surplus[open] > 0);
        }
        let open = self.innermost();
        let starts_line = self.mended.kinds.last() == Some(&TokenKind::Newline);
        let too_deep = starts_line && self.indents[index] > self.indents[open.index];
        let suspect = self.suspects[open.index];
        let closed = match open.shape {
            Some(own) if own == shape && !(in_excess && too_deep && suspect) => own,
            Some(own) if own != shape && (!in_excess || self.surplus[own] > 0 && suspect) => {
                self.report_mismatch(self.tokens.ranges[open.index], own, range);
                self.surplus[own] -= 1;
                self.surplus[shape] += 1;
                own
            }
            _ => return self.unopened(index, shape, open.heading.filter(|_| starts_line)),
        };
        self.open.pop();
        self.mended.push(CLOSERS[closed], range);
    }

    /// Opens the bracket that the closer at `index` lacks, or else drops the closer.
    fn unopened(&mut self, index: usize, shape: Shape, heading: Option<Heading>) {
        let (range, (opener, closer)) = (self.tokens.ranges[index], SYMBOLS[shape]);
        self.surplus[shape] += 1;
        let heading = heading.filter(|heading| heading.indent == self.indents[index]);
        let Some(Heading { end, .. }) = heading else {
            let message = format!("this `{closer}` closes nothing");
            let error = self.reporter.error(Code::UnexpectedToken, message, range, "");
            let help = format!("remove it, or add the `{opener}` that it should close");
            return self.reporter.report(error.help(help));
        };
        let last = self.mended.ranges[end.saturating_sub(1)];
        let message = format!("expected `{opener}` at the end of this line");
        let error = self.reporter.error(Code::UnexpectedToken, message, last, "");
        self.reporter.report(error.secondary(self.reporter.span(range), "to be closed here"));
        self.mended.kinds.insert(end, OPENERS[shape]);
        self.mended.ranges.insert(end, TextRange::empty(last.end));
        self.mended.push(CLOSERS[shape], range);
        if let Some(open) = self.open.last_mut() {
            open.heading = None;
        }
    }

    fn report_unclosed(&mut self, opener: TextRange, shape: Shape, end: u32) {
        let runaways = &self.tokens.runaway_ends;
        let next_runaway = runaways.get(runaways.partition_point(|&at| at <= opener.start));
        if next_runaway.is_some_and(|&at| at <= end) {
            return;
        }
        let (open, close) = SYMBOLS[shape];
        let message = format!("this `{open}` is never closed");
        let mut error = self.reporter.error(Code::UnclosedDelimiter, message, opener, "");
        let mut code = self.mended.kinds.iter().zip(&self.mended.ranges).rev();
        let last = code.find(|&(&kind, _)| kind != TokenKind::Newline).map(|(_, &range)| range);
        if let Some(last) = last.filter(|&last| last != opener) {
            error = error.secondary(self.reporter.span(last), "it seems to end after this");
        }
        self.reporter.report(error.help(format!("add the missing `{close}`")));
    }

    fn report_mismatch(&mut self, opener: TextRange, shape: Shape, found: TextRange) {
        let (open, close) = SYMBOLS[shape];
        let message = format!("expected `{close}`, found `{}`", &self.reporter.text[found]);
        let error = self.reporter.error(Code::UnexpectedToken, message, found, "");
        let error = error.secondary(self.reporter.span(opener), format!("to close this `{open}`"));
        self.reporter.report(error.fix(self.reporter.fix("Match the bracket", found, close)));
    }
}
