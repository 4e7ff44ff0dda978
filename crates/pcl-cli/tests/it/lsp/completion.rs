use serde_json::{Value, json};

use super::editor::{Editor, NETWORK, list, project, strings};

const DECLARATIONS: (&str, &str) = (
    "declarations.pp",
    r#"config region string {}
count = 2
resource web "cloud:compute:Server" {
  size = "small"
  zone = region
}
component net "./network" { cidr = "10.0.0.0" }
hook resource audit { command = ["true"] }
hook error alarm { command = ["true"] }
"#,
);

const SERVER: &str = "resource a \"cloud:compute:Server\" {\n";

fn editor() -> Editor {
    Editor::new(&[DECLARATIONS, NETWORK])
}

fn labels(editor: &mut Editor, marked: &str) -> Vec<String> {
    strings(&editor.write(marked).ask("completion")["items"], "label")
}

fn item(editor: &mut Editor, marked: &str, label: &str) -> Value {
    let items = list(&editor.write(marked).ask("completion")["items"]);
    items
        .into_iter()
        .find(|item| item["label"] == label)
        .unwrap_or_else(|| panic!("no {label} in {marked}"))
}

fn accepted(editor: &mut Editor, marked: &str, label: &str) -> String {
    let edit = item(editor, marked, label)["textEdit"].clone();
    editor.edited("main.pp", &[edit])
}

/// Each case is some text and the labels that its list starts with. It is tried at the end of the
/// file and before another block, and with both kinds of line ending.
fn assert_offers(prefix: &str, cases: &[(&str, &str)]) {
    let (mut editor, mut wrong) = (editor(), Vec::new());
    for (marked, expected) in cases {
        for (rest, newline) in
            [("", "\n"), ("\n\noutput z {\n  value = 1\n}\n", "\n"), ("\n", "\r\n")]
        {
            let text = format!("{prefix}{marked}{rest}").replace('\n', newline);
            let found = labels(&mut editor, &text).join(" ");
            if !found.starts_with(expected) || (expected.is_empty() && !found.is_empty()) {
                wrong.push(format!("{text:?}: {found:.90}"));
            }
        }
    }
    assert!(wrong.is_empty(), "{}", wrong.join("\n"));
}

#[test]
fn tokens() {
    let resources = "cloud:compute:Server cloud:storage:Bucket";
    let functions = "cloud:compute:getImage cloud:index:subnet";
    assert_offers(
        "",
        &[
            ("resource a \"‸\" {}", "acme: cloud: pulumi: cloud:compute:Server"),
            ("resource a \"cloud:‸\" {}", resources),
            ("resource a \"cloud:‸\"", resources),
            ("resource a \"cloud:‸", resources),
            ("resource a \"cloud:comp‸", resources),
            ("resource a \"cloud:comp‸ {\n}", resources),
            ("read \"a\" \"cloud:st‸orage:Bucket\" {}", resources),
            ("resource a \"pulumi:‸", "pulumi:"),
            ("a = invoke(\"cloud:‸", functions),
            ("a = invoke(\"cloud:‸\")", functions),
            ("a = invoke(\"cloud:‸)", functions),
            ("a = invoke(\"cloud:c‸\", {}).name", functions),
            ("a = call(web, \"‸", "login"),
            ("a = call(web, \"‸\", {})", "login"),
        ],
    );
}

#[test]
fn inputs_at_any_depth_with_the_required_first() {
    assert_offers(
        SERVER,
        &[
            ("  ‸\n}", "size zone size, zone boot disks public __logicalName options area"),
            ("  ‸", "size zone"),
            ("  zo‸", "size zone"),
            ("  /*\n‸\n*/\n}", ""),
            ("  zone = <<EOT\n‸\nEOT\n}", ""),
            ("  zone = (\n‸\n)\n}", "region"),
            ("  zone = toJSON(\n    ‸\n}", "count"),
            ("  zone = \"a\"\n  ‸\n}", "size boot"),
            ("  s‸\n  zone = \"a\"\n}", "size boot"),
            ("  si‸ze = \"small\"\n}", "size zone boot"),
            ("  disks = [{‸}]\n}", "gigabytes backup"),
            ("  disks = [{ ‸", "gigabytes backup"),
            ("  disks = [{\n    ‸\n}", "gigabytes backup"),
            ("  disks = [{ gigabytes = 1, ‸ }]\n}", "backup"),
            ("  disks = [{\n    ‸\n    gigabytes = 1\n  }]\n}", "backup"),
            ("  disks = [{ \"g‸\" = 1 }]\n}", "gigabytes backup"),
            ("  disks = [{ gigabytes = 1 }, { backup = { d‸", "days size"),
            ("  disks = [for n in [1] : { backup = count > 1 ? null : { ‸", "days size"),
            ("  disks = secret([{ ‸ }])\n}", "gigabytes"),
            ("  boot = { ‸ }\n}", "gigabytes backup family tag"),
            ("  boot = { family = \"a\", ‸ }\n}", "tag"),
            ("  _ = { \"‸\" = 1 }\n}", "size zone boot disks example.com/role"),
        ],
    );
}

