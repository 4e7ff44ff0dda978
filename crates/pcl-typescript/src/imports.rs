//! What one file imports, and what the whole project needs.

use std::collections::{BTreeMap, BTreeSet};

use crate::helpers::Helper;
use crate::names::Names;
use crate::text::quoted;

/// What the files of a project rely on.
#[derive(Default)]
pub(crate) struct Needs {
    pub(crate) helpers: BTreeSet<Helper>,
    /// Requirements by npm name, beyond those of every project.
    pub(crate) packages: BTreeMap<String, String>,
}

/// The imports of a file. Each gets a name that is free when it is first used.
#[derive(Default)]
pub(crate) struct Imports {
    /// The local name of each module that is imported whole.
    modules: BTreeMap<String, String>,
    /// By module and exported name, the local name.
    members: BTreeMap<String, BTreeMap<String, String>>,
}

impl Imports {
    pub(crate) fn pulumi(&mut self) {
        self.modules.entry("@pulumi/pulumi".into()).or_insert_with(|| "pulumi".into());
    }

    pub(crate) fn module(&mut self, module: &str, wish: &str, names: &mut Names) -> String {
        self.modules
            .entry(module.into())
            .or_insert_with(|| names.claim(wish, &format!("{wish}Module")))
            .clone()
    }

    /// `name` from the project's own file `stem`.
    pub(crate) fn member(&mut self, stem: &str, name: &str, names: &mut Names) -> String {
        let members = self.members.entry(format!("./{stem}")).or_default();
        members.entry(name.into()).or_insert_with(|| names.claim(name, &format!("{name}_"))).clone()
    }

    /// The modules that are imported whole, Node's own first, with their local names.
    pub(crate) fn modules(&self) -> impl Iterator<Item = String> {
        let mut modules: Vec<_> = self.modules.iter().collect();
        modules
            .sort_by_key(|&(module, _)| (!module.starts_with("node:"), module != "@pulumi/pulumi"));
        modules
            .into_iter()
            .map(|(module, name)| format!("import * as {name} from {};", quoted(module)))
    }

    /// Each of the project's files that is imported from, with its specifiers.
    pub(crate) fn members(&self) -> impl Iterator<Item = (&str, Vec<String>)> {
        let specifier = |(name, local): (&String, &String)| {
            if name == local { name.clone() } else { format!("{name} as {local}") }
        };
        self.members.iter().map(move |(module, members)| {
            (module.as_str(), members.iter().map(specifier).collect())
        })
    }
}
