use pcl_value::json::{Style, to_string};
use pcl_value::{
    Archive, ArchiveSource, Asset, AssetSource, Marks, Number, Object, Resource, TooLarge, Urn,
    Value, wire,
};

use crate::{json, list, object};

#[test]
fn secrets_are_never_shown() {
    let value = object([("a b", list([Value::from("opensesame").secret(), Value::UNKNOWN]))]);
    assert_eq!(value.to_string(), r#"{ "a b" = [[secret], [unknown]] }"#);
    assert_eq!(format!("{value:#?}"), value.to_string());
    assert_eq!(format!("{:?}", value.as_object().unwrap()), value.to_string());
    assert_eq!(
        to_string(&value.masked(), Style::Builtin).unwrap(),
        r#"{"a b":["[secret]","[unknown]"]}"#
    );
}

#[test]
fn display_escapes_controls_and_can_be_cut() {
    assert_eq!(Value::from("é\u{1b}\n\"").to_string(), r#""é\u001b\n\"""#);
    assert_eq!(format!("{:.5}", json("[1000, 2]")), "[1000…");
}

#[test]
fn the_operator_ignores_marks_and_normalisation() {
    let (composed, decomposed) = (Value::from("ñ"), Value::from("n\u{303}"));
    assert_eq!(composed.equals(&decomposed.clone().secret()), Some(true));
    assert_ne!(composed, decomposed);
    assert_eq!(object([("ñ", 1.into())]).equals(&object([("n\u{303}", 1.into())])), Some(true));
    assert_eq!(Value::from(1).equals(&"1".into()), Some(false));
    assert_eq!(list([Value::UNKNOWN, 1.into()]).equals(&json("[0, 1]")), None);
    assert_eq!(list([Value::UNKNOWN, 1.into()]).equals(&json("[0, 2]")), Some(false));
}

#[test]
fn the_last_of_repeated_keys_wins() {
    assert_eq!(
        object([("b", 1.into()), ("a", 2.into()), ("b", 3.into())]),
        json(r#"{"a": 2, "b": 3}"#)
    );
}

fn leaf() -> Value {
    Value::from("0.1".parse::<Number>().unwrap()).marked(&Marks::new(true, ["urn".into()]))
}

#[test]
fn deep_values_do_not_overflow_the_stack() {
    let deep = || (0..30_000).fold(leaf(), |inner, _| list([object([("a", inner)])]));
    let value = deep();
    assert!(value == deep() && value.merged(&value).holds_secret());
    assert_eq!(value.all_marks(), *leaf().marks());
    assert_eq!(value.to_string().len(), 300_008);
    let message = wire::encode(&value, wire::Options::ALL).unwrap();
    assert!(message.decode().unwrap() == value.rounded().to_plain(false));
    assert!(message.to_json().is_ok());
    assert_eq!(message.to_protobuf().unwrap_err(), wire::Error::TooDeep(1000));
}

#[test]
fn shared_values_are_not_expanded() {
    let doubled = || (0..200).fold(leaf(), |inner, _| list([inner.clone(), inner]));
    let value = doubled();
    assert_eq!(value.equals(&doubled().rounded().unmarked()), Some(true));
    assert_eq!(value.all_marks(), *leaf().marks());
    assert_eq!(value.to_plain(true).masked().check_size(), Err(TooLarge));
    assert_eq!(value.to_string().chars().count(), 1001);
    assert_eq!(to_string(&value, Style::Builtin), Err(TooLarge.into()));
    assert_eq!(wire::encode(&value, wire::Options::ALL).err(), Some(TooLarge.into()));
}

#[test]
fn the_builtin_style_of_json_escapes_html() {
    let value = list([
        "<&>\u{2028}\u{8}\u{1}é".into(),
        Value::from_bytes(b"a\xff\xfe"),
        json(r#"{"b": null, "a": 1.5}"#),
    ]);
    let expected = r#"["\u003c\u0026\u003e\u2028\b\u0001é","a\ufffd\ufffd",{"a":1.5,"b":null}]"#;
    assert_eq!(to_string(&value, Style::Builtin).unwrap(), expected);
    assert!(to_string(&"Inf".parse::<Number>().unwrap().into(), Style::Builtin).is_err());
}

#[test]
fn urns_hold_the_types_of_parents_below_the_stack() {
    let stack = Urn::new("dev", "p", None, Urn::STACK_TYPE, "p-dev");
    let outer = Urn::new("dev", "p", Some(&stack), "a:b:Outer", "o");
    let inner = Urn::new("dev", "p", Some(&outer), "a:b:Inner", "x::y");
    assert_eq!(inner.as_str(), "urn:pulumi:dev::p::a:b:Outer$a:b:Inner::x::y");
    assert_eq!((inner.type_token(), inner.name()), ("a:b:Inner", "x::y"));
}

#[test]
fn plain_data_is_shaped_as_stack_outputs_are() {
    let reference = Resource::reference("u".into(), Some("i".into()));
    let itself = reference.clone().with_outputs(&Object::default());
    let outputs = Object::from_iter([("self", Value::from(itself)), ("__private", 1.into())]);
    let asset = |source| Value::from(Asset { source, hash: Some("h".into()) });
    let assets = Object::from_iter([
        ("f", asset(AssetSource::Path("p".into()))),
        ("r", Archive { source: ArchiveSource::Uri("u".into()), hash: None }.into()),
        ("t", asset(AssetSource::Text("long".into()))),
    ]);
    let archive = Archive { source: ArchiveSource::Assets(assets), hash: None };
    let value = list([reference.with_outputs(&outputs).into(), archive.into()]);
    let expected = r#"[{"@isPulumiResource": true, "id": "i", "urn": "u", "self": "u"},
        {"assets": {"f": {"path": "p"}, "r": {"uri": "u"}, "t": {"text": "..."}}}]"#;
    assert_eq!(value.to_plain(true), json(expected));
    assert!(!value.to_plain(false).to_string().contains("@isPulumiResource"));
}

#[test]
fn rounding_in_place_leaves_other_owners_alone() {
    let third = "1".parse::<Number>().unwrap().divide(&3.into()).unwrap();
    let shared = Value::from(vec![Value::from(third.clone()).secret()]);
    let whole = Value::from(vec![shared.clone(), vec![Value::from(third.clone())].into()]);
    let rounded = whole.into_rounded();
    assert_eq!(rounded.unmarked().to_string(), "[[0.3333333333333333], [0.3333333333333333]]");
    assert!(rounded.holds_secret());
    assert_eq!(shared.as_list().unwrap()[0].as_number(), Some(&third));
}
