//! Where a provider's npm package keeps the members of its schema.

use pcl::schema::{Package, Token};
use rustc_hash::FxHashMap;

use crate::names::is_identifier;

/// A provider's npm package.
#[derive(Clone, Debug)]
pub(crate) struct Sdk {
    /// Its name on npm.
    pub(crate) npm_name: String,
    /// What `package.json` asks for.
    pub(crate) requirement: String,
    /// The modules that the package has under another name.
    renamed: FxHashMap<String, String>,
}

impl Sdk {
    pub(crate) fn of(package: &Package) -> Self {
        let settings = package.language(crate::RUNTIME).unwrap_or_default();
        let usual = || format!("@{}/{}", package.namespace().unwrap_or("pulumi"), package.name());
        let renamed = settings["moduleToPackage"].as_object().into_iter().flatten();
        let requirement = match package.version() {
            // `pulumi package add` generates these into the project; they are not published.
            _ if package.parameterization().is_some() => format!("file:sdks/{}", package.name()),
            Some(version) => version.to_string(),
            None => "*".into(),
        };
        Self {
            npm_name: settings["packageName"]
                .as_str()
                .filter(|name| !name.is_empty())
                .map_or_else(usual, String::from),
            requirement,
            renamed: renamed
                .filter_map(|(module, path)| Some((module.clone(), path.as_str()?.into())))
                .collect(),
        }
    }

    /// The likely package of a provider whose schema is missing.
    pub(crate) fn guess(name: &str) -> Self {
        Self {
            npm_name: format!("@pulumi/{name}"),
            requirement: "*".into(),
            renamed: FxHashMap::default(),
        }
    }

    /// The path from the package to the module of `token`, such as `.core.v1`.
    pub(crate) fn module_path(&self, package: Option<&Package>, token: Token<'_>) -> String {
        let written = || {
            token.module.split('/').next().filter(|&module| module != "index").unwrap_or_default()
        };
        let module = package.map_or_else(written, |package| package.canonical_module(token));
        let module = self.renamed.get(module).map_or(module, String::as_str).to_lowercase();
        module
            .split('/')
            .filter(|part| !part.is_empty() && !token.is_provider())
            .map(|part| format!(".{}", exported(part)))
            .collect()
    }
}

/// The name under which an SDK exports something that its schema calls `name`.
pub(crate) fn exported(name: &str) -> String {
    let name = name.replace(|character: char| !character.is_ascii_alphanumeric(), "_");
    if is_identifier(&name) { name } else { format!("_{name}") }
}
