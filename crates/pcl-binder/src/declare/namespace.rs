//! Finds nodes by name.

use std::hash::BuildHasher;

use hashbrown::HashTable;
use rustc_hash::FxBuildHasher;

use super::Declaration;
use crate::NodeId;

/// The names stay in the declarations, so that the table of a large program fits in the cache.
#[derive(Default)]
pub(super) struct Namespace(HashTable<NodeId>);

impl Namespace {
    pub(super) fn reserve(&mut self, count: usize, nodes: &[Declaration]) {
        self.0.reserve(count, |id| hash(name_of(*id, nodes)));
    }

    pub(super) fn get(&self, name: &str, nodes: &[Declaration]) -> Option<NodeId> {
        self.0.find(hash(name), |id| name_of(*id, nodes) == name).copied()
    }

    /// Gives `name` to the node that will follow `nodes`, or returns the one that has it.
    pub(super) fn claim<'n>(
        &mut self,
        name: &str,
        nodes: &'n [Declaration],
    ) -> Option<&'n Declaration> {
        let name_of = |id: &NodeId| name_of(*id, nodes);
        let entry = self.0.entry(hash(name), |id| name_of(id) == name, |id| hash(name_of(id)));
        nodes.get(entry.or_insert(NodeId::new(nodes.len())).get().index())
    }

    /// Each name and its node, in no useful order.
    pub(super) fn iter<'n>(
        &self,
        nodes: &'n [Declaration],
    ) -> impl Iterator<Item = (&'n str, NodeId)> {
        self.0.iter().map(|&id| (name_of(id, nodes), id))
    }
}

fn name_of(id: NodeId, nodes: &[Declaration]) -> &str {
    &nodes[id.index()].name.text
}

fn hash(name: &str) -> u64 {
    FxBuildHasher.hash_one(name)
}