#[test]
fn arguments_of_functions_and_components() {
    assert_offers(
        "",
        &[
            ("a = invoke(\"cloud:compute:getImage\", { ‸", "family latest"),
            ("a = invoke(\"cloud:compute:getImage\", {}, { ‸ })", "dependsOn parent"),
            ("a = call(web, \"login\", { ‸ })", "user"),
            ("component a \"./network\" {\n  ‸", "cidr zones __logicalName options"),
            ("component a \"./‸", "./network"),
            ("read a \"cloud:storage:Bucket\" {\n  ‸\n}", "id url"),
        ],
    );
}

#[test]
fn properties_after_a_dot() {
    let outputs = "address disks id urn";
    assert_offers(
        "",
        &[
            ("a = web.‸", outputs),
            ("a = web.ad‸", outputs),
            ("a = web.‸\nb = 1", outputs),
            ("a = [web.‸", outputs),
            ("a = { b = toJSON(web.‸", outputs),
            ("a = \"😀${web.‸", outputs),
            ("a = \"${web.‸}\"", outputs),
            ("a = <<EOT\n${web.‸\nEOT", outputs),
            ("a = count > 1 ? web.‸", outputs),
            ("a = count + web.‸", outputs),
            ("a = web[\"‸\"]", outputs),
            ("output a { value = web.‸", outputs),
            ("a = web.disks[0].‸", "backup gigabytes"),
            ("a = web.disks[*].backup.‸", "days size"),
            ("a = [for d in web.disks : d.‸", "backup gigabytes"),
            ("a = [for d in web.‸", outputs),
            ("a = [for d in web.‸]", outputs),
            ("a = { for d in web.disks : d.‸ }", "backup gigabytes"),
            ("a = \"%{ for d in web.disks }${d.‸", "backup gigabytes"),
            ("a = invoke(\"cloud:compute:getImage\", { family = \"a\" }).‸", "name"),
            ("a = net.‸", "gateway"),
            ("hook error h {\n  command = [args.‸", "id name newInputs"),
        ],
    );
}

#[test]
fn enum_members() {
    assert_offers(
        SERVER,
        &[
            ("  size = \"‸\"\n}", "large small"),
            ("  size = \"s‸", "large small"),
            ("  size = ‸\n  zone = \"a\"\n}", "\"large\" \"small\""),
            ("  disks = [{ backup = { size = \"‸", "large small"),
            ("  public = ‸", "false true"),
        ],
    );
}

#[test]
fn the_tags_of_every_member_of_a_union() {
    assert_offers(
        "resource a \"cloud:storage:Bucket\" {\n",
        &[("  tier = { kind = \"‸", "cold hot")],
    );
}

#[test]
fn options() {
    assert_offers(
        &format!("{SERVER}  options {{\n    "),
        &[
            ("‸\n  }\n}", "additionalSecretOutputs aliases"),
            ("aliases = []\n    a‸", "additionalSecretOutputs customTimeouts"),
            ("customTimeouts = { ‸", "create delete read update"),
            ("parent = ‸", "net web"),
            ("dependsOn = [‸", "net web"),
            ("ignoreChanges = [‸", "boot disks public size zone area"),
            ("ignoreChanges = [zone, disks[0].‸]\n  }\n}", "backup gigabytes"),
            ("additionalSecretOutputs = [‸", "address boot"),
            ("hooks = { ‸", "afterCreate afterDelete"),
            ("hooks = { onError = [‸", "alarm"),
            ("hooks = { afterCreate = [‸", "audit"),
        ],
    );
}

#[test]
fn blocks_and_their_own_attributes() {
    assert_offers(
        "",
        &[
            ("‸", "component config hook output package pulumi read resource"),
            ("res‸", "component config"),
            ("config a \"‸\" {}", "any bool int number string list"),
            ("config a \"list(‸)\" {}", "list(any list(bool"),
            ("config a string {\n  ‸\n}", "default description nullable secret __logicalName"),
            ("output a {\n  ‸", "value description"),
            ("hook ‸", "error resource"),
        ],
    );
}

#[test]
fn nothing_in_comments_text_or_new_names() {
    assert_offers(
        "",
        &[
            ("# web.‸", ""),
            ("a = [ # we‸\n]", ""),
            ("a = \"web.‸\"", ""),
            ("a = 1‸", ""),
            ("a = 1 ‸", ""),
            ("resource ‸", ""),
            ("na‸ = 1", ""),
        ],
    );
    let context = json!({"context": {"triggerKind": 2, "triggerCharacter": "/"}});
    assert_eq!(editor().write("a = 1 /‸").try_ask("completion", context), Ok(Value::Null));
}

