//! Values to and from JSON text. Signatures mean nothing here: see [`wire`] for them.

use std::fmt::Write;

use crate::{Kind, MAX_EXPANDED_SIZE, Number, Object, TooLarge, Value, descend, wire};

/// How JSON is written.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Style {
    /// As PCL's `toJSON` does: on one line, with `<`, `>`, `&`, U+2028 and U+2029 escaped.
    /// An infinity is an error.
    Builtin,
    /// Indented by two spaces. An infinity is the string `Infinity` or `-Infinity`.
    Pretty,
}

/// A value cannot be written as JSON.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub enum Error {
    /// It is too large.
    #[error(transparent)]
    TooLarge(#[from] TooLarge),
    /// It holds an infinity.
    #[error("JSON has no infinity")]
    Infinity,
}

/// Reads JSON. Numbers become doubles.
pub fn parse(text: &str) -> serde_json::Result<Value> {
    serde_json::from_str(text)
}

/// Writes `value` with sorted keys, **secrets included**: see [`Value::masked`].
///
/// An unknown is the string `[unknown]`, a resource is its properties, and an asset or archive
/// is in its wire form. Bytes that are not UTF-8 become U+FFFD.
pub fn to_string(value: &Value, style: Style) -> Result<String, Error> {
    value.check_size()?;
    // Room that is not used costs nothing, while growing would copy the text.
    let room = value.summary().size as usize * if style == Style::Pretty { 3 } else { 1 };
    let mut writer = Writer {
        out: String::with_capacity(room.min(MAX_EXPANDED_SIZE as usize)),
        style,
        depth: 0,
    };
    writer.value(value)?;
    Ok(writer.out)
}

/// For each byte, whether every style writes it as it is. A table is quicker than the tests.
static IS_PLAIN: [bool; 256] = {
    let (mut table, mut byte) = ([false; 256], b' ');
    while byte <= b'~' {
        table[byte as usize] = !matches!(byte, b'"' | b'\\' | b'<' | b'>' | b'&');
        byte += 1;
    }
    table
};

const SPACES: &str = match str::from_utf8(&[b' '; Writer::MAX_INDENT * 2]) {
    Ok(spaces) => spaces,
    Err(_) => unreachable!(),
};

struct Writer {
    out: String,
    style: Style,
    depth: usize,
}

impl Writer {
    /// Deeper levels stay on one line, or the indentation alone would be quadratic.
    const MAX_INDENT: usize = 64;

    fn value(&mut self, value: &Value) -> Result<(), Error> {
        match &value.kind {
            Kind::Null => self.out.push_str("null"),
            Kind::Unknown => self.text("[unknown]"),
            Kind::Bool(value) => self.out.push_str(if *value { "true" } else { "false" }),
            Kind::Number(number) => self.number(number)?,
            Kind::String(text) => self.text(text),
            Kind::Bytes(bytes) => self.bytes(bytes),
            Kind::List(list) => self.sequence(['[', ']'], list, Self::value)?,
            Kind::Object(object) => self.object(object)?,
            Kind::Asset(asset) => self.object(&wire::asset_fields(asset))?,
            Kind::Archive(archive) => self.object(&wire::archive_fields(archive))?,
            Kind::Resource(resource) => self.object(&resource.state)?,
        }
        // Escapes, indentation and the states of resources are not part of a value's size.
        if self.out.len() as u64 > MAX_EXPANDED_SIZE { Err(TooLarge.into()) } else { Ok(()) }
    }

    fn number(&mut self, number: &Number) -> Result<(), Error> {
        match self.style {
            _ if !number.is_infinite() => number.with_text(|text| self.out.push_str(text)),
            Style::Builtin => return Err(Error::Infinity),
            Style::Pretty if number.to_f64() < 0.0 => self.text("-Infinity"),
            Style::Pretty => self.text("Infinity"),
        }
        Ok(())
    }

    fn object(&mut self, object: &Object) -> Result<(), Error> {
        self.sequence(['{', '}'], object.entries(), |this, (key, value)| {
            this.text(key);
            this.out.push(':');
            if this.style == Style::Pretty {
                this.out.push(' ');
            }
            this.value(value)
        })
    }

    fn sequence<T>(
        &mut self,
        [open, close]: [char; 2],
        items: &[T],
        write: impl Fn(&mut Self, &T) -> Result<(), Error>,
    ) -> Result<(), Error> {
        let lines =
            self.style == Style::Pretty && self.depth < Self::MAX_INDENT && !items.is_empty();
        self.out.push(open);
        self.depth += 1;
        descend(|| {
            items.iter().enumerate().try_for_each(|(position, item)| {
                if position > 0 {
                    self.out.push(',');
                }
                self.new_line(lines);
                write(self, item)
            })
        })?;
        self.depth -= 1;
        self.new_line(lines);
        self.out.push(close);
        Ok(())
    }

    #[inline]
    fn new_line(&mut self, wanted: bool) {
        if wanted {
            self.out.push('\n');
            self.out.push_str(&SPACES[..self.depth * 2]);
        }
    }

    fn text(&mut self, text: &str) {
        self.out.push('"');
        if text.bytes().all(|byte| IS_PLAIN[usize::from(byte)]) {
            self.out.push_str(text)
        } else {
            self.escaped(text)
        }
        self.out.push('"');
    }

    fn bytes(&mut self, bytes: &[u8]) {
        self.out.push('"');
        for chunk in bytes.utf8_chunks() {
            self.escaped(chunk.valid());
            self.out.extend(chunk.invalid().iter().map(|_| "\\ufffd"));
        }
        self.out.push('"');
    }

    fn escaped(&mut self, text: &str) {
        let mut written = 0;
        for (at, c) in text.char_indices() {
            let short = match c {
                '"' | '\\' => Some(c),
                '\n' => Some('n'),
                '\r' => Some('r'),
                '\t' => Some('t'),
                '\u{8}' => Some('b'),
                '\u{c}' => Some('f'),
                '\0'..' ' => None,
                '<' | '>' | '&' | '\u{2028}' | '\u{2029}' if self.style == Style::Builtin => None,
                _ => continue,
            };
            self.out.push_str(&text[written..at]);
            written = at + c.len_utf8();
            match short {
                Some(letter) => self.out.extend(['\\', letter]),
                None => _ = write!(self.out, "\\u{:04x}", u32::from(c)),
            }
        }
        self.out.push_str(&text[written..]);
    }
}
