//! The wording of syntax errors, with help for what people bring from other languages.

use pcl_diagnostics::{Code, Diagnostic, TextRange};

use super::builder::Builder;
use super::expected::Expected;
use super::recover::continues_line;
use crate::is_identifier;
use crate::token::TokenKind as T;

const SPLIT_EXPRESSION: &str = "to spread an expression over lines, put it in parentheses";

fn error(builder: &Builder, message: impl Into<String>, range: TextRange) -> Diagnostic {
    builder.reporter.error(Code::UnexpectedToken, message, range, "")
}

/// The error for finding the token at `index` in place of what was `expected`.
pub(super) fn unexpected(builder: &Builder, index: usize, expected: Expected) -> Diagnostic {
    let (tokens, before) = (builder.tokens, index.saturating_sub(1));
    let range = tokens.ranges[index];
    match tokens.kind(index) {
        T::ForeignString => foreign_string(builder, range),
        T::Newline if expected.may_be_line_end() && continues_line(tokens.kind(index + 1)) => {
            let message = format!("a line cannot start with {}", describe(builder, index + 1));
            error(builder, message, tokens.ranges[index + 1]).help(SPLIT_EXPRESSION)
        }
        T::Newline | T::End if index > 0 => {
            let message = format!("expected {expected} after {}", describe(builder, before));
            let help = match tokens.kind(before) {
                T::Assign => Some("a value starts on the line of its `=`"),
                kind => (kind != T::Dot && continues_line(kind)).then_some(SPLIT_EXPRESSION),
            };
            Diagnostic {
                help: help.map(String::from),
                ..error(builder, message, tokens.ranges[before])
            }
        }
        T::Word if tokens.kind(before) == T::Number && tokens.ranges[before].end == range.start => {
            let range = range.cover(tokens.ranges[before]);
            let error =
                builder.reporter.error(Code::InvalidNumber, "this is not a number", range, "");
            error.help("numbers are plain decimal digits; if it is text, put it in double quotes")
        }
        _ => {
            let message = format!("expected {expected}, found {}", describe(builder, index));
            Diagnostic { help: help(builder, index, expected), ..error(builder, message, range) }
        }
    }
}

fn describe(builder: &Builder, index: usize) -> String {
    let written = builder.text_of(index);
    match builder.tokens.kind(index) {
        T::String | T::OpenQuote | T::CloseQuote | T::ForeignString => "a string".into(),
        T::OpenHeredoc | T::CloseHeredoc => "a heredoc".into(),
        T::Newline => "the end of the line".into(),
        T::End => "the end of the text".into(),
        T::Invalid if !written.starts_with(|char: char| char.is_ascii_graphic()) => {
            format!("the character U+{:04X}", written.chars().next().map_or(0, u32::from))
        }
        _ if written == "`" => "a backtick".into(),
        _ if written.chars().nth(40).is_some() => {
            format!("`{}…`", written.chars().take(40).collect::<String>())
        }
        _ => format!("`{written}`"),
    }
}

fn help(builder: &Builder, index: usize, expected: Expected) -> Option<String> {
    let tokens = builder.tokens;
    let before = if index == 0 { "" } else { builder.text_of(index - 1) };
    let kinds = [index.wrapping_sub(1), index, index + 1].map(|index| tokens.kind(index));
    let ends_line = expected.may_be_line_end();
    let help = match (before, builder.text_of(index)) {
        (_, ";") if expected.may_be_comma() => "separate entries with `,`",
        (_, ";") => "remove the `;`: a line break ends an attribute",
        (_, ",") if ends_line => "remove the `,`: in a block, each attribute has its own line",
        (_, "'" | "`" | "“" | "”" | "‘" | "’") => {
            "strings are written in plain double quotes"
        }
        (_, "&" | "and") => "write `&&` for \"and\"",
        (_, "|" | "or") => "write `||` for \"or\"",
        ("not", _) => "write `!` for \"not\"",
        ("==" | "!=", "=") => "compare with `==` or `!=`",
        ("?", "?" | ":") => "for a fallback, write `value != null ? value : fallback`",
        ("?", ".") => "to read what may be missing, write `try(value.name, null)`",
        (_, "<<") => "a heredoc starts with `<<WORD` at the end of a line, and ends with `WORD`",
        (_, "$") => "`${..}` belongs inside a string; elsewhere, write the expression alone",
        (_, "\\") => SPLIT_EXPRESSION,
        (_, "\r") => "a carriage return must be followed by a line feed",
        (_, "=>") if expected.may_be_bracket() => "to build an object, write the `for` in `{ }`",
        (_, "if") if expected != Expected::In => "a choice is written `condition ? a : b`",
        (_, "for") => "the `for` comes first, as in `[for item in items : item.id]`",
        (_, "=" | ":") if expected == Expected::Arrow => "in a `for`, write `key => value`",
        (_, "=") if expected == Expected::ElementEnd => {
            "keys and values belong in `{ }`, not in `[ ]`"
        }
        (_, "=") if expected == Expected::ArgumentEnd => {
            "arguments have no names; pass an object in `{ }`"
        }
        (_, "=") if !matches!(expected, Expected::Term(_) | Expected::In) => {
            "to compare two values, write `==`"
        }
        (_, ".") if kinds[2] == T::Number => "a number starts with a digit, as in `0.5`",
        (".", "*") => "`.*` cannot follow another `.*`; write `[*]` for both",
        (_, "(") if kinds[0] == T::Word => "values have no methods; pass the value to a function",
        (_, found) if found.starts_with(char::is_whitespace) && kinds[1] == T::Invalid => {
            "it looks like a space but is not one; type a plain space"
        }
        _ if expected == Expected::InterpolationEnd => "write `$${` for a plain `${`",
        _ if matches!(kinds, [_, T::Word | T::String, T::Assign]) && ends_line => {
            if expected.may_be_comma() {
                "add a `,` before it"
            } else {
                "start a new line before it"
            }
        }
        _ if kinds[0] == T::Word && matches!(kinds[1], T::Word | T::Colon) && ends_line => {
            "if the value is text, put it in double quotes"
        }
        _ if kinds[1].starts_expression() && expected.may_be_comma() => "add a `,` before it",
        _ => return None,
    };
    Some(help.to_owned())
}

