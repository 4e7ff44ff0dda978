use pcl_value::wire::{Error, Message, Options, UNKNOWN, encode, encode_known, encode_strict};
use pcl_value::{
    Archive, ArchiveSource, Asset, AssetSource, Marks, Number, Object, Resource, Value,
};
use proptest::prelude::*;

use crate::{json, list, object};

const KEY: &str = "4dabf18193072939515e22adb298388d";
const NOTHING: Options = Options {
    unknowns: false,
    secrets: false,
    resources: false,
    output_values: false,
    byte_strings: false,
};

fn data(message: &Message) -> Value {
    json(&message.to_json().unwrap())
}

fn sample() -> Value {
    object([
        ("component", Resource::reference("c".into(), None).into()),
        ("custom", Resource::reference("r".into(), Some("id".into())).into()),
        ("later", Value::UNKNOWN),
        ("list", list([Value::UNKNOWN])),
        ("output", Value::from(1).marked(&Marks::new(false, ["r".into()]))),
        ("secret", Value::from("s").secret()),
    ])
}

#[test]
fn what_the_peer_understands_is_signed() {
    let expected = format!(
        r#"{{"component": {{"{KEY}": "5cf8f73096256a8f31e491e813e4eb8e", "urn": "c"}},
        "custom": {{"{KEY}": "5cf8f73096256a8f31e491e813e4eb8e", "urn": "r", "id": "id"}},
        "later": "{UNKNOWN}", "list": ["{UNKNOWN}"],
        "output": {{"{KEY}": "d0e6a833031e9bbcd3f4e8bde6ca49a4", "value": 1, "dependencies": ["r"]}},
        "secret": {{"{KEY}": "1b47061264138c4ac30d75fd1eb44270", "value": "s"}}}}"#
    );
    assert_eq!(data(&encode(&sample(), Options::ALL).unwrap()), json(&expected));
}

#[test]
fn what_the_peer_lacks_is_lowered() {
    let expected =
        r#"{"component": "c", "custom": "id", "list": [null], "output": 1, "secret": "s"}"#;
    assert_eq!(data(&encode(&sample(), NOTHING).unwrap()), json(expected));
    assert_eq!(encode(&Value::from_bytes(b"\xff"), NOTHING).err(), Some(Error::NotUtf8));
}

#[test]
fn properties_that_hold_unknowns_are_left_out_or_refused() {
    let sample = sample();
    let (message, unknown) = encode_known(sample.as_object().unwrap(), NOTHING).unwrap();
    assert_eq!(
        data(&message),
        json(r#"{"component": "c", "custom": "id", "output": 1, "secret": "s"}"#)
    );
    assert_eq!(unknown, ["later", "list"]);
    let error = encode_strict(sample.as_object().unwrap(), NOTHING).err().unwrap();
    assert_eq!(error.to_string(), "these properties are not known yet: later, list");
}

#[test]
fn decoding_into_a_value_keeps_the_rest_and_the_secrets() {
    let secret = |text: &str| Value::from(text).secret();
    let mut value = object([
        ("kept", 1.into()),
        ("list", list([secret("a"), "b".into()])),
        ("whole", list([secret("c")])),
    ]);
    Message::from_json(r#"{"list": ["x"], "new": 2, "whole": "y"}"#)
        .unwrap()
        .decode_into(&mut value)
        .unwrap();
    let list = list([secret("x"), "b".into()]);
    assert_eq!(
        value,
        object([("kept", 1.into()), ("list", list), ("new", 2.into()), ("whole", secret("y"))])
    );
}

#[test]
fn look_alikes_are_refused() {
    assert_eq!(
        encode(&list([object([(KEY, "x".into())])]), Options::ALL).err(),
        Some(Error::ReservedKey)
    );
    assert_eq!(encode(&UNKNOWN.into(), Options::ALL).err(), Some(Error::ReservedString));
}

#[test]
fn malformed_data_is_an_error() {
    for fields in [
        r#""other""#,
        r#"1"#,
        r#""1b47061264138c4ac30d75fd1eb44270""#,
        r#""5cf8f73096256a8f31e491e813e4eb8e", "urn": 1"#,
        r#""5cf8f73096256a8f31e491e813e4eb8e""#,
        r#""d0e6a833031e9bbcd3f4e8bde6ca49a4", "dependencies": [1]"#,
        r#""803fd3297a5875dc03ca845dda5d2a98", "value": "!""#,
        r#""c44067f5952c0a294b673a41bacd8c17", "text": "a", "path": "b""#,
        r#""0def7320c3a5731c473e5ecbe6d01bc7", "assets": {"a": 1}"#,
    ] {
        let message = Message::from_json(&format!(r#"{{"{KEY}": {fields}}}"#)).unwrap();
        assert!(matches!(message.decode(), Err(Error::Malformed(_))), "{fields}");
    }
}

fn any_value() -> impl Strategy<Value = Value> {
    let asset = || {
        ".{0,3}".prop_map(|text| {
            Value::from(Asset { source: AssetSource::Text(text.into()), hash: None })
        })
    };
    let id = prop_oneof![Just(None), Just(Some(Value::UNKNOWN)), Just(Some("id".into()))];
    let leaf = prop_oneof![
        Just(Value::NULL),
        Just(Value::UNKNOWN),
        any::<bool>().prop_map(Value::from),
        prop::num::f64::NORMAL.prop_map(|value| Number::from_f64(value).into()),
        "(?s).{0,8}".prop_map(Value::from),
        prop::collection::vec(any::<u8>(), 0..4).prop_map(|bytes| Value::from_bytes(&bytes)),
        asset(),
        prop::collection::vec((".{0,3}", asset()), 0..3).prop_map(|assets| Archive {
            source: ArchiveSource::Assets(assets.into_iter().collect()),
            hash: None
        }
        .into()),
        id.prop_map(|id| Resource::reference("urn".into(), id).into()),
    ];
    leaf.prop_recursive(4, 32, 4, |part| {
        prop_oneof![
            prop::collection::vec(part.clone(), 0..4).prop_map(Value::from),
            prop::collection::vec((".{0,3}", part.clone()), 0..4)
                .prop_map(|entries| Object::from_iter(entries).into()),
            (part, any::<bool>(), prop::option::of("[ab]")).prop_map(
                |(value, secret, urn)| value.marked(&Marks::new(secret, urn.map(Into::into)))
            ),
        ]
    })
}

proptest! {
    #![proptest_config(ProptestConfig { rng_seed: proptest::test_runner::RngSeed::Fixed(1), ..ProptestConfig::default() })]

    #[test]
    fn values_survive_both_encodings(value in any_value()) {
        let message = encode(&value, Options::ALL).unwrap();
        let by_json = Message::from_json(&message.to_json().unwrap()).unwrap();
        let by_protobuf = Message::from_protobuf(message.to_protobuf().unwrap()).unwrap();
        prop_assert_eq!(&by_json.decode().unwrap(), &value);
        prop_assert_eq!(&by_protobuf.decode().unwrap(), &value);
    }
}
