//! The table in which types are interned.

use std::fmt;
use std::hash::{BuildHasher, Hash, Hasher};
use std::sync::Arc;

use hashbrown::HashTable;
use once_cell::race::OnceBox;
use parking_lot::Mutex;
use pcl_schema::{LoadError, Loader};
use rustc_hash::{FxBuildHasher, FxHashMap};
use smallvec::SmallVec;
use smol_str::SmolStr;

use crate::convert::Query;
use crate::kind::{PRIMITIVES, compare_names};
use crate::memo::Memo;
use crate::schema::Expansion;
use crate::{Constant, Field, Grade, Ty, TyKind};

/// Types deeper than this become `dynamic`. Only a long chain of names, each wrapping the last,
/// gets there: it is twice what one expression may nest.
const MAX_DEPTH: u16 = 1024;

/// Room for the types of a small program, which then never rehashes.
const INITIAL_CAPACITY: usize = 100;

/// The types of one program and its components.
///
/// The table only grows, and does so behind a shared reference, so a finished program can still
/// be asked about parts of a schema that checking never reached.
pub struct Types {
    entries: boxcar::Vec<Entry>,
    ids: Mutex<HashTable<(u32, Ty)>>,
    pub(crate) grades: Mutex<FxHashMap<Query, Grade>>,
    /// The joins of the parts of wide tuples and objects, by the grade that each needed.
    pub(crate) joins: Mutex<FxHashMap<(Ty, Grade), Ty>>,
    pub(crate) unresolved: Mutex<Vec<LoadError>>,
    pub(crate) loader: Arc<dyn Loader>,
    pub(crate) all_properties_optional: bool,
}

/// Checking a large program mostly waits for memory, so this is kept to one line of the cache.
pub(crate) struct Entry {
    kind: TyKind,
    facts: Facts,
    /// The other member, if this is a union of that and `none`; else `none`.
    pub(crate) present: Ty,
    /// This type without its promises, and without any eventual.
    pub(crate) awaited: [Memo; 2],
    /// What has been worked out about a schema object.
    pub(crate) expansion: OnceBox<Expansion>,
}

/// What is known of a type without walking it.
#[derive(Clone, Copy, Default)]
pub(crate) struct Facts {
    depth: u16,
    /// Which of the bits below hold for some part of it.
    holds: u8,
}

impl Facts {
    const OUTPUT: u8 = 1;
    const PROMISE: u8 = 2;
    const ERROR: u8 = 4;

    fn holding(holds: u8) -> Self {
        Self { depth: 0, holds }
    }

    fn around(self, part: Self) -> Self {
        Self { depth: self.depth.max(part.depth + 1), holds: self.holds | part.holds }
    }

    pub(crate) fn holds_output(self) -> bool {
        self.holds & Self::OUTPUT != 0
    }

    pub(crate) fn holds_promise(self) -> bool {
        self.holds & Self::PROMISE != 0
    }
}

