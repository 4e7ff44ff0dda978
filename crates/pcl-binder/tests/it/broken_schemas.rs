//! Parts of a schema that cannot be loaded are reported when a program reaches them.

use std::path::Path;
use std::sync::Arc;

use pcl_binder::{Options, Source};
use pcl_schema::{MemoryLoader, Package};

use crate::world::{World, errors};

const SCHEMA: &str = r##"{
  "name": "u",
  "types": {
    "u:index:Bad": {"type": "object", "properties": {"x": {"type": "nonsense"}}},
    "u:index:Far": {"type": "object", "properties": {
      "b": {"$ref": "/gone/v1.0.0/schema.json#/types/gone:index:B"}
    }}
  },
  "resources": {"u:index:R": {"inputProperties": {
    "bad": {"$ref": "#/types/u:index:Bad"},
    "far": {"$ref": "#/types/u:index:Far"},
    "name": {"type": "string"}
  }}}
}"##;

#[test]
fn the_order_of_declarations_does_not_hide_them() {
    for (input, code) in
        [("bad = { x = 1 }", "invalid-schema"), ("far = { b = {} }", "missing-package")]
    {
        let resource = format!("resource r \"u:index:R\" {{\n{input}\nname = first\n}}\n");
        let locals = "first = second\nsecond = \"x\"\n";
        for text in [format!("{locals}{resource}"), format!("{resource}{locals}")] {
            let schemas = Arc::new(MemoryLoader::new([Package::from_bytes("u", SCHEMA).unwrap()]));
            let (files, world) = (vec![Source::new("main.pp", &*text)], World(Vec::new()));
            let checked =
                pcl_binder::check(Path::new("."), files, &world, schemas, &Options::default());
            assert_eq!(errors(&checked), [code], "{text}");
            assert_eq!(checked.sources().text(checked.diagnostics()[0].span().unwrap()), "r");
        }
    }
}
