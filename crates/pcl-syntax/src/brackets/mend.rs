//! Gives every bracket a partner, going by indentation to find the one at fault.
//!
//! Indentation is trusted only for a kind of bracket whose counts do not add up, and only against
//! an opener that is out of line with its closer. So odd layout elsewhere causes no errors.

use pcl_diagnostics::{Code, TextRange};

use super::survey::{CLOSERS, Fit, OPENERS, SYMBOLS, Shape, Survey, shape_among};
use crate::report::Reporter;
use crate::token::{TokenKind, Tokens};

pub(crate) fn mend(tokens: Tokens, reporter: &mut Reporter) -> Tokens {
    let Survey { indents, fits, surplus } = Survey::of(&tokens, reporter.text);
    let mut mender = Mender {
        tokens: &tokens,
        indents,
        fits,
        surplus,
        open: vec![Open::default()],
        headings: Vec::new(),
        only_closers: false,
        mended: Tokens::default(),
        reporter,
    };
    (0..tokens.kinds.len()).for_each(|index| mender.visit(index));
    let Tokens { kinds, ranges, .. } = mender.mended;
    Tokens { kinds, ranges, may_hide_items: true, ..tokens }
}

/// An open bracket or, with no shape, a template or the file.
#[derive(Clone, Copy, Default)]
struct Open {
    index: usize,
    shape: Option<Shape>,
}

/// A line that all later lines so far are indented under.
#[derive(Clone, Copy)]
struct Heading {
    indent: usize,
    /// Where its line break is among the mended tokens.
    end: usize,
    /// The token of the innermost bracket that is open there.
    within: usize,
}

struct Mender<'a, 't> {
    tokens: &'a Tokens,
    indents: Vec<usize>,
    fits: Vec<Fit>,
    surplus: [isize; 3],
    open: Vec<Open>,
    headings: Vec<Heading>,
    /// Whether the current line has had only closers so far.
    only_closers: bool,
    mended: Tokens,
    reporter: &'a mut Reporter<'t>,
}

impl Mender<'_, '_> {
    fn visit(&mut self, index: usize) {
        let (kind, range) = (self.tokens.kinds[index], self.tokens.ranges[index]);
        if let Some(shape) = shape_among(CLOSERS, kind) {
            return self.closer(index, shape);
        }
        self.only_closers = kind == TokenKind::Newline;
        if kind == TokenKind::Newline {
            return self.newline(index);
        }
        if kind.opens() {
            self.open.push(Open { index, shape: shape_among(OPENERS, kind) });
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
        let indent = self.indents[index];
        self.headings.truncate(self.headings.partition_point(|heading| heading.indent < indent));
        let (end, within) = (self.mended.kinds.len(), self.innermost().index);
        self.headings.push(Heading { indent, end, within });
        self.mended.push(TokenKind::Newline, range);
    }

    /// Whether `open` should have been closed before the line that starts at token `next`.
    fn ends_before(&self, open: Open, shape: Shape, next: usize) -> bool {
        let (indent, kind) = (self.indents[open.index], self.tokens.kind(next));
        let lacks_closer = self.surplus[shape] > 0 && self.fits[open.index] == Fit::MaybeUnclosed;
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
        let too_deep = self.only_closers && self.indents[index] > self.indents[open.index];
        let fit = self.fits[open.index];
        let closed = match open.shape {
            Some(own) if own == shape && !(in_excess && too_deep && fit == Fit::ClosedEarly) => own,
            Some(own)
                if own != shape && (!in_excess || self.surplus[own] > 0 && fit != Fit::Aligned) =>
            {
                self.report_mismatch(self.tokens.ranges[open.index], own, range);
                self.surplus[own] -= 1;
                self.surplus[shape] += 1;
                own
            }
            _ => return self.unopened(index, shape),
        };
        self.open.pop();
        self.mended.push(CLOSERS[closed], range);
    }

    /// Opens the bracket that the closer at `index` lacks, or else leaves a mark in its place,
    /// so that the grammar does not trust the value before it.
    fn unopened(&mut self, index: usize, shape: Shape) {
        let (range, (opener, closer)) = (self.tokens.ranges[index], SYMBOLS[shape]);
        self.surplus[shape] += 1;
        let message = format!("this `{closer}` closes nothing");
        let error = self.reporter.error(Code::UnexpectedToken, message, range, "");
        let error = error.help(format!("remove it, or add the `{opener}` that it should close"));
        let found = self.headings.binary_search_by_key(&self.indents[index], |line| line.indent);
        let Some(at) = found.ok().filter(|_| self.only_closers) else {
            self.mended.push(TokenKind::Invalid, TextRange::empty(range.start));
            return self.reporter.report(error);
        };
        let Heading { end, within, .. } = self.headings[at];
        let last = self.mended.ranges[end.saturating_sub(1)];
        let starts_line = self.mended.kinds.last() == Some(&TokenKind::Newline);
        if starts_line && at + 1 < self.headings.len() && within == self.innermost().index {
            self.open_at(end, last, shape, range);
            self.headings.truncate(at);
        } else {
            self.mended.push(TokenKind::Invalid, TextRange::empty(range.start));
            self.reporter.report_unless_explained(last.end, error);
        }
    }

    /// Adds an opener at position `end` of the mended tokens, after `last`, and then its `closer`.
    fn open_at(&mut self, end: usize, last: TextRange, shape: Shape, closer: TextRange) {
        let message = format!("expected `{}` at the end of this line", SYMBOLS[shape].0);
        let error = self.reporter.error(Code::UnexpectedToken, message, last, "");
        self.reporter.report(error.secondary(self.reporter.span(closer), "to be closed here"));
        self.mended.kinds.insert(end, OPENERS[shape]);
        self.mended.ranges.insert(end, TextRange::empty(last.end));
        self.mended.push(CLOSERS[shape], closer);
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
