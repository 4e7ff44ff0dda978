//! Getting back on track after a mistake.
//!
//! A value that is followed by something senseless is replaced by an error: in `name = my bucket`,
//! nothing is gained by also saying that `my` is unknown.

use pcl_diagnostics::Code;

use super::expected::Expected;
use super::expr::{binary_op, finish};
use super::hints;
use super::rule::{Cursor, Input};
use crate::token::{TokenKind as T, indentation};
use crate::{ExprId, ExprKind};

/// Passes line breaks, and says whether an item of a body or object follows.
#[inline]
pub(super) fn next_item(input: &mut Input) -> bool {
    while input.ahead(0) == T::Newline {
        input.skip();
    }
    !input.ahead(0).closes()
}

/// Passes the closer of the current bracket, and anything that stands in its way.
#[inline]
pub(super) fn close(input: &mut Input, expected: Expected) {
    if !input.ahead(0).closes() {
        skip_until(input, expected, |_| false);
    }
    if input.bump().is_empty() {
        input.state().mistakes += 1;
    }
}

#[cold]
fn skip_until(input: &mut Input, expected: Expected, ends: impl Fn(T) -> bool) {
    input.unexpected(expected);
    let (index, tokens) = (input.position(), input.state().tokens);
    input.skip_to(tokens.find(index, ends));
}

/// Checks that `value` is followed by a closer or by a token that `ends` it.
#[inline]
pub(super) fn end_value(
    input: &mut Input,
    value: ExprId,
    expected: Expected,
    ends: impl Fn(T) -> bool,
) -> ExprId {
    if input.ahead(0).closes() || ends(input.ahead(0)) {
        return value;
    }
    let start = input.position();
    skip_until(input, expected, ends);
    spoil(input, value, start)
}

/// An error in place of `value` and of the tokens that were skipped from `start` on.
fn spoil(input: &mut Input, value: ExprId, start: usize) -> ExprId {
    if input.position() == start {
        return value;
    }
    let range = input.range_since(start).cover(input.state().tree[value].range);
    input.state().expr(range, ExprKind::Error)
}

#[cold]
pub(super) fn missing_value(input: &mut Input) -> ExprId {
    let start = input.position();
    input.unexpected(Expected::Term("a value"));
    if matches!(input.ahead(0), T::ForeignString | T::Invalid) {
        input.skip_to(start + 1);
    }
    finish(input, start, ExprKind::Error)
}

/// Reports a missing comma and returns true, if another element of a tuple seems to come next.
#[cold]
pub(super) fn missing_comma(input: &mut Input) -> bool {
    let (index, kind) = (input.position(), input.ahead(0));
    let builder = input.state();
    let ranges = &builder.tokens.ranges;
    let gap = builder.text.get(ranges[index - 1].end as usize..ranges[index].start as usize);
    let new_line = gap.is_some_and(|gap| gap.contains('\n'));
    let unclosed = kind == T::OpenQuote && gap == Some("");
    let missing = kind.starts_expression() && !unclosed && (kind != T::Word || new_line);
    if missing {
        builder.fail(index, |builder| hints::missing_comma(builder, index));
    }
    missing
}

/// Reports that no `=` follows the name that starts at token `start`, passes what was written for
/// it, and says whether a value follows.
#[cold]
pub(super) fn missing_assign(input: &mut Input, start: usize) -> bool {
    let index = input.position();
    let stand_ins = match (input.ahead(0), input.ahead(1)) {
        (T::Colon | T::Plus, T::Assign) => 2,
        (T::Colon | T::Equal | T::Arrow, _) => 1,
        _ => 0,
    };
    input.state().fail(index, |builder| hints::missing_assign(builder, start, index, stand_ins));
    input.skip_to(index + stand_ins);
    stand_ins > 0 || input.ahead(0).starts_expression()
}

/// Checks that the attribute or object entry that began at token `start` ends after `value`.
#[inline(always)]
pub(super) fn end_item(input: &mut Input, start: usize, value: ExprId, commas: bool) -> ExprId {
    let index = input.position();
    let ends = match input.ahead(0) {
        T::Newline => input.state().stuck_at != Some(index) && !continues_line(input.ahead(1)),
        T::Comma => commas,
        kind => kind.closes(),
    };
    if ends { value } else { mend_item_end(input, start, value, commas) }
}

/// Whether a line that starts with `kind` can only be the rest of an expression.
pub(super) fn continues_line(kind: T) -> bool {
    matches!(kind, T::Question | T::Colon | T::Dot | T::Assign)
        || kind != T::Minus && binary_op(kind).is_some()
}

#[cold]
fn mend_item_end(input: &mut Input, start: usize, value: ExprId, commas: bool) -> ExprId {
    let index = input.position();
    let expected = if commas { Expected::EntryEnd } else { Expected::LineEnd };
    let is_separator = matches!(input.state().text_of(index), "," | ";");
    let next = usize::from(is_separator);
    let next_is_entry = matches!(input.ahead(next), T::Word | T::String)
        && (input.ahead(next + 1) == T::Assign || commas && input.ahead(next + 1) == T::Colon);
    let line_ends = input.ahead(next) == T::Newline || input.ahead(next).closes();
    if next_is_entry || is_separator && line_ends {
        input.unexpected(expected);
        input.skip_to(index + next);
        return value;
    }
    skip_item::<()>(input, start, expected, commas);
    spoil(input, value, index)
}

/// Reports the next token, and skips the rest of the item that began at token `start`.
#[cold]
pub(super) fn skip_item<O>(
    input: &mut Input,
    start: usize,
    expected: Expected,
    commas: bool,
) -> Option<O> {
    skip_until(input, expected, |kind| kind == T::Newline || commas && kind == T::Comma);
    if input.ahead(0) != T::Newline {
        return None;
    }
    let (text, tokens) = (input.state().text, input.state().tokens);
    let indent = |index: usize| indentation(text, tokens.ranges[index].start);
    let (own_indent, mut end) = (indent(start), input.position());
    while tokens.kind(end) == T::Newline {
        let (first, second) = (tokens.kind(end + 1), tokens.kind(end + 2));
        let is_item = matches!(first, T::Word | T::String)
            && matches!(second, T::Assign | T::Word | T::String | T::OpenBrace);
        let hangs = !is_item && !first.closes() && indent(end + 1) > own_indent;
        let last = tokens.kind(end - 1);
        let awaited = last == T::Assign || continues_line(last);
        let is_value = awaited && !is_item && first.starts_expression() && second != T::Colon;
        if !(hangs || is_value || continues_line(first)) {
            break;
        }
        end = tokens.find(end + 1, |kind| kind == T::Newline);
    }
    input.skip_to(end);
    None
}

/// Skips a directive whose keyword is next, or should be.
#[cold]
pub(super) fn reject_directive(input: &mut Input) {
    let index = input.position();
    input.state().fail(index, |builder| {
        let message = "expected `if`, `else`, `endif`, `for` or `endfor` after `%{`";
        let range = builder.range_of(index - 1, index + 1);
        let error = builder.reporter.error(Code::UnexpectedToken, message, range, "");
        error.help("write `%%{` for a plain `%{`")
    });
    close(input, Expected::Other("`}`"));
}
