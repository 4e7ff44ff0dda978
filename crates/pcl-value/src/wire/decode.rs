//! From messages to values.

use base64::prelude::{BASE64_STANDARD, Engine};

use super::{Error, UNKNOWNS, signature};
use crate::{
    Archive, ArchiveSource, Asset, AssetSource, Kind, List, Marks, Object, Resource, SmolStr, Urn,
    Value, descend,
};

pub(super) fn decode(data: &Value) -> Result<Value, Error> {
    match &data.kind {
        Kind::String(text) if UNKNOWNS.contains(&text.as_str()) => Ok(Value::UNKNOWN),
        Kind::List(list) => {
            descend(|| list.iter().map(decode).collect::<Result<List, _>>().map(Value::from))
        }
        Kind::Object(object) => descend(|| match object.get(signature::KEY) {
            Some(signature) => Fields(object).decode(signature.as_str().unwrap_or_default()),
            None => object.try_map(|_, part| decode(part)).map(Value::from),
        }),
        _ => Ok(data.clone()),
    }
}

fn malformed(what: impl Into<String>) -> Error {
    Error::Malformed(what.into())
}

/// An object that has a signature.
struct Fields<'a>(&'a Object);

impl Fields<'_> {
    fn decode(&self, signature: &str) -> Result<Value, Error> {
        match signature {
            signature::SECRET => {
                let value =
                    self.0.get("value").ok_or_else(|| malformed("a secret has no `value`"))?;
                Ok(decode(value)?.secret())
            }
            signature::OUTPUT => self.output(),
            signature::BYTES => {
                let bytes = self.text("value")?.and_then(|text| BASE64_STANDARD.decode(text).ok());
                let bytes =
                    bytes.ok_or_else(|| malformed("a byte string has no Base64 `value`"))?;
                Ok(Value::from_bytes(&bytes))
            }
            signature::ASSET => self.asset(),
            signature::ARCHIVE => self.archive(),
            signature::RESOURCE => self.reference(),
            _ => Err(malformed("an object has an unknown signature")),
        }
    }

    fn output(&self) -> Result<Value, Error> {
        let value = self.0.get("value").map_or(Ok(Value::UNKNOWN), decode)?;
        let secret = self.field("secret", "a bool", Value::as_bool)?.unwrap_or(false);
        let urns = |value: &Value| -> Option<Vec<Urn>> {
            value.as_list()?.iter().map(|urn| urn.as_str().map(Urn::from)).collect()
        };
        let dependencies = self.field("dependencies", "a list of strings", urns)?;
        Ok(value.marked(&Marks::new(secret, dependencies.unwrap_or_default())))
    }

    fn asset(&self) -> Result<Value, Error> {
        let source = match (self.filled("text")?, self.filled("path")?, self.filled("uri")?) {
            (text, None, None) => AssetSource::Text(text.unwrap_or_default()),
            (None, Some(path), None) => AssetSource::Path(path),
            (None, None, Some(uri)) => AssetSource::Uri(uri),
            _ => return Err(malformed("an asset has more than one source")),
        };
        Ok(Asset { source, hash: self.filled("hash")? }.into())
    }

    fn archive(&self) -> Result<Value, Error> {
        let assets = self.field("assets", "an object", |value| value.as_object().cloned())?;
        let assets = assets.filter(|assets| !assets.is_empty());
        let source = match (assets, self.filled("path")?, self.filled("uri")?) {
            (assets, None, None) => {
                ArchiveSource::Assets(assets.unwrap_or_default().try_map(member)?)
            }
            (None, Some(path), None) => ArchiveSource::Path(path),
            (None, None, Some(uri)) => ArchiveSource::Uri(uri),
            _ => return Err(malformed("an archive has more than one source")),
        };
        Ok(Archive { source, hash: self.filled("hash")? }.into())
    }

    fn reference(&self) -> Result<Value, Error> {
        let urn =
            self.filled("urn")?.ok_or_else(|| malformed("a resource reference has no `urn`"))?;
        let is_unknown = |id: &str| id.is_empty() || UNKNOWNS.contains(&id);
        let id = self.text("id")?.map(|id| if is_unknown(id) { Value::UNKNOWN } else { id.into() });
        let package_version = self.filled("packageVersion")?;
        Ok(Resource { package_version, ..Resource::reference(urn.as_str().into(), id) }.into())
    }

    /// A string field, unless it is empty.
    fn filled(&self, name: &str) -> Result<Option<SmolStr>, Error> {
        Ok(self.text(name)?.filter(|text| !text.is_empty()).map(SmolStr::from))
    }

    fn text(&self, name: &str) -> Result<Option<&str>, Error> {
        self.field(name, "a string", Value::as_str)
    }

    fn field<'a, T>(
        &'a self,
        name: &str,
        expected: &str,
        read: impl FnOnce(&'a Value) -> Option<T>,
    ) -> Result<Option<T>, Error> {
        let present = self.0.get(name).filter(|value| !value.is_null());
        let wrong = || malformed(format!("the field `{name}` is not {expected}"));
        present.map(|value| read(value).ok_or_else(wrong)).transpose()
    }
}

fn member(_name: &SmolStr, data: &Value) -> Result<Value, Error> {
    let value = decode(data)?;
    match value.kind {
        Kind::Asset(_) | Kind::Archive(_) if value.marks.is_empty() => Ok(value),
        _ => Err(malformed("an archive holds something that is not an asset or an archive")),
    }
}
