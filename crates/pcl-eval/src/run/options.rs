//! Evaluating an `options` block.

use pcl::program::{self, ExprId, HookBinding, HookEvent, OptionKind};
use pcl_value::Value;
use smol_str::ToSmolStr;

use super::option_value::{
    alias, bool, list, map, present, provider, providers, string, timeouts, urn, urns,
};
use crate::expr::Interpreter;
use crate::fault::Result;
use crate::monitor::{HookBindings, ResourceOptions};

impl Interpreter<'_, '_> {
    pub(super) fn options(&mut self, block: &program::ResourceOptions) -> Result<ResourceOptions> {
        let value = |kind| block.value(kind);
        let paths = |kind| block.paths(kind).iter().map(ToSmolStr::to_smolstr).collect();
        let trigger =
            value(OptionKind::ReplacementTrigger).map(|id| self.stored(id)).transpose()?;
        Ok(ResourceOptions {
            parent: self
                .option(value(OptionKind::Parent), urn)?
                .or_else(|| Some(self.scope.urn.clone())),
            depends_on: self.option(value(OptionKind::DependsOn), urns)?.unwrap_or_default(),
            provider: self.option(value(OptionKind::Provider), provider)?,
            providers: self.option(value(OptionKind::Providers), providers)?.unwrap_or_default(),
            version: self.option(value(OptionKind::Version), string)?,
            plugin_download_url: self.option(value(OptionKind::PluginDownloadUrl), string)?,
            protect: self.option(value(OptionKind::Protect), bool)?,
            retain_on_delete: self.option(value(OptionKind::RetainOnDelete), bool)?,
            delete_before_replace: self.option(value(OptionKind::DeleteBeforeReplace), bool)?,
            deleted_with: self.option(value(OptionKind::DeletedWith), urn)?,
            replace_with: self.option(value(OptionKind::ReplaceWith), urns)?.unwrap_or_default(),
            replacement_trigger: trigger.filter(|trigger| !trigger.is_null()),
            import: self.option(value(OptionKind::Import), string)?,
            aliases: self
                .option(value(OptionKind::Aliases), |value| list(value, alias))?
                .unwrap_or_default(),
            custom_timeouts: self.option(value(OptionKind::CustomTimeouts), timeouts)?,
            env_var_mappings: self
                .option(value(OptionKind::EnvVarMappings), |value| map(value, string))?
                .unwrap_or_default(),
            ignore_changes: paths(OptionKind::IgnoreChanges),
            replace_on_changes: paths(OptionKind::ReplaceOnChanges),
            additional_secret_outputs: paths(OptionKind::AdditionalSecretOutputs),
            hide_diffs: paths(OptionKind::HideDiffs),
            hooks: self.hook_bindings(block.hooks())?,
            concealed: self.concealed(block)?,
        })
    }

    /// The options whose text comes from a secret.
    fn concealed(&mut self, block: &program::ResourceOptions) -> Result<Vec<&'static str>> {
        let mut names = Vec::new();
        for setting in &block.settings {
            if let Some(id) = block.value(setting.kind)
                && self.stored(id)?.holds_secret()
            {
                names.push(setting.kind.name());
            }
        }
        Ok(names)
    }

    /// What `read` makes of an option, if it is set and neither null nor unknown.
    pub(super) fn option<T>(
        &mut self,
        id: Option<ExprId>,
        read: impl FnOnce(&Value) -> Result<T>,
    ) -> Result<Option<T>> {
        id.map_or(Ok(None), |id| self.read(id, |value| present(value, read)))
    }

    fn hook_bindings(&mut self, bindings: &[HookBinding]) -> Result<HookBindings> {
        let mut hooks = HookBindings::default();
        for binding in bindings {
            let names = match binding.event {
                HookEvent::BeforeCreate => &mut hooks.before_create,
                HookEvent::AfterCreate => &mut hooks.after_create,
                HookEvent::BeforeUpdate => &mut hooks.before_update,
                HookEvent::AfterUpdate => &mut hooks.after_update,
                HookEvent::BeforeDelete => &mut hooks.before_delete,
                HookEvent::AfterDelete => &mut hooks.after_delete,
                HookEvent::OnError => &mut hooks.on_error,
            };
            for hook in &binding.hooks {
                names.extend(self.option(Some(*hook), string)?);
            }
        }
        Ok(hooks)
    }
}
