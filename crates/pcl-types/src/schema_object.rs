//! Schema members as types. They are identified by package and member id, not by structure.

use std::fmt;
use std::hash::{Hash, Hasher};
use std::sync::{Arc, LazyLock};

use pcl_schema::{
    EnumMember, Function, FunctionResult, MemberId, ObjectType, Package, Properties, Property,
    Resource, Token, TypeKind,
};

use crate::{Constant, Ty};

/// The input of a method that stands for its receiver.
const RECEIVER: &str = "__self__";

/// An object type whose properties a schema gives.
#[derive(Clone)]
pub struct SchemaObject {
    /// The package that defines it.
    pub package: Arc<Package>,
    /// Which properties of which member.
    pub shape: Shape,
}

/// The property lists of a schema that make object types.
#[derive(Clone, Debug)]
pub enum Shape {
    /// A named object type.
    Object(Arc<ObjectType>),
    /// A resource: `id`, `urn` and its outputs, each an `output`.
    Resource(Arc<Resource>),
    /// A resource inside an `output`, whose properties are plain values.
    ResolvedResource(Arc<Resource>),
    /// What a `resource` block may set.
    ResourceInputs(Arc<Resource>),
    /// What a `read` block may set, besides `id`.
    ResourceState(Arc<Resource>),
    /// The arguments of a function or method.
    FunctionInputs(Arc<Function>),
    /// The result of a function or method.
    FunctionResult(Arc<Function>),
}

impl SchemaObject {
    /// The member's id in [`SchemaObject::package`], by which its docs are found.
    pub fn member_id(&self) -> MemberId {
        match &self.shape {
            Shape::Object(object) => object.id,
            Shape::Resource(resource)
            | Shape::ResolvedResource(resource)
            | Shape::ResourceInputs(resource)
            | Shape::ResourceState(resource) => resource.id,
            Shape::FunctionInputs(function) | Shape::FunctionResult(function) => function.id,
        }
    }

    /// The token as the schema spells it. A function's ends in `Args` or `Result`.
    pub fn token(&self) -> String {
        match &self.shape {
            Shape::FunctionInputs(function) => function.inputs_token().into(),
            Shape::FunctionResult(function) => function.result_token().into(),
            _ => self.member_token().into(),
        }
    }

    /// The token as programs usually write it, such as `aws:s3:Bucket`.
    pub fn short_name(&self) -> String {
        let suffix = if matches!(self.shape, Shape::FunctionResult(_)) { "Result" } else { "" };
        short_name(&self.package, self.member_token()) + suffix
    }

    /// The resource, if values of this type are resources.
    pub fn resource(&self) -> Option<&Arc<Resource>> {
        match &self.shape {
            Shape::Resource(resource) | Shape::ResolvedResource(resource) => Some(resource),
            _ => None,
        }
    }

    /// What the schema declares, sorted by name. A resource's `id` and `urn` are not among them.
    pub fn declared(&self) -> impl Iterator<Item = &Property> {
        self.listed().iter().filter(|property| self.shows(property))
    }

    /// The declaration of one property.
    pub fn declaration(&self, name: &str) -> Option<&Property> {
        self.find(name).map(|(_, property)| property)
    }

    /// The properties that the schema lists as required.
    pub fn required(&self) -> impl Iterator<Item = &Property> {
        self.listed().required().filter(|property| self.shows(property))
    }

    pub(crate) fn find(&self, name: &str) -> Option<(usize, &Property)> {
        let listed = self.listed();
        let at = listed.position(name)?;
        Some((at, &listed[at])).filter(|(_, property)| self.shows(property))
    }

    pub(crate) fn names(&self) -> impl Iterator<Item = &str> {
        let built_in = ["id", "urn"]
            .into_iter()
            .filter(|name| self.resource().is_some() && self.declaration(name).is_none());
        self.declared().map(|property| property.name.as_str()).chain(built_in)
    }

    pub(crate) fn holds_outputs(&self) -> bool {
        matches!(self.shape, Shape::Resource(_))
    }

    pub(crate) fn resolved(&self) -> Self {
        let shape =
            self.resource().cloned().map_or_else(|| self.shape.clone(), Shape::ResolvedResource);
        Self { package: self.package.clone(), shape }
    }

