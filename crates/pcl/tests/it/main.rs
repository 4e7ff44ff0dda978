//! Tests of the library through its public API.

mod checker;
mod project;
mod schemas;
