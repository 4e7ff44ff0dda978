//! Tuple and object literals, and `for` expressions.

use pcl_diagnostics::{Code, Diagnostic, Span, TextRange};
use pcl_syntax::{self as syntax, ObjectKey};
use pcl_types::{Constant, Eventual, Iteration, Ty, TyKind};
use rustc_hash::FxHashMap;
use smol_str::ToSmolStr;

use super::Typed;
use crate::binder::{Binder, Context};
use crate::expect::Place;
use crate::wording::Quoted;
use crate::{Entry, EntryKey, ExprId, ExprKind, For, Loop, Name, VariableKind};

impl Binder<'_> {
    pub(super) fn bind_tuple(&mut self, elements: &[syntax::ExprId]) -> Typed {
        let elements = self.bind_all(elements);
        let ty = self.types.tuple(elements.iter().map(|&element| self[element].ty));
        (ExprKind::Tuple(elements), ty)
    }

    pub(super) fn bind_object(&mut self, object: syntax::Object, span: Span) -> Typed {
        let items = &self.file.tree[object.items];
        let mut entries = Vec::with_capacity(items.len());
        for item in items.iter().filter(|item| !item.key_only) {
            entries.push(Entry { key: self.bind_key(item.key), value: self.bind_expr(item.value) });
        }
        if object.broken || entries.len() < items.len() {
            self.disregarded.insert(span);
            return (ExprKind::Object(entries.into()), Ty::ERROR);
        }
        self.object_of(entries.into())
    }

    pub(crate) fn object_of(&mut self, entries: Box<[Entry]>) -> Typed {
        let computed = || entries.iter().filter_map(Entry::computed_key);
        if computed().next().is_some() {
            let values: Vec<Ty> = entries.iter().map(|entry| self[entry.value].ty).collect();
            let ty = self.lift(self.types.map(self.types.join(&values)), computed());
            self.report_repeated_keys(&entries);
            return (ExprKind::Object(entries), ty);
        }
        let fields = entries.iter().filter_map(Entry::named);
        let ty = self.types.object_of(fields.map(|(name, value)| (&name.text, self[value].ty)));
        if self.types.fields(ty).len() < entries.len() {
            self.report_repeated_keys(&entries);
        }
        (ExprKind::Object(entries), ty)
    }

    fn bind_key(&mut self, key: ObjectKey) -> EntryKey {
        let key = match key {
            ObjectKey::Word(word) => return EntryKey::Name(self.file.word(word)),
            ObjectKey::Expr(key) => key,
        };
        if let syntax::ExprKind::String(text) = self.file.tree[key].kind {
            return EntryKey::Name(self.file.string(text));
        }
        let key = self.bind_expr(key);
        let text = match (&self[key].kind, self.types.kind(self[key].ty)) {
            (ExprKind::String(_), TyKind::Constant(Constant::String(text))) => text.clone(),
            (ExprKind::Number(_) | ExprKind::Bool(_), TyKind::Constant(value)) => {
                value.to_smolstr()
            }
            _ => {
                self.expect(key, Ty::STRING, Place::new(format_args!("a key")));
                return EntryKey::Computed(key);
            }
        };
        EntryKey::Name(Name { text, span: self[key].span })
    }

    fn report_repeated_keys(&mut self, entries: &[Entry]) {
        let mut seen = FxHashMap::default();
        for (name, _) in entries.iter().filter_map(Entry::named) {
            let Some(earlier) = seen.insert(&name.text, name.span) else { continue };
            self.disregarded.insert(earlier);
            let diagnostic = Diagnostic::new(
                Code::DuplicateKey,
                format!("the key {} is set twice", Quoted(&name.text)),
            );
            self.report(
                diagnostic
                    .primary(name.span, "this value wins")
                    .secondary(earlier, "this one is dropped"),
            );
        }
    }

    pub(super) fn bind_for(&mut self, each: &syntax::For, span: Span) -> Typed {
        let (over, eventual) =
            self.bind_loop(each.key_variable, each.value_variable, each.collection, span);
        let (key, value, condition) = self.in_loop(over, |binder| {
            let conditional = binder.context.conditional || each.condition.is_some();
            let (key, value) = binder.within(Context { conditional, ..binder.context }, |binder| {
                (each.key.map(|key| binder.bind_expr(key)), binder.bind_expr(each.value))
            });
            (key, value, each.condition.map(|condition| binder.bind_condition(condition)))
        });
        let types = self.types;
        let element = if each.grouped { types.list(self[value].ty) } else { self[value].ty };
        let collection = match key {
            Some(key) => {
                self.expect(key, Ty::STRING, Place::new(format_args!("a key")));
                types.map(element)
            }
            None => types.list(element),
        };
        let ty = self.lift(types.wrap(collection, eventual), key.into_iter().chain(condition));
        (ExprKind::For(Box::new(For { over, key, value, grouped: each.grouped, condition })), ty)
    }

    /// Binds the head of a loop. Also returns the eventual around its collection.
    pub(super) fn bind_loop(
        &mut self,
        key: Option<TextRange>,
        value: TextRange,
        collection: syntax::ExprId,
        scope: Span,
    ) -> (Loop, Option<Eventual>) {
        let collection = self.bind_expr(collection);
        let iteration = self.iterate(self[collection].ty, self[collection].span);
        let (key, value) = (key.map(|key| self.file.word(key)), self.file.word(value));
        if key.as_ref().is_some_and(|key| key.text == value.text) {
            let message = format!("the key and the value are both called {}", Quoted(&value.text));
            self.report(Diagnostic::new(Code::DuplicateName, message).primary(value.span, ""));
        }
        let scope =
            TextRange::new(self[collection].span.range.end, scope.range.end).in_file(scope.file);
        let key = key.map(|key| self.add_variable(key, VariableKind::Loop, iteration.key, scope));
        let value = self.add_variable(value, VariableKind::Loop, iteration.value, scope);
        (Loop { key, value, collection }, iteration.eventual)
    }

    pub(super) fn in_loop<T>(&mut self, over: Loop, bind: impl FnOnce(&mut Self) -> T) -> T {
        self.with_variables(over.key.into_iter().chain([over.value]), bind)
    }

    pub(super) fn iterate(&mut self, ty: Ty, span: Span) -> Iteration {
        self.types.iterate(ty).unwrap_or_else(|| {
            let message =
                format!("expected a list, map or object, found `{}`", self.types.brief(ty));
            let diagnostic =
                Diagnostic::new(Code::NotIterable, message).primary(span, "this has no elements");
            let is_number =
                self.types.conversion(self.types.peel(ty).0, Ty::NUMBER) == pcl_types::Grade::Safe;
            let diagnostic =
                if is_number { diagnostic.help("to count, use `range(..)`") } else { diagnostic };
            let unknown = self.report_excusable(diagnostic, self.lenient.skip_range_checks);
            Iteration { key: unknown, value: unknown, eventual: self.types.peel(ty).1 }
        })
    }
}

impl Entry {
    /// The key and value, if the key is a bare word or a literal.
    pub fn named(&self) -> Option<(&Name, ExprId)> {
        match &self.key {
            EntryKey::Name(name) => Some((name, self.value)),
            EntryKey::Computed(_) => None,
        }
    }

    /// The key, if it is computed.
    pub fn computed_key(&self) -> Option<ExprId> {
        match self.key {
            EntryKey::Name(_) => None,
            EntryKey::Computed(key) => Some(key),
        }
    }
}
