//! The Language Server Protocol's own matters, with nothing of PCL in them.

mod client;
mod inbox;
mod positions;
pub(crate) mod uri;

pub(crate) use client::Client;
pub(crate) use inbox::{Inbox, Incoming};
pub(crate) use positions::{Encoding, Positions};