impl Types {
    /// An empty table that follows references between packages through `loader`.
    pub fn new(loader: Arc<dyn Loader>) -> Self {
        Self {
            entries: boxcar::Vec::new(),
            ids: Mutex::new(HashTable::with_capacity(INITIAL_CAPACITY)),
            grades: Mutex::default(),
            joins: Mutex::default(),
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
        self.facts(ty).holds & Facts::ERROR != 0
    }

    /// The type of exactly `value`.
    pub fn constant(&self, value: Constant) -> Ty {
        match value {
            Constant::Bool(true) => Ty::TRUE,
            Constant::Bool(false) => Ty::FALSE,
            Constant::String(text) => self.string_constant(&text),
            Constant::Number(_) => self.intern(TyKind::Constant(value)),
        }
    }

    /// The type of exactly `text`.
    pub fn string_constant(&self, text: &str) -> Ty {
        self.find_or_add(
            FxBuildHasher.hash_one(text),
            |known| matches!(known, TyKind::Constant(Constant::String(known)) if known == text),
            || TyKind::Constant(Constant::String(text.into())),
        )
    }

    /// A type that is known only by its name, and converts only to itself.
    pub fn opaque(&self, name: impl Into<SmolStr>) -> Ty {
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
        let elements: SmallVec<[Ty; 16]> = elements.into_iter().collect();
        self.find_or_add(
            FxBuildHasher.hash_one(&elements[..]),
            |known| matches!(known, TyKind::Tuple(known) if **known == *elements),
            || TyKind::Tuple(elements[..].into()),
        )
    }

    /// An object with the given properties. Of two with one name, the later wins.
    pub fn object(&self, fields: impl IntoIterator<Item = Field>) -> Ty {
        let fields: Vec<Field> = fields.into_iter().collect();
        self.object_of(fields.iter().map(|field| (&field.name, field.ty)))
    }

    /// As [`Types::object`], copying no name unless the type is new.
    pub fn object_of<'n>(&self, fields: impl IntoIterator<Item = (&'n SmolStr, Ty)>) -> Ty {
        let mut fields: SmallVec<[_; 16]> =
            fields.into_iter().map(|(name, ty)| (name.as_str(), ty, name)).collect();
        fields.sort_by(|a, b| compare_names(a.0, b.0));
        fields.dedup_by(|later, earlier| {
            let repeated = later.0 == earlier.0;
            if repeated {
                earlier.1 = later.1;
            }
            repeated
        });
        let mut hasher = FxBuildHasher.build_hasher();
        fields.iter().for_each(|(name, ty, _)| (name, ty).hash(&mut hasher));
        let is_same = |known: &[Field]| {
            let same = |(a, b): (&Field, &(&str, Ty, _))| a.ty == b.1 && a.name == b.0;
            known.len() == fields.len() && known.iter().zip(&fields).all(same)
        };
        let copy = || fields.iter().map(|&(_, ty, name)| Field::new(name.clone(), ty)).collect();
        self.find_or_add(
            hasher.finish(),
            |known| matches!(known, TyKind::Object(known) if is_same(known)),
            || TyKind::Object(copy()),
        )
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
        let primitive = Facts::holding(if ty == Ty::ERROR { Facts::ERROR } else { 0 });
        self.entry(ty).map_or(primitive, |entry| entry.facts)
    }

    /// The id of `kind`, which is in normal form and has no constructor that looks it up itself.
    pub(crate) fn intern(&self, kind: TyKind) -> Ty {
        self.find_or_add(FxBuildHasher.hash_one(&kind), |known| *known == kind, || kind.clone())
    }

    #[inline]
    pub(crate) fn find_or_add(
        &self,
        hash: u64,
        is_it: impl Fn(&TyKind) -> bool,
        make: impl FnOnce() -> TyKind,
    ) -> Ty {
        let (mut ids, hash) = (self.ids.lock(), hash as u32);
        match ids.find(spread(hash), |&(seen, ty)| seen == hash && is_it(self.kind(ty))) {
            Some(&(_, ty)) => ty,
            None => self.add(&mut ids, hash, make()),
        }
    }

    fn add(&self, ids: &mut HashTable<(u32, Ty)>, hash: u32, kind: TyKind) -> Ty {
        let facts = self.facts_of(&kind);
        if facts.depth > MAX_DEPTH {
            return Ty::DYNAMIC;
        }
        let present = match &kind {
            TyKind::Union(members) if let [Ty::NONE, only] | [only, Ty::NONE] = **members => only,
            _ => Ty::NONE,
        };
        let entry =
            Entry { kind, facts, present, awaited: Default::default(), expansion: OnceBox::new() };
        let ty = Ty((PRIMITIVES.len() + self.entries.push(entry)) as u32);
        ids.insert_unique(spread(hash), (hash, ty), |&(hash, _)| spread(hash));
        ty
    }

    fn facts_of(&self, kind: &TyKind) -> Facts {
        let around = |facts: Facts, part: &Ty| facts.around(self.facts(*part));
        match kind {
            TyKind::List(part) | TyKind::Set(part) | TyKind::Map(part) => {
                around(Facts::default(), part)
            }
            TyKind::Tuple(parts) | TyKind::Union(parts) => {
                parts.iter().fold(Facts::default(), around)
            }
            TyKind::Object(fields) => {
                fields.iter().map(|field| &field.ty).fold(Facts::default(), around)
            }
            TyKind::Output(part) => around(Facts::holding(Facts::OUTPUT), part),
            TyKind::Promise(part) => around(Facts::holding(Facts::PROMISE), part),
            TyKind::Schema(object) if object.holds_outputs() => Facts::holding(Facts::OUTPUT),
            _ => Facts::default(),
        }
    }
}

/// The table reads both ends of a hash, of which only half is kept.
fn spread(hash: u32) -> u64 {
    u64::from(hash) << 32 | u64::from(hash)
}

impl fmt::Debug for Types {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Types").field("len", &self.entries.count()).finish_non_exhaustive()
    }
}
