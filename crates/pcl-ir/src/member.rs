//! The members of schemas, with their documentation.

use std::collections::BTreeMap;
use std::sync::Arc;

use pcl::SmolStr;
use pcl::schema::{self, Doc, FunctionResult, MemberDocs, Package, strip_examples};
use pcl::types::Shape;
use serde_json::Value;

use crate::types::constant;
use crate::writer::{PackageAt, TypeAt, Writer};

json_types! {
    /// A resource, function or named type of a schema.
    struct Member {
        /// The token as the schema spells it, which is what the engine gets.
        token: String,
        package: PackageAt,
        #[serde(flatten)]
        kind: MemberKind,
        #[serde(flatten)]
        docs: Docs,
    }

    enum MemberKind {
        /// A resource, a component resource or a provider.
        Resource {
            is_component: bool,
            is_provider: bool,
            inputs: Vec<Property>,
            /// Without `id` and `urn`.
            outputs: Vec<Property>,
            /// What a `read` block may set; null unless the program has one for it.
            state_inputs: Option<Vec<Property>>,
            /// The token of the function behind each method, by name.
            methods: BTreeMap<String, String>,
        },
        /// A function, or the function behind a method.
        Function {
            inputs: Vec<Property>,
            /// The order of the inputs if it takes them one by one, and else empty.
            positional: Vec<String>,
            /// The type of the result, if it has one.
            result: Option<TypeAt>,
            /// The properties of the result, if that is an object of its own.
            outputs: Vec<Property>,
            /// Whether a method's result is not an output.
            result_is_plain: bool,
        },
        Object { properties: Vec<Property> },
        Enum { members: Vec<EnumMember> },
    }

    /// A property of a member.
    struct Property {
        name: String,
        /// The type of a value that is present.
        r#type: TypeAt,
        required: bool,
        secret: bool,
        /// Whether it refuses an output as its value.
        plain: bool,
        replace_on_changes: bool,
        /// The value that it takes when it is left out.
        default: Option<Value>,
        /// The only value that it can have.
        constant: Option<Value>,
        #[serde(flatten)]
        docs: Docs,
    }

    /// One value of an enum.
    struct EnumMember {
        /// The name for generated code, if the schema chose one.
        name: Option<String>,
        value: Value,
        #[serde(flatten)]
        docs: Docs,
    }

    struct Docs {
        /// Markdown, without its examples.
        description: Option<String>,
        /// The schema's advice, if it is deprecated.
        deprecation: Option<String>,
        /// The schema's settings for each language, or null.
        language: Value,
    }
}

impl Docs {
    fn new(doc: Option<Doc>, deprecation: Option<&str>) -> Self {
        let Doc { description, language } = doc.unwrap_or_default();
        Self {
            description: description.as_deref().map(strip_examples),
            deprecation: deprecation.map(String::from),
            language,
        }
    }
}

impl Writer<'_> {
    pub(crate) fn member(&mut self, at: usize) -> Member {
        let (&(package_at, id), reached) =
            self.members.get_index(at).expect("the member was reached");
        let (member, is_read) = (reached.member.clone(), reached.is_read);
        let package = &Arc::clone(&self.packages[package_at]);
        // The member itself has been read, and a program is no worse for missing documentation.
        let mut docs = package.docs(id).unwrap_or_default();
        let own = Some(std::mem::take(&mut docs.member));
        let (kind, deprecation) = match &member {
            schema::Member::Resource(resource) => (
                self.resource_member(package, resource, docs, is_read),
                resource.deprecation.as_deref(),
            ),
            schema::Member::Function(function) => {
                (self.function_member(package, function, docs), function.deprecation.as_deref())
            }
            schema::Member::Object(object) => (
                MemberKind::Object {
                    properties: self.properties(package, &object.properties, docs.properties),
                },
                None,
            ),
            schema::Member::Enum(enumeration) => (enum_member(enumeration, docs), None),
        };
        Member {
            token: member.token().to_string(),
            package: PackageAt(package_at),
            kind,
            docs: Docs::new(own, deprecation),
        }
    }

    fn resource_member(
        &mut self,
        package: &Arc<Package>,
        resource: &schema::Resource,
        docs: MemberDocs,
        is_read: bool,
    ) -> MemberKind {
        MemberKind::Resource {
            is_component: resource.is_component,
            is_provider: resource.is_provider,
            inputs: self.properties(package, &resource.inputs, docs.inputs),
            outputs: self.properties(package, &resource.outputs, docs.properties),
            state_inputs: is_read
                .then(|| self.properties(package, &resource.state_inputs, docs.state_inputs)),
            methods: resource
                .methods
                .iter()
                .map(|method| (method.name.to_string(), method.token.to_string()))
                .collect(),
        }
    }

    fn function_member(
        &mut self,
        package: &Arc<Package>,
        function: &Arc<schema::Function>,
        docs: MemberDocs,
    ) -> MemberKind {
        let types = self.checked.types();
        let (result, outputs) = match &function.result {
            FunctionResult::None => (None, &[][..]),
            FunctionResult::Type(ty) => (Some(types.schema_type(package, &ty.kind)), &[][..]),
            FunctionResult::Object(outputs) => (
                Some(types.schema_object(package, Shape::FunctionResult(Arc::clone(function)))),
                &outputs[..],
            ),
        };
        MemberKind::Function {
            inputs: self.properties(package, &function.inputs, docs.inputs),
            positional: function.multi_argument_inputs.iter().map(ToString::to_string).collect(),
            result: result.map(|ty| self.ty(ty)),
            outputs: self.properties(package, outputs, docs.properties),
            result_is_plain: function.result_is_plain,
        }
    }

    fn properties(
        &mut self,
        package: &Arc<Package>,
        properties: &[schema::Property],
        mut docs: BTreeMap<SmolStr, Doc>,
    ) -> Vec<Property> {
        let property = |property: &schema::Property| Property {
            name: property.name.to_string(),
            r#type: self.ty(self.checked.types().schema_type(package, &property.ty.kind)),
            required: property.required,
            secret: property.secret,
            plain: property.ty.plain,
            replace_on_changes: property.replace_on_changes,
            default: property.default().map(|value| constant(&value.into())),
            constant: property.constant().map(|value| constant(&value.into())),
            docs: Docs::new(docs.remove(&property.name), property.deprecation()),
        };
        properties.iter().map(property).collect()
    }
}

fn enum_member(enumeration: &schema::EnumType, docs: MemberDocs) -> MemberKind {
    let mut docs = docs.enum_members.into_iter();
    let member = |member: &schema::EnumMember| EnumMember {
        name: member.name.as_ref().map(ToString::to_string),
        value: constant(&(&member.value).into()),
        docs: Docs::new(docs.next(), member.deprecation.as_deref()),
    };
    MemberKind::Enum { members: enumeration.members.iter().map(member).collect() }
}
