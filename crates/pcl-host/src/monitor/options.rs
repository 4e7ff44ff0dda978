//! A resource's options: as a registration sends them, and as `Construct` receives them.

use pcl_eval::monitor::{
    Alias, AliasParent, CustomTimeouts, Error, HookBindings, ProviderRef, ResourceOptions,
};
use pcl_value::SmolStr;

use super::EngineMonitor;
use super::resource::known_id;
use super::values::decode_value;
use crate::proto::field::{filled, text, texts};
use crate::proto::monitor::{self as proto, Feature};
use crate::proto::provider::ConstructRequest;

/// Converts each list of hook names, from the evaluator's bindings to the protocol's or back.
macro_rules! convert_hooks {
    ($hooks:expr => $target:path, $convert:expr) => {{
        let hooks = $hooks;
        $target {
            before_create: $convert(&hooks.before_create),
            after_create: $convert(&hooks.after_create),
            before_update: $convert(&hooks.before_update),
            after_update: $convert(&hooks.after_update),
            before_delete: $convert(&hooks.before_delete),
            after_delete: $convert(&hooks.after_delete),
            on_error: $convert(&hooks.on_error),
        }
    }};
}

/// A registration that holds only `options`, apart from those that select a plugin.
pub(super) fn to_message(
    monitor: &EngineMonitor,
    options: &ResourceOptions,
) -> Result<proto::RegisterRequest, Error> {
    require_support(monitor, options)?;
    let providers = options.providers.iter();
    let mappings = options.env_var_mappings.iter();
    let trigger = options.replacement_trigger.as_ref();
    Ok(proto::RegisterRequest {
        parent: text(&options.parent),
        provider: text(&options.provider),
        providers: providers.map(|(name, it)| (name.to_string(), it.to_string())).collect(),
        protect: options.protect,
        retain_on_delete: options.retain_on_delete,
        delete_before_replace: options.delete_before_replace == Some(true),
        delete_before_replace_defined: options.delete_before_replace.is_some(),
        deleted_with: text(&options.deleted_with),
        replace_with: texts(&options.replace_with),
        replacement_trigger: trigger.map(|value| monitor.encode_value(value)).transpose()?,
        import_id: text(&options.import),
        aliases: options.aliases.iter().map(alias_to_message).collect(),
        alias_specs: true,
        custom_timeouts: options.custom_timeouts.as_ref().map(|timeouts| proto::CustomTimeouts {
            create: text(&timeouts.create),
            update: text(&timeouts.update),
            delete: text(&timeouts.delete),
            read: text(&timeouts.read),
        }),
        env_var_mappings: mappings.map(|(new, old)| (new.to_string(), old.to_string())).collect(),
        ignore_changes: texts(&options.ignore_changes),
        replace_on_changes: texts(&options.replace_on_changes),
        additional_secret_outputs: texts(&options.additional_secret_outputs),
        hide_diffs: texts(&options.hide_diffs),
        hooks: (options.hooks != HookBindings::default())
            .then(|| convert_hooks!(&options.hooks => proto::HookBindings, texts)),
        ..proto::RegisterRequest::default()
    })
}

fn require_support(monitor: &EngineMonitor, options: &ResourceOptions) -> Result<(), Error> {
    let needs = [
        (!options.aliases.is_empty(), Feature::AliasSpecs, "`aliases`"),
        (options.deleted_with.is_some(), Feature::DeletedWith, "`deletedWith`"),
        (!options.replace_with.is_empty(), Feature::ReplaceWith, "`replaceWith`"),
        (
            options.replacement_trigger.is_some(),
            Feature::ReplacementTrigger,
            "`replacementTrigger`",
        ),
    ];
    let mut used = needs.into_iter().filter(|&(is_used, ..)| is_used);
    used.try_for_each(|(_, feature, what)| monitor.features.require(feature, what))
}

fn alias_to_message(alias: &Alias) -> proto::Alias {
    match alias {
        Alias::Urn(urn) => proto::Alias { urn: Some(urn.to_string()), spec: None },
        Alias::Spec { name, token, parent } => {
            let mut spec =
                proto::AliasSpec { name: text(name), token: text(token), ..Default::default() };
            match parent {
                AliasParent::Same => {}
                AliasParent::None => spec.no_parent = true,
                AliasParent::Urn(urn) => spec.parent_urn = urn.to_string(),
            }
            proto::Alias { urn: None, spec: Some(spec) }
        }
    }
}

/// The options that the user of a component gave it.
pub(crate) fn from_construct(request: &ConstructRequest) -> Result<ResourceOptions, Error> {
    let providers = request.providers.iter();
    Ok(ResourceOptions {
        parent: filled(request.parent.clone()),
        depends_on: parsed(&request.dependencies),
        providers: providers.map(|(name, it)| (name.into(), provider_ref(it))).collect(),
        protect: request.protect,
        retain_on_delete: request.retain_on_delete,
        delete_before_replace: request.delete_before_replace,
        deleted_with: filled(request.deleted_with.clone()),
        replace_with: parsed(&request.replace_with),
        replacement_trigger: request.replacement_trigger.clone().map(decode_value).transpose()?,
        aliases: request.aliases.iter().map(|alias| alias_from_message(alias, request)).collect(),
        custom_timeouts: request.custom_timeouts.clone().map(|timeouts| CustomTimeouts {
            create: filled(timeouts.create),
            update: filled(timeouts.update),
            delete: filled(timeouts.delete),
            read: filled(timeouts.read),
        }),
        ignore_changes: parsed(&request.ignore_changes),
        replace_on_changes: parsed(&request.replace_on_changes),
        additional_secret_outputs: parsed(&request.additional_secret_outputs),
        hooks: convert_hooks!(request.hooks.clone().unwrap_or_default() => HookBindings, parsed),
        ..ResourceOptions::default()
    })
}

fn parsed<T: for<'a> From<&'a str>>(texts: &[String]) -> Vec<T> {
    texts.iter().map(|text| text.as_str().into()).collect()
}

fn provider_ref(reference: &str) -> ProviderRef {
    let (urn, id) = reference.rsplit_once("::").unwrap_or((reference, ""));
    ProviderRef { urn: urn.into(), id: known_id(id.into()) }
}

fn alias_from_message(alias: &proto::Alias, request: &ConstructRequest) -> Alias {
    let Some(spec) = alias.spec.clone() else { return Alias::Urn(text(&alias.urn).into()) };
    let parent = match filled(spec.parent_urn) {
        Some(urn) => AliasParent::Urn(urn),
        None if spec.no_parent => AliasParent::None,
        None => AliasParent::Same,
    };
    if spec.stack.is_empty() && spec.project.is_empty() {
        return Alias::Spec { name: filled(spec.name), token: filled(spec.token), parent };
    }
    // PCL's aliases name no stack or project, so one that does is resolved here.
    let parent = match parent {
        AliasParent::Same => filled(request.parent.clone()),
        AliasParent::None => None,
        AliasParent::Urn(urn) => Some(urn),
    };
    let or = |former: String, present: &String| filled(former).unwrap_or_else(|| present.clone());
    let urn = pcl_value::Urn::new(
        &or(spec.stack, &request.stack),
        &or(spec.project, &request.project),
        parent.as_ref(),
        &or(spec.token, &request.token),
        &or(spec.name, &request.name),
    );
    Alias::Urn(SmolStr::new(urn.as_str()))
}
