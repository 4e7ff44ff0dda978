//! What a preview has recorded, as a list and as one value.

use std::sync::Arc;

use pcl_value::{List, Object, Resource, SmolStr, Urn, Value};
use rustc_hash::FxHashMap;

use super::Preview;
use crate::monitor::{
    Alias, AliasParent, CustomTimeouts, HookBindings, ResourceKind, ResourceOptions,
    ResourceRequest,
};
use crate::{Outcome, UnknownRange};

/// A resource, read or component of a previewed program.
#[derive(Clone, Debug)]
pub struct Declared {
    /// Its identity.
    pub urn: Urn,
    /// Its type, name, inputs and options.
    pub request: ResourceRequest,
    /// What it stands for.
    pub instances: Instances,
}

/// What a [`Declared`] stands for.
#[derive(Clone, Debug)]
pub enum Instances {
    /// One resource or component of the stack.
    Managed,
    /// One resource that is read, by this id.
    Read(Value),
    /// A block whose `range` is unknown. It has no inputs, and no option but its parent.
    Unknown,
}

impl Preview {
    /// Takes all that the run of `outcome` declared below the root, in source order.
    pub fn take_declared(&self, outcome: &Outcome) -> Vec<Declared> {
        let mut declared = std::mem::take(&mut self.state().declared);
        declared.retain(|declared| Some(&declared.urn) != outcome.urn.as_ref());
        declared.extend(outcome.unknown_ranges.iter().map(|range| self.unknown_block(range)));
        declared.sort_by(|a, b| a.request.position.cmp(&b.request.position));
        declared
    }

    fn unknown_block(&self, range: &UnknownRange) -> Declared {
        let UnknownRange { token, name, parent, position } = range.clone();
        let urn = Urn::new(&self.stack, &self.project, Some(&parent), &token, &name);
        let options =
            Arc::new(ResourceOptions { parent: Some(parent), ..ResourceOptions::default() });
        let (kind, inputs, position) = (ResourceKind::Custom, Object::default(), Some(position));
        let request =
            ResourceRequest { token, name, kind, inputs, options, package: None, position };
        Declared { urn, request, instances: Instances::Unknown }
    }
}

impl Declared {
    /// All of `declared` as one object, by name. Those that share a name are under their URNs.
    pub fn to_object(declared: &[Self]) -> Object {
        let mut uses = FxHashMap::<&str, u32>::default();
        declared.iter().for_each(|one| *uses.entry(&one.request.name).or_default() += 1);
        let key = |one: &Self| {
            if uses[&*one.request.name] == 1 {
                one.request.name.clone()
            } else {
                one.urn.as_str().into()
            }
        };
        declared.iter().map(|one| (key(one), one.to_value())).collect()
    }

    fn to_value(&self) -> Value {
        let request = &self.request;
        let (kind, id) = match (&self.instances, request.kind) {
            (Instances::Unknown, _) => ("range", None),
            (Instances::Read(id), _) => ("read", Some(("id", id.clone()))),
            (_, ResourceKind::Custom) => ("custom", None),
            (_, ResourceKind::RemoteComponent) => ("remoteComponent", None),
            (_, ResourceKind::Component) => ("component", None),
        };
        let identity = [
            ("kind", kind.into()),
            ("name", request.name.clone().into()),
            ("parent", request.options.parent.as_ref().into()),
            ("type", request.token.clone().into()),
        ];
        if matches!(self.instances, Instances::Unknown) {
            return identity
                .into_iter()
                .chain([("range", Value::UNKNOWN)])
                .collect::<Object>()
                .into();
        }
        let details = [
            ("dependencies", request.dependencies().iter().collect::<List>().into()),
            ("inputs", request.inputs.clone().into()),
            ("options", self.options().into()),
            ("urn", Value::from(&self.urn)),
        ];
        identity.into_iter().chain(details).chain(id).collect::<Object>().into()
    }

