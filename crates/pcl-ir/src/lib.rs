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
    ($(#[$meta:meta])* enum $name:ident $(<$life:lifetime>)? { $($body:tt)* } $($rest:tt)*) => {
        $(#[$meta])*
        #[derive(serde::Serialize)]
        #[cfg_attr(test, derive(schemars::JsonSchema))]
        #[serde(tag = "kind", rename_all = "snake_case")]
        pub(crate) enum $name $(<$life>)? { $($body)* }
        json_types! { $($rest)* }
    };
    ($(#[$meta:meta])* struct $name:ident $(<$life:lifetime>)? { $($body:tt)* } $($rest:tt)*) => {
        $(#[$meta])*
        #[derive(serde::Serialize)]
        #[cfg_attr(test, derive(schemars::JsonSchema))]
        pub(crate) struct $name $(<$life>)? { $($body)* }
        json_types! { $($rest)* }
    };
}

mod document;
mod expr;
mod lowered;
mod member;
mod node;
mod options;
#[cfg(test)]
mod tests;
mod types;
mod writer;

use pcl::Checked;
use pcl::diagnostics::render::escape_json;
use pcl::lowered::Lowered;

/// The `version` of each document. It rises when a field is removed or changes its meaning.
pub const VERSION: u32 = 1;

/// The document for the program at `path`, on one line, with its lowered form if that is given.
pub fn to_json(path: &str, checked: &Checked, lowered: Option<&Lowered>) -> String {
    // Directives and splats nest up to the parser's limit, and serde recurses through them.
    stacker::maybe_grow(6 << 20, 8 << 20, || {
        let document = writer::Writer::new(checked, lowered).document(path);
        escape_json(serde_json::to_string(&document).expect("a document has only text for keys"))
    })
}
