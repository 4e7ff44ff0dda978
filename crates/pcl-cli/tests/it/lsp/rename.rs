use serde_json::{Value, json};

use super::editor::{Editor, NETWORK, list, range, schema};

fn renamed(editor: &mut Editor, marked: &str, name: &str) -> Result<String, String> {
    let edit = editor.write(marked).try_ask("rename", json!({"newName": name}))?;
    Ok(editor.apply(&edit)["main.pp"].clone())
}

#[test]
fn keeps_the_logical_name_in_any_layout() {
    let mut editor = Editor::new(&[]);
    for (marked, expected) in [
        ("‸a = 1\nb = [a, \"${a}\", { a = a }]", "new = 1\nb = [new, \"${new}\", { a = new }]"),
        ("‸a = 1\nb = { a = a, c = nope } # a", "new = 1\nb = { a = new, c = nope } # a"),
        ("‸a = 1\nb = [a, aa +]", "new = 1\nb = [new, aa +]"),
        (
            "‸label = 1\nresource b \"cloud:storage:Bucket\" {\n  options { ignoreChanges = [label] }\n}",
            "new = 1\nresource b \"cloud:storage:Bucket\" {\n  options { ignoreChanges = [label] }\n}",
        ),
        ("b = [for a in [1] : ‸a]", "b = [for new in [1] : new]"),
        ("config ‸a {}", "config new {\n  __logicalName = \"a\"\n}"),
        (
            "config \"a \\\"b\\\"‸\" { }\r\n",
            "config \"new\" {\r\n  __logicalName = \"a \\\"b\\\"\"\r\n}\r\n",
        ),
        ("output ‸a { value = 1 }", "output new {\n  __logicalName = \"a\"\n\n  value = 1\n}"),
        (
            "output ‸a { # why\n\tvalue = 1\n}",
            "output new { # why\n\t__logicalName = \"a\"\n\n\tvalue = 1\n}",
        ),
        ("config ‸a { /*\n*/\n}", "config new { /*\n*/\n  __logicalName = \"a\"\n}"),
        ("config ‸a { __logicalName = \"b\" }", "config new { __logicalName = \"b\" }"),
        ("config ‸a { __logicalName = \"\" }", "config new { __logicalName = \"a\" }"),
        (
            "output ‸a {\n  __logicalName = \"new\"\n\n  value = 1\n}",
            "output new {\n  value = 1\n}",
        ),
    ] {
        assert_eq!(renamed(&mut editor, marked, "new").as_deref(), Ok(expected));
    }
}

#[test]
fn refuses_what_would_change_the_program() {
    let mut editor = Editor::new(&[NETWORK]);
    for (marked, name, reason) in [
        ("‸a = 1", "1 b", "is not a name"),
        ("‸a = 1\nconfig b {}", "b", "`b` is declared twice"),
        ("‸a = 1\nc = [for b in [1] : a + b]", "b", "would hide"),
        ("a = 1\nc = [for ‸b in [1] : a + b]", "a", "would hide"),
        ("‸a = 1\nb = a", "true", "would hide"),
        ("‸a = 1", "null", "`null` is a value"),
        ("component n \"./network\" { ‸cidr = \"a\" }", "b", "is a logical name"),
        ("hook error h { command = [‸args.name] }", "b", "the language gives"),
        ("a = ‸1", "b", "no name"),
        ("‸a = 1\nc = [1 2 a]", "b", "hides what `a` means at main.pp:2"),
        ("‸a = 1\nc = \"${a\"", "b", "main.pp:2"),
        ("‸a = 1\noutput o {\n  value = 1\n  valeu = a\n}", "b", "main.pp:4"),
        ("‸a = 1\nresourse r x { y = a.z }", "b", "main.pp:2"),
        ("config ‸a string", "b", "its logical name `a` would change"),
        ("config ‸a { __logicalName = null }", "b", "its logical name `a` would change"),
    ] {
        let refusal = renamed(&mut editor, marked, name).unwrap_err();
        assert!(refusal.contains(reason), "{marked}: {refusal}");
    }
}

#[test]
fn prepare_gives_the_name_without_its_quotes() {
    let mut editor = Editor::new(&[]);
    assert_eq!(editor.write("config \"re‸gion\" {}").ask("prepareRename"), range((0, 8), (0, 14)));
    assert_eq!(editor.write("con‸fig a {}").ask("prepareRename"), Value::Null);
}

const STACK: [(&str, &str); 3] = [
    (
        "main.pp",
        r#"config label string {}
resource logs "cloud:storage:Bucket" { label = label }
read old "cloud:storage:Bucket" { id = "old-1" }
component sites "./site" {
  options {
    range  = 2
    parent = logs
  }
  title = "${label}-${range.value}"
}
"#,
    ),
    ("outputs.pp", "output titles { value = [sites[*].shown, old.id] }\n"),
    (
        "site/main.pp",
        r#"config title string {}
resource files "cloud:storage:Bucket" {
  label = title
}
output shown { value = title }
"#,
    ),
];

#[test]
fn renaming_everything_changes_nothing_that_is_deployed() {
    let mut editor = Editor::new(&STACK);
    let evaluate = |editor: &Editor| {
        editor.sandbox.pcl(&format!("eval --config label=web --schema {}", schema()))
    };
    let before = evaluate(&editor);
    assert_eq!(before.status, 0, "{}", before.stderr);
    assert!(
        ["sites-1-files", "web-1", "titles", "old-1"]
            .iter()
            .all(|name| before.stdout.contains(name)),
        "{}",
        before.stdout
    );
    for (path, text) in STACK {
        for name in list(&editor.write_in(path, text).ask("documentSymbol"))
            .iter()
            .map(|symbol| symbol["name"].as_str().unwrap())
        {
            let saved = editor.sandbox.read(path);
            let declaration =
                saved.lines().find(|line| line.split(' ').nth(1) == Some(name)).unwrap();
            editor.write_in(path, &saved.replace(declaration, &declaration.replacen(' ', " ‸", 1)));
            let edit = editor.try_ask("rename", json!({"newName": format!("{name}2")})).unwrap();
            for (path, text) in editor.apply(&edit) {
                editor.sandbox.write(&path, &text);
                editor.write_in(&path, &text);
            }
        }
    }
    let kept = STACK.map(|(path, _)| editor.sandbox.read(path).matches("__logicalName").count());
    assert_eq!(kept, [4, 1, 3]);
    assert_eq!(evaluate(&editor).stdout, before.stdout);
}
