//! Property paths, such as those of `ignoreChanges`, which the binder keeps as text alone.

use pcl::diagnostics::TextRange;
use pcl::syntax::{ExprKind, Step, StepKind};
use pcl::types::Key;

use super::entries::input_and_instance_types;
use super::{Cursor, Owner, Place, Site, View};

impl<'a> View<'a> {
    /// The name under the cursor, if that is in a path.
    pub(super) fn property_path(&self, cursor: &Cursor<'a>) -> Option<Place<'a>> {
        let option = self.enclosing_option(cursor).filter(|option| option.takes_paths())?;
        let (inputs, instance) = input_and_instance_types(self.enclosing_node(cursor)?)?;
        let roots =
            if option.sees_outputs() { self.types.union([inputs, instance]) } else { inputs };
        let path = cursor.exprs.get(1)?;
        let (root, steps) = match path.kind {
            ExprKind::Name => (path.range, &[][..]),
            ExprKind::Traversal { base, steps } => (self.tree[base].range, &self.tree[steps]),
            _ => return None,
        };
        let mut found = (root, roots);
        let mut key = Key::Name(&self.text[root]);
        for step in steps.iter().take_while(|step| step.range.start < cursor.offset) {
            let receiver = self.types.step(found.1, key).ok()?.ty;
            (found.0, key) = self.literal_step(step)?;
            found.1 = receiver;
        }
        let is_quoted = self.text[..found.0.start as usize].ends_with('"');
        Some(Place { range: found.0, is_quoted, site: Site::Property(Owner::Value(found.1)) })
    }

    fn literal_step(&self, step: &Step) -> Option<(TextRange, Key<'a>)> {
        let name = match step.kind {
            StepKind::Attribute(name) => name?,
            StepKind::Index(key) | StepKind::LegacyIndex(key) => match self.tree[key].kind {
                ExprKind::String(text) => text.range,
                _ => return Some((TextRange::default(), Key::Index(0.0))),
            },
            StepKind::Splat { .. } => return None,
        };
        Some((name, Key::Name(&self.text[name])))
    }
}
