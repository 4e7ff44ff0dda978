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
    unpacked: OnceLock<Unpacked>,
}

struct Unpacked {
    properties: Box<[Property]>,
    /// What searches need of each property, side by side, so that they touch little memory.
    keys: Box<[Key]>,
}

#[derive(Clone, Copy)]
struct Key {
    /// The start of the name, as a number that sorts like it.
    prefix: u32,
    required: bool,
}

impl From<Box<[Property]>> for Unpacked {
    fn from(properties: Box<[Property]>) -> Self {
        let key = |it: &Property| Key { prefix: prefix(&it.name), required: it.required };
        Self { keys: properties.iter().map(key).collect(), properties }
    }
}

fn prefix(name: &str) -> u32 {
    let padded = || std::array::from_fn(|at| name.as_bytes().get(at).copied().unwrap_or(0));
    u32::from_be_bytes(name.as_bytes().first_chunk().copied().unwrap_or_else(padded))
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
        self.position(name).map(|position| &self[position])
    }

    /// Where the property called `name` is in the list.
    pub fn position(&self, name: &str) -> Option<usize> {
        let (Unpacked { properties, keys }, prefix) = (self.unpacked(), prefix(name));
        let first = keys.partition_point(|key| key.prefix < prefix);
        if properties.get(first)?.name == name {
            return Some(first);
        }
        let alike = &properties[first..keys.partition_point(|key| key.prefix <= prefix)];
        alike
            .binary_search_by(|property| property.name.as_str().cmp(name))
            .ok()
            .map(|at| first + at)
    }

    /// The properties that the schema lists as required.
    pub fn required(&self) -> impl Iterator<Item = &Property> {
        let Unpacked { properties, keys } = self.unpacked();
        keys.iter().zip(properties).filter_map(|(key, property)| key.required.then_some(property))
    }

    #[inline]
    fn unpacked(&self) -> &Unpacked {
        // Packed bytes have passed their checksum. Only the default list's, which are empty, fail.
        let unpack = || postcard::from_bytes::<Box<[_]>>(&self.0.packed).unwrap_or_default().into();
        self.0.unpacked.get_or_init(unpack)
    }
}

/// Sorts the properties. Of several with one name, the last is kept.
impl FromIterator<Property> for Properties {
    fn from_iter<I: IntoIterator<Item = Property>>(properties: I) -> Self {
        let mut list = Vec::from_iter(properties);
        list.reverse();
        list.sort_by(|a, b| a.name.cmp(&b.name));
        list.dedup_by(|a, b| a.name == b.name);
        let unpacked = Unpacked::from(list.into_boxed_slice()).into();
        Self(Arc::new(List { packed: Box::default(), unpacked }))
    }
}

impl Deref for Properties {
    type Target = [Property];

    fn deref(&self) -> &[Property] {
        &self.unpacked().properties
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
