//! Holds real documents against the JSON Schema, which is generated here.

use std::collections::BTreeSet;
use std::fs;
use std::path::{Path, PathBuf};

use pcl::schema::{MemoryLoader, Package};
use pcl::{Checked, Checker, Files};
use schemars::generate::SchemaSettings;
use serde_json::{Value, json};

use crate::document::Document;

fn repository(path: &str) -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join("../..").join(path)
}

fn checker() -> Checker {
    let schema = fs::read(repository("testdata/cli/schemas/acme-1.0.0.json")).unwrap();
    Checker::with_loader(MemoryLoader::new([Package::from_bytes("acme", schema).unwrap()]))
}

fn document(checked: &Checked) -> Value {
    serde_json::from_str(&crate::to_json("site", checked, Some(&pcl::lowered::lower(checked))))
        .unwrap()
}

fn site() -> Value {
    document(&checker().check(repository("testdata/ir/site")).unwrap())
}

fn check(text: &str) -> Checked {
    checker().check_in(&Files::memory().with("main.pp", text), ".").unwrap()
}

fn schema() -> Value {
    SchemaSettings::draft2020_12()
        .for_serialize()
        .into_generator()
        .into_root_schema_for::<Document<'_, '_>>()
        .into()
}

fn validate(document: &Value) -> Result<(), String> {
    let (mut compiler, mut schemas) = (boon::Compiler::new(), boon::Schemas::new());
    compiler.add_resource("urn:pcl:ir", schema()).unwrap();
    let index = compiler.compile("urn:pcl:ir", &mut schemas).unwrap();
    schemas.validate(document, index).map_err(|error| format!("{error:#}"))
}

fn at<'a>(table: &'a Value, position: &Value) -> &'a Value {
    &table[position.as_u64().unwrap() as usize]
}

fn named<'a>(table: &'a Value, name: &str) -> &'a Value {
    table.as_array().unwrap().iter().find(|row| row["name"] == name).unwrap()
}

#[test]
fn the_committed_schema_is_current() {
    let path = repository("docs/ir.schema.json");
    if std::env::var("INSTA_UPDATE").is_ok_and(|mode| mode == "always") {
        fs::write(&path, format!("{:#}\n", schema())).unwrap();
    }
    let committed: Value = serde_json::from_slice(&fs::read(path).unwrap()).unwrap();
    assert!(
        committed == schema(),
        "docs/ir.schema.json is out of date: run `INSTA_UPDATE=always cargo test`"
    );
}

#[test]
fn documents_follow_the_schema_with_or_without_errors() {
    let (mut site, broken) =
        (site(), document(&check("a = [b.\nresource r \"no:such:Type\" { x = f(1) }")));
    assert_eq!((&site["verdict"], &site["diagnostics"]), (&json!("ok"), &json!([])));
    assert_eq!(broken["verdict"], "error");
    assert_eq!((validate(&site), validate(&broken)), (Ok(()), Ok(())));
    site["programs"][1]["exprs"][0]["kind"] = "unheard_of".into();
    assert!(validate(&site).is_err());
}

#[test]
fn the_sample_has_every_kind_of_node_and_expression() {
    let (site, schema) = (site(), schema());
    let root = at(&site["programs"], &site["root"]);
    for (name, rows) in [
        ("Node", &root["nodes"]),
        ("Expr", &root["exprs"]),
        ("LoweredExpr", &root["lowered"]["exprs"]),
    ] {
        let variants = schema["$defs"][name]["oneOf"].as_array().unwrap();
        let kinds =
            variants.iter().map(|variant| variant["properties"]["kind"]["const"].as_str().unwrap());
        let seen: BTreeSet<_> =
            rows.as_array().unwrap().iter().map(|row| row["kind"].as_str().unwrap()).collect();
        let unseen: Vec<_> =
            kinds.filter(|kind| *kind != "error" && !seen.contains(kind)).collect();
        assert!(unseen.is_empty(), "{name}: {unseen:?}");
    }
}

#[test]
fn an_input_leads_to_its_enum_member_and_its_docs() {
    let site = site();
    let root = at(&site["programs"], &site["root"]);
    let logs = named(&root["nodes"], "logs");
    let access = named(&logs["inputs"], "access");
    assert_eq!(access["comments"]["trailing"], json!([" On purpose."]));
    let value = at(&root["exprs"], &access["value"]);
    let enumeration = at(&site["members"], &at(&site["types"], &value["target"])["member"]);
    assert_eq!(at(&enumeration["members"], &value["enum_member"])["name"], "Everyone");
    let bucket = at(&site["members"], &logs["member"]);
    assert_eq!(bucket["description"], "A place for files.");
    assert_eq!(bucket["language"]["csharp"]["name"], "StorageBucket");
    assert_eq!(named(&bucket["inputs"], "acl")["deprecation"], "Use `access`.");
    assert_eq!(
        at(&site["packages"], &bucket["package"])["language"]["nodejs"]["packageName"],
        "@acme/sdk"
    );
}

#[test]
fn a_small_document_in_full() {
    insta::assert_snapshot!(format!("{:#}", document(&check("# One.\noutput n { value = [1] }"))));
}

#[test]
fn deep_types_and_directives_need_no_large_stack() {
    let locals: String = (0..10_000).map(|n| format!("a{} = [a{n}]\n", n + 1)).collect();
    let text = format!("a0 = \"{}{}\"\n{locals}", "%{if true}".repeat(250), "%{endif}".repeat(250));
    let json = crate::to_json(".", &check(&text), None);
    assert_eq!(json.matches(r#""kind":"if""#).count(), 250);
}

#[test]
fn a_document_of_many_buffers_has_every_control_escaped() {
    let text = "é\u{9b}😀\u{202e}".repeat(40_000);
    let json = crate::to_json(
        "site",
        &check(&format!("a = \"x{text}\"\nb = [{}]", "\"é\u{9b}\",".repeat(9_000))),
        None,
    );
    assert!(!json.contains(['\u{9b}', '\u{202e}']));
    let document: Value = serde_json::from_str(&json).unwrap();
    assert_eq!(document["programs"][0]["exprs"][0]["value"], format!("x{text}"));
}
