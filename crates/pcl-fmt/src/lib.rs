//! HCL's canonical layout.
//!
//! Only the blanks between tokens change. No line is joined or split, so line endings stay as they
//! are, and so does the text of strings, heredocs and comments.
//!
//! ```
//! use pcl_diagnostics::FileId;
//!
//! let formatted = pcl_fmt::format(FileId(0), "name=\"web\"\nreplicas = [ 1,2 ]\n").unwrap();
//! assert_eq!(formatted, "name     = \"web\"\nreplicas = [1, 2]\n");
//! ```

mod align;
mod layout;
mod lines;
mod spacing;

use std::borrow::Cow;

use pcl_diagnostics::{Diagnostic, FileId};
use pcl_syntax::Tokenizer;

use crate::layout::Layout;

/// Lays out `text`, or returns its syntax errors, whose spans are in `file`.
pub fn format(file: FileId, text: &str) -> Result<String, Vec<Diagnostic>> {
    Formatter::default().format(file, text).map(Cow::into_owned)
}

/// Lays out file after file in the same memory.
#[derive(Default)]
pub struct Formatter {
    tokenizer: Tokenizer,
    spaces: Vec<u32>,
}

impl Formatter {
    /// As [`format()`]. The result is borrowed if and only if nothing changes.
    pub fn format<'a>(
        &mut self,
        file: FileId,
        text: &'a str,
    ) -> Result<Cow<'a, str>, Vec<Diagnostic>> {
        let tokens = self.tokenizer.tokenize(file, text)?;
        let mut layout = Layout::new(text, tokens, &mut self.spaces);
        lines::arrange(&mut layout);
        Ok(layout.rewrite().map_or(text.into(), Cow::Owned))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_formatter_keeps_nothing_of_one_file_for_the_next() {
        let texts =
            ["a = [\n", "b=1 # c\n", "a = \"x\n", "a = 1\na = 2\n", "", "x { y = 1 }\n", " \t"];
        let mut formatter = Formatter::default();
        for text in texts.iter().flat_map(|first| texts.iter().flat_map(move |next| [first, next]))
        {
            let result = formatter.format(FileId(0), text);
            assert_eq!(matches!(result, Ok(Cow::Borrowed(_))), result.as_deref() == Ok(text));
            assert_eq!(result.map(Cow::into_owned), format(FileId(0), text), "{text:?}");
        }
    }
}
