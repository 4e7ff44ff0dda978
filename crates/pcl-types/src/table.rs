//! The table in which types are interned.

use std::fmt;
use std::hash::BuildHasher;
use std::sync::{Arc, OnceLock};

use hashbrown::HashTable;
use parking_lot::Mutex;
use pcl_schema::{LoadError, Loader};
use rustc_hash::{FxBuildHasher, FxHashMap};

use crate::convert::Query;
use crate::kind::PRIMITIVES;
use crate::{Constant, Eventual, Field, Grade, Ty, TyKind};

/// Types deeper than this become `dynamic`. Only a long chain of names, each wrapping the last,
/// gets there: it is twice what one expression may nest.
const MAX_DEPTH: u16 = 1024;

/// The types of one program and its components.
///
/// The table only grows, and does so behind a shared reference, so a finished program can still
/// be asked about parts of a schema that checking never reached.
pub struct Types {
    entries: boxcar::Vec<Entry>,
    ids: Mutex<HashTable<(u64, Ty)>>,
    pub(crate) grades: Mutex<FxHashMap<Query, Grade>>,
    pub(crate) unresolved: Mutex<Vec<LoadError>>,
    pub(crate) loader: Arc<dyn Loader>,
    pub(crate) all_properties_optional: bool,
}

pub(crate) struct Entry {
    kind: TyKind,
    facts: Facts,
    /// This type without its promises, and without any eventual.
    pub(crate) awaited: [OnceLock<Ty>; 2],
    /// The properties of a schema object.
    pub(crate) fields: OnceLock<Box<[Field]>>,
}

/// What is known of a type without walking it.
#[derive(Clone, Copy, Default)]
pub(crate) struct Facts {
    depth: u16,
    pub(crate) holds_output: bool,
    pub(crate) holds_promise: bool,
    holds_error: bool,
}

impl Facts {
    fn around(self, part: Self) -> Self {
        Self {
            depth: self.depth.max(part.depth + 1),
            holds_output: self.holds_output | part.holds_output,
            holds_promise: self.holds_promise | part.holds_promise,
            holds_error: self.holds_error | part.holds_error,
        }
    }
}

impl Types {
    /// An empty table that follows references between packages through `loader`.
    pub fn new(loader: Arc<dyn Loader>) -> Self {
        Self {
            entries: boxcar::Vec::new(),
            ids: Mutex::default(),
            grades: Mutex::default(),
            unresolved: Mutex::default(),
            loader,
            all_properties_optional: false,
        }
    }

    /// Treats every input, and every property of a schema's object types, as optional.
    #[must_use]
    pub fn with_all_properties_optional(mut self, optional: bool) -> Self {
        self.all_properties_optional = optional;
        self
    }

    /// Where packages come from.
    pub fn loader(&self) -> &Arc<dyn Loader> {
        &self.loader
    }

    /// The structure of `ty`.
    #[inline]
    pub fn kind(&self, ty: Ty) -> &TyKind {
        self.entry(ty).map_or_else(|| &PRIMITIVES[ty.0 as usize], |entry| &entry.kind)
    }

    /// Whether any part of `ty` stands for an error that was already reported.
    pub fn holds_error(&self, ty: Ty) -> bool {
        self.facts(ty).holds_error
    }

    /// The type of exactly `value`.
    pub fn constant(&self, value: Constant) -> Ty {
        self.intern(TyKind::Constant(value))
    }

    /// A type that is known only by its name, and converts only to itself.
    pub fn opaque(&self, name: impl Into<smol_str::SmolStr>) -> Ty {
        self.intern(TyKind::Opaque(name.into()))
    }

    /// `list(element)`.
    pub fn list(&self, element: Ty) -> Ty {
        self.intern(TyKind::List(element))
    }

    /// `set(element)`.
    pub fn set(&self, element: Ty) -> Ty {
        self.intern(TyKind::Set(element))
    }

    /// `map(element)`.
    pub fn map(&self, element: Ty) -> Ty {
        self.intern(TyKind::Map(element))
    }

    /// `tuple(elements..)`.
    pub fn tuple(&self, elements: impl IntoIterator<Item = Ty>) -> Ty {
        self.intern(TyKind::Tuple(elements.into_iter().collect()))
    }

    /// An object with the given properties. Of two with one name, the later wins.
    pub fn object(&self, fields: impl IntoIterator<Item = Field>) -> Ty {
        let mut fields: Vec<Field> = fields.into_iter().collect();
        fields.sort_by(|a, b| a.name.cmp(&b.name));
        fields.dedup_by(|later, earlier| {
            let repeated = later.name == earlier.name;
            if repeated {
                earlier.ty = later.ty;
            }
            repeated
        });
        self.intern(TyKind::Object(fields.into()))
    }

    /// The base type of a constant; any other type as it is.
    pub fn widen(&self, ty: Ty) -> Ty {
        match self.kind(ty) {
            TyKind::Constant(value) => value.base(),
            _ => ty,
        }
    }

    #[inline]
    pub(crate) fn entry(&self, ty: Ty) -> Option<&Entry> {
        (ty.0 as usize).checked_sub(PRIMITIVES.len()).map(|index| &self.entries[index])
    }

    #[inline]
    pub(crate) fn facts(&self, ty: Ty) -> Facts {
        let primitive = Facts { holds_error: ty == Ty::ERROR, ..Facts::default() };
        self.entry(ty).map_or(primitive, |entry| entry.facts)
    }

    /// The id of `kind`, which is already in normal form and not a primitive.
    pub(crate) fn intern(&self, kind: TyKind) -> Ty {
        let hash = FxBuildHasher.hash_one(&kind);
        let mut ids = self.ids.lock();
        if let Some(&(_, ty)) = ids.find(hash, |&(seen, ty)| seen == hash && *self.kind(ty) == kind)
        {
            return ty;
        }
        let facts = self.facts_of(&kind);
        if facts.depth > MAX_DEPTH {
            return Ty::DYNAMIC;
        }
        let entry = Entry { kind, facts, awaited: Default::default(), fields: OnceLock::new() };
        let ty = Ty((PRIMITIVES.len() + self.entries.push(entry)) as u32);
        ids.insert_unique(hash, (hash, ty), |&(hash, _)| hash);
        ty
    }

    fn facts_of(&self, kind: &TyKind) -> Facts {
        let around = |facts: Facts, part: &Ty| facts.around(self.facts(*part));
        let holding = |eventual| Facts {
            holds_output: eventual == Some(Eventual::Output),
            holds_promise: eventual == Some(Eventual::Promise),
            ..Facts::default()
        };
        match kind {
            TyKind::List(part) | TyKind::Set(part) | TyKind::Map(part) => {
                around(holding(None), part)
            }
            TyKind::Tuple(parts) | TyKind::Union(parts) => parts.iter().fold(holding(None), around),
            TyKind::Object(fields) => {
                fields.iter().map(|field| &field.ty).fold(holding(None), around)
            }
            TyKind::Output(part) => around(holding(Some(Eventual::Output)), part),
            TyKind::Promise(part) => around(holding(Some(Eventual::Promise)), part),
            TyKind::Schema(object) if object.holds_outputs() => holding(Some(Eventual::Output)),
            _ => holding(None),
        }
    }
}

impl fmt::Debug for Types {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Types").field("len", &self.entries.count()).finish_non_exhaustive()
    }
}
