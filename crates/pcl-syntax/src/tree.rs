//! The syntax tree: plain nodes in arenas, addressed by [`Id`] and [`List`].
//!
//! The tree holds no text. Names, numbers and literals are ranges of the source that was parsed.
//! A `None` or an [`ExprKind::Error`] stands where something is missing, and has been reported.

mod arena;
mod body;
mod comment;
mod expr;
mod template;
mod text;

use std::ops::Index;

pub use arena::{Id, List};
pub use body::{Attribute, Block, Body, Item, Label};
pub use comment::Comment;
pub use expr::{
    BinaryOp, Call, Expr, ExprId, ExprKind, For, Object, ObjectItem, ObjectKey, Operation, Step,
    StepKind, UnaryOp,
};
pub use template::{TemplateFor, TemplatePart};
pub use text::Text;
pub(crate) use text::TextForm;

/// A type of node that a [`SyntaxTree`] stores.
pub trait Node: Sized {
    /// All nodes of this type, in no useful order.
    #[doc(hidden)]
    fn pool(tree: &SyntaxTree) -> &[Self];
}

/// The parser's way into a pool.
pub(crate) trait Pooled: Node + Copy {
    fn pool_mut(tree: &mut SyntaxTree) -> &mut Vec<Self>;
}

macro_rules! syntax_tree {
    ($($pool:ident: $node:ty,)*) => {
        /// One parsed file. Index it with an [`Id`] for a node, or a [`List`] for a slice.
        #[derive(Clone, Debug, Default)]
        pub struct SyntaxTree {
            pub(crate) root: Body,
            pub(crate) comments: Vec<Comment>,
            $(pub(crate) $pool: Vec<$node>,)*
        }

        impl SyntaxTree {
            pub(crate) fn clear(&mut self) {
                $(self.$pool.clear();)*
            }
        }

        $(impl Node for $node {
            #[inline]
            fn pool(tree: &SyntaxTree) -> &[Self] {
                &tree.$pool
            }
        })*

        $(impl Pooled for $node {
            #[inline]
            fn pool_mut(tree: &mut SyntaxTree) -> &mut Vec<Self> {
                &mut tree.$pool
            }
        })*
    };
}

syntax_tree! {
    items: Item,
    labels: Label,
    exprs: Expr,
    expr_ids: ExprId,
    object_items: ObjectItem,
    operations: Operation,
    steps: Step,
    fors: For,
    parts: TemplatePart,
    template_fors: TemplateFor,
}

impl SyntaxTree {
    /// The top level of the file.
    pub fn root(&self) -> Body {
        self.root
    }

    /// A bound on [`Id::index`] of this tree's expressions, for sizing side tables.
    pub fn expr_count(&self) -> usize {
        self.exprs.len()
    }

    #[inline(always)]
    pub(crate) fn add<T: Pooled>(&mut self, node: T) -> Id<T> {
        let pool = self.pool_with_room(1);
        pool.push(node);
        Id::new(pool.len() - 1)
    }

    #[inline]
    pub(crate) fn add_all<T: Pooled>(&mut self, nodes: &[T]) -> List<T> {
        let pool = self.pool_with_room(nodes.len());
        let start = pool.len();
        pool.extend_from_slice(nodes);
        List::new(start..pool.len())
    }

    /// Pools start at a size that does for most files, which saves growing them step by step.
    #[inline]
    fn pool_with_room<T: Pooled>(&mut self, count: usize) -> &mut Vec<T> {
        let pool = T::pool_mut(self);
        if pool.capacity() - pool.len() < count {
            pool.reserve(count.max(1000 / size_of::<T>()));
        }
        pool
    }
}

impl<T: Node> Index<Id<T>> for SyntaxTree {
    type Output = T;

    #[inline]
    fn index(&self, id: Id<T>) -> &T {
        &T::pool(self)[id.index()]
    }
}

impl<T: Node> Index<List<T>> for SyntaxTree {
    type Output = [T];

    #[inline]
    fn index(&self, list: List<T>) -> &[T] {
        &T::pool(self)[list.indices()]
    }
}
