//! The names that a block or a value has, with their types and docs.

use pcl::SmolStr;
use pcl::program::{
    ComponentSource, HookEvent, Keyword, LOGICAL_NAME, Node, NodeKind, OptionKind, Program,
    required_properties,
};
use pcl::schema::Property;
use pcl::types::{Ty, TyKind};

use super::symbols::as_component;
use super::{View, docs};

/// Something that has names.
#[derive(Clone, Copy)]
pub(crate) enum Owner<'a> {
    /// The body of a top-level block.
    Block(Keyword, Option<&'a Node>),
    /// The inputs alone of a resource, read or component.
    Inputs(&'a Node),
    Options,
    HookEvents,
    /// An object literal: the type that it is taken as so far, and the type that is expected.
    Literal(Ty, Ty),
    /// A value that is read.
    Value(Ty),
}

#[derive(Default)]
pub(crate) struct Entry {
    pub(crate) name: SmolStr,
    pub(crate) ty: Option<Ty>,
    pub(crate) is_required: bool,
    pub(crate) is_deprecated: bool,
    /// Whether it is written as a block.
    pub(crate) is_block: bool,
    /// Markdown.
    pub(crate) doc: String,
}

impl Entry {
    fn new(name: &str, doc: impl Into<String>) -> Self {
        Self { name: name.into(), doc: doc.into(), ..Self::default() }
    }
}

pub(super) fn input_and_instance_types(node: &Node) -> Option<(Ty, Ty)> {
    match &node.kind {
        NodeKind::Resource(resource) | NodeKind::Read { resource, .. } => {
            Some((resource.accepted, resource.instance))
        }
        NodeKind::Component(component) => Some((component.accepted, component.instance)),
        _ => None,
    }
}

impl View<'_> {
    /// Each name once.
    pub(crate) fn entries(&self, owner: Owner) -> Vec<Entry> {
        let mut entries = match owner {
            Owner::Block(keyword, node) => self.block_entries(keyword, node),
            Owner::Inputs(node) => self.inputs(node),
            Owner::Options => OptionKind::ALL.iter().map(|&kind| self.option(kind)).collect(),
            Owner::HookEvents => {
                HookEvent::ALL.iter().map(|event| Entry::new(event.name(), event.doc())).collect()
            }
            Owner::Literal(target, _) if self.is_settable(target) => self.properties(target),
            Owner::Literal(_, expected) => {
                let members = self.types.members(&expected).iter();
                members
                    .filter(|&&ty| self.is_settable(ty))
                    .flat_map(|&ty| self.properties(ty))
                    .collect()
            }
            Owner::Value(ty) => self.readable(ty),
        };
        let mut seen = rustc_hash::FxHashSet::default();
        entries.retain(|entry| seen.insert(entry.name.clone()));
        entries
    }

    /// Whether an object literal can stand for `ty` property by property.
    pub(crate) fn is_settable(&self, ty: Ty) -> bool {
        match self.types.kind(ty) {
            TyKind::Schema(object) => object.resource().is_none(),
            kind => matches!(kind, TyKind::Object(_)),
        }
    }

    fn block_entries(&self, keyword: Keyword, node: Option<&Node>) -> Vec<Entry> {
        let names = match node.map(|node| &node.kind) {
            Some(NodeKind::Hook(hook)) => hook.kind.attributes(),
            _ => keyword.attributes(),
        };
        let has_no_program = node.is_some_and(|node| {
            matches!(&node.kind, NodeKind::Component(it) if matches!(it.source, ComponentSource::Token(_)))
        });
        let names = names.iter().copied().chain(has_no_program.then_some("token"));
        let options = node.and_then(Node::options).map(|_| attribute("options"));
        let inputs = node.map(|node| self.inputs(node)).unwrap_or_default();
        (names.map(attribute).chain(inputs))
            .chain(options.map(|options| Entry { is_block: true, ..options }))
            .collect()
    }

    fn option(&self, kind: OptionKind) -> Entry {
        let ty = Some(kind.ty(self.types)).filter(|ty| !ty.is_unchecked());
        Entry { ty, ..Entry::new(kind.name(), kind.doc()) }
    }

    fn inputs(&self, node: &Node) -> Vec<Entry> {
        let Some((accepted, _)) = input_and_instance_types(node) else { return Vec::new() };
        let Some((_, inner)) = as_component(node) else { return self.properties(accepted) };
        let entry = |(node, config): (&Node, &pcl::program::Config)| Entry {
            ty: self.types.property(accepted, &node.logical_name),
            is_required: config.is_required(),
            ..Entry::new(&node.logical_name, docs::of_declaration(self.checked, node))
        };
        self.checked[inner].configs().map(entry).collect()
    }

    /// The properties of any member of `ty`, with the types that reading them gives.
    fn readable(&self, ty: Ty) -> Vec<Entry> {
        let (types, (inner, _)) = (self.types, self.types.peel(ty));
        let members = types.members(&inner).iter().map(|&member| types.peel(member).0);
        let read = |entry: Entry| {
            let stepped = types.step(ty, pcl::types::Key::Name(&entry.name)).ok();
            Entry { ty: stepped.map(|step| step.ty).or(entry.ty), is_required: false, ..entry }
        };
        members.flat_map(|member| self.properties(member)).map(read).collect()
    }

    fn properties(&self, ty: Ty) -> Vec<Entry> {
        let required = required_properties(self.types, ty, |_| true);
        let object =
            if let TyKind::Schema(object) = self.types.kind(ty) { Some(object) } else { None };
        let schema_docs = object.map(docs::PropertyDocs::new);
        let component = self.program_of_instance(ty);
        let entry = |field: &pcl::types::Field| {
            let name = field.name.as_str();
            let declared = object.and_then(|object| object.declaration(name));
            let doc = schema_docs.as_ref().map(|docs| docs.of(name, declared)).or_else(|| {
                let (node, _) = component?.outputs().find(|(node, _)| node.logical_name == name)?;
                Some(docs::of_declaration(self.checked, node))
            });
            Entry {
                ty: Some(field.ty),
                is_required: required.contains(&name),
                is_deprecated: declared.and_then(Property::deprecation).is_some(),
                ..Entry::new(name, doc.unwrap_or_default())
            }
        };
        self.types.fields(ty).iter().map(entry).collect()
    }

    fn program_of_instance(&self, ty: Ty) -> Option<&Program> {
        let mut components = self.program.nodes().filter_map(|(_, node)| as_component(node));
        components.find(|(component, _)| component.instance == ty).map(|(_, id)| &self.checked[id])
    }
}

