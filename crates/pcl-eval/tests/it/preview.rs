use pcl_eval::preview::{Declared, Mocks};
use pcl_eval::{Evaluator, Outcome, Preview, Settings};
use pcl_value::Value;

use crate::{check, result};

fn preview(source: &str, mocks: &str) -> (Outcome, Preview) {
    let preview = Preview::new(&Settings::default(), Mocks::from_json(mocks).unwrap());
    (Evaluator::new(&check(source), Settings::default()).run_blocking(&preview), preview)
}

const PROGRAM: &str = r#"
    resource a "acme:index:Box" { label = secret("a") }
    resource b "acme:index:Box" { label = "b" }
    first = invoke("acme:index:echo", {})
    output o { value = [a.label, a.id, a.serial, b.serial, first.text, invoke("acme:index:count", {})] }"#;

#[test]
fn only_echoed_inputs_are_known() {
    assert_eq!(
        result(&preview(PROGRAM, "{}").0),
        r#"[secret("a"), [unknown], [unknown], [unknown], [unknown], [unknown]]"#
    );
}

#[test]
fn mocks_match_by_name_over_token_and_keep_secrets() {
    let mocks = r#"{
        "resources": {"acme:Box": {"serial": "any"}, "a": {"id": "i", "label": "new", "serial": "own"}},
        "invokes": {"first": {"text": "t"}, "acme:index/count:count": 3}}"#;
    let (outcome, preview) = preview(PROGRAM, mocks);
    assert_eq!(result(&outcome), r#"[secret("new"), "i", "own", "any", "t", 3]"#);
    assert_eq!(preview.mocks().unused(), []);
}

#[test]
fn a_mock_must_match_and_be_well_formed() {
    let unused = preview(PROGRAM, r#"{"invokes": {"frist": {}}}"#).1.mocks().unused();
    assert_eq!(
        (&*unused[0].message, unused[0].help.as_deref()),
        ("the mock `frist` matches no invoke", Some("did you mean `first`?"))
    );
    for text in ["[]", "{", r#"{"resource": {}}"#, r#"{"resources": {"a": 1}}"#] {
        assert!(Mocks::from_json(text).is_err(), "{text}");
    }
}

#[test]
fn two_resources_of_one_type_cannot_share_a_name() {
    let source = "resource a \"acme:index:Box\" {\noptions { range = 1 }\n}\nresource a-0 \"acme:index:Box\" {}";
    assert_eq!(
        result(&preview(source, "{}").0),
        "error: cannot register `a-0`: another `acme:index/box:Box` has the same name"
    );
}

#[test]
fn the_record_has_unknown_ranges_and_hides_secret_options() {
    let source = r#"
        resource many "acme:index:Box" {
          options { range = a.slots }
        }
        resource a "acme:index:Box" {
          options { import = secret("opensesame") }
        }
        resource same "acme:index:Crate" { __logicalName = "a" }"#;
    let (outcome, preview) = preview(source, "{}");
    let declared = preview.take_declared(&outcome);
    assert_eq!(
        declared.iter().map(|one| one.request.name.as_str()).collect::<Vec<_>>(),
        ["many", "a", "a"]
    );
    let document = Value::from(Declared::to_object(&declared));
    let get = |path: &str| document.get(&path.parse().unwrap()).unwrap().to_string();
    assert_eq!(get("many.range"), "[unknown]");
    assert_eq!(
        get("urn:pulumi:dev::project::acme:index/box:Box::a.options"),
        "{ import = [secret] }"
    );
}

#[test]
fn existence_is_mocked_by_id_over_name_over_token() {
    let source = r#"
        named = [for id in ["a", "arn:b"] : resourceExists("acme:index/box:Box", id)]
        output o {
          value = [named, resourceExists("acme:index:Box", secret("opensesame")), resourceExists("acme:index:Crate", "c")]
        }"#;
    let mocks =
        r#"{"exists": {"acme:Box": true, "named": false, "arn:b": true, "opensesam": true}}"#;
    let (outcome, preview) = preview(source, mocks);
    assert_eq!(result(&outcome), "[[false, true], secret(true), [unknown]]");
    let unused = preview.mocks().unused();
    let unused: Vec<_> = unused.iter().map(|error| (&*error.message, &error.help)).collect();
    assert_eq!(unused, [("the mock `opensesam` matches no call of `resourceExists`", &None)]);
    assert!(Mocks::from_json(r#"{"exists": {"a": "yes"}}"#).is_err());
}

#[test]
fn two_spellings_of_one_token_both_apply() {
    let mocks = r#"{"resources": {"acme:Box": {"serial": "s"}, "acme:index:Box": {"id": "i"}}}"#;
    assert!(result(&preview(PROGRAM, mocks).0).starts_with(r#"[secret("a"), "i", "s", "s","#));
}

#[test]
fn a_mock_may_give_only_what_the_schema_declares() {
    let source = format!("{PROGRAM}\nresource safe \"acme:index:Safe\" {{}}");
    let misspelt = |mocks| {
        let errors = preview(&source, mocks).1.mocks().misspelt(&check(&source));
        let shown = errors.iter().map(|it| format!("{} ({:?})", it.message, it.help));
        shown.collect::<Vec<_>>()
    };
    let sound = r#"{"resources": {"a": {"id": "i", "serial": "s", "open": true, "__meta": 1}},
        "invokes": {"first": {"text": "t"}, "acme:index:count": 3}}"#;
    assert_eq!(misspelt(sound), [""; 0]);
    assert_eq!(
        misspelt(
            r#"{"resources": {"acme:Box": {"seiral": "s"}}, "invokes": {"first": {"txet": 1}}}"#
        ),
        [
            "`seiral` of the mock `acme:Box`: the schema has no such property (Some(\"did you mean `serial`?\"))",
            "`txet` of the mock `first`: the schema has no such property (Some(\"did you mean `text`?\"))",
        ]
    );
    assert_eq!(
        misspelt(r#"{"resources": {"safe": {"locks": [{"nothing": 1}]}}}"#),
        ["`locks[0].nothing` of the mock `safe`: the schema has no such property (None)"]
    );
}
