use pcl::schemas::Store;

use super::{Machine, files_in, schema};

#[test]
fn an_added_schema_is_filed_by_name_and_version() {
    let machine = Machine::new();
    let store = Store::new(machine.path("store"));
    for (file, package, stored) in [
        ("schema.json", "t@1.0.0", "t-1.0.0.json"),
        ("x-2.0.0.json", "t", "t-2.0.0.json"),
        ("schema.json", "u", "u.json"),
        ("again.json", "t@1.0.0", "t-1.0.0.json"),
    ] {
        let added = store.add_file(&machine.write(file, &schema(package, file))).unwrap();
        assert_eq!(added.path, store.directory().join(stored));
        assert_eq!(machine.find(&[], package).unwrap(), file);
    }
    assert_eq!(files_in(store.directory()).len(), 3);
}

#[test]
fn what_is_broken_or_would_leave_the_store_is_refused() {
    let machine = Machine::new();
    let store = Store::new(machine.path("store"));
    let error = |json: String| store.add("s.json", json.as_bytes(), None).unwrap_err().to_string();
    for name in ["../escape", "/etc/escape", "a/b", "a\\\\b", "..", ".hidden", "t-1.0.0"] {
        assert!(error(schema(name, "p")).ends_with("is not a valid package name"), "{name}");
    }
    assert!(error(schema("t", "p").replace("\"string\"", "oops")).contains("not valid JSON"));
    assert!(files_in(machine.0.path()).is_empty());
}
