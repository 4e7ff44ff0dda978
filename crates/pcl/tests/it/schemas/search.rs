use std::fs;
use std::sync::Arc;

use pcl::schema::{LoadError, PackageRequest, Parameterization};
use pcl::schemas::{SchemaPaths, Schemas};

use super::{Machine, request, schema, settle};

#[test]
fn the_first_place_that_has_the_package_wins() {
    let machine = Machine::new();
    let places =
        ["flag", "environment", "project/program/schemas", "project/schemas", "store", "pulumi"];
    for (number, place) in places.iter().enumerate() {
        machine.write(&format!("{place}/t-{number}.0.0.json"), &schema("t", place));
    }
    assert_eq!(machine.find(&["flag"], "t@4.0.0").unwrap(), "store");
    for (number, place) in places.iter().enumerate() {
        assert_eq!(machine.find(&["flag"], "t").unwrap(), *place);
        fs::remove_file(machine.path(&format!("{place}/t-{number}.0.0.json"))).unwrap();
    }
}

#[test]
fn in_a_folder_the_name_of_the_file_gives_package_and_version() {
    let machine = Machine::new();
    for (file, package, mark) in [
        ("t-1.9.0", "t", "old"),
        ("t-1.10.0-beta.1", "t", "beta"),
        ("t-1.10.0", "t", "new"),
        ("t-u-v3.0.0", "t-u", "dashed"),
        ("h-2.0.0-0123456789ab-ba9876543210", "h", "hashed"),
        ("bare", "bare@5.0.0", "bare"),
    ] {
        machine.write(&format!("store/{file}.json"), &schema(package, mark));
    }
    machine.write("store/t-9.0.0.json/a-folder", "");
    machine.write("store/loud-1.0.0.JSON", &schema("loud", "loud"));
    machine.write("store/._t-9.0.0.json", "");
    for (wanted, mark) in [
        ("t", "new"),
        ("t@1.9.0", "old"),
        ("t@1.10.0-beta.1", "beta"),
        ("t-u@3.0.0", "dashed"),
        ("h@2.0.0", "hashed"),
        ("bare@5.0.0", "bare"),
    ] {
        assert_eq!(machine.find(&[], wanted).unwrap(), mark);
    }
    assert!(matches!(machine.find(&[], "bare@6.0.0"), Err(LoadError::Missing { .. })));
    let loader = machine.schemas(&[]).loader(&machine.path("."), None);
    assert_eq!(loader.available(), ["bare", "h", "loud", "t", "t-u"]);
    assert_eq!(loader.load(&request("t")).unwrap().to_string(), "t 1.10.0");
}

#[test]
fn a_named_file_serves_its_package_at_any_version() {
    let machine = Machine::new();
    machine.write("schema.json", &schema("t@1.0.0", "one"));
    machine.write("other-3.0.0.json", &schema("t@2.0.0", "two"));
    let files = ["schema.json", "other-3.0.0.json"];
    let found = ["t", "t@2.0.0", "t@7.0.0"].map(|wanted| machine.find(&files, wanted).unwrap());
    assert_eq!(found, ["one", "two", "one"]);
    assert!(matches!(machine.find(&files, "other"), Err(LoadError::Missing { .. })));
}

#[test]
fn pulumi_files_a_parameterized_package_under_its_base() {
    let machine = Machine::new();
    machine.write("pulumi/base-1.0.0-000000000000.json", &schema("other@2.0.0", "other"));
    machine.write("pulumi/base-1.0.0-111111111111.json", &schema("made@2.0.0", "made"));
    let base_version = "1.0.0".parse().ok();
    let base = Parameterization { base_name: "base".into(), base_version, value: Vec::new() };
    let made = PackageRequest { parameterization: Some(base), ..request("made@2.0.0") };
    assert_eq!(machine.load(&machine.schemas(&[]), &made).unwrap(), "made");
    assert!(matches!(machine.find(&[], "base"), Err(LoadError::Missing { .. })));
}

#[test]
fn a_missing_package_says_where_we_looked_and_how_to_get_it() {
    let machine = Machine::new();
    machine.write("store/t-1.0.0.json", &schema("t", "p"));
    let Err(LoadError::Missing { notes, help, .. }) = machine.find(&[], "t@2.0.0") else {
        panic!()
    };
    let places = ["environment", "project/program/schemas", "project/schemas", "store", "pulumi"];
    let places = places.map(|place| format!("`{}`", machine.path(place).display())).join(", ");
    assert_eq!(notes, [format!("looked in {places}"), "found `t` only at 1.0.0".into()]);
    assert!(help.unwrap().starts_with("run `pcl schema add t@2.0.0`"));
}

#[test]
fn a_broken_schema_is_not_passed_over_unless_it_is_another_package() {
    let machine = Machine::new();
    machine.write("pulumi/t-1.0.0.json", &schema("t", "good"));
    machine.write("other-1.0.0.json", "{");
    assert_eq!(machine.find(&["other-1.0.0.json"], "t").unwrap(), "good");
    for (file, explicit) in [("schema.json", &["schema.json"][..]), ("store/t-1.0.0.json", &[])] {
        let path = machine.write(file, "{");
        let Err(LoadError::Broken(error)) = machine.find(explicit, "t") else { panic!("{file}") };
        assert_eq!(*error.origin, *path.to_string_lossy());
    }
}

#[test]
fn an_explicit_path_must_exist() {
    let explicit = vec![Machine::new().path("absent")];
    let error = Schemas::new(SchemaPaths { explicit: explicit.clone(), ..SchemaPaths::default() });
    assert_eq!(error.err().unwrap().path, explicit[0]);
}

#[test]
fn threads_and_programs_share_one_package() {
    let machine = Machine::new();
    machine.write("store/t-1.0.0.json", &schema("t", "p"));
    let schemas = machine.schemas(&[]);
    let load = |program| schemas.loader(&machine.path(program), None).load(&request("t")).unwrap();
    let [a, b] = std::thread::scope(|scope| {
        ["a", "b"].map(|program| scope.spawn(move || load(program))).map(|it| it.join().unwrap())
    });
    assert!(Arc::ptr_eq(&a, &b));
}

#[test]
fn refresh_notices_new_changed_and_deleted_schemas() {
    let machine = Machine::new();
    let schemas = machine.schemas(&[]);
    let mark = || machine.load(&schemas, &request("t")).ok();
    assert_eq!((mark(), schemas.refresh()), (None, false));
    for text in ["one", "two"] {
        machine.write("project/schemas/t-1.0.0.json", &schema("t", text));
        settle();
        assert!(schemas.refresh());
        assert_eq!((mark(), schemas.refresh()), (Some(text.into()), false));
    }
    fs::remove_dir_all(machine.path("project")).unwrap();
    assert_eq!((schemas.refresh(), mark()), (true, None));
}

#[test]
fn a_schema_rewritten_while_in_use_is_not_misread() {
    let machine = Machine::new();
    machine.write("store/t-1.0.0.json", &schema("t", "one"));
    let schemas = machine.schemas(&[]);
    schemas.loader(&machine.path("."), None).load(&request("t")).unwrap();
    machine.write("store/t-1.0.0.json", &schema("t", "longer"));
    let error = machine.load(&schemas, &request("t")).unwrap_err();
    assert!(error.to_string().ends_with("it changed while it was being read"), "{error}");
}
