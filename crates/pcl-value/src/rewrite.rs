//! Walks that meet each shared part once and keep it shared.

use std::convert::Infallible;

use rustc_hash::{FxHashMap, FxHashSet};

use crate::summary::Holds;
use crate::{Kind, Marks, Resource, Value, descend};

impl Value {
    /// The value with every number rounded to a double, as when it is stored or sent.
    #[must_use]
    pub fn rounded(&self) -> Self {
        self.clone().into_rounded()
    }

    /// As [`Value::rounded`], copying only the collections that have other owners.
    #[must_use]
    #[inline]
    pub fn into_rounded(mut self) -> Self {
        self.round(&mut Rewritten::default());
        self
    }

    #[inline]
    fn round(&mut self, rewritten: &mut Rewritten) {
        if let Kind::Number(number) = &mut self.kind {
            number.round();
        } else if self.holds(Holds::WIDE_NUMBER) {
            self.round_parts(rewritten);
        }
    }

    fn round_parts(&mut self, rewritten: &mut Rewritten) {
        let is_done = match &mut self.kind {
            Kind::List(list) => list.0.edit(|part| part.round(rewritten)),
            Kind::Object(object) => object.0.edit(|part| part.round(rewritten)),
            _ => true,
        };
        if !is_done {
            let Ok(copy) =
                self.rewrite_with(Holds::WIDE_NUMBER, &mut Self::into_rounded, rewritten);
            *self = copy;
        }
    }

    /// The value with no marks at any depth.
    #[must_use]
    pub fn unmarked(&self) -> Self {
        self.rewrite(Holds::MARK, |part| part.with_marks(Marks::NONE))
    }

    /// The value with no dependencies at any depth. Secrets stay secret.
    #[must_use]
    pub fn without_dependencies(&self) -> Self {
        self.rewrite(Holds::MARK, |part| {
            let marks = if part.is_secret() { Marks::secret() } else { Marks::NONE };
            part.with_marks(marks)
        })
    }

    /// The value with no dependencies on the whole resources in it. Other parts keep theirs.
    #[must_use]
    pub fn with_independent_resources(&self) -> Self {
        self.rewrite(Holds::RESOURCE, |part| match part.kind {
            Kind::Resource(_) => part.without_dependencies(),
            _ => part,
        })
    }

    /// The value with the string `[secret]`, still marked secret, in place of each secret.
    #[must_use]
    pub fn masked(&self) -> Self {
        self.rewrite(Holds::SECRET, |part| {
            if part.is_secret() { Self::from("[secret]").with_marks(part.marks) } else { part }
        })
    }

    /// The value with each resource in it replaced by what `change` gives. Marks stay.
    #[must_use]
    pub fn map_resources(&self, mut change: impl FnMut(&Resource) -> Self) -> Self {
        self.rewrite(Holds::RESOURCE, |part| match &part.kind {
            Kind::Resource(resource) => change(resource).marked(&part.marks),
            _ => part,
        })
    }

    /// Calls `found` with each resource in the value, but not with those in their states.
    pub fn for_each_resource(&self, mut found: impl FnMut(&Resource)) {
        self.visit(Holds::RESOURCE, &mut |part| {
            part.as_resource().into_iter().for_each(&mut found)
        });
    }

    /// Rebuilds, from the leaves up, the parts that hold something `wanted`.
    fn rewrite(&self, wanted: Holds, mut change: impl FnMut(Self) -> Self) -> Self {
        let mut rewritten = Rewritten::default();
        let Ok(value) = self.rewrite_with(wanted, &mut change, &mut rewritten);
        value
    }

    #[inline]
    fn rewrite_with(
        &self,
        wanted: Holds,
        change: &mut impl FnMut(Self) -> Self,
        rewritten: &mut Rewritten,
    ) -> Result<Self, Infallible> {
        if !self.holds(wanted) {
            return Ok(self.clone());
        }
        if !matches!(self.kind, Kind::List(_) | Kind::Object(_)) {
            return Ok(change(self.clone()));
        }
        let parts = |part: &Self, rewritten: &mut _| part.rewrite_with(wanted, change, rewritten);
        let value = rewritten.map_parts(self, parts)?;
        Ok(change(value.with_marks(self.marks.clone())))
    }

    /// Calls `found` with each part that is or holds something `wanted`.
    pub(crate) fn visit(&self, wanted: Holds, found: &mut impl FnMut(&Self)) {
        let mut seen = FxHashSet::default();
        let (mut next, mut waiting) = (Some(self), Vec::new());
        while let Some(value) = next {
            found(value);
            if value.shared_address().is_none_or(|address| seen.insert(address)) {
                let holds_it = |part: &&Self| part.holds(wanted);
                match &value.kind {
                    Kind::List(list) => waiting.extend(list.iter().filter(holds_it)),
                    Kind::Object(object) => waiting.extend(object.values().filter(holds_it)),
                    _ => {}
                }
            }
            next = waiting.pop();
        }
    }

    /// An identity for a list or object that a walk may meet more than once, or `None`.
    ///
    /// Remembering results by it keeps a walk linear in the memory that a value takes.
    #[inline]
    pub fn shared_address(&self) -> Option<usize> {
        match &self.kind {
            Kind::List(list) => list.0.shared_address(),
            Kind::Object(object) => object.0.shared_address(),
            _ => None,
        }
    }
}

/// What one walk has made of the shared collections that it met. The original is kept beside
/// each result, so that its address is not reused.
#[derive(Default)]
pub(crate) struct Rewritten(FxHashMap<usize, (Value, Value)>);

impl Rewritten {
    /// `value` without its own marks, and with `change` applied to its elements or entries.
    #[inline]
    pub(crate) fn map_parts<E>(
        &mut self,
        value: &Value,
        mut change: impl FnMut(&Value, &mut Self) -> Result<Value, E>,
    ) -> Result<Value, E> {
        match &value.kind {
            Kind::List(list) => self.once(value, |this| {
                let mut items = Vec::with_capacity(list.len());
                for item in list.iter() {
                    items.push(change(item, this)?);
                }
                Ok(items.into())
            }),
            Kind::Object(object) => {
                self.once(value, |this| Ok(object.try_map(|_, part| change(part, this))?.into()))
            }
            leaf => Ok(Value::new(leaf.clone())),
        }
    }

    /// What `make` gave, or gives now, for the collection `value`.
    pub(crate) fn once<E>(
        &mut self,
        value: &Value,
        make: impl FnOnce(&mut Self) -> Result<Value, E>,
    ) -> Result<Value, E> {
        let address = value.shared_address();
        if let Some((_, made)) = address.and_then(|address| self.0.get(&address)) {
            return Ok(made.clone());
        }
        let made = descend(|| make(self))?;
        if let Some(address) = address {
            self.0.insert(address, (value.clone(), made.clone()));
        }
        Ok(made)
    }
}
