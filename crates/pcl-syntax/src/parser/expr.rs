//! Operators, traversals and the terms that they join.

use chumsky::prelude::*;
use pcl_diagnostics::Code;

use super::expected::Expected;
use super::rule::{Cursor, Input, Rule, at, expect, list, nested, node, ranged, token, total};
use super::{collection, recover, template};
use crate::token::TokenKind as T;
use crate::{BinaryOp, Call, ExprId, ExprKind, List, Operation, Step, StepKind, UnaryOp};

pub(super) fn expr<'t>() -> impl Rule<'t, ExprId> {
    total(expression)
}

pub(super) fn expression(input: &mut Input) -> ExprId {
    let start = input.position();
    nested(
        input,
        #[inline(always)]
        |input| conditional(input),
    )
    .unwrap_or_else(|| finish(input, start, ExprKind::Error))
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
    input.attempt(expect(token(T::Colon), Expected::Other("`:` and a second value")));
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
    let steps = steps(input, false);
    finish(input, start, ExprKind::Traversal { base, steps })
}

#[inline(never)]
fn compound_term(input: &mut Input) -> ExprId {
    let start = input.position();
    let kind = match input.ahead(0) {
        T::OpenBrace => collection::object(input),
        T::OpenBracket => collection::tuple(input),
        T::Word => call(input),
        T::Number => number(input),
        T::OpenQuote | T::OpenHeredoc => template::template(input),
        T::OpenParen => ExprKind::Paren(enclosed(input, Expected::Other("`)`"))),
        T::Bang => unary(input, UnaryOp::Not),
        T::Minus => unary(input, UnaryOp::Negate),
        _ => return recover::missing_value(input),
    };
    finish(input, start, kind)
}

fn unary(input: &mut Input, op: UnaryOp) -> ExprKind {
    input.skip();
    nested(input, operand).map_or(ExprKind::Error, |value| ExprKind::Unary(op, value))
}

/// Reads an opening token, one expression and the `closer`.
pub(super) fn enclosed(input: &mut Input, closer: Expected) -> ExprId {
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
    let segment =
        token(T::DoubleColon).then(expect(token(T::Word), Expected::Term("a function name")));
    let name = ranged(token(T::Word).then(segment.repeated()));
    let arguments =
        expect(at(T::OpenParen, collection::arguments), Expected::Other("`(` and the arguments"));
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

/// The steps that come next. After `.*`, only `.name` and `.0` belong to that splat.
fn steps(input: &mut Input, within_legacy_splat: bool) -> List<Step> {
    let list = input.state().start_list::<Step>();
    loop {
        let start = input.position();
        let kind = match (input.ahead(0), input.ahead(1)) {
            (T::Dot, T::Word) => {
                input.skip();
                StepKind::Attribute(Some(input.bump()))
            }
            (T::Dot, T::Star) if !within_legacy_splat => splat(input, true),
            (T::Dot, _) => unnamed_step(input),
            (T::OpenBracket, _) if within_legacy_splat => break,
            (T::OpenBracket, T::Star) => splat(input, false),
            (T::OpenBracket, _) => StepKind::Index(enclosed(input, Expected::Bracket("`]`"))),
            _ => break,
        };
        let range = input.range_since(start);
        input.state().push(Step { range, kind });
    }
    input.state().finish_list(list)
}

/// `.0`, or a dot that lacks its name.
fn unnamed_step(input: &mut Input) -> StepKind {
    input.skip();
    let index =
        input.attempt(expect(node(at(T::Number, legacy_index)), Expected::Term("a property name")));
    index.flatten().map_or(StepKind::Attribute(None), StepKind::LegacyIndex)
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

/// `.*` if it is `legacy` and else `[*]`, with the steps that it applies to each element.
fn splat(input: &mut Input, legacy: bool) -> StepKind {
    input.skip();
    input.skip();
    if legacy {
        return StepKind::Splat { each: steps(input, true), legacy };
    }
    recover::close(input, Expected::Bracket("`]` to complete `[*]`"));
    StepKind::Splat { each: nested(input, |input| steps(input, false)).unwrap_or_default(), legacy }
}
