use pcl_schema::{Package, Token, TokenError};
use serde_json::json;

use crate::{acme, package, resource, token};

#[test]
fn a_token_has_two_or_three_parts() {
    for text in ["a:B", "a::B", "a:index:B"] {
        let Token { package, module, name, .. } = token(text);
        assert_eq!((package, module, name), ("a", "index", "B"));
    }
    assert_eq!(Token::parse("a"), Err(TokenError::Shape));
    assert_eq!(Token::parse("a:b:c:d"), Err(TokenError::Shape));
    assert_eq!(Token::parse(":b:c"), Err(TokenError::NoPackage));
    assert_eq!(Token::parse("a:b:"), Err(TokenError::NoMember));
    assert_eq!(token("pulumi:providers:acme").package_name(), "acme");
}

#[test]
fn every_spelling_finds_the_same_resource() {
    let acme = acme();
    for text in ["acme:net:Vpc", "acme:net/vpc:Vpc", "acme:net/other:Vpc"] {
        let vpc = resource(&acme, text);
        assert_eq!((&*vpc.token, &*vpc.canonical_token), ("acme:net/vpc:Vpc", "acme:net:Vpc"));
    }
    // A module that the format does not match is the index.
    for text in ["acme:Bucket", "acme:index:Bucket", "acme:index/x:Bucket", "acme:any:Bucket"] {
        assert_eq!(resource(&acme, text).canonical_token, "acme::Bucket");
    }
    for text in ["acme:net:vpc", "acme:Vpc", "acme:index:Provider", "acme:net:getVpc"] {
        assert_eq!(acme.resource(token(text)), Ok(None));
    }
}

#[test]
fn any_regex_may_be_the_module_format() {
    let meta = json!({"moduleFormat": "(.*)(?:_[^_]*)"});
    let package = package(json!({"meta": meta, "resources": {"t:a_b_c:R": {}}}));
    assert_eq!(resource(&package, "t:a_b:R").canonical_token, "t:a_b:R");
}

#[test]
fn of_two_with_one_canonical_token_the_exact_spelling_wins() {
    let meta = json!({"moduleFormat": "(.*)(?:/[^/]*)"});
    let package = package(json!({"meta": meta, "resources": {"t:m/a:R": {}, "t:m/b:R": {}}}));
    assert_eq!(resource(&package, "t:m/b:R").token, "t:m/b:R");
    assert_eq!(resource(&package, "t:m:R").token, "t:m/a:R");
}

#[test]
fn tokens_are_listed_without_decoding() {
    let package = package(json!({
        "resources": {"t:index:Broken": {"properties": 1}, "//": "a comment", "not a token": {}},
        "functions": {"t:m:f": {}},
        "types": {"t:m:T": {}},
    }));
    let texts = |tokens: &mut dyn Iterator<Item = Token>| -> Vec<String> {
        tokens.map(|token| package.short_token(token).into()).collect()
    };
    assert_eq!(texts(&mut package.resource_tokens()), ["t:index:Broken"]);
    assert_eq!(texts(&mut package.function_tokens()), ["t:m:f"]);
    assert_eq!(package.type_tokens().unwrap(), ["t:m:T"]);
}

#[test]
fn the_builtin_modules_are_interchangeable() {
    let pulumi = Package::builtin();
    assert_eq!(resource(&pulumi, "pulumi:StackReference").token, "pulumi:pulumi:StackReference");
    assert_eq!(resource(&pulumi, "pulumi:pulumi:Stash").token, "pulumi:index:Stash");
    assert_eq!(pulumi.function_tokens().count(), 0);
}
