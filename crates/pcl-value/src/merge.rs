//! Laying one value over another.

use crate::{Kind, Marks, Object, Value, descend};

impl Value {
    /// This value with `update` laid over it: objects key by key and lists position by position.
    ///
    /// What `update` does not mention is kept, and what was secret stays secret.
    #[must_use]
    pub fn merged(&self, update: &Self) -> Self {
        let merged: Self = match (&self.kind, &update.kind) {
            (Kind::Object(base), Kind::Object(update)) => descend(|| base.merged(update)).into(),
            (Kind::List(base), Kind::List(update)) => descend(|| {
                let both = base.iter().zip(update.iter()).map(|(base, update)| base.merged(update));
                let longer = if base.len() > update.len() { base } else { update };
                let rest = longer[both.len()..].iter().cloned();
                both.chain(rest).collect::<Vec<_>>().into()
            }),
            _ if self.holds_secret() => return update.clone().secret(),
            _ => return update.clone(),
        };
        merged.marked(&update.marks).marked(&Marks::new(self.is_secret(), []))
    }
}

impl Object {
    /// As [`Value::merged`].
    #[must_use]
    pub fn merged(&self, update: &Self) -> Self {
        let updated = update.iter().map(|(key, update)| {
            (key.clone(), self.get(key).map_or_else(|| update.clone(), |base| base.merged(update)))
        });
        self.entries().iter().cloned().chain(updated).collect()
    }
}
