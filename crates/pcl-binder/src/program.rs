//! The bound program: nodes and expressions with resolved names and types.
//!
//! Invariants: every expression has a span and a type. [`ExprKind::Error`] and a schema member
//! that is `None` have been reported, as errors or in lenient mode as warnings. Nothing here
//! changes after binding.

mod checked;
mod expr;
mod node;
mod options;

use std::num::NonZeroU32;
use std::ops::Index;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use pcl_diagnostics::{FileId, Span};
use pcl_schema::{Package, PackageRequest};
use pcl_types::Ty;
use smol_str::SmolStr;

pub use checked::{Checked, Comments, Diagnosed};
pub use expr::{
    Call, Entry, EntryKey, Expr, ExprKind, For, Invoke, Loop, MethodCall, Operation, Step,
    StepKind, TemplatePart,
};
pub use node::{
    Component, ComponentSource, Config, Hook, HookKind, Input, Node, NodeKind, Output, Resource,
};
pub use options::{
    HookBinding, HookEvent, OptionKind, OptionValue, PathSegment, PropertyPath, Range, RangeForm,
    ResourceOptions, Setting,
};

macro_rules! ids {
    ($($(#[$doc:meta])* $name:ident;)*) => {$(
        $(#[$doc])*
        #[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
        pub struct $name(NonZeroU32);

        impl $name {
            pub(crate) const fn new(index: usize) -> Self {
                Self(NonZeroU32::MIN.saturating_add(index as u32))
            }

            /// The position among ids of this kind, from 0, for side tables.
            pub const fn index(self) -> usize {
                self.0.get() as usize - 1
            }
        }
    )*};
}

ids! {
    /// A [`Program`] of a [`Checked`]: the root, or a component's directory.
    ProgramId;
    /// A [`Node`] of one program. Ids follow source order.
    NodeId;
    /// An [`Expr`] of one program. An expression's parts have lower ids than it has.
    ExprId;
    /// A [`Variable`] of one program.
    VariableId;
    /// A [`PackageUse`] of one program.
    PackageId;
}

/// The files of one directory, bound. Index it with any of its ids.
#[derive(Debug, Default)]
pub struct Program {
    pub(crate) directory: PathBuf,
    pub(crate) component_token: SmolStr,
    pub(crate) files: Vec<FileId>,
    pub(crate) nodes: Vec<Node>,
    pub(crate) order: Vec<NodeId>,
    pub(crate) exprs: Vec<Expr>,
    pub(crate) variables: Vec<Variable>,
    pub(crate) packages: Vec<PackageUse>,
    /// How deep components nest inside it.
    pub(crate) component_depth: usize,
    /// Whether an error may have hidden some of its declarations.
    pub(crate) is_incomplete: bool,
}

/// A name and where it is written, without any quotes.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Name {
    /// The name.
    pub text: SmolStr,
    /// Where it is written.
    pub span: Span,
}

/// A name of an inner scope.
#[derive(Clone, Debug)]
pub struct Variable {
    /// The name. For one that is implicit, the span is that of what introduces it.
    pub name: Name,
    /// What introduces it.
    pub kind: VariableKind,
    /// The type.
    pub ty: Ty,
    /// Where it is in scope.
    pub scope: Span,
}

/// What introduces a [`Variable`].
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum VariableKind {
    /// A `for` expression or directive.
    Loop,
    /// The `range` option: an object with `value` and, unless it counts, `key`.
    Range,
    /// `args` in a hook's command.
    HookArgs,
    /// `error` in the fallback of `recover`.
    RecoveredError,
}

/// A package that a program describes in a `package` block or names in a token.
#[derive(Clone, Debug)]
pub struct PackageUse {
    /// What is asked for: the name, and what a `package` block adds to it.
    pub request: PackageRequest,
    /// The `package` block, if there is one.
    pub block: Option<Span>,
    /// The schema, if a token uses the package and it could be loaded.
    pub schema: Option<Arc<Package>>,
}

/// A resource type or function of a schema.
#[derive(Debug)]
pub struct SchemaMember<T> {
    /// The package, as the program uses it.
    pub package: PackageId,
    /// The member.
    pub member: Arc<T>,
}

impl<T> Clone for SchemaMember<T> {
    fn clone(&self) -> Self {
        Self { package: self.package, member: self.member.clone() }
    }
}

impl Program {
    /// The directory, as it was named.
    pub fn directory(&self) -> &Path {
        &self.directory
    }

    /// The type under which its instances are registered. The root has none, so its token is empty.
    pub fn component_token(&self) -> &SmolStr {
        &self.component_token
    }

    /// The files, in name order.
    pub fn files(&self) -> &[FileId] {
        &self.files
    }

    /// The nodes in source order.
    pub fn nodes(&self) -> impl ExactSizeIterator<Item = (NodeId, &Node)> + Clone {
        self.nodes.iter().enumerate().map(|(index, node)| (NodeId::new(index), node))
    }

    /// The nodes with each after those that it depends on, and otherwise in source order.
    /// Only components that read each other, and cycles that were reported, break that rule.
    pub fn nodes_by_dependency(&self) -> impl ExactSizeIterator<Item = (NodeId, &Node)> + Clone {
        self.order.iter().map(|&id| (id, &self[id]))
    }

    /// The `resource` blocks in source order.
    pub fn resources(&self) -> impl Iterator<Item = (&Node, &Resource)> {
        self.nodes.iter().filter_map(|node| match &node.kind {
            NodeKind::Resource(resource) => Some((node, &**resource)),
            _ => None,
        })
    }

    /// The `config` blocks in source order.
    pub fn configs(&self) -> impl Iterator<Item = (&Node, &Config)> {
        self.nodes.iter().filter_map(|node| match &node.kind {
            NodeKind::Config(config) => Some((node, &**config)),
            _ => None,
        })
    }

    /// The `output` blocks in source order.
    pub fn outputs(&self) -> impl Iterator<Item = (&Node, &Output)> {
        self.nodes.iter().filter_map(|node| match &node.kind {
            NodeKind::Output(output) => Some((node, output)),
            _ => None,
        })
    }

    /// Every expression, parts before wholes.
    pub fn exprs(&self) -> impl ExactSizeIterator<Item = (ExprId, &Expr)> + Clone {
        self.exprs.iter().enumerate().map(|(index, expr)| (ExprId::new(index), expr))
    }

    /// Every variable of an inner scope.
    pub fn variables(&self) -> impl ExactSizeIterator<Item = (VariableId, &Variable)> + Clone {
        self.variables
            .iter()
            .enumerate()
            .map(|(index, variable)| (VariableId::new(index), variable))
    }

    /// The packages that this program, not counting its components, describes or uses.
    pub fn packages(&self) -> impl ExactSizeIterator<Item = (PackageId, &PackageUse)> + Clone {
        self.packages.iter().enumerate().map(|(index, package)| (PackageId::new(index), package))
    }
}

/// The type of the component in `directory`: `PACKAGE:index:WebTierV2` for `web-tier.v2`.
pub fn component_token(package: &str, directory: &Path) -> SmolStr {
    let name = directory.file_name().unwrap_or_default().to_string_lossy();
    let capitalised = name.split(['-', '_', '.', ' ']).flat_map(|piece| {
        let mut letters = piece.chars();
        letters.next().into_iter().flat_map(char::to_uppercase).chain(letters)
    });
    package.chars().chain(":index:".chars()).chain(capitalised).collect()
}

macro_rules! index_by {
    ($($id:ty => $field:ident: $item:ty,)*) => {$(
        impl Index<$id> for Program {
            type Output = $item;

            #[inline]
            fn index(&self, id: $id) -> &$item {
                &self.$field[id.index()]
            }
        }
    )*};
}

index_by! {
    NodeId => nodes: Node,
    ExprId => exprs: Expr,
    VariableId => variables: Variable,
    PackageId => packages: PackageUse,
}
