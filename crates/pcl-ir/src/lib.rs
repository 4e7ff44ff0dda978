//! The JSON form of a checked program, for backends in any language.
//!
//! Nothing in a document nests without bound: types, expressions and schema members are in flat
//! tables, and refer to each other by position. The JSON Schema in the manual is generated from
//! the types of this crate, so their comments are written for its readers.
//!
//! ```
//! let files = pcl::Files::memory().with("main.pp", "output n { value = 1 }");
//! let checked = pcl::Checker::default().check_in(&files, ".")?;
//! assert!(pcl_ir::to_json(".", &checked, None).starts_with(r#"{"version":1,"path":".","verdict":"ok""#));
//! # Ok::<(), pcl::Error>(())
//! ```

/// Declares types of the JSON form. An enum is tagged by `kind`, and an absent value is null.
macro_rules! json_types {
    () => {};
    ($(#[$meta:meta])* enum $name:ident $(<$($life:lifetime),+>)? { $($body:tt)* } $($rest:tt)*) => {
        $(#[$meta])*
        #[derive(serde::Serialize)]
        #[cfg_attr(test, derive(schemars::JsonSchema))]
        #[serde(tag = "kind", rename_all = "snake_case")]
        pub(crate) enum $name $(<$($life),+>)? { $($body)* }
        json_types! { $($rest)* }
    };
    ($(#[$meta:meta])* struct $name:ident $(<$($life:lifetime),+>)? { $($body:tt)* } $($rest:tt)*) => {
        $(#[$meta])*
        #[derive(serde::Serialize)]
        #[cfg_attr(test, derive(schemars::JsonSchema))]
        pub(crate) struct $name $(<$($life),+>)? { $($body)* }
        json_types! { $($rest)* }
    };
}

mod document;
mod expr;
mod lowered;
mod member;
mod node;
mod options;
mod stream;
#[cfg(test)]
mod tests;
mod types;
mod writer;

use std::cell::RefCell;
use std::io::{self, BufWriter, Write};

use pcl::Checked;
use pcl::lowered::Lowered;

use crate::document::Document;
use crate::stream::Escaping;
use crate::writer::Writer;

/// The `version` of each document. It rises when a field is removed or changes its meaning.
pub const VERSION: u32 = 1;

/// The document for the program at `path`, on one line, with its lowered form if that is given.
pub fn to_json(path: &str, checked: &Checked, lowered: Option<&Lowered>) -> String {
    let mut json = Vec::new();
    write_json(&mut json, path, checked, lowered).expect("memory takes every write");
    String::from_utf8(json).expect("JSON is text")
}

/// Writes what [`to_json`] returns, without ever holding all of it. It does its own buffering.
pub fn write_json(
    out: &mut dyn Write,
    path: &str,
    checked: &Checked,
    lowered: Option<&Lowered>,
) -> io::Result<()> {
    let writer = RefCell::new(Writer::new(checked, lowered));
    let mut out = BufWriter::with_capacity(64 << 10, Escaping(out));
    // Directives and splats nest up to the parser's limit, and serde recurses through them.
    stacker::maybe_grow(6 << 20, 8 << 20, || {
        serde_json::to_writer(&mut out, &Document::new(&writer, path))
    })?;
    out.flush()
}
