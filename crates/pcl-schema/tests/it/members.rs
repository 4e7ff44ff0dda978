use std::sync::Arc;

use pcl_schema::{Constant, FunctionResult, Member, Package, TypeKind};
use serde_json::{Value, json};

use crate::{acme, package, resource, token};

/// The type of a property, or what is wrong with it.
fn type_of(property: Value) -> Result<String, String> {
    let package = package(json!({"resources": {"t:m:R": {"properties": {"p": property}}}}));
    let found = package.resource(token("t:m:R")).map_err(|error| error.to_string())?;
    Ok(found.unwrap().outputs[0].ty.kind.to_string())
}

#[test]
fn a_resource_has_all_that_its_schema_says() {
    let acme = acme();
    let vpc = resource(&acme, "acme:net:Vpc");
    let [key, kind, rules, size] = &*vpc.inputs else { panic!("{vpc:?}") };
    assert!(key.secret && !key.required && !key.replace_on_changes);
    assert_eq!(key.deprecation(), Some("Use a role."));
    assert_eq!(kind.constant(), Some(&Constant::String("Vpc".into())));
    assert!(rules.ty.plain && matches!(&rules.ty.kind, TypeKind::Array(item) if !item.plain));
    assert!(size.required && size.replace_on_changes && !size.secret);
    assert_eq!(size.default(), Some(&Constant::Number(16.0)));
    assert_eq!(vpc.outputs.get("size").unwrap().ty.kind, TypeKind::Number);
    assert_eq!(vpc.state_inputs[0].name, "name");
    assert_eq!(vpc.deprecation.as_deref(), Some("Use a subnet."));
    assert!(vpc.is_component && !vpc.is_provider);
    assert!(Arc::ptr_eq(&vpc, &resource(&acme, "acme:net/vpc:Vpc")), "it is decoded once");
}

#[test]
fn methods_and_functions() {
    let acme = acme();
    let peer = acme.method(resource(&acme, "acme:net:Vpc").method("peer").unwrap());
    let peer = peer.unwrap().unwrap();
    assert!(peer.result_is_plain && peer.inputs.get("__self__").is_some());
    let get = acme.function(token("acme:net:getVpc")).unwrap().unwrap();
    assert_eq!(*get.multi_argument_inputs, ["name", "id"]);
    assert_eq!(get.result_token(), "acme:net/getVpc:getVpcResult");
}

#[test]
fn a_result_is_an_object_only_if_it_has_properties() {
    let result = |function: Value| {
        let package = package(json!({"functions": {"t:m:f": function}}));
        match &package.function(token("t:m:f")).unwrap().unwrap().result {
            FunctionResult::None => "none".to_owned(),
            FunctionResult::Object(properties) => format!("object of {}", properties.len()),
            FunctionResult::Type(ty) => ty.kind.to_string(),
        }
    };
    assert_eq!(result(json!({})), "none");
    assert_eq!(result(json!({"outputs": {}})), "none");
    assert_eq!(result(json!({"outputs": {"type": "object"}})), "map(string)");
    assert_eq!(result(json!({"outputs": {"type": "object", "properties": {}}})), "object of 0");
}

#[test]
fn an_enum_keeps_its_order() {
    let Ok(Some(Member::Enum(tier))) = acme().named_type("acme:net/Tier:Tier") else { panic!() };
    let [gold, tin] = &*tier.members else { panic!("{tier:?}") };
    assert_eq!(tier.base, TypeKind::String);
    assert_eq!((gold.name.as_deref(), gold.value.to_string()), (Some("Gold"), "\"gold\"".into()));
    assert_eq!((tin.name.as_deref(), tin.deprecation.as_deref()), (None, Some("Rusts.")));
}

#[test]
fn only_an_extension_has_no_provider() {
    let base = json!({"baseProvider": {"name": "base", "version": "1.0.0"}, "parameter": "aGk="});
    let parameterized = package(json!({"parameterization": base}));
    let from = parameterized.parameterization().unwrap();
    assert_eq!((&*from.base_name, &*from.value), ("base", &b"hi"[..]));
    assert!(resource(&parameterized, "pulumi:providers:t").is_provider);
    assert_eq!(resource(&acme(), "pulumi:providers:acme").inputs[0].name, "region");
    let extension = package(json!({"extensionParameterization": base}));
    assert!(extension.is_extension() && extension.parameterization() == Some(from));
    assert_eq!(extension.provider(), Ok(None));
}

#[test]
fn a_version_is_read_loosely() {
    let shown = |version: &str| {
        package(json!({"version": version})).with_default_version("9.0.0".parse().ok()).to_string()
    };
    assert_eq!(["v1.2", "1.2.3-rc.1", "${V}"].map(shown), ["t 1.2.0", "t 1.2.3-rc.1", "t 9.0.0"]);
}

