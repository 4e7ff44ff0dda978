//! Tests of the public API.

mod numbers;
mod paths;
mod values;
mod wire;

use pcl_value::{Object, Value};

fn json(text: &str) -> Value {
    pcl_value::json::parse(text).unwrap()
}

fn object<const N: usize>(entries: [(&str, Value); N]) -> Value {
    Object::from_iter(entries).into()
}

fn list<const N: usize>(items: [Value; N]) -> Value {
    Vec::from(items).into()
}
