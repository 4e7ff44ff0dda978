//! Attributes and blocks.

use chumsky::prelude::*;
use pcl_diagnostics::{Code, TextRange};
use rustc_hash::FxHashMap;

use super::builder::Builder;
use super::expected::Expected;
use super::expr::expression;
use super::rule::{Cursor, Input, Rule, at, list, nested, token};
use super::{hints, recover, template};
use crate::token::{TokenKind as T, Tokens, starts_top_level_block};
use crate::tree::TextForm;
use crate::{Attribute, Block, Body, Item, Label, List, Text, is_identifier};

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Level {
    Top,
    Nested,
}

pub(super) fn body(input: &mut Input, level: Level) -> Body {
    let mistakes = input.state().mistakes;
    let start = input.state().start_list::<Item>();
    while recover::next_item(input) {
        item(input, level);
        if level == Level::Top && !input.state().keeps_nodes {
            input.state().tree.clear();
        }
    }
    let builder = input.state();
    let items = builder.finish_list(start);
    let broken = builder.mistakes != mistakes;
    report_duplicates(builder, items);
    Body { items, broken }
}

/// Reads an item, and adds it to the body's list.
#[inline(always)]
fn item(input: &mut Input, level: Level) {
    let start = input.position();
    match (input.ahead(0), input.ahead(1)) {
        (T::Word, T::Assign) => {
            let name = input.bump();
            input.skip();
            let attribute = attribute(input, start, name, false);
            input.state().push(attribute);
        }
        (T::Word, _) if is_block(input.state(), start, level) => {
            let block = block(input, level);
            input.state().push(block);
        }
        _ => match malformed_attribute(input, start) {
            Some(item) => input.state().push(item),
            None => input.state().lost_top_level_item |= level == Level::Top,
        },
    }
}

/// The rest of an attribute, after its `=`.
#[inline(always)]
fn attribute(input: &mut Input, start: usize, name: TextRange, name_only: bool) -> Item {
    let value = expression(input);
    let value = recover::end_item(input, start, value, false);
    let range = input.state().tokens.ranges[start].cover(input.state().tree[value].range);
    Item::Attribute(Attribute { range, name, value, name_only })
}

#[cold]
fn malformed_attribute(input: &mut Input, start: usize) -> Option<Item> {
    let written = input.state().text_of(start);
    let name = match (input.ahead(0), input.ahead(1), input.ahead(2)) {
        (T::String, T::Assign | T::Colon, _) => {
            input.state().fail(start, |builder| hints::quoted_name(builder, start));
            let name = template::inside_quotes(input.bump()).range;
            if !is_identifier(&input.state().text[name]) {
                input.skip_to(start + 1);
                return recover::skip_item(input, start, Expected::Term("a name"), false);
            }
            name
        }
        (T::Word, T::Word, T::Assign) if matches!(written, "let" | "var" | "const" | "local") => {
            input.state().fail(start, |builder| hints::declaration_keyword(builder, start));
            input.skip();
            input.bump()
        }
        (T::Word, ..) => {
            let name = input.bump();
            let has_value = recover::missing_assign(input, start);
            return Some(attribute(input, start, name, !has_value));
        }
        _ => {
            return recover::skip_item(
                input,
                start,
                Expected::Other("an attribute or a block"),
                false,
            );
        }
    };
    input.skip();
    Some(attribute(input, start, name, false))
}

/// Whether the item that starts with the word at `start` is a block, or was meant to be one.
fn is_block(builder: &Builder, start: usize, level: Level) -> bool {
    let tokens = builder.tokens;
    let is_label = |kind: &&T| matches!(kind, T::Word | T::String);
    let end = start + 1 + tokens.kinds[start + 1..].iter().take_while(is_label).count();
    let labelled = end > start + 1;
    let opens_body = |brace| {
        labelled || level == Level::Top || !looks_like_object(tokens, builder.text_of(start), brace)
    };
    match tokens.kind(end) {
        T::OpenBrace => opens_body(end),
        T::Newline if tokens.kind(end + 1) == T::OpenBrace => opens_body(end + 1),
        T::OpenQuote | T::Number if tokens.kind(header_end(tokens, end)) == T::OpenBrace => true,
        _ if level == Level::Nested => false,
        T::Colon if !labelled => false,
        _ if starts_top_level_block(builder.text_of(start)) => true,
        T::Newline | T::End => end > start + 2,
        _ => labelled && tokens.kind(header_end(tokens, end)) == T::OpenBrace,
    }
}

/// Whether the first entry in the braces at `open` is one that only an object can have.
fn looks_like_object(tokens: &Tokens, name: &str, open: usize) -> bool {
    let first = open + 1 + usize::from(tokens.kind(open + 1) == T::Newline);
    let end = || tokens.kind(tokens.find(first, |kind| matches!(kind, T::Newline | T::Comma)));
    // In PCL's own nested blocks, it is the comma that is the mistake.
    let may_be_object = !matches!(name, "options" | "parameterization");
    tokens.kind(first) == T::String
        || may_be_object && tokens.kind(first + 1) == T::Assign && end() == T::Comma
}

