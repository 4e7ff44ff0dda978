//! Typed gRPC calls in both directions, for the methods of [`crate::proto`].

mod client;
mod server;

use std::error::Error;
use std::io;

use tonic::Code;

pub use client::Client;
pub(crate) use server::unblock;
pub use server::{Listener, Router};
pub use tonic::Status;

/// The largest message in either direction: room for a 400 MB schema, twice over.
const MAX_MESSAGE_BYTES: usize = 1 << 30;

/// HTTP/2's flow-control window. The default would deliver a large schema in many round trips.
const WINDOW_BYTES: u32 = 16 << 20;

/// What travels in a call.
pub trait Message: prost::Message + Default + 'static {}

impl<T: prost::Message + Default + 'static> Message for T {}

/// Whether a call failed because the connection was refused or closed.
pub(crate) fn is_disconnection(status: &Status) -> bool {
    root_cause(status).is_some_and(|cause| {
        cause.is::<io::Error>() || matches!(status.code(), Code::Unavailable | Code::Cancelled)
    })
}

fn root_cause(status: &Status) -> Option<&(dyn Error + 'static)> {
    std::iter::successors(status.source(), |&cause| cause.source()).last()
}

/// Why a call failed: the server's words, or what went wrong on the way to it.
pub(crate) fn explain(status: &Status) -> String {
    match root_cause(status) {
        Some(cause) => format!("the connection to the engine failed: {cause}"),
        None => status.message().to_owned(),
    }
}
