//! Tests of schemas through the public API.

mod docs;
mod members;
mod references;
mod saved;
mod text;
mod tokens;

use std::sync::Arc;

use pcl_schema::{Package, Resource, Token};
use serde_json::{Value, json};

const ACME: &str = include_str!("acme.json");

fn acme() -> Package {
    Package::from_bytes("acme.json", ACME).unwrap()
}

/// The package `t`, with the given top-level fields.
fn package(mut fields: Value) -> Package {
    fields.as_object_mut().unwrap().entry("name").or_insert(json!("t"));
    Package::from_bytes("t.json", fields.to_string()).unwrap()
}

fn token(text: &str) -> Token<'_> {
    Token::parse(text).unwrap()
}

fn resource(package: &Package, text: &str) -> Arc<Resource> {
    package.resource(token(text)).unwrap().unwrap()
}
