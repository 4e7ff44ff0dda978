//! Small pieces of the text of messages.

use std::fmt::{self, Display};

/// The most characters of a user's name or value that a message repeats.
const LONGEST_QUOTE: usize = 72;

/// The most items that a list in a message names.
const LONGEST_LIST: usize = 12;

/// Text in backticks, cut short if it is long.
pub(crate) struct Quoted<'a>(pub(crate) &'a str);

impl Display for Quoted<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self.0.char_indices().nth(LONGEST_QUOTE) {
            Some((cut, _)) => write!(f, "`{}…`", &self.0[..cut]),
            None => write!(f, "`{}`", self.0),
        }
    }
}

/// `` `a`, `b` and `c` ``, with `conjunction` before the last. A long list ends in a count.
pub(crate) fn list(items: impl IntoIterator<Item = impl AsRef<str>>, conjunction: &str) -> String {
    let mut items = items.into_iter();
    let mut shown: Vec<_> =
        items.by_ref().take(LONGEST_LIST).map(|item| Quoted(item.as_ref()).to_string()).collect();
    let last = match items.count() {
        0 => shown.pop().unwrap_or_default(),
        more => format!("{more} more"),
    };
    if shown.is_empty() { last } else { format!("{} {conjunction} {last}", shown.join(", ")) }
}

/// `1 argument`, `2 arguments`.
pub(crate) fn counted(count: usize, noun: &str) -> String {
    format!("{count} {noun}{}", if count == 1 { "" } else { "s" })
}
