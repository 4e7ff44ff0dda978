//! Branches that are not taken. They are evaluated for their marks, and for which parts are strings.

use pcl::program::NodeKind;

use super::Interpreter;
use crate::fault::Result;

impl Interpreter<'_, '_> {
    /// Runs `body` only for the value that it yields: it sends nothing, and its failure is nothing.
    pub(super) fn untaken<T>(&mut self, body: impl FnOnce(&mut Self) -> Result<T>) -> Option<T> {
        let outer = std::mem::replace(&mut self.untaken, true);
        let result = self.unexplained(body);
        self.untaken = outer;
        result.ok()
    }

    /// Runs `body`, whose faults are never shown and so need no label or help.
    pub(super) fn unexplained<T>(&mut self, body: impl FnOnce(&mut Self) -> T) -> T {
        let outer = std::mem::replace(&mut self.explains, false);
        let result = body(self);
        self.explains = outer;
        result
    }

    /// Whether any value in this declaration can have a mark: only if it reads or makes one.
    #[inline]
    pub(super) fn may_meet_marks(&mut self) -> bool {
        let (node, scope) = (self.node, self.scope);
        *self.may_meet_marks.get_or_insert_with(|| {
            let mut read = node.dependencies.iter().map(|id| &scope.values[id.index()]);
            matches!(node.kind, NodeKind::Hook(_))
                || scope.plan.makes_marks(node)
                || read.any(|value| value.holds_marks() || value.holds_resource())
        })
    }
}
