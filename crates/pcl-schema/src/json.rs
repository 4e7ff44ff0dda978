//! JSON objects read one level at a time, so that descriptions are passed over and never unescaped.
//!
//! Fields are read as Pulumi reads them: in any case, `null` is the same as absent, and of two with
//! one name the last counts.

use std::borrow::Cow;
use std::fmt;

use serde::de::{Deserialize, Deserializer, MapAccess, Visitor};
use serde_json::value::RawValue;
use smol_str::SmolStr;

/// Something wrong in a schema, and the path to it.
#[derive(Debug)]
pub(crate) struct Flaw {
    /// From the inside out.
    path: Vec<String>,
    message: String,
}

pub(crate) type Result<T> = std::result::Result<T, Flaw>;

impl Flaw {
    pub(crate) fn new(message: impl fmt::Display) -> Self {
        Self { path: Vec::new(), message: message.to_string() }
    }

    pub(crate) fn within(mut self, key: &str) -> Self {
        self.path.push(key.to_owned());
        self
    }
}

impl fmt::Display for Flaw {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        const LONGEST_PATH: usize = 8;
        f.write_str(&self.message)?;
        let path: Vec<&str> = self.path.iter().rev().take(LONGEST_PATH).map(|key| &**key).collect();
        if path.is_empty() { Ok(()) } else { write!(f, ", in `{}`", path.join("/")) }
    }
}

impl From<std::io::Error> for Flaw {
    fn from(error: std::io::Error) -> Self {
        Self::new(error)
    }
}

/// A value that is valid JSON and not yet interpreted.
#[derive(Clone, Copy, serde::Deserialize)]
#[serde(transparent)]
pub(crate) struct Json<'a>(#[serde(borrow)] &'a RawValue);

/// A string, borrowed unless it has escapes.
#[derive(serde::Deserialize)]
#[serde(transparent)]
struct Text<'a>(#[serde(borrow)] Cow<'a, str>);

impl<'a> Json<'a> {
    pub(crate) fn source(self) -> &'a str {
        self.0.get()
    }

    pub(crate) fn parse<T: Deserialize<'a>>(self, expected: &str) -> Result<T> {
        serde_json::from_str(self.source()).map_err(|_| Flaw::new(format!("expected {expected}")))
    }

    pub(crate) fn text(self) -> Result<Cow<'a, str>> {
        self.parse("a string").map(|Text(text)| text)
    }

    pub(crate) fn object(self) -> Result<Object<'a>> {
        self.parse("an object")
    }
}

/// An object's entries, in order.
#[derive(Default)]
pub(crate) struct Object<'a>(pub(crate) Vec<(Cow<'a, str>, Json<'a>)>);

impl<'a> Object<'a> {
    pub(crate) fn parse(bytes: &'a [u8]) -> Result<Self> {
        serde_json::from_slice(bytes).map_err(|_| Flaw::new("expected a JSON object"))
    }

    pub(crate) fn get(&self, field: &str) -> Option<Json<'a>> {
        let (_, value) = self.0.iter().rfind(|(key, _)| key.eq_ignore_ascii_case(field))?;
        Some(*value).filter(|value| value.source() != "null")
    }

    /// Applies `read` to a field if it is present, and adds the field's name to any flaw.
    pub(crate) fn field<T>(
        &self,
        field: &str,
        read: impl FnOnce(Json<'a>) -> Result<T>,
    ) -> Result<Option<T>> {
        self.get(field).map(read).transpose().map_err(|flaw| flaw.within(field))
    }

    /// Applies `read` to a field that is an object, or to an empty one if the field is absent.
    pub(crate) fn nested<T>(
        &self,
        field: &str,
        read: impl FnOnce(&Self) -> Result<T>,
    ) -> Result<T> {
        let object = self.field(field, Json::object)?.unwrap_or_default();
        read(&object).map_err(|flaw| flaw.within(field))
    }

    /// A string field, unless it is absent or empty.
    pub(crate) fn text(&self, field: &str) -> Result<Option<Cow<'a, str>>> {
        Ok(self.field(field, Json::text)?.filter(|text| !text.is_empty()))
    }

    /// The same as [`Self::text`], to keep.
    pub(crate) fn owned_text(&self, field: &str) -> Result<Option<SmolStr>> {
        Ok(self.text(field)?.map(SmolStr::from))
    }

    pub(crate) fn flag(&self, field: &str) -> Result<bool> {
        Ok(self.field(field, |value| value.parse("`true` or `false`"))?.unwrap_or_default())
    }

    /// Applies `read` to each element of an array field.
    pub(crate) fn elements<T>(
        &self,
        field: &str,
        read: impl FnMut(Json<'a>) -> Result<T>,
    ) -> Result<Vec<T>> {
        let all =
            |array: Json<'a>| array.parse::<Vec<_>>("an array")?.into_iter().map(read).collect();
        Ok(self.field(field, all)?.unwrap_or_default())
    }

    /// Applies `read` to each entry of an object field.
    pub(crate) fn entries<T>(
        &self,
        field: &str,
        mut read: impl FnMut(&str, Json<'a>) -> Result<T>,
    ) -> Result<Vec<T>> {
        self.nested(field, |object| {
            let entries = object.0.iter();
            entries.map(|(key, value)| read(key, *value).map_err(|flaw| flaw.within(key))).collect()
        })
    }
}

impl<'de> Deserialize<'de> for Object<'de> {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> std::result::Result<Self, D::Error> {
        deserializer.deserialize_map(Self::default())
    }
}

impl<'de> Visitor<'de> for Object<'de> {
    type Value = Self;

    fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("an object")
    }

    fn visit_map<A: MapAccess<'de>>(mut self, mut map: A) -> std::result::Result<Self, A::Error> {
        while let Some((Text(key), value)) = map.next_entry()? {
            self.0.push((key, value));
        }
        Ok(self)
    }
}
