//! Where each member of a schema is, by token.
//!
//! Entries are plain data sorted by a hash, so a saved index is used as it is read. A member's id is
//! its entry's position.

mod brackets;
mod build;
mod outline;

pub(crate) use build::{check_syntax, type_tokens};
use xxhash_rust::xxh3::{xxh3_64, xxh3_64_with_seed};

use crate::header::Header;
use crate::storage::Extent;
use crate::token::ModuleFormat;
use crate::{MemberId, Token};

pub(crate) struct Index {
    pub(crate) header: Header,
    pub(crate) format: ModuleFormat,
    pub(crate) entries: Vec<Entry>,
    /// The tokens of resources and functions, end to end. Types are many, their tokens are long,
    /// and they are only asked for by exact token, so they are known by their hash alone.
    pub(crate) tokens: String,
    /// For each bucket of keys, the position of its first entry; then the number of entries.
    buckets: Box<[u32]>,
}

/// Keys are spread evenly, so their top bits narrow a search to a few entries.
const BUCKET_BITS: u32 = 11;

fn bucket(key: u64) -> usize {
    (key >> (u64::BITS - BUCKET_BITS)) as usize
}

#[derive(Clone, Copy, bytemuck::Pod, bytemuck::Zeroable)]
#[repr(C)]
pub(crate) struct Entry {
    key: u64,
    pub(crate) json: Extent,
    token: Extent,
}

/// The part of the schema that defines a member.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Kind {
    Resource,
    Function,
    Type,
    Provider,
}

impl Kind {
    const BITS: u64 = 0b11;

    /// The top-level field that holds members of this kind.
    pub(crate) fn section(self) -> &'static str {
        match self {
            Self::Resource => "resources",
            Self::Function => "functions",
            Self::Type => "types",
            Self::Provider => "provider",
        }
    }

    /// The kind in the lowest two bits, and a hash of the name in the rest.
    fn key(self, module: &str, name: &str) -> u64 {
        let hash = xxh3_64_with_seed(name.as_bytes(), xxh3_64(module.as_bytes()));
        hash & !Self::BITS | self as u64
    }
}

impl Entry {
    pub(crate) fn kind(&self) -> Kind {
        [Kind::Resource, Kind::Function, Kind::Type, Kind::Provider]
            [(self.key & Kind::BITS) as usize]
    }
}

impl Index {
    /// `entries` must be sorted by key.
    pub(crate) fn new(
        header: Header,
        format: ModuleFormat,
        entries: Vec<Entry>,
        tokens: String,
    ) -> Self {
        let mut buckets = vec![0; (1 << BUCKET_BITS) + 1];
        entries.iter().for_each(|entry| buckets[bucket(entry.key) + 1] += 1);
        (1..buckets.len()).for_each(|next| buckets[next] += buckets[next - 1]);
        Self { header, format, entries, tokens, buckets: buckets.into() }
    }

    pub(crate) fn entry(&self, id: MemberId) -> Option<&Entry> {
        self.entries.get(id.0 as usize)
    }

    /// The schema's spelling of a resource's or function's token; empty for other members.
    pub(crate) fn token(&self, id: MemberId) -> &str {
        self.entry(id).map_or("", |entry| &self.tokens[entry.token.range()])
    }

    pub(crate) fn tokens(&self, kind: Kind) -> impl Iterator<Item = &str> {
        let entries = self.entries.iter().filter(move |entry| entry.kind() == kind);
        entries.map(|entry| &self.tokens[entry.token.range()])
    }

    /// The resource or function that a program means by `token`.
    pub(crate) fn written(&self, kind: Kind, token: Token<'_>) -> Option<MemberId> {
        let in_module = |module| {
            let mut found = self.with_key(kind.key(module, token.name));
            found.clone().rfind(|&id| self.token(id) == token.text).or_else(|| found.next())
        };
        in_module(token.module).or_else(|| in_module(self.format.canonical(token.module)))
    }

    /// The member that the schema spells `token`. A package has one provider, whatever the token.
    pub(crate) fn exact(&self, kind: Kind, token: &str) -> Option<MemberId> {
        match kind {
            Kind::Provider => self.with_key(kind.key("", "")).next(),
            Kind::Type => self.with_key(kind.key("", token)).next_back(),
            Kind::Resource | Kind::Function => {
                let parts = Token::parse(token).ok()?;
                let key = kind.key(self.format.canonical(parts.module), parts.name);
                self.with_key(key).rfind(|&id| self.token(id) == token)
            }
        }
    }

    /// The members that share `key`, in the schema's order.
    fn with_key(&self, key: u64) -> impl DoubleEndedIterator<Item = MemberId> + Clone {
        let [first, end] = [0, 1].map(|next| self.buckets[bucket(key) + next] as usize);
        let start = first + self.entries[first..end].partition_point(|entry| entry.key < key);
        let count = self.entries[start..].iter().take_while(|entry| entry.key == key).count();
        (start..start + count).map(|position| MemberId(position as u32))
    }
}
