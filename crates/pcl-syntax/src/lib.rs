//! HCL native syntax, in which PCL is written: tokens, parser and tree.

mod tree;

pub use tree::*;
