//! Typed handles to the nodes of a tree.

use std::fmt;
use std::hash::{Hash, Hasher};
use std::marker::PhantomData;
use std::ops::Range;

/// One node of a [`SyntaxTree`](crate::SyntaxTree).
pub struct Id<T>(u32, PhantomData<fn() -> T>);

impl<T> Id<T> {
    pub(crate) const fn new(index: usize) -> Self {
        Self(index as u32, PhantomData)
    }

    /// The node's position among those of its type.
    pub const fn index(self) -> usize {
        self.0 as usize
    }
}

/// A run of sibling nodes of a [`SyntaxTree`](crate::SyntaxTree), in source order.
pub struct List<T> {
    start: u32,
    end: u32,
    node: PhantomData<fn() -> T>,
}

impl<T> List<T> {
    pub(crate) const fn new(indices: Range<usize>) -> Self {
        Self { start: indices.start as u32, end: indices.end as u32, node: PhantomData }
    }

    /// The number of nodes.
    pub const fn len(self) -> usize {
        (self.end - self.start) as usize
    }

    /// Whether there are no nodes.
    pub const fn is_empty(self) -> bool {
        self.start == self.end
    }

    /// The id of each node.
    pub fn ids(self) -> impl DoubleEndedIterator<Item = Id<T>> + ExactSizeIterator {
        (self.start..self.end).map(|index| Id(index, PhantomData))
    }

    pub(crate) const fn indices(self) -> Range<usize> {
        self.start as usize..self.end as usize
    }
}

impl<T> Default for List<T> {
    fn default() -> Self {
        Self::new(0..0)
    }
}

// Deriving these would ask them of `T` too.
macro_rules! handle_traits {
    ($handle:ident, $this:ident => $key:expr) => {
        impl<T> $handle<T> {
            fn key(&self) -> impl Eq + Hash + fmt::Debug + use<T> {
                let $this = self;
                $key
            }
        }

        impl<T> Copy for $handle<T> {}

        impl<T> Clone for $handle<T> {
            fn clone(&self) -> Self {
                *self
            }
        }

        impl<T> Eq for $handle<T> {}

        impl<T> PartialEq for $handle<T> {
            fn eq(&self, other: &Self) -> bool {
                self.key() == other.key()
            }
        }

        impl<T> Hash for $handle<T> {
            fn hash<H: Hasher>(&self, state: &mut H) {
                self.key().hash(state);
            }
        }

        impl<T> fmt::Debug for $handle<T> {
            fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
                f.debug_tuple(stringify!($handle)).field(&self.key()).finish()
            }
        }
    };
}

handle_traits!(Id, id => id.0);
handle_traits!(List, list => list.indices());
