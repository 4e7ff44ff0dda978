//! Operators, traversals and the terms that they join.

use chumsky::prelude::*;
use pcl_diagnostics::{Code, TextRange};

use super::rule::{Cursor, Input, Rule, at, expect, list, nested, node, ranged, token, total};
use super::{collection, recover, template};
use crate::token::TokenKind as T;
use crate::{BinaryOp, Call, ExprId, ExprKind, Operation, Step, StepKind, UnaryOp};

pub(super) fn expr<'t>() -> impl Rule<'t, ExprId> {
    total(expression)
}

pub(super) fn expression(input: &mut Input) -> ExprId {
    let start = input.position();
    nested(input, conditional).unwrap_or_else(|| finish(input, start, ExprKind::Error))
}

/// Adds the expression that began at token `start`.
#[inline(always)]
pub(super) fn finish(input: &mut Input, start: usize, kind: ExprKind) -> ExprId {
    let range = input.range_since(start);
    input.state().expr(range, kind)
}

#[inline(always)]
fn conditional(input: &mut Input) -> ExprId {
    let start = input.position();
    let condition = binary(input, 0);
    if input.ahead(0) == T::Question { arms(input, start, condition) } else { condition }
}

fn arms(input: &mut Input, start: usize, condition: ExprId) -> ExprId {
    input.skip();
    let then = expression(input);
    input.attempt(expect(token(T::Colon), "`:` and a second value"));
    let otherwise = expression(input);
    finish(input, start, ExprKind::Conditional { condition, then, otherwise })
}

/// Reads operators that bind tighter than `floor`, each run of one precedence into one flat node.
#[inline(always)]
fn binary(input: &mut Input, floor: u8) -> ExprId {
    let start = input.position();
    let mut first = operand(input);
    while let Some(op) = binary_op(input.ahead(0)).filter(|op| op.precedence() > floor) {
        first = operations(input, start, first, op.precedence());
    }
    first
}

#[inline(never)]
fn operations(input: &mut Input, start: usize, first: ExprId, precedence: u8) -> ExprId {
    let rest = list(input, operation(precedence));
    finish(input, start, ExprKind::Binary { first, rest })
}

fn operation<'t>(precedence: u8) -> impl Rule<'t, Operation> {
    let op =
        any().filter_map(move |kind| binary_op(kind).filter(|op| op.precedence() == precedence));
    ranged(op)
        .then(total(move |input| binary(input, precedence)))
        .map(|((op_range, op), operand)| Operation { op, op_range, operand })
}

pub(super) fn binary_op(kind: T) -> Option<BinaryOp> {
    Some(match kind {
        T::Or => BinaryOp::Or,
        T::And => BinaryOp::And,
        T::Equal => BinaryOp::Equal,
        T::NotEqual => BinaryOp::NotEqual,
        T::Less => BinaryOp::Less,
        T::LessOrEqual => BinaryOp::LessOrEqual,
        T::Greater => BinaryOp::Greater,
        T::GreaterOrEqual => BinaryOp::GreaterOrEqual,
        T::Plus => BinaryOp::Add,
        T::Minus => BinaryOp::Subtract,
        T::Star => BinaryOp::Multiply,
        T::Slash => BinaryOp::Divide,
        T::Percent => BinaryOp::Modulo,
        _ => return None,
    })
}

#[inline(always)]
fn operand(input: &mut Input) -> ExprId {
    let start = input.position();
    let base = match input.ahead(0) {
        T::String => {
            let text = template::inside_quotes(input.bump());
            finish(input, start, ExprKind::String(text))
        }
        T::Word if !matches!(input.ahead(1), T::OpenParen | T::DoubleColon) => word(input),
        _ => compound_term(input),
    };
    if matches!(input.ahead(0), T::Dot | T::OpenBracket) {
        traversal(input, start, base)
    } else {
        base
    }
}

#[inline(never)]
fn traversal(input: &mut Input, start: usize, base: ExprId) -> ExprId {
    let steps = list(input, any_step());
    finish(input, start, ExprKind::Traversal { base, steps })
}

#[inline(never)]
fn compound_term(input: &mut Input) -> ExprId {
    let term = choice((
        at(T::OpenBrace, collection::object),
        at(T::OpenBracket, collection::tuple),
        at(T::Word, call),
        at(T::Number, number),
        at(T::OpenQuote, template::template),
        at(T::OpenParen, |input| ExprKind::Paren(enclosed(input, "`)`"))),
        at(T::OpenHeredoc, template::template),
        at(T::Bang, |input| unary(input, UnaryOp::Not)),
        at(T::Minus, |input| unary(input, UnaryOp::Negate)),
    ));
    input.attempt(node(term)).unwrap_or_else(|| recover::missing_value(input))
}

