//! The options of a declared resource as a value.

use std::collections::BTreeMap;

use pcl_value::{List, Object, Resource, SmolStr, Urn, Value};

use super::Declared;
use crate::monitor::{Alias, AliasParent, CustomTimeouts, HookBindings, ProviderRef};

impl Declared {
    /// The options that are set, but for the parent, under their names in a program. A resource
    /// is a bare reference, which as plain data is its URN.
    pub fn options(&self) -> Object {
        let options = &*self.request.options;
        let provider = |provider: &ProviderRef| reference(&provider.urn);
        let mut set = Fields::default();
        set.list("additionalSecretOutputs", &options.additional_secret_outputs, string);
        set.list("aliases", &options.aliases, alias);
        set.object("customTimeouts", options.custom_timeouts.iter().flat_map(timeouts));
        set.one("deleteBeforeReplace", options.delete_before_replace);
        set.one("deletedWith", options.deleted_with.as_ref().map(reference));
        set.list("dependsOn", &options.depends_on, reference);
        set.map("envVarMappings", &options.env_var_mappings, string);
        set.list("hideDiffs", &options.hide_diffs, string);
        set.object("hooks", hooks(&options.hooks));
        set.list("ignoreChanges", &options.ignore_changes, string);
        set.one("import", options.import.clone());
        set.one("pluginDownloadURL", options.plugin_download_url.clone());
        set.one("protect", options.protect);
        set.one("provider", options.provider.as_ref().map(provider));
        set.map("providers", &options.providers, provider);
        set.list("replaceOnChanges", &options.replace_on_changes, string);
        set.list("replaceWith", &options.replace_with, reference);
        set.one("replacementTrigger", options.replacement_trigger.clone());
        set.one("retainOnDelete", options.retain_on_delete);
        set.one("version", options.version.clone());
        for (_, value) in set.0.iter_mut().filter(|(name, _)| options.concealed.contains(&&**name))
        {
            *value = value.clone().secret();
        }
        set.0.into()
    }
}

/// The entries of an object, without those that are unset or empty.
#[derive(Default)]
struct Fields(Vec<(SmolStr, Value)>);

impl Fields {
    fn one(&mut self, name: &'static str, value: Option<impl Into<Value>>) {
        self.0.extend(value.map(|value| (SmolStr::new_static(name), value.into())));
    }

    fn list<T>(&mut self, name: &'static str, items: &[T], show: fn(&T) -> Value) {
        self.one(name, (!items.is_empty()).then(|| items.iter().map(show).collect::<List>()));
    }

    fn map<T>(&mut self, name: &'static str, map: &BTreeMap<SmolStr, T>, show: fn(&T) -> Value) {
        self.object(name, map.iter().map(|(key, value)| (key.clone(), show(value))));
    }

    fn object(&mut self, name: &'static str, entries: impl IntoIterator<Item = (SmolStr, Value)>) {
        let entries = Vec::from_iter(entries);
        self.one(name, (!entries.is_empty()).then(|| Object::from(entries)));
    }
}

fn reference(urn: &Urn) -> Value {
    Resource::reference(urn.clone(), None).into()
}

fn string(text: &SmolStr) -> Value {
    text.clone().into()
}

fn alias(alias: &Alias) -> Value {
    let (name, token, parent) = match alias {
        Alias::Urn(urn) => return string(urn),
        Alias::Spec { name, token, parent } => (name, token, parent),
    };
    let mut set = Fields::default();
    set.one("name", name.clone());
    set.one("type", token.clone());
    match parent {
        AliasParent::Same => {}
        AliasParent::None => set.one("noParent", Some(true)),
        AliasParent::Urn(urn) => set.one("parent", Some(reference(urn))),
    }
    Object::from(set.0).into()
}

fn timeouts(timeouts: &CustomTimeouts) -> Vec<(SmolStr, Value)> {
    let mut set = Fields::default();
    set.one("create", timeouts.create.clone());
    set.one("delete", timeouts.delete.clone());
    set.one("read", timeouts.read.clone());
    set.one("update", timeouts.update.clone());
    set.0
}

fn hooks(hooks: &HookBindings) -> Vec<(SmolStr, Value)> {
    let mut set = Fields::default();
    set.list("afterCreate", &hooks.after_create, string);
    set.list("afterDelete", &hooks.after_delete, string);
    set.list("afterUpdate", &hooks.after_update, string);
    set.list("beforeCreate", &hooks.before_create, string);
    set.list("beforeDelete", &hooks.before_delete, string);
    set.list("beforeUpdate", &hooks.before_update, string);
    set.list("onError", &hooks.on_error, string);
    set.0
}
