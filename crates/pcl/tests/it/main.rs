//! Tests of the library through its public API.

mod checker;
mod schemas;
