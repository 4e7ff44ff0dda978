//! Questions about a checked program, in byte offsets: what stands here, and what could.

mod cursor;
pub(crate) mod docs;
mod entries;
mod gaps;
mod paths;
mod site;
mod symbols;
mod view;

pub(crate) use cursor::{Cursor, for_each_part};
pub(crate) use entries::{Entry, Owner};
pub(crate) use site::{Keys, Place, Site};
pub(crate) use symbols::{Occurrence, Role, Symbol, occurrences};
pub(crate) use view::View;
