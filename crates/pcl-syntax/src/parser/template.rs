//! Strings and heredocs that hold more than text: interpolations, directives and strip markers.

use chumsky::prelude::*;
use pcl_diagnostics::{Code, TextRange};

use super::builder::Builder;
use super::collection::{ForHead, for_head};
use super::expected::Expected;
use super::expr::{enclosed, expression, finish};
use super::recover;
use super::rule::{Cursor, Input, Rule, at, keyword, list, nested, token, total};
use crate::token::TokenKind as T;
use crate::tree::TextForm;
use crate::{ExprKind, List, TemplateFor, TemplatePart, Text};

/// What the pieces of one template share.
#[derive(Clone, Copy)]
struct Context {
    form: TextForm,
    /// The count of mistakes at its start. After one, directives cannot be expected to pair up.
    mistakes: u32,
    in_directive: bool,
}

pub(super) fn inside_quotes(string: TextRange) -> Text {
    Text { range: TextRange::new(string.start + 1, string.end - 1), form: TextForm::Quoted }
}

pub(super) fn template(input: &mut Input) -> ExprKind {
    let open = input.position();
    let inside = TextRange::empty(input.bump().end);
    let builder = input.state();
    let form = text_form(builder, open);
    let context = Context { form, mistakes: builder.mistakes, in_directive: false };
    let parts = parts(input, context);
    let close = input.position();
    recover::close(input, Expected::Other("the end of the string"));
    let builder = input.state();
    match (&builder.tree[parts], form) {
        // Without its end, it is anyone's guess what the text was to be.
        ([] | [TemplatePart::Text(_)], _) if builder.is_supplied(close) => ExprKind::Error,
        ([], _) => ExprKind::String(Text { range: inside, form }),
        (&[TemplatePart::Text(text)], _) => ExprKind::String(text),
        (&[TemplatePart::Interpolation(value)], TextForm::Quoted) => {
            ExprKind::LoneInterpolation(value)
        }
        _ => ExprKind::Template(parts),
    }
}

/// How to decode the text of the template that token `open` starts.
fn text_form(builder: &Builder, open: usize) -> TextForm {
    let tokens = builder.tokens;
    if tokens.kind(open) == T::OpenQuote {
        return TextForm::Quoted;
    }
    let plain = TextForm::Heredoc { indent: 0, first: false };
    if !builder.text_of(open).starts_with("<<-") || tokens.kind(open + 1) != T::Text {
        return plain;
    }
    let next_text = |after: usize| tokens.find(after + 1, |kind| kind == T::Text);
    let indents = std::iter::successors(Some(open + 1), |&index| {
        Some(next_text(index)).filter(|&next| tokens.kind(next) == T::Text)
    })
    .filter_map(|index| {
        text(builder, index, plain).least_indent(builder.text, tokens.kind(index + 1).closes())
    });
    TextForm::Heredoc { indent: indents.min().unwrap_or(0), first: false }
}

/// The text token at `index`, less what the markers beside it strip.
fn text(builder: &Builder, index: usize, mut form: TextForm) -> Text {
    if let TextForm::Heredoc { first, .. } = &mut form {
        *first = builder.tokens.kind(index - 1) == T::OpenHeredoc;
    }
    let mut text = Text { range: builder.tokens.ranges[index], form };
    if builder.text_of(index - 1) == "~}" {
        text.strip_start(builder.text);
    }
    if builder.text_of(index + 1).ends_with('~') {
        text.strip_end(builder.text);
    }
    text
}

fn parts(input: &mut Input, context: Context) -> List<TemplatePart> {
    let literal = at(T::Text, move |input| {
        let index = input.position();
        input.skip();
        TemplatePart::Text(text(input.state(), index, context.form))
    });
    let interpolation =
        at(T::OpenInterpolation, |input| enclosed(input, Expected::InterpolationEnd));
    let ends_parts = ending().filter(move |_| context.in_directive);
    let directive =
        ends_parts.not().ignore_then(at(T::OpenDirective, move |input| directive(input, context)));
    list(input, choice((literal, interpolation.map(TemplatePart::Interpolation), directive)))
}

/// The start of a directive that ends a run of pieces.
fn ending<'t>() -> impl Rule<'t, TextRange> {
    token(T::OpenDirective).ignore_then(choice(["else", "endif", "endfor"].map(keyword)))
}

fn directive(input: &mut Input, context: Context) -> TemplatePart {
    let start = input.position();
    let part = if input.attempt(ending().rewind()).is_some() {
        unpaired(input, context, start, "ends no directive");
        input.skip();
        input.skip();
        recover::close(input, Expected::Other("`}`"));
        None
    } else {
        input.skip();
        let conditional =
            keyword("if").ignore_then(total(|input| conditional(input, context, start)));
        let repetition =
            keyword("for").ignore_then(total(|input| repetition(input, context, start)));
        input.attempt(conditional.or(repetition)).unwrap_or_else(|| {
            recover::reject_directive(input);
            None
        })
    };
    part.unwrap_or_else(|| TemplatePart::Interpolation(finish(input, start, ExprKind::Error)))
}

fn conditional(input: &mut Input, context: Context, start: usize) -> Option<TemplatePart> {
    let condition = expression(input);
    let then = directive_body(input, context);
    let has_else = input.attempt(token(T::OpenDirective).then(keyword("else"))).is_some();
    let otherwise = if has_else { directive_body(input, context) } else { List::default() };
    end_directive(input, context, start, "endif");
    Some(TemplatePart::If { range: input.range_since(start), condition, then, otherwise })
}

fn repetition(input: &mut Input, context: Context, start: usize) -> Option<TemplatePart> {
    let head = input.attempt(for_head()).flatten();
    let body = directive_body(input, context);
    end_directive(input, context, start, "endfor");
    let ForHead { key_variable, value_variable, collection } = head?;
    let range = input.range_since(start);
    let node = TemplateFor { range, key_variable, value_variable, collection, body };
    Some(TemplatePart::For(input.state().tree.add(node)))
}

/// The `}` of a directive, and the pieces after it.
fn directive_body(input: &mut Input, context: Context) -> List<TemplatePart> {
    recover::close(input, Expected::Other("`}`"));
    let context = Context { in_directive: true, ..context };
    nested(input, |input| parts(input, context)).unwrap_or_default()
}

fn end_directive(input: &mut Input, context: Context, start: usize, word: &'static str) {
    if input.attempt(token(T::OpenDirective).then(keyword(word))).is_none() {
        unpaired(input, context, start, &format!("needs a matching `%{{{word}}}`"));
        if input.attempt(ending()).is_none() {
            return;
        }
    }
    recover::close(input, Expected::Other("`}`"));
}

/// Reports the directive that token `start` opens.
#[cold]
fn unpaired(input: &mut Input, context: Context, start: usize, problem: &str) {
    let index = input.position();
    let builder = input.state();
    if builder.mistakes == context.mistakes {
        builder.fail(index, |builder| {
            let message = format!("this `%{{{}}}` {problem}", builder.text_of(start + 1));
            let range = builder.range_of(start, start + 2);
            builder.reporter.error(Code::UnclosedDelimiter, message, range, "")
        });
    }
}
