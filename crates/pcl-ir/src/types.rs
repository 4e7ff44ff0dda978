//! The table of types.

use pcl::schema::{self, MemberId};
use pcl::types::{Constant, SchemaObject, Shape, Ty, TyKind};
use serde_json::Value;

use crate::member::Member;
use crate::writer::{MemberAt, PackageAt, ProgramAt, TypeAt, Writer};

json_types! {
    /// A type. Each is in the table once, so equal positions mean equal types.
    enum Type<'a> {
        /// The type of something that was reported.
        Error,
        /// Not known until run time.
        Dynamic,
        /// The type of `null` and of an absent value.
        None,
        Bool,
        Int,
        Number,
        String,
        /// A resource's id, which acts as a string.
        Id,
        Asset,
        Archive,
        /// Exactly one value.
        Constant { value: Value, base: TypeAt },
        /// A type that a schema names but does not define.
        Opaque { token: &'a str },
        /// An instance of a component, in a lowered program.
        Component { program: ProgramAt },
        /// An enum of a schema. `member` is null unless the program reaches it.
        Enum { token: &'a str, package: PackageAt, member: Option<MemberAt>, base: TypeAt },
        /// An object whose properties a schema gives. `member` is null unless the program reaches it.
        Schema {
            token: String,
            /// Which properties of the member: `object`, `resource`, `resolved_resource` (inside an
            /// output), `resource_inputs`, `resource_state`, `function_inputs` or `function_result`.
            shape: &'static str,
            package: PackageAt,
            member: Option<MemberAt>,
        },
        List { element: TypeAt },
        Set { element: TypeAt },
        Map { element: TypeAt },
        Tuple { elements: Vec<TypeAt> },
        /// Named properties, sorted by name.
        Object { fields: Vec<Field<'a>> },
        /// One of several types. An optional type is a union with `none`.
        Union { members: Vec<TypeAt> },
        /// A value that a deployment yields.
        Output { element: TypeAt },
        /// A value that an invoke yields later.
        Promise { element: TypeAt },
    }

    /// A property of an object type.
    struct Field<'a> {
        name: &'a str,
        r#type: TypeAt,
    }
}

/// Whether the schema members in a type get an entry of their own.
#[derive(Clone, Copy, PartialEq)]
enum Reach {
    Members,
    /// For the types of members' properties, which lead on to thousands more in real schemas.
    NamesOnly,
}

impl<'a> Writer<'a> {
    /// Writes every type that has been used, and the members that those reach.
    pub(crate) fn types_and_members(&mut self) -> (Vec<Type<'a>>, Vec<Member>) {
        let mut types = Vec::new();
        self.catch_up(&mut types, Reach::Members);
        let members = (0..self.members.len()).map(|at| self.member(at)).collect();
        self.catch_up(&mut types, Reach::NamesOnly);
        (types, members)
    }

    /// Writing a type adds its parts to the end of the table, so depth takes no recursion.
    fn catch_up(&mut self, written: &mut Vec<Type<'a>>, reach: Reach) {
        while let Some(&ty) = self.types.get_index(written.len()) {
            written.push(self.describe(ty, reach));
        }
    }

    fn describe(&mut self, ty: Ty, reach: Reach) -> Type<'a> {
        match self.checked.types().kind(ty) {
            TyKind::Error => Type::Error,
            TyKind::Dynamic => Type::Dynamic,
            TyKind::None => Type::None,
            TyKind::Bool => Type::Bool,
            TyKind::Int => Type::Int,
            TyKind::Number => Type::Number,
            TyKind::String => Type::String,
            TyKind::Id => Type::Id,
            TyKind::Asset => Type::Asset,
            TyKind::Archive => Type::Archive,
            TyKind::Constant(value) => {
                Type::Constant { value: constant(value), base: self.ty(value.base()) }
            }
            TyKind::Opaque(token) => match self.lowered.and_then(|lowered| lowered.component(ty)) {
                Some(program) => Type::Component { program: program.into() },
                None => Type::Opaque { token },
            },
            TyKind::Enum(enumeration) => {
                let member = schema::Member::Enum(enumeration.schema.clone());
                let (package, member) = self.link(&enumeration.package, member, reach);
                Type::Enum {
                    token: enumeration.token(),
                    package,
                    member,
                    base: self.ty(enumeration.base()),
                }
            }
            TyKind::Schema(object) => {
                let (shape, member) = shape(object);
                let (package, member) = self.link(&object.package, member, reach);
                Type::Schema { token: object.token(), shape, package, member }
            }
            TyKind::List(element) => Type::List { element: self.ty(*element) },
            TyKind::Set(element) => Type::Set { element: self.ty(*element) },
            TyKind::Map(element) => Type::Map { element: self.ty(*element) },
            TyKind::Output(element) => Type::Output { element: self.ty(*element) },
            TyKind::Promise(element) => Type::Promise { element: self.ty(*element) },
            TyKind::Tuple(elements) => {
                Type::Tuple { elements: elements.iter().map(|&ty| self.ty(ty)).collect() }
            }
            TyKind::Union(members) => {
                Type::Union { members: members.iter().map(|&ty| self.ty(ty)).collect() }
            }
            TyKind::Object(fields) => Type::Object {
                fields: fields
                    .iter()
                    .map(|field| Field { name: &field.name, r#type: self.ty(field.ty) })
                    .collect(),
            },
        }
    }

    fn link(
        &mut self,
        package: &std::sync::Arc<schema::Package>,
        member: schema::Member,
        reach: Reach,
    ) -> (PackageAt, Option<MemberAt>) {
        let key: (usize, MemberId) = (self.package(package).0, member.id());
        if reach == Reach::Members {
            self.reach(package, member);
        }
        (PackageAt(key.0), self.members.get_index_of(&key).map(MemberAt))
    }
}

fn shape(object: &SchemaObject) -> (&'static str, schema::Member) {
    use schema::Member::{Function, Object, Resource};
    match object.shape.clone() {
        Shape::Object(object) => ("object", Object(object)),
        Shape::Resource(resource) => ("resource", Resource(resource)),
        Shape::ResolvedResource(resource) => ("resolved_resource", Resource(resource)),
        Shape::ResourceInputs(resource) => ("resource_inputs", Resource(resource)),
        Shape::ResourceState(resource) => ("resource_state", Resource(resource)),
        Shape::FunctionInputs(function) => ("function_inputs", Function(function)),
        Shape::FunctionResult(function) => ("function_result", Function(function)),
    }
}

pub(crate) fn constant(value: &Constant) -> Value {
    match value {
        Constant::Bool(value) => (*value).into(),
        Constant::Number(number) if value.base() == Ty::INT => (*number as i32).into(),
        Constant::Number(number) => (*number).into(),
        Constant::String(text) => text.as_str().into(),
    }
}
