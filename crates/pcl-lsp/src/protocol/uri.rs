//! Between paths and `file:` URIs.

use std::path::{Path, PathBuf};

use lsp_types::Uri;
use percent_encoding::{
    AsciiSet, CONTROLS, NON_ALPHANUMERIC, percent_decode_str, utf8_percent_encode,
};

const ESCAPED: &AsciiSet =
    &NON_ALPHANUMERIC.remove(b'/').remove(b'.').remove(b'-').remove(b'_').remove(b'~');

/// What the standard forbids in a path, and some editors leave there.
const FORBIDDEN: &AsciiSet = &CONTROLS
    .add(b' ')
    .add(b'"')
    .add(b'<')
    .add(b'>')
    .add(b'[')
    .add(b'\\')
    .add(b']')
    .add(b'^')
    .add(b'`')
    .add(b'{')
    .add(b'|')
    .add(b'}');

/// An editor's URI, in a spelling that [`Uri`] accepts.
pub(super) fn escaped(uri: &str) -> String {
    utf8_percent_encode(uri, FORBIDDEN).to_string()
}

/// The path of a document. One that is no file, such as `untitled:1`, gets a name with no suffix.
pub(crate) fn to_path(uri: &Uri) -> PathBuf {
    if uri.scheme().is_none_or(|scheme| !scheme.eq_lowercase("file")) {
        return utf8_percent_encode(uri.as_str(), NON_ALPHANUMERIC).to_string().into();
    }
    let path = percent_decode_str(uri.path().as_str()).decode_utf8_lossy();
    match uri.authority().map_or("", |authority| authority.as_str()) {
        "" | "localhost" if cfg!(windows) => path.trim_start_matches('/').into(),
        "" | "localhost" => path.as_ref().into(),
        host => format!("//{host}{path}").into(),
    }
}

/// The URI of an absolute path.
pub(crate) fn from_path(path: &Path) -> Option<Uri> {
    let text =
        path.to_str().filter(|_| path.is_absolute())?.replace(std::path::MAIN_SEPARATOR, "/");
    let start = if text.starts_with("//") { "file:" } else { "file:///" };
    let rest = text.strip_prefix('/').filter(|rest| !rest.starts_with('/')).unwrap_or(&text);
    format!("{start}{}", utf8_percent_encode(rest, ESCAPED)).parse().ok()
}
