//! Any bytes index and decode without a panic, and a saved index gives the same members.

#![no_main]

use std::sync::Arc;

use pcl::schema::{Member, Package};

libfuzzer_sys::fuzz_target!(|json: &[u8]| {
    let Ok(package) = Package::from_bytes("schema.json", json) else { return };
    _ = (package.check_syntax(), package.language("nodejs"));
    let members = describe_members(&package);

    let saved = package.save(b"key").expect("a new index is unsaved");
    let restored =
        Package::restore("schema.json", Arc::new(json.to_vec()), Box::new(saved), b"key");
    assert_eq!(describe_members(&restored.expect("the saved index is intact")), members);
});

/// Decodes every member and its documentation.
fn describe_members(package: &Package) -> Vec<String> {
    let resources = package.resource_tokens().map(|token| package.resource(token));
    let resources =
        resources.chain([package.provider()]).map(|found| Ok(found?.map(Member::Resource)));
    let functions =
        package.function_tokens().map(|token| Ok(package.function(token)?.map(Member::Function)));
    let types = package.type_tokens().into_iter().flatten().map(|token| package.named_type(&token));
    let describe = |member: Member| {
        _ = package.docs(member.id());
        member
    };
    let members = resources.chain(functions).chain(types);
    members.map(|found| format!("{:?}", found.map(|member| member.map(describe)))).collect()
}
