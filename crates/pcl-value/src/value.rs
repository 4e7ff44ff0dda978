//! The value type: a [`Kind`] with [`Marks`].

use std::sync::Arc;

use smol_str::SmolStr;

use crate::{Archive, Asset, Double, List, Marks, Number, Object, Resource};

/// A run-time value. `==` compares contents and marks; [`Value::equals`] is PCL's operator.
#[derive(Clone, Default)]
pub struct Value {
    pub(crate) kind: Kind,
    pub(crate) marks: Marks,
}

/// What a [`Value`] is, apart from its marks.
#[derive(Clone, Default)]
pub enum Kind {
    /// `null`.
    #[default]
    Null,
    /// A value that only a deployment can tell.
    Unknown,
    /// `true` or `false`.
    Bool(bool),
    /// A number.
    Number(Number),
    /// A string of valid UTF-8.
    String(SmolStr),
    /// A string that is not valid UTF-8. [`Value::from_bytes`] chooses between the two.
    Bytes(Arc<[u8]>),
    /// A list, tuple or set.
    List(List),
    /// An object or map.
    Object(Object),
    /// One file's worth of data.
    Asset(Arc<Asset>),
    /// A collection of files.
    Archive(Arc<Archive>),
    /// A whole resource.
    Resource(Arc<Resource>),
}

impl Value {
    /// `null`.
    pub const NULL: Self = Self::new(Kind::Null);
    /// A value that is not known yet.
    pub const UNKNOWN: Self = Self::new(Kind::Unknown);

    /// A value with no marks of its own.
    #[inline]
    pub const fn new(kind: Kind) -> Self {
        Self { kind, marks: Marks::NONE }
    }

    /// A string of any bytes.
    #[inline]
    pub fn from_bytes(bytes: &[u8]) -> Self {
        str::from_utf8(bytes).map_or_else(|_| Self::new(Kind::Bytes(bytes.into())), Self::from)
    }

    /// What the value is. This looks through the secret mark.
    #[inline]
    pub fn kind(&self) -> &Kind {
        &self.kind
    }

    /// The marks of the value itself, without those of its parts.
    #[inline]
    pub fn marks(&self) -> &Marks {
        &self.marks
    }

    /// The value with `marks` added to its own.
    #[must_use]
    #[inline]
    pub fn marked(mut self, marks: &Marks) -> Self {
        if !marks.is_empty() {
            self.marks.add(marks);
        }
        self
    }

    /// The value with `marks` in place of its own. Its parts keep theirs.
    #[must_use]
    #[inline]
    pub fn with_marks(self, marks: Marks) -> Self {
        Self { kind: self.kind, marks }
    }

    /// The value, marked secret.
    #[must_use]
    pub fn secret(self) -> Self {
        self.marked(&Marks::secret())
    }

    /// Whether the value is `null`.
    #[inline]
    pub fn is_null(&self) -> bool {
        matches!(self.kind, Kind::Null)
    }

    /// Whether the value as a whole is unknown.
    #[inline]
    pub fn is_unknown(&self) -> bool {
        matches!(self.kind, Kind::Unknown)
    }

    /// Whether the value as a whole is secret.
    #[inline]
    pub fn is_secret(&self) -> bool {
        self.marks.is_secret()
    }

    /// The bool, if it is one.
    #[inline]
    pub fn as_bool(&self) -> Option<bool> {
        if let Kind::Bool(value) = self.kind { Some(value) } else { None }
    }

    /// The number, if it is one.
    #[inline]
    pub fn as_number(&self) -> Option<&Number> {
        if let Kind::Number(number) = &self.kind { Some(number) } else { None }
    }

    /// The string, if it is one of valid UTF-8.
    #[inline]
    pub fn as_str(&self) -> Option<&str> {
        if let Kind::String(text) = &self.kind { Some(text) } else { None }
    }

    /// The bytes of any string.
    #[inline]
    pub fn as_bytes(&self) -> Option<&[u8]> {
        if let Kind::Bytes(bytes) = &self.kind {
            Some(bytes)
        } else {
            self.as_str().map(str::as_bytes)
        }
    }

    /// The list, if it is one.
    #[inline]
    pub fn as_list(&self) -> Option<&List> {
        if let Kind::List(list) = &self.kind { Some(list) } else { None }
    }

    /// The object, if it is one.
    #[inline]
    pub fn as_object(&self) -> Option<&Object> {
        if let Kind::Object(object) = &self.kind { Some(object) } else { None }
    }

    /// The resource, if it is one.
    #[inline]
    pub fn as_resource(&self) -> Option<&Resource> {
        if let Kind::Resource(resource) = &self.kind { Some(resource) } else { None }
    }

    /// The properties of an object or of a resource.
    #[inline]
    pub fn properties(&self) -> Option<&Object> {
        self.as_object().or_else(|| self.as_resource().map(|resource| &resource.state))
    }

    /// The kind in words, with its article: `a string`, `null`.
    pub fn describe_kind(&self) -> &'static str {
        match self.kind {
            Kind::Null => "null",
            Kind::Unknown => "an unknown value",
            Kind::Bool(_) => "a bool",
            Kind::Number(_) => "a number",
            Kind::String(_) | Kind::Bytes(_) => "a string",
            Kind::List(_) => "a list",
            Kind::Object(_) => "an object",
            Kind::Asset(_) => "an asset",
            Kind::Archive(_) => "an archive",
            Kind::Resource(_) => "a resource",
        }
    }
}

macro_rules! from_payload {
    ($($payload:ty => $variant:ident),* $(,)?) => {$(
        impl From<$payload> for Value {
            #[inline]
            fn from(payload: $payload) -> Self {
                Self::new(Kind::$variant(payload.into()))
            }
        }
    )*};
}

from_payload! {
    bool => Bool,
    Number => Number,
    Double => Number,
    i32 => Number,
    &str => String,
    String => String,
    SmolStr => String,
    List => List,
    Vec<Value> => List,
    Object => Object,
    Asset => Asset,
    Archive => Archive,
    Resource => Resource,
}

impl<T: Into<Value>> From<Option<T>> for Value {
    fn from(value: Option<T>) -> Self {
        value.map_or(Self::NULL, Into::into)
    }
}
