//! Properties of resources, functions and object types.

use std::fmt;
use std::ops::Deref;
use std::sync::{Arc, OnceLock};

use serde::{Deserialize, Deserializer, Serialize, Serializer};
use smol_str::SmolStr;

use crate::TypeRef;

/// A list of properties, sorted by name. Cloning is cheap.
#[derive(Clone, Default)]
pub struct Properties(Arc<List>);

/// A list from a saved package stays packed until it is read: most outputs never are.
#[derive(Default)]
struct List {
    packed: Box<[u8]>,
    unpacked: OnceLock<Box<[Property]>>,
}

/// One property.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Property {
    /// Its name.
    pub name: SmolStr,
    /// Its type, whether or not it is required or constant.
    pub ty: TypeRef,
    /// Whether the schema lists it as required.
    pub required: bool,
    /// Whether its value is a secret.
    pub secret: bool,
    /// Whether a change to it replaces the resource.
    pub replace_on_changes: bool,
    pub(crate) rare: Option<Box<Rare>>,
}

/// What few properties have, kept apart so that the rest stay small.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub(crate) struct Rare {
    pub(crate) constant: Option<Constant>,
    pub(crate) default: Option<Constant>,
    pub(crate) deprecation: Option<SmolStr>,
}

/// A value written in a schema.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub enum Constant {
    /// `true` or `false`.
    Bool(bool),
    /// A number, whole or not.
    Number(f64),
    /// Text.
    String(SmolStr),
}

impl Property {
    /// The only value that it can have, if the schema fixes one.
    pub fn constant(&self) -> Option<&Constant> {
        self.rare.as_ref()?.constant.as_ref()
    }

    /// The value that it takes when it is left out.
    pub fn default(&self) -> Option<&Constant> {
        self.rare.as_ref()?.default.as_ref()
    }

    /// The schema's advice, if it is deprecated.
    pub fn deprecation(&self) -> Option<&str> {
        self.rare.as_ref()?.deprecation.as_deref()
    }
}

impl Properties {
    /// The property called `name`.
    pub fn get(&self, name: &str) -> Option<&Property> {
        let found = self.binary_search_by(|property| property.name.as_str().cmp(name));
        found.ok().map(|position| &self[position])
    }
}

/// Sorts the properties. Of several with one name, the last is kept.
impl FromIterator<Property> for Properties {
    fn from_iter<I: IntoIterator<Item = Property>>(properties: I) -> Self {
        let mut list = Vec::from_iter(properties);
        list.reverse();
        list.sort_by(|a, b| a.name.cmp(&b.name));
        list.dedup_by(|a, b| a.name == b.name);
        Self(Arc::new(List { packed: Box::default(), unpacked: list.into_boxed_slice().into() }))
    }
}

impl Deref for Properties {
    type Target = [Property];

    fn deref(&self) -> &[Property] {
        // Packed bytes have passed their checksum. Only the default list's, which are empty, fail.
        self.0.unpacked.get_or_init(|| postcard::from_bytes(&self.0.packed).unwrap_or_default())
    }
}

impl<'a> IntoIterator for &'a Properties {
    type Item = &'a Property;
    type IntoIter = std::slice::Iter<'a, Property>;

    fn into_iter(self) -> Self::IntoIter {
        self.iter()
    }
}

impl PartialEq for Properties {
    fn eq(&self, other: &Self) -> bool {
        **self == **other
    }
}

impl fmt::Debug for Properties {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        (**self).fmt(f)
    }
}

impl Serialize for Properties {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let packed = postcard::to_stdvec(&**self).map_err(serde::ser::Error::custom)?;
        serializer.serialize_bytes(&packed)
    }
}

impl<'de> Deserialize<'de> for Properties {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        let packed = <&[u8]>::deserialize(deserializer)?.into();
        Ok(Self(Arc::new(List { packed, unpacked: OnceLock::new() })))
    }
}

/// Prints the value as JSON.
impl fmt::Display for Constant {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Bool(value) => value.fmt(f),
            Self::Number(value) => value.fmt(f),
            Self::String(text) => serde_json::Value::from(text.as_str()).fmt(f),
        }
    }
}