    /// The options that are set, but for the parent, under their names in a program. A resource
    /// is a bare reference, which as plain data is its URN.
    pub fn options(&self) -> Object {
        let options = &*self.request.options;
        let providers = options
            .providers
            .iter()
            .map(|(package, provider)| (package.clone(), reference(&provider.urn)));
        let set = set_fields([
            ("additionalSecretOutputs", strings(&options.additional_secret_outputs)),
            ("aliases", options.aliases.iter().map(alias).collect::<List>().into()),
            ("customTimeouts", options.custom_timeouts.as_ref().map(timeouts).into()),
            ("deleteBeforeReplace", options.delete_before_replace.into()),
            ("deletedWith", options.deleted_with.as_ref().map(reference).into()),
            ("dependsOn", options.depends_on.iter().map(reference).collect::<List>().into()),
            ("envVarMappings", Object::from_iter(options.env_var_mappings.clone()).into()),
            ("hideDiffs", strings(&options.hide_diffs)),
            ("hooks", hooks(&options.hooks).into()),
            ("ignoreChanges", strings(&options.ignore_changes)),
            ("import", options.import.clone().into()),
            ("pluginDownloadURL", options.plugin_download_url.clone().into()),
            ("protect", options.protect.into()),
            ("provider", options.provider.as_ref().map(|provider| reference(&provider.urn)).into()),
            ("providers", providers.collect::<Object>().into()),
            ("replaceOnChanges", strings(&options.replace_on_changes)),
            ("replaceWith", options.replace_with.iter().map(reference).collect::<List>().into()),
            ("replacementTrigger", options.replacement_trigger.clone().into()),
            ("retainOnDelete", options.retain_on_delete.into()),
            ("version", options.version.clone().into()),
        ]);
        set.map(|name, value| {
            if options.concealed.contains(&name.as_str()) {
                value.clone().secret()
            } else {
                value.clone()
            }
        })
    }
}

/// The fields that are neither null nor empty.
fn set_fields<const N: usize>(fields: [(&str, Value); N]) -> Object {
    let is_empty = |value: &Value| {
        value.is_null()
            || value.as_list().is_some_and(|list| list.is_empty())
            || value.as_object().is_some_and(Object::is_empty)
    };
    fields.into_iter().filter(|(_, value)| !is_empty(value)).collect()
}

fn reference(urn: &Urn) -> Value {
    Resource::reference(urn.clone(), None).into()
}

fn strings(strings: &[SmolStr]) -> Value {
    (!strings.is_empty()).then(|| strings.iter().cloned().collect::<List>()).into()
}

fn alias(alias: &Alias) -> Value {
    match alias {
        Alias::Urn(urn) => urn.clone().into(),
        Alias::Spec { name, token, parent } => {
            let parent = match parent {
                AliasParent::Same => ("parent", Value::NULL),
                AliasParent::None => ("noParent", true.into()),
                AliasParent::Urn(urn) => ("parent", reference(urn)),
            };
            set_fields([("name", name.clone().into()), ("type", token.clone().into()), parent])
                .into()
        }
    }
}

fn timeouts(timeouts: &CustomTimeouts) -> Object {
    let CustomTimeouts { create, update, delete, read } = timeouts.clone();
    set_fields([
        ("create", create.into()),
        ("delete", delete.into()),
        ("read", read.into()),
        ("update", update.into()),
    ])
}

fn hooks(hooks: &HookBindings) -> Object {
    set_fields([
        ("afterCreate", strings(&hooks.after_create)),
        ("afterDelete", strings(&hooks.after_delete)),
        ("afterUpdate", strings(&hooks.after_update)),
        ("beforeCreate", strings(&hooks.before_create)),
        ("beforeDelete", strings(&hooks.before_delete)),
        ("beforeUpdate", strings(&hooks.before_update)),
        ("onError", strings(&hooks.on_error)),
    ])
}
