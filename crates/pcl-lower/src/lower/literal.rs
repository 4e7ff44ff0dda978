//! Tuple and object literals.

use pcl_binder::{self as bound, EntryKey};
use pcl_types::{Field, Ty, TyKind};
use rustc_hash::FxHashMap;

use super::Lowerer;
use super::apply::Need;
use crate::{Entry, ExprId, ExprKind, Key};

impl Lowerer<'_> {
    pub(super) fn tuple(
        &mut self,
        origin: bound::ExprId,
        elements: &[bound::ExprId],
        target: Ty,
        need: Need,
    ) -> ExprId {
        let element = |(at, &element): (usize, _)| {
            let wanted = self.part_target(target, Some(pcl_types::Key::Index(at as f64)));
            self.part(element, wanted, need)
        };
        let elements: Box<[_]> = elements.iter().enumerate().map(element).collect();
        let ty = self.types.tuple(elements.iter().map(|&element| self.ty(element)));
        self.push(origin, ExprKind::Tuple(elements), ty)
    }

    /// `need` gives the need of the whole, as it bears on the entry with some name.
    pub(super) fn object(
        &mut self,
        origin: bound::ExprId,
        entries: &[bound::Entry],
        target: Ty,
        need: impl Fn(&str) -> Need,
    ) -> ExprId {
        let last: FxHashMap<_, _> =
            entries.iter().filter_map(|entry| Some((name(entry)?, entry.value))).collect();
        let winners =
            entries.iter().filter(|entry| name(entry).is_none_or(|name| last[name] == entry.value));
        let entries = winners
            .map(|entry| self.entry(entry, target, need(name(entry).unwrap_or_default())))
            .collect();
        self.object_of(origin, entries)
    }

    /// An object literal that the source does not have.
    pub(super) fn record<'n>(
        &mut self,
        origin: bound::ExprId,
        entries: impl IntoIterator<Item = (&'n str, ExprId)>,
    ) -> ExprId {
        let entry =
            |(name, value): (&str, _)| Entry { key: Key::Name(name.into()), key_span: None, value };
        self.object_of(origin, entries.into_iter().map(entry).collect())
    }

    fn object_of(&mut self, origin: bound::ExprId, entries: Box<[Entry]>) -> ExprId {
        let field = |entry: &Entry| match &entry.key {
            Key::Name(name) => Some(Field::new(name.clone(), self.ty(entry.value))),
            Key::Expr(_) => None,
        };
        let ty = match entries.iter().map(field).collect::<Option<Vec<_>>>() {
            Some(fields) => self.types.object(fields),
            None => {
                self.types.map(self.shapes.either(entries.iter().map(|entry| self.ty(entry.value))))
            }
        };
        self.push(origin, ExprKind::Object(entries), ty)
    }

    fn entry(&mut self, entry: &bound::Entry, target: Ty, need: Need) -> Entry {
        let (key, span) = match &entry.key {
            EntryKey::Name(name) => (Key::Name(name.text.clone()), name.span),
            EntryKey::Computed(key) => {
                (Key::Expr(self.lower(*key, Ty::STRING, Need::Everything)), self.bound[*key].span)
            }
        };
        let value = match name(entry) {
            Some(name) => self.property(entry.value, target, name, need),
            None => self.part(entry.value, self.part_target(target, None), need),
        };
        Entry { key, key_span: Some(span), value }
    }

    /// The value of a property of `object`. It leaves waits if the schema marks the property `plain`.
    pub(super) fn property(
        &mut self,
        value: bound::ExprId,
        object: Ty,
        name: &str,
        need: Need,
    ) -> ExprId {
        let wanted = self.part_target(object, Some(pcl_types::Key::Name(name)));
        let declaration = match self.types.kind(self.types.required(object)) {
            TyKind::Schema(object) => object.declaration(name),
            _ => None,
        };
        match declaration
            .map(|property| &property.ty)
            .filter(|ty| ty.plain && need != Need::Everything)
        {
            Some(ty) => self.lower(value, wanted, plain_need(&ty.kind)),
            None => self.part(value, wanted, need),
        }
    }

    fn part(&mut self, part: bound::ExprId, wanted: Ty, whole: Need) -> ExprId {
        if whole == Need::Everything {
            self.lower(part, wanted, whole)
        } else {
            self.closed(part, wanted)
        }
    }
}

fn plain_need(kind: &pcl_schema::TypeKind) -> Need {
    match kind {
        pcl_schema::TypeKind::Array(element) | pcl_schema::TypeKind::Map(element)
            if element.plain =>
        {
            Need::Everything
        }
        _ => Need::Outside,
    }
}

fn name(entry: &bound::Entry) -> Option<&str> {
    match &entry.key {
        EntryKey::Name(name) => Some(&name.text),
        EntryKey::Computed(_) => None,
    }
}
