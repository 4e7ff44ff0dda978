//! Backslash escapes in quoted strings.

/// The character meant by the escape that starts `text`, and the escape's length.
pub(crate) fn read_escape(text: &str) -> Option<(char, usize)> {
    let code_point = |digits: usize| {
        let hex = text.get(2..2 + digits).filter(|hex| !hex.starts_with('+'))?;
        Some((char::from_u32(u32::from_str_radix(hex, 16).ok()?)?, 2 + digits))
    };
    match text.strip_prefix('\\')?.bytes().next()? {
        b'n' => Some(('\n', 2)),
        b'r' => Some(('\r', 2)),
        b't' => Some(('\t', 2)),
        b'"' => Some(('"', 2)),
        b'\\' => Some(('\\', 2)),
        b'u' => code_point(4),
        b'U' => code_point(8),
        _ => None,
    }
}