fn foreign_string(builder: &Builder, range: TextRange) -> Diagnostic {
    let mut inside = builder.text[range].chars();
    let quotes = match inside.next() {
        Some('\'') => "single quotes",
        Some('`') => "backticks",
        _ => "typographic quotes",
    };
    inside.next_back();
    let string = format!("\"{}\"", inside.as_str().replace('"', "\\\""));
    error(builder, format!("strings are written in double quotes, not in {quotes}"), range)
        .help("put a plain `\"` at each end")
        .fix(builder.reporter.fix("Use double quotes", range, string))
}

/// The error for a name, the tokens from `start` up to `end`, with `stand_ins` in place of `=`.
pub(super) fn missing_assign(
    builder: &Builder,
    start: usize,
    end: usize,
    stand_ins: usize,
) -> Diagnostic {
    let name = builder.range_of(start, end);
    let subject = match builder.tokens.kind(start) {
        T::Word if end == start + 1 => describe(builder, start),
        _ => "this key".to_owned(),
    };
    let next = builder.tokens.kind(end);
    if stand_ins > 0 {
        let found = builder.range_of(end, end + stand_ins);
        let message = format!("expected `=` after {subject}, found `{}`", &builder.text[found]);
        let fix = builder.reporter.fix("Write `=`", TextRange::new(name.end, found.end), " =");
        error(builder, message, found).help("an attribute is written `name = value`").fix(fix)
    } else if next.starts_expression() {
        let fix = builder.reporter.fix("Add `=`", TextRange::empty(name.end), " =");
        let help = "add `=` between the name and its value";
        error(builder, format!("expected `=` after {subject}"), name).help(help).fix(fix)
    } else if next.closes() || matches!(next, T::Newline | T::Comma) {
        error(builder, format!("expected `=` and a value after {subject}"), name)
    } else if next == T::Dot {
        unexpected(builder, end, Expected::Other("`=`"))
            .help("set a nested property with `outer = { inner = .. }`")
    } else {
        unexpected(builder, end, Expected::Other("`=`"))
    }
}

pub(super) fn missing_comma(builder: &Builder, next: usize) -> Diagnostic {
    let last = builder.tokens.ranges[next - 1];
    let error = error(builder, "expected `,` after this element", last)
        .secondary(builder.reporter.span(builder.tokens.ranges[next]), "the next one starts here");
    if builder.tokens.kind(next - 1) == T::CloseHeredoc {
        return error.help("after a heredoc, the `,` goes on the next line");
    }
    error.fix(builder.reporter.fix("Add `,`", TextRange::empty(last.end), ","))
}

pub(super) fn missing_brace(builder: &Builder, index: usize) -> Diagnostic {
    let error = unexpected(builder, index, Expected::Other("`{`"));
    match [index, index + 1].map(|index| builder.tokens.kind(index)) {
        [T::Newline, T::OpenBrace] => error.help("move the `{` up to the end of this line"),
        [T::Assign, _] => error.help("a block has no `=`: its attributes go between `{` and `}`"),
        [T::Colon | T::Dot | T::Slash | T::OpenParen | T::Number, _] => {
            error.help("a label that is not a single word needs double quotes")
        }
        _ => error,
    }
}

pub(super) fn quoted_name(builder: &Builder, index: usize) -> Diagnostic {
    let range = builder.tokens.ranges[index];
    let error = error(builder, "an attribute's name is written without quotes", range);
    match builder.text_of(index).trim_matches('"') {
        name if is_identifier(name) => {
            error.fix(builder.reporter.fix("Remove the quotes", range, name))
        }
        _ => {
            error.note("only the keys of an object, as in `tags = { \"a b\" = 1 }`, may be quoted")
        }
    }
}

pub(super) fn declaration_keyword(builder: &Builder, index: usize) -> Diagnostic {
    let [keyword, name] = [index, index + 1].map(|index| builder.tokens.ranges[index]);
    let fix = builder.reporter.fix("Remove it", TextRange::new(keyword.start, name.start), "");
    error(builder, format!("a local is declared without `{}`", &builder.text[keyword]), keyword)
        .help("write `name = value`")
        .fix(fix)
}

pub(super) fn for_as_key(builder: &Builder, index: usize) -> Diagnostic {
    let range = builder.tokens.ranges[index];
    error(builder, "`for` at the start of an object begins a loop", range)
        .help("to use it as a key, write `\"for\"`")
        .fix(builder.reporter.fix("Quote the key", range, "\"for\""))
}
