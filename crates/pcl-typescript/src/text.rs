//! Users' text, quoted so that it stays text.

use std::fmt::Write;

/// A string literal, which is also valid JSON and YAML.
pub(crate) fn quoted(text: &str) -> String {
    let mut literal = String::from('"');
    for character in text.chars() {
        match character {
            '"' => literal.push_str("\\\""),
            _ => push_escaped(&mut literal, character),
        }
    }
    literal + "\""
}

/// The inside of a template literal. With `keeps_lines`, a line break is written as one.
pub(crate) fn templated(text: &str, keeps_lines: bool) -> String {
    let mut literal = String::new();
    let mut characters = text.chars().peekable();
    while let Some(character) = characters.next() {
        match character {
            '`' => literal.push_str("\\`"),
            '$' if characters.peek() == Some(&'{') => literal.push_str("\\$"),
            '\n' if keeps_lines => literal.push('\n'),
            _ => push_escaped(&mut literal, character),
        }
    }
    literal
}

fn push_escaped(literal: &mut String, character: char) {
    match character {
        '\\' => literal.push_str("\\\\"),
        '\n' => literal.push_str("\\n"),
        '\r' => literal.push_str("\\r"),
        '\t' => literal.push_str("\\t"),
        // Line separators and controls of the text's direction would mislead a reader.
        _ if character.is_control()
            || matches!(character, '\u{2028}'..='\u{202e}' | '\u{2066}'..='\u{2069}' | '\u{feff}') =>
        {
            let _ = write!(literal, "\\u{:04x}", u32::from(character));
        }
        _ => literal.push(character),
    }
}

/// The lines of `text` as JavaScript counts them, so that each can go in a `//` comment.
pub(crate) fn lines(text: &str) -> impl Iterator<Item = &str> {
    text.lines().flat_map(|line| line.split(['\r', '\u{2028}', '\u{2029}'])).map(str::trim_end)
}

/// A number as PCL writes it, without the leading zeros that JavaScript refuses.
pub(crate) fn number(text: &str) -> String {
    let (sign, digits) = text.strip_prefix('-').map_or(("", text), |digits| ("-", digits));
    let digits = digits.trim_start_matches('0');
    let zero = if digits.starts_with(|first: char| first.is_ascii_digit()) { "" } else { "0" };
    format!("{sign}{zero}{digits}")
}
