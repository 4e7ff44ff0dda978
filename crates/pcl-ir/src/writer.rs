//! The tables that fill up while a document is written. Positions follow the order of first use.

use std::sync::Arc;

use indexmap::{IndexMap, IndexSet};
use pcl::lowered::Lowered;
use pcl::program::SchemaMember;
use pcl::schema::{Member, MemberId, Package};
use pcl::types::Ty;
use pcl::{Checked, diagnostics};
use rustc_hash::FxBuildHasher;

macro_rules! positions {
    ($($(#[$doc:meta])* $name:ident;)*) => {$(
        $(#[$doc])*
        #[derive(Clone, Copy, serde::Serialize)]
        #[cfg_attr(test, derive(schemars::JsonSchema))]
        pub(crate) struct $name(pub(crate) usize);
    )*};
}

positions! {
    /// A position in the document's `types`.
    TypeAt;
    /// A position in the document's `members`.
    MemberAt;
    /// A position in the document's `packages`.
    PackageAt;
    /// A position in the document's `programs`.
    ProgramAt;
    /// A position in the program's `nodes`.
    NodeAt;
    /// A position in the program's `exprs`.
    ExprAt;
    /// A position in the program's `variables`.
    VariableAt;
    /// A position in the lowered program's `exprs`.
    LoweredExprAt;
    /// A position in the lowered program's `variables`.
    LoweredVariableAt;
}

macro_rules! from_ids {
    ($($id:ty => $position:ident,)*) => {$(
        impl From<$id> for $position {
            fn from(id: $id) -> Self {
                Self(id.index())
            }
        }
    )*};
}

from_ids! {
    pcl::program::ProgramId => ProgramAt,
    pcl::program::NodeId => NodeAt,
    pcl::program::ExprId => ExprAt,
    pcl::program::VariableId => VariableAt,
    pcl::lowered::ExprId => LoweredExprAt,
    pcl::lowered::VariableId => LoweredVariableAt,
}

/// The position of each id.
pub(crate) fn all<Id: Copy, At: From<Id>>(ids: &[Id]) -> Vec<At> {
    ids.iter().map(|&id| id.into()).collect()
}

json_types! {
    /// A range of a source file.
    struct Span {
        /// A position in the document's `files`.
        file: u32,
        /// The offset of the first byte.
        start: u32,
        /// The offset after the last byte.
        end: u32,
        /// The line of the start, from 1.
        line: u32,
        /// The column of the start, from 1, in characters.
        column: u32,
    }

    /// The comments attached to something, without their markers.
    struct Comments<'a> {
        /// Those on the lines directly above it.
        leading: Vec<&'a str>,
        /// Those after it on its last line.
        trailing: Vec<&'a str>,
    }
}

pub(crate) struct Writer<'a> {
    pub(crate) checked: &'a Checked,
    pub(crate) lowered: Option<&'a Lowered>,
    pub(crate) types: IndexSet<Ty, FxBuildHasher>,
    pub(crate) packages: IndexMap<*const Package, Arc<Package>, FxBuildHasher>,
    pub(crate) members: IndexMap<(usize, MemberId), Reached, FxBuildHasher>,
}

/// A member of a schema that the program reaches.
pub(crate) struct Reached {
    pub(crate) member: Member,
    /// Whether a `read` block names it.
    pub(crate) is_read: bool,
}

impl<'a> Writer<'a> {
    pub(crate) fn new(checked: &'a Checked, lowered: Option<&'a Lowered>) -> Self {
        Self {
            checked,
            lowered,
            types: IndexSet::default(),
            packages: IndexMap::default(),
            members: IndexMap::default(),
        }
    }

    pub(crate) fn ty(&mut self, ty: Ty) -> TypeAt {
        TypeAt(self.types.insert_full(ty).0)
    }

    pub(crate) fn package(&mut self, package: &Arc<Package>) -> PackageAt {
        let entry = self.packages.entry(Arc::as_ptr(package));
        let at = entry.index();
        entry.or_insert_with(|| Arc::clone(package));
        PackageAt(at)
    }

    pub(crate) fn reach(&mut self, package: &Arc<Package>, member: Member) -> MemberAt {
        let key = (self.package(package).0, member.id());
        let entry = self.members.entry(key);
        let at = entry.index();
        entry.or_insert(Reached { member, is_read: false });
        MemberAt(at)
    }

    /// Reaches the member behind a resource, an invoke or a method call of `program`.
    pub(crate) fn reach_named<T>(
        &mut self,
        program: &pcl::program::Program,
        named: Option<&SchemaMember<T>>,
        kind: fn(Arc<T>) -> Member,
    ) -> Option<MemberAt> {
        let SchemaMember { package, member } = named?;
        Some(self.reach(program[*package].schema.as_ref()?, kind(Arc::clone(member))))
    }

    pub(crate) fn span(&self, span: diagnostics::Span) -> Span {
        let diagnostics::Position { line, column } =
            self.checked.sources()[span.file].position(span.range.start);
        Span { file: span.file.0, start: span.range.start, end: span.range.end, line, column }
    }

    pub(crate) fn comments(&self, span: diagnostics::Span) -> Option<Comments<'a>> {
        let pcl::program::Comments { leading, trailing } = self.checked.comments(span);
        (leading.len() + trailing.len() > 0).then_some(Comments { leading, trailing })
    }

    /// The comments of `name = value`, where the name may be quoted.
    pub(crate) fn entry_comments(
        &self,
        name: diagnostics::Span,
        value: diagnostics::Span,
    ) -> Option<Comments<'a>> {
        let mut whole = name.cover(value);
        let before = self.checked.sources()[whole.file].text().get(..whole.range.start as usize)?;
        whole.range.start -= u32::from(before.ends_with('"'));
        self.comments(whole)
    }
}