fn unary(input: &mut Input, op: UnaryOp) -> ExprKind {
    input.skip();
    nested(input, operand).map_or(ExprKind::Error, |value| ExprKind::Unary(op, value))
}

/// Reads an opening token, one expression and the `closer`.
pub(super) fn enclosed(input: &mut Input, closer: &'static str) -> ExprId {
    input.skip();
    let value = expression(input);
    let value = recover::end_value(input, value, closer, |_| false);
    recover::close(input, closer);
    value
}

#[inline(always)]
fn word(input: &mut Input) -> ExprId {
    let range = input.bump();
    let builder = input.state();
    match &builder.text[range] {
        "true" => builder.expr(range, ExprKind::Bool(true)),
        "false" => builder.expr(range, ExprKind::Bool(false)),
        "null" => builder.expr(range, ExprKind::Null),
        _ => builder.expr(range, ExprKind::Name),
    }
}

fn call(input: &mut Input) -> ExprKind {
    let segment = token(T::DoubleColon).then(expect(token(T::Word), "a function name"));
    let name = ranged(token(T::Word).then(segment.repeated()));
    let arguments = expect(at(T::OpenParen, collection::arguments), "`(` and the arguments");
    match input.attempt(name.then(arguments)) {
        Some(((name, _), Some((args, expand_last)))) => {
            ExprKind::Call(Call { name, args, expand_last })
        }
        _ => ExprKind::Error,
    }
}

fn number(input: &mut Input) -> ExprKind {
    let index = input.position();
    let range = input.bump();
    let written = &input.state().text[range];
    if written.bytes().all(|byte| byte.is_ascii_digit()) {
        return ExprKind::Number;
    }
    let exponent = written.split_once(['e', 'E']).map_or("0", |(_, exponent)| exponent);
    let (message, help) = match (written.parse::<f64>(), exponent.parse::<i32>()) {
        (Ok(_), Ok(_)) => return ExprKind::Number,
        (Ok(_), Err(_)) => ("this number's exponent is too large", "use a smaller number"),
        (Err(_), _) => ("this is not a number", "if it is text, put it in double quotes"),
    };
    reject_number(input, index, message, help)
}

fn reject_number(input: &mut Input, index: usize, message: &str, help: &str) -> ExprKind {
    input.state().fail(index, |builder| {
        let range = builder.tokens.ranges[index];
        builder.reporter.error(Code::InvalidNumber, message, range, "").help(help)
    });
    ExprKind::Error
}

fn any_step<'t>() -> impl Rule<'t, Step> {
    let splat = token(T::OpenBracket).then(token(T::Star)).ignore_then(total(splat));
    let legacy_splat = token(T::Dot).then(token(T::Star)).ignore_then(total(legacy_splat));
    let index = at(T::OpenBracket, |input| StepKind::Index(enclosed(input, "`]`")));
    step(choice((legacy_splat, dotted(), splat, index)))
}

fn step<'t>(kind: impl Rule<'t, StepKind>) -> impl Rule<'t, Step> {
    ranged(kind).map(|(range, kind): (TextRange, _)| Step { range, kind })
}

/// `.name` or `.0`
fn dotted<'t>() -> impl Rule<'t, StepKind> {
    let index = node(at(T::Number, legacy_index)).map(StepKind::LegacyIndex);
    let name = expect(token(T::Word), "a property name").map(StepKind::Attribute);
    token(T::Dot).ignore_then(index.or(name))
}

fn legacy_index(input: &mut Input) -> ExprKind {
    let index = input.position();
    if !input.state().text_of(index).contains('.') {
        return number(input);
    }
    input.skip();
    let help = "put each index in brackets, as in `[0][1]`";
    reject_number(input, index, "two indexes in a row cannot both follow a dot", help)
}

/// The rest of `[*]`, and every step after it.
fn splat(input: &mut Input) -> StepKind {
    recover::close(input, "`]` to complete `[*]`");
    let each = nested(input, |input| list(input, any_step())).unwrap_or_default();
    StepKind::Splat { each, legacy: false }
}

/// The dotted steps after `.*`.
fn legacy_splat(input: &mut Input) -> StepKind {
    StepKind::Splat { each: list(input, step(dotted())), legacy: true }
}
