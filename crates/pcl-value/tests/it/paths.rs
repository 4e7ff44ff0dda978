use pcl_value::{Path, Value};

use crate::{json, list, object};

fn get(value: &Value, path: &str) -> String {
    value.get(&path.parse().unwrap()).map_or("absent".into(), |found| found.to_string())
}

#[test]
fn both_forms_find_values_and_tell_absent_from_null() {
    let value =
        json(r#"{"rules": [{"port": 80, "note": null}], "tags": {"a.b": 1, "q\"": 2, "0": 3}}"#);
    assert_eq!(value.get(&Path::default()), Some(value.clone()));
    for (path, expected) in [
        ("rules.0.port", "80"),
        ("rules[0].port", "80"),
        ("rules.0.note", "null"),
        ("rules.#", "1"),
        (r#"tags["a.b"]"#, "1"),
        (r#"["tags"]["q\""]"#, "2"),
        ("tags.0", "3"),
        ("rules.0.other", "absent"),
        ("rules.1", "absent"),
        ("rules.-1", "absent"),
        ("rules[x]", "absent"),
        ("rules.99999999999999999999999", "absent"),
        ("rules.0.port.x", "absent"),
        ("rules.0.note.x", "absent"),
        ("rules.#.x", "absent"),
    ] {
        assert_eq!(get(&value, path), expected, "{path}");
    }
}

#[test]
fn a_key_with_dots_is_found_beside_its_first_piece() {
    let value = json(
        r#"{"tags": {"kubernetes": {"io": 1}, "kubernetes.io/name": 2, "a.b": {"c": 3}, "a": {"b": {"d": 4}}}}"#,
    );
    assert_eq!(get(&value, "tags.kubernetes.io/name"), "2");
    assert_eq!(get(&value, "tags.kubernetes.io"), "1");
    assert_eq!(get(&value, "tags.a.b.c"), "3");
    assert_eq!(get(&value, "tags.a.b.d"), "4");
}

#[test]
fn steps_carry_secrets_and_unknowns() {
    let value = object([
        ("hidden", json(r#"{"a": [1]}"#).secret()),
        ("later", Value::UNKNOWN),
        ("some", list([1.into(), Value::UNKNOWN])),
        ("x.y", list([object([("z", Value::UNKNOWN)])])),
    ]);
    assert_eq!(get(&value, "hidden.a.0"), "[secret]");
    assert_eq!(get(&value, "hidden.a.#"), "[secret]");
    assert_eq!(get(&value, "later.a.#"), "[unknown]");
    assert_eq!(get(&value, "some.#"), "[unknown]");
    assert_eq!(get(&value, "x.y.#"), "1");
    for (path, expected) in
        [("", true), ("some", true), ("some.0", false), ("later.a", true), ("none", false)]
    {
        assert_eq!(value.is_computed(&path.parse().unwrap()), expected, "{path}");
    }
    let keys: Vec<_> = value.computed_keys().iter().map(Path::to_string).collect();
    assert_eq!(keys, ["later", "some.1", r#"["x.y"].0.z"#]);
    assert!(keys.iter().all(|key| get(&value, key) == "[unknown]"));
}

#[test]
fn the_keys_of_a_secret_are_not_listed() {
    let value = object([("hidden", object([("opensesame", Value::UNKNOWN)]).secret())]);
    assert_eq!(value.computed_keys(), ["hidden".parse().unwrap()]);
}

#[test]
fn a_malformed_path_says_where() {
    let error = r#"tags["a"#.parse::<Path>().unwrap_err();
    assert_eq!(
        error.to_string(),
        "expected an index or a quoted key in brackets at character 5 of the path"
    );
    assert!("a[0]b".parse::<Path>().is_err());
}
