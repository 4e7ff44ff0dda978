//! A language server for PCL.
//!
//! It holds no rule of the language: every answer is read from a [`pcl::Checked`] program. A check
//! takes milliseconds, so there is one thread and no incremental state but the schemas.
//!
//! From the bottom up: `protocol` is the wire, `workspace` keeps the open documents and their
//! programs checked, `query` says what stands at a place, `features` answer one request each, and
//! `server` is the loop.

mod features;
mod protocol;
mod publish;
mod query;
mod requests;
mod server;
mod workspace;

pub use server::{Ending, serve};
