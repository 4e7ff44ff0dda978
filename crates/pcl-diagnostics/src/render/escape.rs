//! Keeps characters that would steer a terminal, or reorder a line, from reaching it.

use std::borrow::Cow;

/// `text` on one line, with each control character written as an escape.
pub fn printable(text: &str) -> Cow<'_, str> {
    escape(text, &[])
}

/// Compact JSON with the control characters that JSON lets pass escaped as well.
pub fn escape_json(json: String) -> String {
    // Each such character starts with one of these bytes, so a large document is never decoded.
    let mut starts = memchr::memchr3_iter(0x7f, 0xc2, 0xe2, json.as_bytes());
    if !starts.any(|start| json[start..].starts_with(is_control)) {
        return json;
    }
    replace(&json, &[], |c| format!("\\u{:04x}", u32::from(c))).into_owned()
}

/// `text` with each control character that is not `kept` written as an escape.
pub(super) fn escape<'a>(text: &'a str, kept: &[char]) -> Cow<'a, str> {
    replace(text, kept, |c| c.escape_default().to_string())
}

fn replace<'a>(text: &'a str, kept: &[char], spell: impl Fn(char) -> String) -> Cow<'a, str> {
    let is_replaced = |c: char| is_control(c) && !kept.contains(&c);
    if !text.contains(is_replaced) {
        return Cow::Borrowed(text);
    }
    let mut out = String::with_capacity(text.len() + 8);
    for c in text.chars() {
        if is_replaced(c) { out += &spell(c) } else { out.push(c) }
    }
    Cow::Owned(out)
}

/// C0 and C1 controls, line and paragraph separators, and the overrides of text direction.
fn is_control(c: char) -> bool {
    c.is_control() || matches!(c, '\u{2028}'..='\u{202e}' | '\u{2066}'..='\u{2069}')
}

/// The most characters of a label, a note or the help that the formats for people show.
const LONGEST_REMARK: usize = 1000;

/// A label, note or help as it is shown: escaped, and cut if it quotes something huge.
pub(super) fn remark(text: &str, kept: &[char]) -> String {
    match text.char_indices().nth(LONGEST_REMARK) {
        Some((end, _)) => format!("{}…", escape(&text[..end], kept)),
        None => escape(text, kept).into_owned(),
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn json_loses_every_control_character_and_nothing_else() {
        for c in '\u{20}'..='\u{3000}' {
            let escaped = escape_json(format!("…{c}"));
            assert_eq!(escaped.contains(c), !is_control(c), "{c:?}");
        }
    }
}
