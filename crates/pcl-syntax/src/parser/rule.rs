//! The combinators that the grammar is made of.
//!
//! Rules hold no data and are not boxed, so building one costs nothing. Those that change the tree
//! are `custom`, which chumsky runs even where their output is ignored.

use chumsky::input::InputRef;
use chumsky::prelude::*;
use pcl_diagnostics::{Code, TextRange};

use super::builder::Builder;
use super::expected::Expected;
use super::hints;
use crate::token::TokenKind;
use crate::tree::Pooled;
use crate::{ExprId, ExprKind, List, MAX_NESTING};

/// Any thread has the stack for this many levels. Asking how much it has is slow the first time.
const SHALLOW: usize = 16;

type Extra<'t> = extra::Full<EmptyErr, Builder<'t>, ()>;
pub(super) type Input<'t, 'p> = InputRef<'t, 'p, &'t [TokenKind], Extra<'t>>;

pub(super) trait Rule<'t, O>: Parser<'t, &'t [TokenKind], O, Extra<'t>> + Copy {}

impl<'t, O, P: Parser<'t, &'t [TokenKind], O, Extra<'t>> + Copy> Rule<'t, O> for P {}

/// What rules that are written as functions ask of the input.
pub(super) trait Cursor<'t> {
    /// The index of the next token.
    fn position(&self) -> usize;
    /// The kind of the token that is `distance` after the next.
    fn ahead(&mut self, distance: usize) -> TokenKind;
    /// Passes the next token and returns its range.
    fn bump(&mut self) -> TextRange;
    /// The range of the tokens passed since `start`.
    fn range_since(&mut self, start: usize) -> TextRange;
    /// Runs `rule`, which leaves the input alone if it fails.
    fn attempt<O>(&mut self, rule: impl Rule<'t, O>) -> Option<O>;
    /// Reports that the next token is not what was `expected`.
    fn unexpected(&mut self, expected: Expected);
    /// Passes all tokens before `index` as part of a mistake.
    fn skip_to(&mut self, index: usize);
}

impl<'t> Cursor<'t> for Input<'t, '_> {
    #[inline]
    fn position(&self) -> usize {
        *self.cursor().inner()
    }

    #[inline]
    fn ahead(&mut self, distance: usize) -> TokenKind {
        let index = self.position() + distance;
        self.state().tokens.kind(index)
    }

    #[inline]
    fn bump(&mut self) -> TextRange {
        let index = self.position();
        self.skip();
        self.state().tokens.ranges[index]
    }

    #[inline]
    fn range_since(&mut self, start: usize) -> TextRange {
        let end = self.position();
        self.state().range_of(start, end)
    }

    #[inline(always)]
    fn attempt<O>(&mut self, rule: impl Rule<'t, O>) -> Option<O> {
        self.parse(rule.or_not()).ok().flatten()
    }

    #[cold]
    fn unexpected(&mut self, expected: Expected) {
        let index = self.position();
        self.state().fail(index, |builder| hints::unexpected(builder, index, expected));
    }

    #[cold]
    fn skip_to(&mut self, index: usize) {
        (self.position()..index).for_each(|_| self.skip());
        self.state().stuck_at = Some(index);
    }
}

/// A rule that cannot fail, written as a function.
pub(super) fn total<'t, O>(rule: impl Fn(&mut Input<'t, '_>) -> O + Copy) -> impl Rule<'t, O> {
    custom(move |input| Ok(rule(input)))
}

/// A rule, written as a function, that applies if the next token is a `kind`.
pub(super) fn at<'t, O>(
    kind: TokenKind,
    rule: impl Fn(&mut Input<'t, '_>) -> O + Copy,
) -> impl Rule<'t, O> {
    custom(
        move |input: &mut Input<'t, '_>| {
            if input.peek() == Some(kind) { Ok(rule(input)) } else { Err(EmptyErr::default()) }
        },
    )
}

pub(super) fn token<'t>(kind: TokenKind) -> impl Rule<'t, TextRange> {
    at(kind, |input| input.bump())
}

pub(super) fn keyword<'t>(word: &'static str) -> impl Rule<'t, TextRange> {
    custom(move |input: &mut Input<'t, '_>| {
        let index = input.position();
        let found = input.ahead(0) == TokenKind::Word && input.state().text_of(index) == word;
        if found { Ok(input.bump()) } else { Err(EmptyErr::default()) }
    })
}

/// `rule`, or else nothing and an error that says what was `expected`.
pub(super) fn expect<'t, O>(
    rule: impl Rule<'t, O>,
    expected: Expected,
) -> impl Rule<'t, Option<O>> {
    rule.map(Some).or(total(move |input| {
        input.unexpected(expected);
        None
    }))
}

/// The output of `rule`, with the range of its tokens.
pub(super) fn ranged<'t, O>(rule: impl Rule<'t, O>) -> impl Rule<'t, (TextRange, O)> {
    rule.map_with(|output, extra| {
        let span: SimpleSpan = extra.span();
        (extra.state().range_of(span.start, span.end), output)
    })
}

/// Adds the expression that `rule` reads to the tree.
pub(super) fn node<'t>(rule: impl Rule<'t, ExprKind>) -> impl Rule<'t, ExprId> {
    custom(move |input: &mut Input<'t, '_>| {
        let (range, kind) = input.parse(ranged(rule))?;
        Ok(input.state().expr(range, kind))
    })
}

/// Runs `rule` as often as it applies, and adds its outputs to the tree.
#[inline]
pub(super) fn list<'t, T: Pooled>(input: &mut Input<'t, '_>, rule: impl Rule<'t, T>) -> List<T> {
    let start = input.state().start_list::<T>();
    while let Some(node) = input.attempt(rule) {
        input.state().push(node);
    }
    input.state().finish_list(start)
}

/// Runs `rule` one level deeper. All recursion passes through here, so this bounds a tree's depth.
/// Past the limit, the rest of the enclosing bracket is skipped instead.
#[inline(always)]
pub(super) fn nested<'t, O>(
    input: &mut Input<'t, '_>,
    rule: impl FnOnce(&mut Input<'t, '_>) -> O,
) -> Option<O> {
    let depth = input.state().depth;
    if depth > MAX_NESTING {
        skip_too_deep(input);
        return None;
    }
    input.state().depth = depth + 1;
    let output = if depth < SHALLOW { rule(input) } else { with_stack(input, rule) };
    input.state().depth = depth;
    Some(output)
}

#[cold]
fn with_stack<'t, O>(input: &mut Input<'t, '_>, rule: impl FnOnce(&mut Input<'t, '_>) -> O) -> O {
    stacker::maybe_grow(256 << 10, 2 << 20, || rule(input))
}

#[cold]
fn skip_too_deep(input: &mut Input) {
    let index = input.position();
    input.state().fail(index, |builder| {
        let message = format!("this is nested more than {MAX_NESTING} levels deep");
        let range = builder.tokens.ranges[index.saturating_sub(1)];
        let error = builder.reporter.error(Code::LimitExceeded, message, range, "");
        error.help("move the inner parts into locals")
    });
    let tokens = input.state().tokens;
    let in_body = tokens.kind(index.wrapping_sub(1)) == TokenKind::OpenBrace;
    input.skip_to(tokens.find(index, |kind| kind == TokenKind::Newline && !in_body));
}
