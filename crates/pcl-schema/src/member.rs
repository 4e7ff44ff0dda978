//! The decoded members of a package: resources, functions, object types and enums.
//!
//! Descriptions and `language` settings are most of a schema's bytes and are not kept here: ask
//! [`Package::docs`](crate::Package::docs) with a member's id.

use std::sync::Arc;

use serde::{Deserialize, Serialize};
use smol_str::{SmolStr, format_smolstr};

use crate::{Constant, PackageRequest, Properties, TypeKind, TypeRef};

/// Names a member within its package.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
pub struct MemberId(pub(crate) u32);

/// Any member of a package. Cloning is cheap.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub enum Member {
    /// A resource or the provider.
    Resource(Arc<Resource>),
    /// A function or method. No type refers to one.
    Function(Arc<Function>),
    /// A named object type.
    Object(Arc<ObjectType>),
    /// An enum.
    Enum(Arc<EnumType>),
}

/// A resource, component resource or provider.
#[derive(Debug, PartialEq, Serialize, Deserialize)]
pub struct Resource {
    /// Its id in the package.
    pub id: MemberId,
    /// The token as the schema spells it, which is what the engine gets.
    pub token: SmolStr,
    /// The token as messages show it, such as `acme::Bucket`.
    pub canonical_token: SmolStr,
    /// What a `resource` block may set.
    pub inputs: Properties,
    /// The declared outputs, without the built-in `id` and `urn`. A provider's are all listed,
    /// though a program can read only those that are strings.
    pub outputs: Properties,
    /// What a `read` block may set.
    pub state_inputs: Properties,
    /// Its methods, sorted by name.
    pub methods: Box<[Method]>,
    /// Whether it is a component resource.
    pub is_component: bool,
    /// Whether it is the package's provider.
    pub is_provider: bool,
    /// The schema's advice, if it is deprecated.
    pub deprecation: Option<SmolStr>,
    /// The other packages that its own properties refer to.
    pub dependencies: Box<[Arc<PackageRequest>]>,
}

/// A method of a resource. [`Package::method`](crate::Package::method) gives its function.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Method {
    /// The name that `call` takes.
    pub name: SmolStr,
    /// The token of the function behind it.
    pub token: SmolStr,
}

/// A function, or the function behind a method.
#[derive(Debug, PartialEq, Serialize, Deserialize)]
pub struct Function {
    /// Its id in the package.
    pub id: MemberId,
    /// The token as the schema spells it, which is what the engine gets.
    pub token: SmolStr,
    /// The token as messages show it.
    pub canonical_token: SmolStr,
    /// Its inputs. A method's include `__self__`.
    pub inputs: Properties,
    /// The order of its inputs if it takes them one by one, and else empty.
    pub multi_argument_inputs: Box<[SmolStr]>,
    /// What it returns.
    pub result: FunctionResult,
    /// Whether `outputs` is marked `plain`, so that a method's result is not an output.
    pub result_is_plain: bool,
    /// The schema's advice, if it is deprecated.
    pub deprecation: Option<SmolStr>,
    /// The other packages that its own inputs and result refer to.
    pub dependencies: Box<[Arc<PackageRequest>]>,
}

/// What a function returns.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub enum FunctionResult {
    /// Nothing.
    None,
    /// An object with these properties, named by [`Function::result_token`].
    Object(Properties),
    /// Any other type.
    Type(TypeRef),
}

/// A named object type.
#[derive(Debug, PartialEq, Serialize, Deserialize)]
pub struct ObjectType {
    /// Its id in the package.
    pub id: MemberId,
    /// The token as the schema spells it.
    pub token: SmolStr,
    /// Its properties.
    pub properties: Properties,
    /// The other packages that its own properties refer to.
    pub dependencies: Box<[Arc<PackageRequest>]>,
}

/// A named set of scalar values.
#[derive(Debug, PartialEq, Serialize, Deserialize)]
pub struct EnumType {
    /// Its id in the package.
    pub id: MemberId,
    /// The token as the schema spells it.
    pub token: SmolStr,
    /// `Bool`, `Int`, `Number` or `String`.
    pub base: TypeKind,
    /// Its values, in the schema's order. There is at least one.
    pub members: Box<[EnumMember]>,
    /// The positions of the members, in the order of their text.
    by_text: Box<[u32]>,
}

/// One value of an enum.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct EnumMember {
    /// The name that generated code gives it, if the schema chose one.
    pub name: Option<SmolStr>,
    /// The value.
    pub value: Constant,
    /// The schema's advice, if it is deprecated.
    pub deprecation: Option<SmolStr>,
}

impl Member {
    /// Its id in the package.
    pub fn id(&self) -> MemberId {
        match self {
            Self::Resource(resource) => resource.id,
            Self::Function(function) => function.id,
            Self::Object(object) => object.id,
            Self::Enum(enumeration) => enumeration.id,
        }
    }

    /// The token as the schema spells it.
    pub fn token(&self) -> &SmolStr {
        match self {
            Self::Resource(resource) => &resource.token,
            Self::Function(function) => &function.token,
            Self::Object(object) => &object.token,
            Self::Enum(enumeration) => &enumeration.token,
        }
    }

    /// The other packages that it refers to directly. If one cannot be loaded, it cannot be used.
    pub fn dependencies(&self) -> &[Arc<PackageRequest>] {
        match self {
            Self::Resource(resource) => &resource.dependencies,
            Self::Function(function) => &function.dependencies,
            Self::Object(object) => &object.dependencies,
            Self::Enum(_) => &[],
        }
    }
}

impl Resource {
    /// The method called `name`.
    pub fn method(&self, name: &str) -> Option<&Method> {
        self.methods.iter().find(|method| method.name == name)
    }
}

impl EnumType {
    pub(crate) fn new(
        id: MemberId,
        token: SmolStr,
        base: TypeKind,
        members: Vec<EnumMember>,
    ) -> Self {
        let mut by_text: Box<[u32]> = (0..members.len() as u32).collect();
        by_text.sort_by_key(|&at| members[at as usize].text());
        Self { id, token, base, members: members.into(), by_text }
    }

    /// The first member whose value is the string `text`.
    pub fn member_with_text(&self, text: &str) -> Option<&EnumMember> {
        let member = |at: &u32| &self.members[*at as usize];
        let first = self.by_text.partition_point(|at| member(at).text() < Some(text));
        self.by_text.get(first).map(member).filter(|member| member.text() == Some(text))
    }
}

impl EnumMember {
    fn text(&self) -> Option<&str> {
        if let Constant::String(text) = &self.value { Some(text) } else { None }
    }
}

impl Function {
    /// The name of the object type that its inputs form.
    pub fn inputs_token(&self) -> SmolStr {
        format_smolstr!("{}Args", self.token)
    }

    /// The name of the object type of a [`FunctionResult::Object`].
    pub fn result_token(&self) -> SmolStr {
        format_smolstr!("{}Result", self.token)
    }
}
