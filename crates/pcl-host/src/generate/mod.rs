//! Code generation. The target language is PCL itself, so a program is checked and copied. In a
//! project it gains a `package` block for each package that it uses.

mod draft;
mod layout;
mod output;
mod package;
mod project;

pub(crate) use package::{link, pack, package};
pub(crate) use project::{program, project};
