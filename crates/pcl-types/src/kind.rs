//! What a type can be.

use std::cmp::Ordering;
use std::fmt;
use std::hash::{Hash, Hasher};

use smol_str::SmolStr;

use crate::{EnumType, SchemaObject};

/// A type, as an id in the [`Types`](crate::Types) table that made it.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub struct Ty(pub(crate) u32);

/// The structure of a type.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub enum TyKind {
    /// The type of something already reported. It converts to and from everything.
    Error,
    /// Not known until run time.
    Dynamic,
    /// The type of `null` and of an absent value.
    None,
    /// `true` or `false`.
    Bool,
    /// A whole number.
    Int,
    /// Any number.
    Number,
    /// Text.
    String,
    /// A resource's id, which acts as a string.
    Id,
    /// A file's worth of bytes.
    Asset,
    /// A tree of assets.
    Archive,
    /// Exactly one value.
    Constant(Constant),
    /// A type that a schema names but does not define. It converts only to itself.
    Opaque(SmolStr),
    /// An enum of a schema.
    Enum(EnumType),
    /// Any number of elements, in order.
    List(Ty),
    /// Any number of distinct elements.
    Set(Ty),
    /// Elements by string key.
    Map(Ty),
    /// A fixed number of elements, each with its own type.
    Tuple(Box<[Ty]>),
    /// Named properties, sorted by name.
    Object(Box<[Field]>),
    /// An object whose properties a schema gives; see [`Types::fields`](crate::Types::fields).
    Schema(SchemaObject),
    /// One of two or more types, none of them a union, in no meaningful order.
    Union(Box<[Ty]>),
    /// A value that a deployment yields, which may be unknown or secret. It holds no eventual.
    Output(Ty),
    /// A value that an invoke yields later. It holds no promise.
    Promise(Ty),
}

/// The kinds that every table has, at the ids of the constants of [`Ty`].
pub(crate) static PRIMITIVES: [TyKind; 12] = [
    TyKind::Error,
    TyKind::Dynamic,
    TyKind::None,
    TyKind::Bool,
    TyKind::Int,
    TyKind::Number,
    TyKind::String,
    TyKind::Id,
    TyKind::Asset,
    TyKind::Archive,
    TyKind::Constant(Constant::Bool(false)),
    TyKind::Constant(Constant::Bool(true)),
];

impl Ty {
    /// [`TyKind::Error`].
    pub const ERROR: Self = Self(0);
    /// `dynamic`.
    pub const DYNAMIC: Self = Self(1);
    /// `none`.
    pub const NONE: Self = Self(2);
    /// `bool`.
    pub const BOOL: Self = Self(3);
    /// `int`.
    pub const INT: Self = Self(4);
    /// `number`.
    pub const NUMBER: Self = Self(5);
    /// `string`.
    pub const STRING: Self = Self(6);
    /// `id`.
    pub const ID: Self = Self(7);
    /// `asset`.
    pub const ASSET: Self = Self(8);
    /// `archive`.
    pub const ARCHIVE: Self = Self(9);
    pub(crate) const FALSE: Self = Self(10);
    pub(crate) const TRUE: Self = Self(11);

    /// Whether this is `bool`, `int`, `number`, `string` or `id`.
    pub const fn is_scalar(self) -> bool {
        Self::BOOL.0 <= self.0 && self.0 <= Self::ID.0
    }

    /// Whether nothing is known about the value: it is `dynamic`, or an error was reported.
    pub const fn is_unchecked(self) -> bool {
        self.0 <= Self::DYNAMIC.0
    }
}

/// A property of an object type.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Field {
    /// The name.
    pub name: SmolStr,
    /// The type, which includes `none` if the property is optional.
    pub ty: Ty,
}

impl Field {
    /// A property called `name`.
    pub fn new(name: impl Into<SmolStr>, ty: Ty) -> Self {
        Self { name: name.into(), ty }
    }
}

/// The order of `str`. Most names differ in their first byte, which saves a call to `memcmp`.
#[inline]
pub(crate) fn compare_names(a: &str, b: &str) -> Ordering {
    a.as_bytes().first().cmp(&b.as_bytes().first()).then_with(|| a.cmp(b))
}

/// The one value of a constant type.
#[derive(Clone, Debug, PartialEq)]
pub enum Constant {
    /// `true` or `false`.
    Bool(bool),
    /// A number, rounded to a double. Never NaN.
    Number(f64),
    /// A string.
    String(SmolStr),
}

impl Constant {
    /// The scalar type of the value. A whole number in 32-bit range is an `int`.
    pub fn base(&self) -> Ty {
        match self {
            Self::Bool(_) => Ty::BOOL,
            Self::Number(value) if f64::from(*value as i32) == *value => Ty::INT,
            Self::Number(_) => Ty::NUMBER,
            Self::String(_) => Ty::STRING,
        }
    }
}

impl From<&pcl_schema::Constant> for Constant {
    fn from(value: &pcl_schema::Constant) -> Self {
        match value {
            pcl_schema::Constant::Bool(value) => Self::Bool(*value),
            pcl_schema::Constant::Number(value) => Self::Number(*value),
            pcl_schema::Constant::String(value) => Self::String(value.clone()),
        }
    }
}

impl PartialEq<pcl_schema::Constant> for Constant {
    fn eq(&self, other: &pcl_schema::Constant) -> bool {
        match (self, other) {
            (Self::String(a), pcl_schema::Constant::String(b)) => a == b,
            (Self::Bool(a), pcl_schema::Constant::Bool(b)) => a == b,
            (Self::Number(a), pcl_schema::Constant::Number(b)) => a == b,
            _ => false,
        }
    }
}

impl Eq for Constant {}

impl Hash for Constant {
    fn hash<H: Hasher>(&self, state: &mut H) {
        match self {
            Self::Bool(value) => value.hash(state),
            // Adding zero turns -0.0 into the 0.0 that it equals.
            Self::Number(value) => (value + 0.0).to_bits().hash(state),
            Self::String(value) => value.hash(state),
        }
    }
}

/// The value as it would be written in a program.
impl fmt::Display for Constant {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Bool(value) => write!(f, "{value}"),
            Self::Number(value) => write!(f, "{value}"),
            Self::String(value) => write!(f, "{value:?}"),
        }
    }
}