#[test]
fn names_in_scope_and_builtins() {
    assert_offers(
        "",
        &[
            ("a = ‸", "count net region web assetArchive"),
            ("a = \"${‸", "count net region web"),
            ("a = join(‸", "region count"),
            ("a = [for k, v in [1] : ‸", "k v count"),
            ("a = [for v in ‸ : v]", "count net"),
            ("a = recover(web.id, ‸)", "error"),
            (
                "resource a \"cloud:storage:Bucket\" {\n  options { range = 2 }\n  label = ‸",
                "range region",
            ),
            (
                "resource a \"cloud:storage:Bucket\" {\n  options {\n    range = 2\n    import = ‸",
                "region count",
            ),
        ],
    );
    assert_eq!(accepted(&mut editor(), "a = toJ‸", "toJSON"), "a = toJSON(${1})");
    assert_eq!(accepted(&mut editor(), "a = toJ‸(1)", "toJSON"), "a = toJSON(1)");
}

#[test]
fn a_token_brings_a_body_with_the_required_inputs() {
    let (mut editor, token) = (editor(), "cloud:compute:Server");
    let whole = format!("{SERVER}  size = ${{1:\"small\"}}\n  zone = \"${{2}}\"\n}}");
    assert_eq!(accepted(&mut editor, "resource a \"cloud:Se‸\"", token), whole);
    assert_eq!(accepted(&mut editor, "resource a \"‸", token), whole);
    assert_eq!(
        accepted(&mut editor, "resource a \"cloud:‸old\" {\n}", token),
        format!("{SERVER}}}")
    );
    assert_eq!(accepted(&mut editor, "resource a \"cloud:‸ {\n}", token), format!("{SERVER}}}"));
    assert_eq!(
        accepted(&mut editor, "resource a \"cloud:‸old\"\n{\n}", token).matches('{').count(),
        1
    );
}

#[test]
fn an_editor_without_snippets_gets_valid_plain_text() {
    let mut editor = Editor::with(project(&[]), &json!({}));
    let text = accepted(&mut editor, "resource a \"cloud:‸\"", "cloud:compute:Server");
    assert_eq!(text, format!("{SERVER}  size = \"small\"\n  zone = \"\"\n}}"));
    assert_eq!(editor.write(&text).diagnostics("main.pp"), [] as [Value; 0]);
}

#[test]
fn what_is_inserted_fits_what_is_there() {
    let mut editor = editor();
    for (marked, label, expected) in [
        ("  zo‸\n}", "zone", "  zone = \n}"),
        ("  zo‸ = 1\n}", "zone", "  zone = 1\n}"),
        ("  size = \"s‸\n}", "small", "  size = \"small\"\n}"),
        ("  size = \"‸large\"\n}", "small", "  size = \"small\"\n}"),
        ("  _ = { ‸ }\n}", "example.com/role", "  _ = { \"example.com/role\" =  }\n}"),
        ("  zone = \"😀${web.‸}\"\n}", "id", "  zone = \"😀${web.id}\"\n}"),
    ] {
        assert_eq!(
            accepted(&mut editor, &format!("{SERVER}{marked}"), label),
            format!("{SERVER}{expected}")
        );
    }
    assert_eq!(
        accepted(&mut editor, "a = invoke(\"cloud:‸)", "cloud:index:subnet"),
        "a = invoke(\"cloud:index:subnet\")"
    );
}

#[test]
fn items_have_types_and_docs() {
    let mut editor = editor();
    let zone = item(&mut editor, &format!("{SERVER}  ‸"), "zone");
    assert_eq!(zone["detail"], "string (required)");
    assert_eq!(zone["documentation"]["value"], "Where it runs.\n\nA change replaces the resource.");
    let cidr = item(&mut editor, "component a \"./network\" {\n  ‸", "cidr");
    assert_eq!(cidr["documentation"]["value"], "The addresses.");
    let token = item(&mut editor, "resource a \"cloud:‸", "cloud:storage:Bucket");
    let resolved = editor.client.request("completionItem/resolve", token).unwrap();
    assert!(resolved["documentation"]["value"].as_str().unwrap().contains("A place for files."));
}

#[test]
fn a_long_list_is_narrowed_to_what_is_typed() {
    let locals: String = (0..500).map(|n| format!("name{n} = {n}\n")).collect();
    let mut editor = editor();
    assert_eq!(editor.write(&format!("{locals}a = n‸")).ask("completion")["isIncomplete"], true);
    assert_eq!(labels(&mut editor, &format!("{locals}a = e499‸")), ["name499"]);
}

#[test]
fn an_item_replaces_no_more_than_its_line() {
    let mut editor = Editor::new(&[]);
    assert!(editor.write("resource a \"cloud:\n‸\" {}").ask("completion").is_null());
    let answer = editor.write("resource a \"cloud:‸\nstorage\" {}").ask("completion");
    assert_eq!(answer["items"][0]["textEdit"]["range"], super::editor::range((0, 12), (0, 18)));
}
