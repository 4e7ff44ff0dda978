use serde_json::json;

use super::editor::{Editor, NETWORK, list};

const USER: &str = r#"component nets "./network" {
  options { range = 2 }
  cidr = region
}
first = nets[0].gateway
all   = [for net in nets : net.gateway]
"#;

fn editor() -> Editor {
    Editor::new(&[NETWORK, ("main.pp", USER), ("config.pp", "\u{feff}config region string {}")])
}

#[test]
fn definitions() {
    let mut editor = editor();
    for (place, expected) in [
        ("reg‸ion", &["config.pp:0:region"][..]),
        ("ci‸dr", &["network/main.pp:0:cidr"]),
        ("[0].gate‸way", &["network/main.pp:5:gateway"]),
        ("net.gateway‸", &["network/main.pp:5:gateway"]),
        ("n‸et.gateway", &["main.pp:5:net"]),
        ("./net‸work", &["network/main.pp:0:"]),
        ("opt‸ions", &[]),
    ] {
        let found =
            editor.write(&USER.replacen(&place.replace('‸', ""), place, 1)).ask("definition");
        assert_eq!(editor.places(&found), expected, "{place}");
    }
}

#[test]
fn references_from_inside_a_component_reach_its_users() {
    let mut editor = editor();
    let context = |is_included| json!({"context": {"includeDeclaration": is_included}});
    editor.write_in(NETWORK.0, &NETWORK.1.replacen("cidr", "‸cidr", 1));
    let found = editor.try_ask("references", context(true)).unwrap();
    assert_eq!(
        editor.places(&found),
        ["main.pp:2:cidr", "network/main.pp:0:cidr", "network/main.pp:5:cidr"]
    );
    editor.write_in(NETWORK.0, &NETWORK.1.replace("gateway", "‸gateway"));
    let found = editor.try_ask("references", context(false)).unwrap();
    assert_eq!(editor.places(&found), ["main.pp:4:gateway", "main.pp:5:gateway"]);
}

#[test]
fn highlights_tell_apart_names_that_are_spelt_alike() {
    let found = editor()
        .write("a‸ = 1\nb = [for a in [a] : a]\noutput a { value = a }")
        .ask("documentHighlight");
    let starts: Vec<_> =
        list(&found).iter().map(|it| it["range"]["start"]["character"].clone()).collect();
    assert_eq!(starts, [0, 15, 19]);
}