#[test]
fn forms_of_types() {
    let (int, string) = (json!({"type": "integer"}), json!({"type": "string"}));
    for (property, expected) in [
        (json!({"type": "object"}), "map(string)"),
        (json!({"type": "object", "additionalProperties": int}), "map(int)"),
        (json!({"type": "string", "oneOf": [int, string]}), "union(int, string)"),
        (json!({"$ref": "pulumi.json#/Json", "oneOf": [int, string]}), "dynamic"),
        (json!({"$ref": "pulumi.json#/Archive", "type": "ref"}), "Archive"),
        (json!({"$ref": "pulumi.json#/Asset"}), "union(Asset, Archive)"),
        (json!({"Type": "boolean", "$ref": "", "items": null, "secret": null}), "bool"),
    ] {
        assert_eq!(type_of(property).as_deref(), Ok(expected));
    }
}

#[test]
fn a_broken_property_is_named() {
    for (property, cause, path) in [
        (json!({}), "expected `type`, `$ref` or `oneOf`", ""),
        (json!({"type": "text"}), "unknown type `text`", ""),
        (json!({"type": ["string"]}), "expected a string", "/type"),
        (json!({"type": "array"}), "an array has no `items`", ""),
        (json!({"type": "array", "items": true}), "expected an object", "/items"),
        (json!({"oneOf": []}), "`oneOf` is empty", ""),
        (json!({"$ref": "#/things/x"}), "`#/things/x` is not a valid `$ref`", ""),
        (json!({"$ref": "#/resources/t:m:No"}), "`t:m:No` is not among the resources", ""),
        (
            json!({"type": "integer", "default": 1.5}),
            "expected a constant of type `int`",
            "/default",
        ),
    ] {
        let expected = format!("t.json: {cause}, in `resources/t:m:R/properties/p{path}`");
        assert_eq!(type_of(property), Err(expected));
    }
}

#[test]
fn a_broken_member_spoils_no_other() {
    let package = package(json!({
        "resources": {"t:m:A": {"required": ["x"]}, "t:m:B": {"methods": {"m": "t:m:f"}}, "t:m:C": {}},
        "types": {"t:m:T": {"type": "string"}},
    }));
    let cause = |text| package.resource(token(text)).unwrap_err().cause;
    assert_eq!(&*cause("t:m:A"), "`x` is not a property, in `resources/t:m:A/required`");
    assert!(cause("t:m:B").starts_with("`t:m:f` is not among the functions"));
    assert!(package.named_type("t:m:T").unwrap_err().cause.starts_with("a named type must be"));
    assert_eq!(resource(&package, "t:m:C").token, "t:m:C");
}

#[test]
fn deep_nesting_is_an_error_and_no_overflow() {
    let nested = |depth: usize| {
        let (open, close) = (r#"{"type":"array","items":"#.repeat(depth), "}".repeat(depth));
        let resources =
            format!(r#"{{"t:m:R":{{"properties":{{"p":{open}{{"type":"string"}}{close}}}}}}}"#);
        let package =
            Package::from_bytes("t", format!(r#"{{"name":"t","resources":{resources}}}"#));
        package.unwrap().resource(token("t:m:R")).map(drop).map_err(|error| error.to_string())
    };
    assert_eq!(nested(63), Ok(()));
    let error = nested(10_000).unwrap_err();
    assert!(error.starts_with("t: types are nested more than 64 deep") && error.len() < 200);
}

#[test]
fn properties_and_enum_members_are_found_among_others_that_start_alike() {
    let names = ["", "a", "ab", "abcd", "abcda", "abcdb", "abcdz", "abce", "b", "é"];
    let properties = Value::from_iter(names.map(|name| (name, json!({"type": "string"}))));
    let values: Vec<_> = names.iter().rev().map(|name| json!({"value": name})).collect();
    let package = package(json!({
        "resources": {"t:m:R": {"properties": properties, "required": ["b", "ab"]}},
        "types": {"t:m:E": {"type": "string", "enum": values}},
    }));
    let outputs = &resource(&package, "t:m:R").outputs;
    let Ok(Some(Member::Enum(choices))) = package.named_type("t:m:E") else { panic!() };
    for name in names {
        assert_eq!(outputs.get(name).unwrap().name, name);
        assert_eq!(choices.member_with_text(name).unwrap().value, Constant::String(name.into()));
    }
    for name in ["abc", "abcdc", "abcdzz", "a\0", "z", "ü"] {
        assert!(outputs.get(name).is_none() && choices.member_with_text(name).is_none(), "{name}");
    }
    assert_eq!(Vec::from_iter(outputs.required().map(|it| &it.name)), ["ab", "b"]);
}
