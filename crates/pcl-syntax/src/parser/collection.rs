//! Tuples, objects, argument lists and `for` expressions.

use chumsky::prelude::*;
use pcl_diagnostics::TextRange;

use super::expected::Expected;
use super::expr::{binary_op, expr, expression, finish};
use super::rule::{Cursor, Input, Rule, expect, keyword, token};
use super::{hints, recover, template};
use crate::token::TokenKind as T;
use crate::{ExprId, ExprKind, For, List, Object, ObjectItem, ObjectKey};

pub(super) fn tuple(input: &mut Input) -> ExprKind {
    input.skip();
    if input.attempt(keyword("for")).is_some() {
        return comprehension(input, false);
    }
    let start = input.state().start_list::<ExprId>();
    while !input.ahead(0).closes() {
        let mut element = expression(input);
        if !input.ahead(0).closes() && input.ahead(0) != T::Comma && !recover::missing_comma(input)
        {
            element =
                recover::end_value(input, element, Expected::ElementEnd, |kind| kind == T::Comma);
        }
        input.state().push(element);
        input.attempt(token(T::Comma));
    }
    recover::close(input, Expected::Bracket("`]`"));
    ExprKind::Tuple(input.state().finish_list(start))
}

/// The arguments of a call, and whether the last is spread.
pub(super) fn arguments(input: &mut Input) -> (List<ExprId>, bool) {
    input.skip();
    let start = input.state().start_list::<ExprId>();
    let mut expand_last = false;
    while !input.ahead(0).closes() {
        let argument = expression(input);
        expand_last = input.attempt(token(T::Ellipsis)).is_some();
        let expected =
            if expand_last { Expected::Other("`)` after `...`") } else { Expected::ArgumentEnd };
        let argument =
            recover::end_value(input, argument, expected, |kind| kind == T::Comma && !expand_last);
        input.state().push(argument);
        input.attempt(token(T::Comma));
    }
    let end = input.position();
    if input.state().is_supplied(end) {
        let unwritten = finish(input, end, ExprKind::Error);
        input.state().push(unwritten);
    }
    recover::close(input, Expected::Other("`)`"));
    (input.state().finish_list(start), expand_last)
}

pub(super) fn object(input: &mut Input) -> ExprKind {
    let mistakes = input.state().mistakes;
    let opener = token(T::OpenBrace).then(token(T::Newline).or_not());
    if let Some((_, Some(_))) = input.attempt(opener.then(keyword("for").or_not())) {
        return comprehension(input, true);
    }
    let start = input.state().start_list::<ObjectItem>();
    while recover::next_item(input) {
        if let Some(item) = object_item(input) {
            input.state().push(item);
        }
        input.attempt(token(T::Comma));
    }
    recover::close(input, Expected::Other("`}`"));
    let builder = input.state();
    let items = builder.finish_list(start);
    ExprKind::Object(Object { items, broken: builder.mistakes != mistakes })
}

#[inline(always)]
fn object_item(input: &mut Input) -> Option<ObjectItem> {
    let start = input.position();
    let key = match input.ahead(0) {
        T::Word if is_whole_key(input) => ObjectKey::Word(input.bump()),
        T::String if is_whole_key(input) => {
            let text = template::inside_quotes(input.bump());
            ObjectKey::Expr(finish(input, start, ExprKind::String(text)))
        }
        kind if kind.starts_expression() => ObjectKey::Expr(expression(input)),
        _ => return recover::skip_item(input, start, Expected::Term("a key"), true),
    };
    let key_only = match input.ahead(0) {
        T::Assign | T::Colon => input.next().is_none(),
        _ => !recover::missing_assign(input, start),
    };
    // What stands alone may be anything, so its names are not worth looking up.
    if key_only && matches!(key, ObjectKey::Expr(_)) && input.position() > start + 1 {
        return recover::skip_item(input, start, Expected::Other("`=`"), true);
    }
    let value = expression(input);
    Some(ObjectItem { key, value: recover::end_item(input, start, value, true), key_only })
}

/// Whether the next token is a whole key, and not the start of one that is computed.
fn is_whole_key(input: &mut Input) -> bool {
    match input.ahead(1) {
        T::Assign | T::Colon => true,
        T::Dot | T::Question | T::DoubleColon => false,
        // In `ports [80]` it is the `=` that is missing.
        T::OpenBracket | T::OpenParen | T::Minus => {
            let (next, tokens) = (input.position() + 1, input.state().tokens);
            let ends_key = |kind| matches!(kind, T::Assign | T::Colon);
            let end =
                tokens.find(next, |kind| ends_key(kind) || matches!(kind, T::Newline | T::Comma));
            !ends_key(tokens.kind(end)) && tokens.ranges[next - 1].end < tokens.ranges[next].start
        }
        kind => binary_op(kind).is_none(),
    }
}

/// What follows `for`, in an expression or a directive.
pub(super) struct ForHead {
    pub(super) key_variable: Option<TextRange>,
    pub(super) value_variable: TextRange,
    pub(super) collection: ExprId,
}

pub(super) fn for_head<'t>() -> impl Rule<'t, Option<ForHead>> {
    let variable = expect(token(T::Word), Expected::Term("a variable name"));
    let collection = expect(keyword("in").ignore_then(expr()), Expected::In);
    let second = token(T::Comma).ignore_then(variable).or_not();
    group((variable, second, collection)).map(|(first, second, collection)| {
        let (key_variable, value_variable) = match second {
            Some(second) => (Some(first?), second?),
            None => (None, first?),
        };
        Some(ForHead { key_variable, value_variable, collection: collection? })
    })
}

/// The rest of a `for` expression, which yields an object if it is `keyed`.
fn comprehension(input: &mut Input, keyed: bool) -> ExprKind {
    let index = input.position();
    if keyed && matches!(input.ahead(0), T::Assign | T::Colon) {
        input.state().fail(index, |builder| hints::for_as_key(builder, index - 1));
    }
    let head = for_head()
        .then(expect(token(T::Colon), Expected::Other("`:` and the value for each element")));
    let node = match input.attempt(head) {
        // One that is still being typed is kept, for editors.
        Some((Some(head), colon)) if colon.is_some() || input.ahead(0).closes() => {
            Some(comprehension_body(input, head, keyed))
        }
        _ => None,
    };
    let complete = input.ahead(0).closes();
    recover::close(
        input,
        if keyed { Expected::Other("`if` or `}`") } else { Expected::Bracket("`if` or `]`") },
    );
    match node {
        Some(node) if complete => ExprKind::For(input.state().tree.add(node)),
        _ => ExprKind::Error,
    }
}

fn comprehension_body(input: &mut Input, head: ForHead, keyed: bool) -> For {
    let ForHead { key_variable, value_variable, collection } = head;
    let first = expression(input);
    let (key, value, grouped) = if keyed {
        let value = token(T::Arrow).ignore_then(expr()).then(token(T::Ellipsis).or_not());
        let value = input.attempt(expect(value, Expected::Arrow)).flatten();
        let end = input.position();
        let (value, dots) = value.unwrap_or_else(|| (finish(input, end, ExprKind::Error), None));
        (Some(first), value, dots.is_some())
    } else {
        (None, first, false)
    };
    let condition = input.attempt(keyword("if").ignore_then(expr()));
    For { key_variable, value_variable, collection, key, value, grouped, condition }
}
