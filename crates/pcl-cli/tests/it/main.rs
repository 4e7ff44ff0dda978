//! Tests of the real `pcl` binary.

mod bad_input;
mod check;
mod eval;
mod eval_manual;
mod fix;
mod fmt;
mod generate;
mod ir;
mod lsp;
mod manual;
mod project;
mod readme;
mod sandbox;
mod schema;
