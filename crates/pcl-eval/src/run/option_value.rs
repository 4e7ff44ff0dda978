//! Reading the values of options. Nothing is converted, and nulls and unknowns are skipped.

use std::collections::BTreeMap;

use pcl_value::{Object, Resource, SmolStr, Urn, Value};

use crate::convert;
use crate::fault::{Fault, Result};
use crate::monitor::{Alias, AliasParent, CustomTimeouts, ProviderRef};

/// What `read` makes of `value`, unless that is null or unknown.
pub(crate) fn present<T>(
    value: &Value,
    read: impl FnOnce(&Value) -> Result<T>,
) -> Result<Option<T>> {
    let result = (!value.is_null() && !value.is_unknown()).then(|| read(value)).transpose();
    result.map_err(|fault| fault.concealed_if(value.is_secret()))
}

pub(crate) fn field<T>(
    object: &Object,
    name: &str,
    read: impl FnOnce(&Value) -> Result<T>,
) -> Result<Option<T>> {
    let result = object.get(name).map_or(Ok(None), |value| present(value, read));
    result.map_err(|fault| fault.within(format_args!("`{name}`")))
}

pub(super) fn list<T>(value: &Value, read: impl Fn(&Value) -> Result<T>) -> Result<Vec<T>> {
    let items = value.as_list().ok_or_else(|| Fault::expected("a list", value))?;
    items.iter().filter_map(|item| present(item, &read).transpose()).collect()
}

pub(super) fn map<T>(
    value: &Value,
    read: impl Fn(&Value) -> Result<T>,
) -> Result<BTreeMap<SmolStr, T>> {
    let object = value.as_object().ok_or_else(|| Fault::expected("a map", value))?;
    let entry = |(key, value): (&SmolStr, _)| {
        present(value, &read).transpose().map(|value| Ok((key.clone(), value?)))
    };
    object.iter().filter_map(entry).collect()
}

pub(super) fn bool(value: &Value) -> Result<bool> {
    value.as_bool().ok_or_else(|| Fault::expected("a bool", value))
}

pub(crate) fn string(value: &Value) -> Result<SmolStr> {
    value.as_str().map(SmolStr::from).ok_or_else(|| Fault::expected("a string", value))
}

fn resource(value: &Value) -> Result<&Resource> {
    value.as_resource().ok_or_else(|| match value.as_list() {
        Some(_) => Fault::expected("a resource", value)
            .help("pass a list of resources itself, not inside another list"),
        None => Fault::expected("a resource", value),
    })
}

pub(crate) fn urn(value: &Value) -> Result<Urn> {
    resource(value).map(|resource| resource.urn.clone())
}

pub(crate) fn urns(value: &Value) -> Result<Vec<Urn>> {
    list(value, urn)
}

pub(crate) fn provider(value: &Value) -> Result<ProviderRef> {
    let resource = resource(value)?;
    if !resource.urn.type_token().starts_with("pulumi:providers:") {
        return Err(Fault::new(format!(
            "expected a provider, found a `{}`",
            resource.urn.type_token()
        ))
        .showing(value));
    }
    Ok(ProviderRef {
        urn: resource.urn.clone(),
        id: resource.id.as_ref().and_then(Value::as_str).map(SmolStr::from),
    })
}

/// A map of providers by package, or a list, which is keyed by each one's package.
pub(super) fn providers(value: &Value) -> Result<BTreeMap<SmolStr, ProviderRef>> {
    if value.as_list().is_none() {
        return map(value, provider);
    }
    Ok(list(value, provider)?
        .into_iter()
        .map(|provider| (provider.package().into(), provider))
        .collect())
}

pub(super) fn alias(value: &Value) -> Result<Alias> {
    if let Some(urn) = value.as_str() {
        return Ok(Alias::Urn(urn.into()));
    }
    let fields = convert::arguments(value)?;
    let former = |value: &Value| value.as_str().map_or_else(|| urn(value), |text| Ok(text.into()));
    let parent = match (field(&fields, "parent", former)?, field(&fields, "noParent", bool)?) {
        (Some(_), Some(true)) => {
            return Err(Fault::new("an alias cannot have both `parent` and `noParent`"));
        }
        (Some(urn), _) => AliasParent::Urn(urn),
        (None, Some(true)) => AliasParent::None,
        (None, _) => AliasParent::Same,
    };
    Ok(Alias::Spec {
        name: field(&fields, "name", string)?,
        token: field(&fields, "type", string)?,
        parent,
    })
}

pub(super) fn timeouts(value: &Value) -> Result<CustomTimeouts> {
    let fields = convert::arguments(value)?;
    let timeout = |name| field(&fields, name, string);
    Ok(CustomTimeouts {
        create: timeout("create")?,
        update: timeout("update")?,
        delete: timeout("delete")?,
        read: timeout("read")?,
    })
}
