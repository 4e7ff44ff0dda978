//! Documentation as Markdown, from schemas and from the program's own words.

use std::collections::BTreeMap;

use pcl::program::{Node, NodeKind};
use pcl::schema::{Doc, Function, MemberId, Package, Property, Resource, strip_examples};
use pcl::types::{Constant, EnumType, SchemaObject, Shape};
use pcl::{Checked, SmolStr};

/// The parts that say anything, as paragraphs.
pub(crate) fn paragraphs(parts: impl IntoIterator<Item = impl AsRef<str>>) -> String {
    let parts: Vec<_> = parts.into_iter().collect();
    let parts = parts.iter().map(|part| part.as_ref().trim()).filter(|part| !part.is_empty());
    parts.collect::<Vec<_>>().join("\n\n")
}

/// A node's `description`, and the comments above it.
pub(crate) fn of_declaration(checked: &Checked, node: &Node) -> String {
    let description = match &node.kind {
        NodeKind::Config(config) => config.description.as_deref(),
        NodeKind::Output(output) => output.description.as_deref(),
        _ => None,
    };
    let comments: Vec<_> = checked.comments(node.span).leading.into_iter().map(str::trim).collect();
    paragraphs([description.unwrap_or_default(), &comments.join("\n")])
}

pub(crate) fn of_resource(package: &Package, resource: &Resource) -> String {
    of_member(package, resource.id, resource.deprecation.as_deref())
}

pub(crate) fn of_function(package: &Package, function: &Function) -> String {
    of_member(package, function.id, function.deprecation.as_deref())
}

fn of_member(package: &Package, id: MemberId, deprecation: Option<&str>) -> String {
    let docs = package.docs(id).unwrap_or_default();
    paragraphs([described(Some(&docs.member), deprecation), format!("From {package}.")])
}

/// The docs of each member, in the schema's order.
pub(crate) fn of_enum(enumeration: &EnumType) -> impl Iterator<Item = String> {
    let docs = enumeration.package.docs(enumeration.schema.id).unwrap_or_default().enum_members;
    let members = enumeration.schema.members.iter().enumerate();
    members.map(move |(at, member)| described(docs.get(at), member.deprecation.as_deref()))
}

/// The descriptions of one object's properties, read from the schema at once.
pub(crate) struct PropertyDocs(BTreeMap<SmolStr, Doc>);

impl PropertyDocs {
    pub(crate) fn new(object: &SchemaObject) -> Self {
        let docs = object.package.docs(object.member_id()).unwrap_or_default();
        Self(match object.shape {
            Shape::ResourceInputs(_) | Shape::FunctionInputs(_) => docs.inputs,
            Shape::ResourceState(_) => docs.state_inputs,
            Shape::Object(_) | Shape::FunctionResult(_) => docs.properties,
            Shape::Resource(_) | Shape::ResolvedResource(_) => docs.properties,
        })
    }

    /// Only a resource's `id` and `urn` are not `declared`.
    pub(crate) fn of(&self, name: &str, declared: Option<&Property>) -> String {
        let Some(property) = declared else {
            let source = if name == "id" { "its provider" } else { "Pulumi" };
            return format!("What {source} knows the resource by.");
        };
        let facts = [
            property.default().map(|value| format!("The default is `{}`.", Constant::from(value))),
            property.secret.then(|| "It is secret.".into()),
            property.replace_on_changes.then(|| "A change replaces the resource.".into()),
        ];
        let facts: Vec<_> = facts.into_iter().flatten().collect();
        paragraphs([described(self.0.get(name), property.deprecation()), facts.join(" ")])
    }
}

fn described(doc: Option<&Doc>, deprecation: Option<&str>) -> String {
    let warning = deprecation.map(|advice| format!("**Deprecated:** {advice}"));
    let description = doc.and_then(|doc| doc.description.as_deref()).map(strip_examples);
    paragraphs(warning.into_iter().chain(description))
}