    pub(crate) fn listed(&self) -> &Properties {
        static NONE: LazyLock<Properties> = LazyLock::new(Properties::default);
        match &self.shape {
            Shape::Object(object) => &object.properties,
            Shape::Resource(resource) | Shape::ResolvedResource(resource) => &resource.outputs,
            Shape::ResourceInputs(resource) => &resource.inputs,
            Shape::ResourceState(resource) => &resource.state_inputs,
            Shape::FunctionInputs(function) => &function.inputs,
            Shape::FunctionResult(function) => match &function.result {
                FunctionResult::Object(properties) => properties,
                FunctionResult::None | FunctionResult::Type(_) => &NONE,
            },
        }
    }

    #[inline]
    fn shows(&self, property: &Property) -> bool {
        match &self.shape {
            Shape::FunctionInputs(_) => property.name != RECEIVER,
            // The engine returns a provider's other outputs as JSON text, not as their type.
            Shape::Resource(resource) | Shape::ResolvedResource(resource)
                if resource.is_provider =>
            {
                self.is_textual(&property.ty.kind)
            }
            _ => true,
        }
    }

    #[cold]
    fn is_textual(&self, kind: &TypeKind) -> bool {
        let TypeKind::Reference(reference) = kind else { return *kind == TypeKind::String };
        match self.package.named_type(&reference.token) {
            Ok(Some(pcl_schema::Member::Enum(enumeration))) => enumeration.base == TypeKind::String,
            Ok(None) => reference.fallback == Some(TypeKind::String),
            _ => false,
        }
    }

    fn member_token(&self) -> &str {
        match &self.shape {
            Shape::Object(object) => &object.token,
            Shape::Resource(resource)
            | Shape::ResolvedResource(resource)
            | Shape::ResourceInputs(resource)
            | Shape::ResourceState(resource) => &resource.token,
            Shape::FunctionInputs(function) | Shape::FunctionResult(function) => &function.token,
        }
    }

    fn identity(&self) -> impl Eq + Hash + use<> {
        (Arc::as_ptr(&self.package), self.member_id(), std::mem::discriminant(&self.shape))
    }
}

/// An enum of a schema. Two are the same type if they have the same token.
#[derive(Clone)]
pub struct EnumType {
    /// The package that defines it.
    pub package: Arc<Package>,
    /// The definition.
    pub schema: Arc<pcl_schema::EnumType>,
}

impl EnumType {
    /// The token as the schema spells it.
    pub fn token(&self) -> &str {
        &self.schema.token
    }

    /// The token as programs usually write it.
    pub fn short_name(&self) -> String {
        short_name(&self.package, self.token())
    }

    /// The token with its canonical module, which is empty for the index: `shop::Size`.
    pub(crate) fn canonical_token(&self) -> String {
        match Token::parse(self.token()) {
            Ok(token) => {
                let module = self.package.canonical_module(token);
                format!("{}:{module}:{}", token.package_name(), token.name)
            }
            Err(_) => self.token().into(),
        }
    }

    /// The scalar type of its values.
    pub fn base(&self) -> Ty {
        match self.schema.base {
            TypeKind::Bool => Ty::BOOL,
            TypeKind::Int => Ty::INT,
            TypeKind::Number => Ty::NUMBER,
            _ => Ty::STRING,
        }
    }

    /// Its values, in the schema's order.
    pub fn values(&self) -> impl Iterator<Item = Constant> {
        self.schema.members.iter().map(|member| Constant::from(&member.value))
    }

    /// The member that has `value`.
    pub fn member(&self, value: &Constant) -> Option<&EnumMember> {
        match value {
            Constant::String(text) => self.schema.member_with_text(text),
            _ => self.schema.members.iter().find(|member| *value == member.value),
        }
    }

    pub(crate) fn contains(&self, value: &Constant) -> bool {
        self.member(value).is_some()
    }

    fn identity(&self) -> &str {
        self.token()
    }
}

fn short_name(package: &Package, token: &str) -> String {
    match Token::parse(token) {
        Ok(token) if !token.is_provider() => package.short_token(token).into(),
        _ => token.into(),
    }
}

macro_rules! compared_by_identity {
    ($($name:ident),*) => {$(
        impl Eq for $name {}

        impl PartialEq for $name {
            fn eq(&self, other: &Self) -> bool {
                self.identity() == other.identity()
            }
        }

        impl Hash for $name {
            fn hash<H: Hasher>(&self, state: &mut H) {
                self.identity().hash(state);
            }
        }

        impl fmt::Debug for $name {
            fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
                f.write_str(&self.token())
            }
        }
    )*};
}

compared_by_identity!(SchemaObject, EnumType);
