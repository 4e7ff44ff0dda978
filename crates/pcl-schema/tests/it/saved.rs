use std::sync::Arc;

use pcl_schema::{Member, Package};

use crate::{ACME, acme, resource, token};

const KEY: &[u8] = b"key";

fn restore(source: &str, saved: &[u8], key: &[u8]) -> Option<Package> {
    Package::restore("acme.json", Arc::new(Vec::from(source)), Box::new(saved.to_vec()), key)
}

/// Text of the right length from which nothing can be decoded.
fn blank() -> String {
    " ".repeat(ACME.len())
}

fn members(package: &Package) -> Vec<Member> {
    let resources = ["acme:net:Vpc", "pulumi:providers:acme"].map(|text| resource(package, text));
    let function = package.function(token("acme:net:getVpc")).unwrap().unwrap();
    let types = ["acme:net/Rule:Rule", "acme:net/Tier:Tier"].map(|text| package.named_type(text));
    let types = types.into_iter().map(|found| found.unwrap().unwrap());
    types.chain(resources.map(Member::Resource)).chain([Member::Function(function)]).collect()
}

#[test]
fn saved_members_need_no_json() {
    let original = acme();
    let expected = members(&original);
    let restored = restore(&blank(), &original.save(KEY).unwrap(), KEY).unwrap();
    assert_eq!(members(&restored), expected);
    assert_eq!(restored.to_string(), "acme 1.2.0");
    assert_eq!(restored.download_url(), Some("https://example.com/acme"));
    assert_eq!((original.save(KEY), restored.save(KEY)), (None, None), "nothing is new");
}

#[test]
fn each_run_adds_to_what_was_saved() {
    let first = acme();
    resource(&first, "acme:Bucket");
    let second = restore(ACME, &first.save(KEY).unwrap(), KEY).unwrap();
    let expected = members(&second);
    let third = restore(&blank(), &second.save(KEY).unwrap(), KEY).unwrap();
    assert_eq!(members(&third), expected);
    assert_eq!(resource(&third, "acme:Bucket").canonical_token, "acme::Bucket");
}

#[test]
fn another_key_restores_nothing() {
    assert!(restore(ACME, &acme().save(KEY).unwrap(), b"other").is_none());
}

#[test]
fn no_damage_changes_an_answer() {
    let original = acme();
    let expected = members(&original);
    let saved = original.save(KEY).unwrap();
    let mut survivors = 0;
    for position in 0..saved.len() {
        let mut flipped = saved.clone();
        flipped[position] ^= 1;
        for package in
            [&flipped, &saved[..position]].map(|bytes| restore(ACME, bytes, KEY)).iter().flatten()
        {
            assert_eq!(members(package), expected, "at {position}");
            survivors += 1;
        }
    }
    assert!(survivors > 0, "damage to a member leaves the index usable");
}
