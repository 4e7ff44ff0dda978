//! Tests of the binder through its public interface.

mod broken_schemas;
mod expected;
mod fragments;
mod limits;
mod properties;
mod scouting;
mod snapshots;
mod world;
