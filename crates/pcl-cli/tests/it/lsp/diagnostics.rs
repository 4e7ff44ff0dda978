use serde_json::{Value, json};

use super::editor::{Editor, NETWORK, list, project, range, strings};
use crate::sandbox::Sandbox;

const USER: &str =
    "component net \"./network\" { cidr = \"a\" }\noutput o { value = net.gateway }\n";

#[test]
fn follow_unsaved_text_across_files() {
    let mut editor = Editor::new(&[("main.pp", "a = 1"), ("other.pp", "output b { value = a }")]);
    editor.write("c = 1").await_codes("other.pp", &["unknown-name"]);
    editor.write("a = 1").await_codes("other.pp", &[]);
}

#[test]
fn closing_a_file_goes_back_to_the_disk() {
    let mut editor = Editor::new(&[("main.pp", "a = 1")]);
    editor.write_in("other.pp", "output b { value = a }");
    editor.write("c = d").await_codes("other.pp", &["unknown-name"]);
    let closed = json!({"textDocument": {"uri": editor.uri("main.pp")}});
    editor.client.notify("textDocument/didClose", closed).unwrap();
    editor.await_codes("other.pp", &[]);
    editor.await_codes("main.pp", &[]);
}

#[test]
fn a_component_that_is_opened_alone_is_checked_with_its_user() {
    for sandbox in
        [project(&[NETWORK, ("main.pp", USER)]), Sandbox::new(&[NETWORK, ("main.pp", USER)])]
    {
        let mut editor = Editor::with(sandbox, &json!({}));
        editor.write_in(NETWORK.0, &NETWORK.1.replace("gateway", "router"));
        editor.await_codes("main.pp", &["unknown-property"]);
    }
}

#[test]
fn a_component_that_nothing_uses_is_a_program_of_its_own() {
    let mut editor = Editor::new(&[NETWORK, ("main.pp", "a = b")]);
    editor.write_in("network/more.pp", "output a { value = [cidr, zone] }");
    assert_eq!(strings(&editor.diagnostics("network/more.pp").into(), "code"), ["unknown-name"]);
}

#[test]
fn a_document_that_is_no_file_stands_alone() {
    let mut editor = Editor::new(&[("main.pp", "b = 1")]);
    editor.client.open("untitled:Untitled-1", "a = b").unwrap();
    let published = editor.client.published("untitled:Untitled-1", |_| true).unwrap();
    assert_eq!(strings(&published["diagnostics"], "code"), ["unknown-name"]);
}

#[test]
fn a_path_may_have_spaces_and_accents() {
    let mut editor = Editor::new(&[("my é/other.pp", "b = c")]);
    editor.write_in("my é/main.pp", "a = b").await_codes("my é/other.pp", &["unknown-name"]);
}

#[test]
fn changes_on_disk_are_noticed_unasked() {
    let mut editor = Editor::new(&[]);
    editor.write(&format!("{USER}resource a \"fresh:index:Thing\" {{}}\n"));
    editor.await_codes("main.pp", &["missing-component", "missing-package"]);
    editor.sandbox.write(NETWORK.0, NETWORK.1);
    editor.await_codes("main.pp", &["missing-package"]);
    editor.sandbox.write("schemas/fresh.json", r#"{"name": "fresh"}"#);
    editor.await_codes("main.pp", &["unknown-resource"]);
    editor.sandbox.write(
        "schemas/fresh.json",
        r#"{"name": "fresh", "resources": {"fresh:index:Thing": {}}}"#,
    );
    editor.await_codes("main.pp", &[]);
    editor.sandbox.write("Pulumi.yaml", "name: [");
    editor.await_codes("Pulumi.yaml", &["invalid-project"]);
}

#[test]
fn carry_help_related_places_and_tags() {
    let mut editor = Editor::new(&[("a.pp", "output o { value = 1 }")]);
    editor.write("resource a \"cloud:compute:Server\" {\n  size = \"small\"\n  zone = \"a\"\n  area = \"a\"\n}\noutput o { value = 2 }");
    let [deprecated, duplicate] = &editor.diagnostics("main.pp")[..] else { panic!() };
    assert_eq!((&deprecated["severity"], &deprecated["tags"]), (&json!(2), &json!([2])));
    assert!(duplicate["message"].as_str().unwrap().ends_with("\nhelp: rename one of them"));
    assert_eq!(
        editor.places(&json!([duplicate["relatedInformation"][0]["location"]])),
        ["a.pp:0:o"]
    );
}

#[test]
fn fixes_are_code_actions() {
    let mut editor = Editor::new(&[]);
    let context = json!({"context": {"diagnostics": []}});
    for (marked, is_certain) in [("a = regi‸no", false), ("a = ‸var.region", true)] {
        let actions =
            editor.write(&format!("region = 1\n{marked}")).try_ask("codeAction", context.clone());
        let [action] = &list(&actions.unwrap())[..] else { panic!() };
        assert_eq!(editor.apply(&action["edit"])["main.pp"], "region = 1\na = region");
        assert_eq!(action["isPreferred"], is_certain);
    }
    assert_eq!(
        editor.write("region‸ = 1\na = regino").try_ask("codeAction", context),
        Ok(json!([]))
    );
}

#[test]
fn positions_are_right_in_both_encodings() {
    for (encodings, column) in [(json!(["utf-16"]), 13), (json!(["utf-16", "utf-8"]), 16)] {
        let mut editor =
            Editor::with(project(&[]), &json!({"general": {"positionEncodings": encodings}}));
        let (uri, name) = (editor.uri("main.pp"), range((1, column), (1, column + 2)));
        editor.write("b = 1\r\nab = [\"😀é\", zz]\r\n");
        assert_eq!(editor.diagnostics("main.pp")[0]["range"], name);
        editor.client.change(&uri, 1, &name, "b").unwrap();
        editor.await_codes("main.pp", &["unused"]);
        let at = json!({"textDocument": {"uri": uri}, "position": name["start"]});
        let hover: Value = editor.client.request("textDocument/hover", at).unwrap();
        assert_eq!(hover["range"], range((1, column), (1, column + 1)));
    }
}
