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

use pcl_diagnostics::{Diagnostic, FileId};

use crate::layout::Layout;

/// Lays out `text`, or returns its syntax errors, whose spans are in `file`.
pub fn format(file: FileId, text: &str) -> Result<String, Vec<Diagnostic>> {
    let tokens = pcl_syntax::tokenize(file, text)?;
    let mut layout = Layout::new(text, &tokens);
    lines::arrange(&mut layout);
    Ok(layout.write())
}
