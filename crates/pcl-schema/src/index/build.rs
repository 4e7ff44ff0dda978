//! Builds the index of a schema from its text.

use serde::de::IgnoredAny;

use super::outline::Outline;
use super::{Entry, Index, Kind};
use crate::header::Header;
use crate::json::{Flaw, Result};
use crate::storage::{Extent, Storage};
use crate::{MAX_SCHEMA_BYTES, Token};

const BYTE_ORDER_MARK: &[u8] = "\u{feff}".as_bytes();

impl Index {
    pub(crate) fn build(storage: &dyn Storage) -> Result<Self> {
        let outline = Outline::read(storage, text_extent(storage)?)?;
        Self::from_outline(&outline, storage)
            .map_err(|flaw| check_syntax(storage).err().unwrap_or(flaw))
    }

    fn from_outline(outline: &Outline, storage: &dyn Storage) -> Result<Self> {
        let place = |name: &str| Ok(outline.section(name)?.map(|(extent, _)| extent));
        let header = Header::read(&outline.root.object()?, storage, place)?;
        let mut index = Self::new(header, Vec::new(), String::new())?;
        index.add(Kind::Provider, "", place("provider")?.unwrap_or_default());
        for kind in [Kind::Resource, Kind::Function, Kind::Type] {
            let Some((_, layer)) = outline.section(kind.section())? else { continue };
            let members = layer.entries().map_err(|flaw| flaw.within(kind.section()))?;
            members.for_each(|(token, json)| index.add(kind, &token, json));
        }
        index.entries.sort_unstable_by_key(|entry| (entry.key, entry.json.start));
        Ok(index)
    }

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
    let outline = Outline::read(storage, text_extent(storage)?)?;
    let Some((_, layer)) = outline.section(Kind::Type.section())? else { return Ok(Vec::new()) };
    Ok(layer.entries()?.map(|(token, _)| token.into_owned()).collect())
}

/// Parses the whole text, which is slow, to say where it stops being JSON.
pub(crate) fn check_syntax(storage: &dyn Storage) -> Result<()> {
    let text = text_extent(storage)?.read(storage)?;
    let parsed = serde_json::from_slice::<IgnoredAny>(&text);
    parsed.map(drop).map_err(|error| Flaw::new(format!("not valid JSON: {error}")))
}

/// All of `storage` but a byte order mark.
fn text_extent(storage: &dyn Storage) -> Result<Extent> {
    if storage.size() > MAX_SCHEMA_BYTES {
        return Err(Flaw::new(format!("larger than the limit of {} MiB", MAX_SCHEMA_BYTES >> 20)));
    }
    let (size, mark) = (storage.size() as u32, BYTE_ORDER_MARK.len() as u32);
    let first = Extent { start: 0, len: size.min(mark) }.read(storage)?;
    let start = if first == BYTE_ORDER_MARK { mark } else { 0 };
    Ok(Extent { start, len: size - start })
}
