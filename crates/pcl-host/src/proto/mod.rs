//! The messages of Pulumi's gRPC protocol that the host uses, with the fields that it uses.
//!
//! Names and numbers are Pulumi's, and so is the documentation of what each means. Messages hold
//! secrets in the clear, so none has `Debug`.

#![expect(missing_docs, reason = "Pulumi documents its protocol")]

use std::marker::PhantomData;

pub use prost_types::Struct;

/// A gRPC method that takes a `Request` and gives one `Response` or a stream of them.
pub struct Method<Request, Response> {
    pub path: &'static str,
    signature: PhantomData<fn(Request) -> Response>,
}

impl<Request, Response> Method<Request, Response> {
    const fn new(path: &'static str) -> Self {
        Self { path, signature: PhantomData }
    }
}

macro_rules! service {
    ($service:literal { $($name:ident = $method:literal ($request:ty) -> $response:ty;)* }) => {$(
        pub const $name: super::Method<$request, $response> =
            super::Method::new(concat!("/", $service, "/", $method));
    )*};
}

macro_rules! messages {
    ($($name:ident { $($(#[$doc:meta])* [$($kind:tt)*] $field:ident: $ty:ty = $tag:tt,)* })*) => {$(
        #[derive(Clone, PartialEq, prost::Message)]
        #[prost(skip_debug)]
        pub struct $name {
            $($(#[$doc])* #[prost($($kind)*, tag = $tag)] pub $field: $ty,)*
        }
    )*};
}

pub mod callbacks;
pub mod engine;
pub(crate) mod field;
pub mod language;
pub mod loader;
pub mod monitor;
pub mod provider;

messages! {
    PluginInfo {
        [string] version: String = 1,
    }
    Parameterization {
        [string] name: String = 1,
        [string] version: String = 2,
        [bytes] value: Vec<u8> = 3,
    }
    Dependencies {
        [string, repeated] urns: Vec<String> = 1,
    }
    CheckFailure {
        [string] property: String = 1,
        [string] reason: String = 2,
    }
}
