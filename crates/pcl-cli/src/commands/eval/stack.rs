//! The stack that a program is previewed in: its names, directories and config.

use std::path::Path;

use anyhow::Context;
use pcl::diagnostics::{Code, Diagnostic, suggest};
use pcl::project::{ConfigValue, Project};
use pcl::{Checked, Files, Unit};
use pcl_eval::Settings;
use pcl_value::Value;
use rustc_hash::FxHashSet;

#[derive(clap::Args)]
pub(super) struct StackFlags {
    /// The stack, whose config is read from Pulumi.NAME.yaml if that exists [default: the name
    /// `dev`, and no such file]
    #[arg(long, value_name = "NAME")]
    stack: Option<String>,

    /// The result of `organization()` [default: organization]
    #[arg(long, value_name = "NAME")]
    organization: Option<String>,

    /// Set a config value [repeatable]
    #[arg(long, value_name = "KEY=VALUE")]
    config: Vec<String>,

    /// Set a secret config value [repeatable]
    #[arg(long, value_name = "KEY=VALUE", allow_hyphen_values = true)]
    secret: Vec<String>,
}

impl StackFlags {
    /// The stack, with the `given` config over that of its files.
    pub(super) fn settings(
        &self,
        files: &Files,
        unit: &Unit,
        given: Vec<ConfigValue>,
    ) -> anyhow::Result<Settings> {
        let project = unit.project.as_deref();
        let directory = Path::new(".").join(&unit.directory);
        let directory = directory
            .canonicalize()
            .with_context(|| format!("cannot find `{}`", directory.display()))?;
        let defaults = Settings::default();
        let mut settings = Settings {
            project: project
                .and_then(|project| project.name.as_ref())
                .map_or(defaults.project, Into::into),
            stack: self.name().map_or(defaults.stack, Into::into),
            organization: self.organization().map_or(defaults.organization, Into::into),
            root_directory: project
                .map_or_else(|| Ok(directory.clone()), Project::absolute_root)?,
            working_directory: directory,
            ..defaults
        };
        let declared = project.map(Project::secret_keys).transpose()?.unwrap_or_default();
        let mut secret_keys: FxHashSet<_> =
            declared.iter().map(|key| settings.config_key(key)).collect();
        for ConfigValue { key, text, is_secret } in
            self.stored(files, unit)?.into_iter().chain(given)
        {
            let (key, value) =
                (settings.config_key(&key), text.map_or(Value::UNKNOWN, Value::from));
            // A key that the project or the stack keeps secret stays so when it is overridden.
            secret_keys.extend(is_secret.then(|| key.clone()));
            let is_secret = secret_keys.contains(&key);
            settings.config.insert(key, if is_secret { value.secret() } else { value });
        }
        Ok(settings)
    }

    /// Pulumi also writes a stack as `ORGANIZATION/NAME` and `ORGANIZATION/PROJECT/NAME`.
    fn name(&self) -> Option<&str> {
        self.stack.as_deref()?.rsplit('/').next()
    }

    fn organization(&self) -> Option<&str> {
        self.organization.as_deref().or_else(|| Some(self.stack.as_deref()?.split_once('/')?.0))
    }

    /// The values of the project and then those of the stack, whose file needs no project beside it.
    fn stored(&self, files: &Files, unit: &Unit) -> anyhow::Result<Vec<ConfigValue>> {
        let project = match &unit.project {
            Some(project) => project,
            None => &Project::parse(&unit.directory.join("Pulumi.yaml"), Vec::new())?.into(),
        };
        let mut values = project.config()?;
        if let Some(stack) = self.name() {
            values.extend(project.stack_config(files, stack)?.unwrap_or_default());
        }
        Ok(values)
    }

    /// The values of `--config` and then those of `--secret`.
    pub(super) fn given(&self) -> anyhow::Result<Vec<ConfigValue>> {
        let mut values = Vec::new();
        for (flag, pairs, is_secret) in
            [("--config", &self.config, false), ("--secret", &self.secret, true)]
        {
            for pair in pairs {
                // This is not left to the argument parser, whose error would repeat a secret.
                let split = pair.split_once('=').filter(|(key, _)| !key.is_empty());
                let (key, text) = split.with_context(|| format!("`{flag}` takes KEY=VALUE"))?;
                values.push(ConfigValue { key: key.into(), text: Some(text.into()), is_secret });
            }
        }
        Ok(values)
    }
}

/// A warning for each key of the project's own namespace that the program does not declare.
pub(super) fn undeclared_keys(checked: &Checked, settings: &Settings) -> Vec<Diagnostic> {
    let declared = || checked.root().configs().map(|(node, _)| node.logical_name.as_str());
    let keys: FxHashSet<_> = declared().map(|name| settings.config_key(name)).collect();
    let namespace = settings.config_key("");
    let unknown = settings.config.keys().filter(|key| !keys.contains(*key));
    let warning = |name: &str| Diagnostic {
        help: suggest::closest(name, declared())
            .map(|closest| format!("did you mean `{}`?", closest.name)),
        ..Diagnostic::new(Code::UnknownConfig, format!("the program declares no config `{name}`"))
    };
    unknown.filter_map(|key| key.strip_prefix(namespace.as_str())).map(warning).collect()
}
