//! Hover, signature help, inlay hints, symbols, folding and formatting.

use serde_json::{Value, json};

use super::editor::{Editor, NETWORK, list, project, range, span, strings};

const PROGRAM: &str = r#"# The front end.
resource web "cloud:compute:Server" {
  __logicalName = "www"
  size = "small"
  zone = image.name
  disks = [{
    gigabytes = 1
    backup = { days = 3 }
  }]
  options {
    protect = true
    ignoreChanges = [disks[0].gigabytes]
  }
}
image = invoke("cloud:compute:getImage", { family = "linux" })
component net "./network" { cidr = web.address }
/* Two
   lines. */
keys = [for user in split(",", net.gateway) : call(web, "login", { user = user }).key]
"#;

#[test]
fn hover() {
    let (mut editor, mut report) = (Editor::new(&[NETWORK]), String::new());
    let places = [
        "reso‸urce",
        "resource w‸eb",
        "\"cloud:compute:S‸erver",
        "__log‸icalName",
        "si‸ze",
        "sm‸all",
        "= im‸age",
        "image.na‸me",
        "gigab‸ytes = 1",
        "da‸ys",
        "pro‸tect",
        "[0].giga‸bytes",
        "get‸Image",
        "fam‸ily",
        "ci‸dr",
        "web.add‸ress",
        "spl‸it",
        "gate‸way",
        "lo‸gin",
        "= us‸er",
        "ke‸ys",
        "lin‸ux",
    ];
    for place in places {
        let hover = editor.write(&PROGRAM.replacen(&place.replace('‸', ""), place, 1)).ask("hover");
        let word = hover.get("range").map_or("", |range| &PROGRAM[span(PROGRAM, range)]);
        report += &format!(
            "--- {place} [{word}]\n{}\n",
            hover["contents"]["value"].as_str().unwrap_or("nothing")
        );
    }
    insta::assert_snapshot!(report);
}

#[test]
fn signature_help() {
    let mut editor = Editor::new(&[("other.pp", "resource web \"cloud:compute:Server\" {}")]);
    for (marked, active) in [
        ("join(‸", Some("separator: string")),
        ("join(‸)", Some("separator: string")),
        ("join(\",\"‸", Some("separator: string")),
        ("join(\",\", ‸", Some("strings: list(string)")),
        ("join(\",\", ‸)", Some("strings: list(string)")),
        ("join(\",\", [\"a\", ‸])", Some("strings: list(string)")),
        ("join(\",\", range(1, ‸", Some("to?: int")),
        ("join(stack()‸", Some("separator: string")),
        ("max(1, 2, 3, ‸", Some("rest...: number")),
        ("invoke(\"cloud:compute:getImage\", ‸", Some("args: {family: string, latest?: bool}")),
        ("invoke(\"cloud:index:subnet\", \"a\", ‸)", Some("bits: int")),
        ("call(web, \"login\", ‸", Some("args: {user: string}")),
        ("join(\",\", [])‸", None),
        ("jo‸in(\",\", [])", None),
    ] {
        let help = editor.write(&format!("a = {marked}\nb = 1\n")).ask("signatureHelp");
        let at = help["activeParameter"].as_u64().map(|at| at as usize);
        assert_eq!(
            at.and_then(|at| help["signatures"][0]["parameters"][at]["label"].as_str()),
            active,
            "{marked}"
        );
    }
}

#[test]
fn inlay_hints_give_the_types_of_locals() {
    let mut editor = Editor::new(&[]);
    editor.write("port = 80\nnames = split(\",\", \"a\")\nbroken = nothing\nlater = 1\n");
    let hints = editor.try_ask("inlayHint", json!({"range": range((0, 0), (3, 0))})).unwrap();
    assert_eq!(strings(&hints, "label"), [": int", ": list(string)"]);
    assert_eq!(hints[1]["position"], json!({"line": 1, "character": 5}));
}

#[test]
fn symbols() {
    let mut editor = Editor::new(&[NETWORK]);
    let symbols = editor.write(PROGRAM).ask("documentSymbol");
    assert_eq!(strings(&symbols, "name"), ["web", "image", "net", "keys"]);
    assert_eq!(symbols[0]["detail"], "resource cloud:compute:Server");
    assert_eq!(symbols[0]["range"], range((1, 0), (13, 1)));
    assert_eq!(strings(&symbols[0]["children"], "name"), ["size", "zone", "disks"]);
    let found = editor.client.request("workspace/symbol", json!({"query": "gtw"})).unwrap();
    assert_eq!(strings(&found, "name"), ["gateway"]);
    let flat = Editor::with(project(&[]), &json!({})).write("a = 1").ask("documentSymbol");
    assert_eq!(flat[0]["location"]["range"], range((0, 0), (0, 5)));
}

#[test]
fn folding() {
    let folds = Editor::new(&[NETWORK]).write(PROGRAM).ask("foldingRange");
    let lines = |fold: &Value| format!("{}-{}", fold["startLine"], fold["endLine"]);
    assert_eq!(
        list(&folds).iter().map(lines).collect::<Vec<_>>(),
        ["1-12", "5-7", "9-11", "16-17"]
    );
}

#[test]
fn formatting() {
    let mut editor = Editor::new(&[]);
    let options = json!({"tabSize": 8, "insertSpaces": false});
    editor.write("a=\"😀\"\r\nlong = [ 1 ]\r\n");
    let edits = editor.try_ask("formatting", json!({"options": options})).unwrap();
    assert_eq!(editor.edited("main.pp", &list(&edits)), "a    = \"😀\"\r\nlong = [1]\r\n");
    let edits = editor
        .try_ask("rangeFormatting", json!({"options": options, "range": range((0, 0), (1, 0))}));
    assert_eq!(
        editor.edited("main.pp", &list(&edits.unwrap())),
        "a    = \"😀\"\r\nlong = [ 1 ]\r\n"
    );
    assert_eq!(
        editor.write("a=[").try_ask("formatting", json!({"options": options})),
        Ok(Value::Null)
    );
}
