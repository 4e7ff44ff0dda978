//! Lowers a bound program to the form that code generators need.
//!
//! In PCL, `bucket.size + 1` is just a sum. In an SDK it is a callback on an output. [`lower`]
//! makes that explicit, along with conversions and components that read each other, in a tree of
//! its own. It leaves the bound program alone, takes programs with errors, and favours no language.
//!
//! A lowered type says where the eventuals are in an SDK, so it can differ from the bound one:
//!
//! - A resource or a component is a plain value, and reading one of its properties gives an output.
//!   A component's type is opaque; see [`Lowered::component`].
//! - `union(T, output(T))` is a value that may be either, such as `ready ? bucket.id : "none"`.
//! - A component's config is eventual only where some use of the component passes an eventual.
//! - A literal has its base type, not a constant type.

mod expr;
mod lower;
mod program;

pub use expr::{
    Apply, Entry, Expr, ExprKind, For, Invoke, Key, MethodCall, Parameter, Step, TemplatePart,
};
pub use lower::{lower, lower_with_secrets};
pub use program::{ExprId, Lowered, Node, Program, Range, Variable, VariableId};
