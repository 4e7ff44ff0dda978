//! PCL's types: interning, conversion, unification, traversal and display.
//!
//! A [`Ty`] is an id in a [`Types`] table, so comparing two types compares two integers. Types
//! that come from a schema are held by reference and expanded on demand, which keeps recursive
//! ones finite. Every operation is total, and takes time polynomial in the number of distinct
//! types however large they are when written out.

mod convert;
mod display;
mod eventual;
mod fit;
mod kind;
mod memo;
mod mismatch;
mod schema;
mod schema_object;
mod stack;
mod table;
mod traverse;
mod unify;
mod union;

pub use convert::Grade;
pub use eventual::Eventual;
pub use kind::{Constant, Field, Ty, TyKind};
pub use mismatch::{Mismatch, Part};
pub use schema_object::{EnumType, SchemaObject, Shape};
pub use stack::with_stack;
pub use table::Types;
pub use traverse::{Iteration, Key, StepError, Stepped};
