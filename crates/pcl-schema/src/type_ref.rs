//! Types as a schema writes them. Named types stay references, so every tree here is finite.

use std::fmt;
use std::sync::Arc;

use serde::{Deserialize, Serialize};
use smol_str::SmolStr;

use crate::{LoadError, Loader, Member, Package, PackageRequest};

/// The type of a property, an element or a result. Cloning is cheap.
#[derive(Clone, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub struct TypeRef {
    /// Which type it is.
    pub kind: TypeKind,
    /// Whether this level refuses outputs when it is an input. Inner levels have their own flag.
    pub plain: bool,
}

/// The forms that a type takes.
#[derive(Clone, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub enum TypeKind {
    /// `boolean`.
    Bool,
    /// `integer`.
    Int,
    /// `number`.
    Number,
    /// `string`.
    String,
    /// `pulumi.json#/Any` or `pulumi.json#/Json`.
    Any,
    /// `pulumi.json#/Asset`, which takes archives too.
    Asset,
    /// `pulumi.json#/Archive`.
    Archive,
    /// `array`.
    Array(Arc<TypeRef>),
    /// `object`; the element is `string` if the schema gives none.
    Map(Arc<TypeRef>),
    /// `oneOf`.
    Union(Arc<Union>),
    /// A `$ref` to a type, a resource or a provider.
    Reference(Arc<Reference>),
}

/// A choice of types.
#[derive(Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub struct Union {
    /// The choices, of which there is at least one.
    pub members: Box<[TypeRef]>,
    /// The property that tells the choices apart, if there is one.
    pub discriminator: Option<Discriminator>,
}

/// The property whose value says which member of a union an object is.
#[derive(Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub struct Discriminator {
    /// The property's name.
    pub property: SmolStr,
    /// Its values, each with the type that it selects.
    pub mapping: Box<[(SmolStr, Arc<Reference>)]>,
}

/// A reference to a member of this package or another.
#[derive(Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub struct Reference {
    /// The package that defines it, if that is not the one that holds the reference.
    pub package: Option<Arc<PackageRequest>>,
    /// Which kind of member it is.
    pub target: Target,
    /// Its token, without percent-encoding; `pulumi:providers:NAME` for a provider.
    pub token: SmolStr,
    /// The scalar `type` beside the `$ref`, which a type that is not defined also accepts.
    pub fallback: Option<TypeKind>,
}

/// What a [`Reference`] points to.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub enum Target {
    /// An object type or an enum.
    Type,
    /// A resource.
    Resource,
    /// A package's provider.
    Provider,
}

impl Reference {
    /// The member that this names and the package that has it, or `None` if it is not defined.
    ///
    /// `from` is the package that holds the reference; `loader` is asked only for another.
    pub fn resolve(
        &self,
        from: &Arc<Package>,
        loader: &dyn Loader,
    ) -> Result<Option<(Arc<Package>, Member)>, LoadError> {
        let package = match &self.package {
            Some(request) => request.load(loader)?,
            None => Arc::clone(from),
        };
        let member = package.referenced(self.target, &self.token)?;
        Ok(member.map(|member| (package, member)))
    }
}

impl Discriminator {
    /// The type that `value` selects.
    pub fn select(&self, value: &str) -> Option<&Arc<Reference>> {
        self.mapping.iter().find(|(key, _)| key == value).map(|(_, reference)| reference)
    }
}

/// Prints the type in PCL's words, such as `list(acme:index:Rule)`.
impl fmt::Display for TypeKind {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Bool => f.write_str("bool"),
            Self::Int => f.write_str("int"),
            Self::Number => f.write_str("number"),
            Self::String => f.write_str("string"),
            Self::Any => f.write_str("dynamic"),
            Self::Asset => f.write_str("union(Asset, Archive)"),
            Self::Archive => f.write_str("Archive"),
            Self::Array(element) => write!(f, "list({})", element.kind),
            Self::Map(element) => write!(f, "map({})", element.kind),
            Self::Union(union) => {
                let members: Vec<_> = union.members.iter().map(|ty| ty.kind.to_string()).collect();
                write!(f, "union({})", members.join(", "))
            }
            Self::Reference(reference) => f.write_str(&reference.token),
        }
    }
}