/// An attribute that the language defines.
fn attribute(name: &str) -> Entry {
    let (is_required, doc) = match name {
        "value" => (true, "What is exported."),
        "id" => (true, "The id of the resource to read."),
        "command" => (true, "The program to run and its arguments. `args` describes the resource."),
        "token" => (true, "The type token of a component that has no directory."),
        "baseProviderName" => (true, "The name of the provider."),
        "baseProviderVersion" => (false, "The version of the provider, such as `\"6.17.0\"`."),
        "baseProviderDownloadUrl" => (false, "Where the provider's plugin is downloaded from."),
        "default" => (false, "The value when none is supplied."),
        "description" => (false, "What it is for."),
        "nullable" => (false, "Whether it is null when no value is supplied."),
        "secret" => (false, "Whether the value is secret."),
        "onDryRun" => (false, "Whether the hook also runs in a preview."),
        "ignoreErrors" => (false, "Whether a failure of the hook is ignored."),
        "requiredVersionRange" => (false, "The versions of Pulumi that may run the program."),
        "options" => (false, "How the engine treats it: `range`, `parent`, `protect` and more."),
        LOGICAL_NAME => (false, "The name that the outside sees, in place of the label."),
        _ => (false, ""),
    };
    Entry { is_required, ..Entry::new(name, doc) }
}