fn header_end(tokens: &Tokens, from: usize) -> usize {
    tokens.find(from, |kind| matches!(kind, T::OpenBrace | T::Newline))
}

fn block(input: &mut Input, level: Level) -> Item {
    let start = input.position();
    let mistakes = input.state().mistakes;
    let kind = input.bump();
    let labels = list(input, label());
    if input.ahead(0) != T::OpenBrace {
        skip_to_brace(input);
    }
    let broken_header = input.state().mistakes != mistakes;
    input.state().lost_top_level_item |= broken_header && level == Level::Top;
    let (body, [open_brace, close_brace]) =
        input.attempt(at(T::OpenBrace, braces)).unwrap_or((BROKEN_BODY, [None; 2]));
    let range = input.range_since(start);
    if !matches!(input.ahead(0), T::Newline | T::CloseBrace | T::End) {
        recover::skip_item::<()>(input, start, Expected::LineEnd, false);
    }
    Item::Block(Block { range, kind, labels, open_brace, close_brace, body, broken_header })
}

const BROKEN_BODY: Body = Body { items: List::new(0..0), broken: true };

fn label<'t>() -> impl Rule<'t, Label> {
    choice((
        token(T::String).map(|range| Label { range, text: template::inside_quotes(range) }),
        token(T::Word).map(|range| Label { range, text: Text { range, form: TextForm::Quoted } }),
        at(T::OpenQuote, malformed_label),
    ))
}

/// A label that is unclosed or holds an interpolation.
#[cold]
fn malformed_label(input: &mut Input) -> Label {
    let open = input.position();
    let builder = input.state();
    let close = builder.tokens.find(open + 1, |_| false);
    builder.fail(close, |builder| {
        let range = builder.range_of(open, close + 1);
        builder.reporter.error(Code::UnexpectedToken, "a label must be plain text", range, "")
    });
    let ranges = &builder.tokens.ranges;
    let range = TextRange::new(ranges[open].end, ranges[close].start);
    input.skip_to(close + 1);
    Label { range: input.range_since(open), text: Text { range, form: TextForm::Quoted } }
}

#[cold]
fn skip_to_brace(input: &mut Input) {
    let (index, tokens) = (input.position(), input.state().tokens);
    input.state().fail(index, |builder| hints::missing_brace(builder, index));
    let end = header_end(tokens, index);
    let on_next_line = tokens.kind(end) == T::Newline && tokens.kind(end + 1) == T::OpenBrace;
    input.skip_to(end + usize::from(on_next_line));
}

/// A block's body, and those of its braces that are written.
fn braces(input: &mut Input) -> (Body, [Option<TextRange>; 2]) {
    let open = input.position();
    let open_brace = input.bump();
    let mut body = nested(input, |input| body(input, Level::Nested)).unwrap_or(BROKEN_BODY);
    let close = input.position();
    let braces = [open_brace, input.bump()].map(|range| (!range.is_empty()).then_some(range));
    if braces.contains(&None) {
        input.state().mistakes += 1;
        body.broken = true;
    } else if !body.broken {
        check_layout(input.state(), open, close, body.items);
    }
    (body, braces)
}

/// Braces either hug one attribute or have lines of their own.
fn check_layout(builder: &mut Builder, open: usize, close: usize, items: List<Item>) {
    let breaks = [open + 1, close - 1].map(|index| builder.tokens.kind(index) == T::Newline);
    let (index, message) = match (breaks, &builder.tree[items]) {
        ([true, true], _) | ([false, false], [] | [Item::Attribute(_)]) => return,
        ([true, false], _) => (close, "this `}` must be on a line of its own"),
        ([false, _], _) => (open + 1, "a block's contents must start on a new line"),
    };
    builder.fail(index, |builder| {
        let range = builder.tokens.ranges[index];
        let error = builder.reporter.error(Code::UnexpectedToken, message, range, "");
        error.note("only a block with one attribute may be written on one line")
    });
}

fn report_duplicates(builder: &mut Builder, items: List<Item>) {
    /// Up to this many items, comparing every pair is quicker than hashing.
    const FEW: usize = 12;
    let Builder { tree, reporter, text, .. } = builder;
    let names = tree[items].iter().filter_map(|item| match item {
        Item::Attribute(attribute) if !attribute.name_only => Some(attribute.name),
        _ => None,
    });
    let bytes = |name: TextRange| &text.as_bytes()[std::ops::Range::from(name)];
    let capacity = if items.len() > FEW { items.len() } else { 0 };
    let mut seen = FxHashMap::with_capacity_and_hasher(capacity, Default::default());
    for (index, name) in names.clone().enumerate() {
        let first = if capacity == 0 {
            names.clone().take(index).find(|&other| bytes(other) == bytes(name))
        } else {
            Some(*seen.entry(bytes(name)).or_insert(name)).filter(|&first| first != name)
        };
        if let Some(first) = first {
            let message = format!("`{}` is set twice", &text[name]);
            let error = reporter.error(Code::DuplicateAttribute, message, name, "set again here");
            reporter.report(error.secondary(reporter.span(first), "first set here"));
        }
    }
}
