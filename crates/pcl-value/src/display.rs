//! Values as one line of text for people. A secret is never shown.

use std::fmt::{self, Write};

use crate::{ArchiveSource, AssetSource, Kind, List, Object, Value, descend};

/// Writes the value much as PCL source would, with `[secret]` and `[unknown]`.
///
/// A precision, as in `{:.80}`, cuts the text after that many characters and ends it with `…`.
/// Without one, a value that is too large to expand is cut after 1,000.
impl fmt::Display for Value {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let room =
            f.precision().unwrap_or(if self.check_size().is_ok() { usize::MAX } else { 1000 });
        if room == usize::MAX {
            return write_value(f, self);
        }
        let mut out = Cut { out: &mut *f, room, full: false };
        match write_value(&mut out, self) {
            Err(_) if out.full => f.write_char('…'),
            result => result,
        }
    }
}

impl fmt::Debug for Value {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        fmt::Display::fmt(self, f)
    }
}

impl fmt::Debug for List {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        Value::from(self.clone()).fmt(f)
    }
}

impl fmt::Debug for Object {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        Value::from(self.clone()).fmt(f)
    }
}

impl Object {
    /// Shows a key as PCL source would: bare if it is an identifier, and otherwise quoted.
    pub fn display_key(key: &str) -> impl fmt::Display {
        fmt::from_fn(move |f| write_key(f, key))
    }
}

fn write_key(out: &mut impl Write, key: &str) -> fmt::Result {
    let bare = key.starts_with(|c: char| c.is_alphabetic() || c == '_')
        && key.chars().all(|c| c.is_alphanumeric() || c == '_' || c == '-');
    if bare { out.write_str(key) } else { write_quoted(out, key) }
}

fn write_value(out: &mut impl Write, value: &Value) -> fmt::Result {
    match &value.kind {
        _ if value.is_secret() => out.write_str("[secret]"),
        Kind::Null => out.write_str("null"),
        Kind::Unknown => out.write_str("[unknown]"),
        Kind::Bool(value) => write!(out, "{value}"),
        Kind::Number(number) => number.with_text(|text| out.write_str(text)),
        Kind::String(text) => write_quoted(out, text),
        Kind::Bytes(bytes) => write!(out, "\"{}\"", bytes.escape_ascii()),
        Kind::List(list) => descend(|| write_list(out, list)),
        Kind::Object(object) => descend(|| write_object(out, object)),
        Kind::Asset(asset) => match &asset.source {
            AssetSource::Text(text) => write_call(out, "stringAsset", text),
            AssetSource::Path(path) => write_call(out, "fileAsset", path),
            AssetSource::Uri(uri) => write_call(out, "remoteAsset", uri),
        },
        Kind::Archive(archive) => match &archive.source {
            ArchiveSource::Path(path) => write_call(out, "fileArchive", path),
            ArchiveSource::Uri(uri) => write_call(out, "remoteArchive", uri),
            ArchiveSource::Assets(assets) => {
                out.write_str("assetArchive(")?;
                descend(|| write_object(out, assets))?;
                out.write_char(')')
            }
        },
        Kind::Resource(resource) => write_call(out, "resource", resource.urn.name()),
    }
}

fn write_list(out: &mut impl Write, list: &List) -> fmt::Result {
    out.write_char('[')?;
    for (position, item) in list.iter().enumerate() {
        out.write_str(if position == 0 { "" } else { ", " })?;
        write_value(out, item)?;
    }
    out.write_char(']')
}

fn write_object(out: &mut impl Write, object: &Object) -> fmt::Result {
    for (position, (key, value)) in object.iter().enumerate() {
        out.write_str(if position == 0 { "{ " } else { ", " })?;
        write_key(out, key)?;
        out.write_str(" = ")?;
        write_value(out, value)?;
    }
    out.write_str(if object.is_empty() { "{}" } else { " }" })
}

fn write_call(out: &mut impl Write, function: &str, argument: &str) -> fmt::Result {
    write!(out, "{function}(")?;
    write_quoted(out, argument)?;
    out.write_char(')')
}

/// Escapes control characters too, so that a value cannot drive a terminal.
pub(crate) fn write_quoted(out: &mut impl Write, text: &str) -> fmt::Result {
    out.write_char('"')?;
    let mut written = 0;
    for (at, special) in text.match_indices(|c: char| c.is_control() || c == '"' || c == '\\') {
        out.write_str(&text[written..at])?;
        written = at + special.len();
        special.chars().try_for_each(|c| match c {
            '"' | '\\' | '\n' | '\r' | '\t' => write!(out, "{}", c.escape_default()),
            _ => write!(out, "\\u{:04x}", u32::from(c)),
        })?;
    }
    out.write_str(&text[written..])?;
    out.write_char('"')
}

/// Passes on a number of characters and then fails, which stops the walk.
struct Cut<W> {
    out: W,
    room: usize,
    full: bool,
}

impl<W: Write> Write for Cut<W> {
    fn write_str(&mut self, text: &str) -> fmt::Result {
        if text.len() > self.room
            && let Some((end, _)) = text.char_indices().nth(self.room)
        {
            self.full = true;
            return self.out.write_str(&text[..end]).and(Err(fmt::Error));
        }
        self.room -= if text.is_ascii() { text.len() } else { text.chars().count() };
        self.out.write_str(text)
    }
}
