//! Schemas as they are saved, damaged or oversized.

use std::io;
use std::sync::Arc;

use pcl_schema::{MAX_SCHEMA_BYTES, Package, Storage};
use proptest::prelude::*;
use proptest::test_runner::RngSeed;
use serde_json::{Map, Value, json};

use crate::{ACME, acme, package, resource, token};

fn error(text: impl Into<Vec<u8>>) -> String {
    Package::from_bytes("s.json", text).unwrap_err().to_string()
}

#[test]
fn the_way_a_schema_is_saved_does_not_matter() {
    let marked = format!("\u{feff}{ACME}");
    let expected = resource(&acme(), "acme:net:Vpc");
    for text in [
        marked.clone().into_bytes(),
        marked.encode_utf16().flat_map(u16::to_le_bytes).collect(),
        marked.encode_utf16().flat_map(u16::to_be_bytes).collect(),
        ACME.replace('\n', "\r\n").replace("  ", "\t").into_bytes(),
        ACME.replace('/', "\\/").replace("acme:", "\\u0061cme:").into_bytes(),
        ACME.replace("for tests", "for cafés").chars().map(|latin1| latin1 as u8).collect(),
        ACME.replace("A network", "Half a pair: \\ud800").into_bytes(),
        serde_json::from_str::<Value>(ACME).unwrap().to_string().into_bytes(),
    ] {
        let package = Package::from_bytes("s.json", text).unwrap();
        assert_eq!(resource(&package, "acme:net:Vpc"), expected);
    }
}

#[test]
fn members_are_found_wherever_a_chunk_ends() {
    let member = |n: usize| {
        let description = "\\\"}".repeat(n % 97);
        let properties = json!({format!("p{n}"): {"type": "string"}});
        (format!("t:m:R{n}"), json!({"description": description, "properties": properties}))
    };
    let package = package(json!({"resources": Map::from_iter((0..3000).map(member))}));
    for n in 0..3000 {
        assert_eq!(resource(&package, &format!("t:m:R{n}")).outputs[0].name, format!("p{n}"));
    }
}

#[test]
fn what_is_not_a_schema_says_why() {
    assert_eq!(error(""), "s.json: not valid JSON: EOF while parsing a value at line 1 column 0");
    assert_eq!(error("# t\nname: t"), "s.json: not valid JSON: expected value at line 1 column 1");
    assert_eq!(error("[]"), "s.json: expected a JSON object");
    assert_eq!(error("{}"), "s.json: not a package schema: it has no `name`");
    assert_eq!(error(r#"{"name":"t","types":[]}"#), "s.json: expected a JSON object, in `types`");
    assert!(error(r#"{"name":"t","meta":{"moduleFormat":"("}}"#).ends_with("`meta/moduleFormat`"));
    assert!(error("[".repeat(100_000)).contains("EOF while parsing a list"));
}

#[test]
fn a_schema_cut_short_anywhere_is_refused() {
    for end in 0..ACME.trim_end().len() {
        assert!(error(&ACME.as_bytes()[..end]).contains("not valid JSON: EOF"), "at {end}");
    }
}

#[test]
fn bad_json_inside_a_member_is_placed_when_the_member_is_used() {
    let package = Package::from_bytes("s.json", ACME.replace("16", "1 6")).unwrap();
    let error = package.resource(token("acme:net:Vpc")).unwrap_err();
    assert_eq!(&*error.cause, "not valid JSON: expected `,` or `}` at line 15 column 51");
    assert_eq!(package.check_syntax(), Err(error));
}

#[test]
fn an_oversized_schema_is_refused_unread() {
    struct Huge;
    impl Storage for Huge {
        fn size(&self) -> u64 {
            MAX_SCHEMA_BYTES + 1
        }
        fn read_at(&self, _: u64, _: &mut [u8]) -> io::Result<()> {
            panic!("it was read")
        }
    }
    let error = Package::from_storage("s.json", Arc::new(Huge)).unwrap_err();
    assert_eq!(error.to_string(), "s.json: it is larger than the limit of 512 MiB");
}

proptest! {
    #![proptest_config(ProptestConfig { rng_seed: RngSeed::Fixed(1), ..ProptestConfig::default() })]

    #[test]
    fn damage_causes_no_panic_and_what_is_listed_is_there(
        edits in prop::collection::vec((0..ACME.len(), prop::sample::select(&b"{}[]\"\\,:x\xff"[..])), 1..4)
    ) {
        let mut text = ACME.as_bytes().to_vec();
        edits.into_iter().for_each(|(position, byte)| text[position] = byte);
        if let Ok(package) = Package::from_bytes("s.json", text) {
            prop_assert!(package.resource_tokens().all(|token| package.resource(token) != Ok(None)));
            prop_assert!(package.function_tokens().all(|token| package.function(token) != Ok(None)));
            for token in package.type_tokens().unwrap() {
                prop_assert_ne!(package.named_type(&token), Ok(None));
            }
        }
    }
}
