//! Builds the index of a schema from its text.

use serde::de::IgnoredAny;

use super::outline::Outline;
use super::{Entry, Index, Kind};
use crate::Token;
use crate::header::Header;
use crate::json::{Flaw, Result};
use crate::storage::{self, Extent, Storage};
use crate::token::ModuleFormat;

impl Index {
    pub(crate) fn build(storage: &dyn Storage) -> Result<Self> {
        let outline = Outline::read(storage)?;
        Self::from_outline(&outline, storage)
            .map_err(|flaw| check_syntax(storage).err().unwrap_or(flaw))
    }

    fn from_outline(outline: &Outline, storage: &dyn Storage) -> Result<Self> {
        let place = |name: &str| Ok(outline.section(name)?.map(|(extent, _)| extent));
        let header = Header::read(&outline.root.object()?, storage, place)?;
        let mut builder =
            Builder { format: header.format()?, entries: Vec::new(), tokens: String::new() };
        builder.add(Kind::Provider, "", place("provider")?.unwrap_or_default());
        for kind in [Kind::Resource, Kind::Function, Kind::Type] {
            let Some((_, layer)) = outline.section(kind.section())? else { continue };
            let members = layer.entries().map_err(|flaw| flaw.within(kind.section()))?;
            members.for_each(|(token, json)| builder.add(kind, &token, json));
        }
        let Builder { format, mut entries, tokens } = builder;
        entries.sort_unstable_by_key(|entry| (entry.key, entry.json.start));
        Ok(Self::new(header, format, entries, tokens))
    }
}

struct Builder {
    format: ModuleFormat,
    entries: Vec<Entry>,
    tokens: String,
}

impl Builder {
    fn add(&mut self, kind: Kind, token: &str, json: Extent) {
        let start = self.tokens.len() as u32;
        let key = match kind {
            Kind::Provider | Kind::Type => kind.key("", token),
            Kind::Resource | Kind::Function => {
                let Ok(parts) = Token::parse(token) else { return };
                self.tokens.push_str(token);
                kind.key(self.format.canonical(parts.module), parts.name)
            }
        };
        let token = Extent { start, len: self.tokens.len() as u32 - start };
        self.entries.push(Entry { key, json, token });
    }
}

/// The tokens of all types, which the index does not keep.
pub(crate) fn type_tokens(storage: &dyn Storage) -> Result<Vec<String>> {
    let outline = Outline::read(storage)?;
    let Some((_, layer)) = outline.section(Kind::Type.section())? else { return Ok(Vec::new()) };
    Ok(layer.entries()?.map(|(token, _)| token.into_owned()).collect())
}

/// Parses the whole text, which is slow, to say where it stops being JSON.
pub(crate) fn check_syntax(storage: &dyn Storage) -> Result<()> {
    let text = storage::read_all(storage)?;
    let parsed = serde_json::from_slice::<IgnoredAny>(&text);
    parsed.map(drop).map_err(|error| Flaw::new(format!("not valid JSON: {error}")))
}
