use std::sync::Arc;

use pcl_schema::{
    LoadError, Loader, Member, MemoryLoader, Package, PackageRequest, Reference, TypeKind,
};
use serde_json::{Value, json};

use crate::{acme, package, resource};

/// A package whose resource `t:m:R` has the one output `property`.
fn with_output(property: Value) -> (Arc<Package>, TypeKind) {
    let parameterization = json!({"name": "made", "version": "2.0.0", "value": "aGk="});
    let package = package(json!({
        "version": "1.0.0",
        "dependencies": [{"name": "base", "version": "0.1.0", "parameterization": parameterization}],
        "resources": {"t:m:R": {"properties": {"p": property}}},
    }));
    let kind = resource(&package, "t:m:R").outputs[0].ty.kind.clone();
    (Arc::new(package), kind)
}

fn reference(kind: &TypeKind) -> &Reference {
    let TypeKind::Reference(reference) = kind else { panic!("{kind:?}") };
    reference
}

fn resolve(text: &str) -> Result<Option<String>, LoadError> {
    let (package, kind) = with_output(json!({"$ref": text}));
    let found = reference(&kind).resolve(&package, &MemoryLoader::new([acme()]))?;
    Ok(found.map(|(package, member)| format!("{package}: {}", member.token())))
}

#[test]
fn references_reach_this_package_and_others() {
    for (text, expected) in [
        ("#/resources/t:m:R", "t 1.0.0: t:m:R"),
        ("/t/v1.0.0/schema.json#/resources/t:m:R", "t 1.0.0: t:m:R"),
        ("#/provider", "t 1.0.0: pulumi:providers:t"),
        ("#/resources/pulumi:providers:t", "t 1.0.0: pulumi:providers:t"),
        ("/acme/v1.2/schema.json#/provider", "acme 1.2.0: pulumi:providers:acme"),
        ("/acme/v1.2.0/schema.json#/types/acme:net%2FRule:Rule", "acme 1.2.0: acme:net/Rule:Rule"),
        (
            "https://example.com/acme/v1.2.0/schema.json#/resources/acme:net/vpc:Vpc",
            "acme 1.2.0: acme:net/vpc:Vpc",
        ),
        ("/pulumi/v3.0.0/schema.json#/resources/pulumi:index:Stash", "pulumi: pulumi:index:Stash"),
    ] {
        assert_eq!(resolve(text).unwrap().as_deref(), Some(expected));
    }
}

#[test]
fn an_undefined_type_is_no_error_but_a_missing_package_is() {
    assert_eq!(resolve("#/types/t:m:No"), Ok(None));
    let (_, kind) = with_output(json!({"$ref": "#/types/t:m:No", "type": "string"}));
    assert_eq!(reference(&kind).fallback, Some(TypeKind::String));
    let error = resolve("/acme/v9.0.0/schema.json#/provider").unwrap_err();
    assert_eq!(error.to_string(), "cannot find the schema of package `acme@9.0.0`");
}

#[test]
fn a_member_lists_each_dependency_once_with_its_parameterization() {
    let made = json!({"$ref": "/made/v2.0.0/schema.json#/provider"});
    let (package, _) = with_output(json!({"oneOf": [made, {"type": "array", "items": made}]}));
    let resource = resource(&package, "t:m:R");
    let [made] = &*resource.dependencies else { panic!("{resource:?}") };
    assert_eq!(made.to_string(), "made@2.0.0");
    assert_eq!(made.parameterization.as_ref().unwrap().base_name, "base");
}

#[test]
fn a_type_may_refer_to_itself() {
    let acme = Arc::new(acme());
    let Ok(Some(Member::Object(rule))) = acme.named_type("acme:net/Rule:Rule") else { panic!() };
    let next = reference(&rule.properties[0].ty.kind).resolve(&acme, &MemoryLoader::default());
    assert_eq!(next.unwrap().unwrap().1.id(), rule.id);
}

#[test]
fn a_discriminator_selects_a_member() {
    let (a, b) = ("#/types/t:m:A", "#/types/t:m:B");
    let discriminator = json!({"propertyName": "kind", "mapping": {"a": a, "b": b, "c": "C"}});
    let union = json!({"oneOf": [{"$ref": a}, {"$ref": b}], "discriminator": discriminator});
    let (_, TypeKind::Union(union)) = with_output(union) else { panic!() };
    let discriminator = union.discriminator.as_ref().unwrap();
    assert_eq!(discriminator.property, "kind");
    assert_eq!(&**discriminator.select("b").unwrap(), reference(&union.members[1].kind));
    assert_eq!(discriminator.select("c"), None);
}

#[test]
fn the_memory_loader_takes_the_pinned_version_or_the_highest() {
    let loader = MemoryLoader::new(["1.10.0", "1.9.0"].map(|v| package(json!({"version": v}))));
    let load = |version: &str| loader.load(&PackageRequest::new("t", version.parse().ok()));
    assert_eq!(load("").unwrap().to_string(), "t 1.10.0");
    assert_eq!(load("1.9.0").unwrap().to_string(), "t 1.9.0");
    assert_eq!(loader.available(), ["t"]);
}
