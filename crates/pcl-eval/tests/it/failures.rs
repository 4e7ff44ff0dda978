use pcl::diagnostics::render::{Format, Renderer};
use pcl_eval::{Evaluator, Status};

use crate::engine::Engine;
use crate::{check, deployment, result, run_with};

fn rendered(source: &str) -> String {
    let checked = check(source);
    let outcome = Evaluator::new(&checked, deployment()).run_blocking(&Engine::default());
    assert_eq!(outcome.status, Status::Failed, "{source}");
    Renderer { format: Format::Text, color: false }
        .render(&pcl_eval::masked_sources(&checked), &outcome.diagnostics)
}

#[test]
fn an_error_names_its_place_its_value_and_its_instance() {
    insta::assert_snapshot!(rendered(
        r#"component site "./site" {
  options { range = 1000 }
  sizes = { small = "1", large = "huge" }
}
-- site
config sizes "map(string)" {}
resource box "acme:index:Box" {
  options { range = sizes }
  size = range.value
}
typo = sizes["smal"]
resource pool "acme:index:Box" {
  options { dependsOn = [[1]] }
}
"#
    ));
}

#[test]
fn a_failure_stops_only_what_depends_on_it_and_never_finishes() {
    let source = r#"resource refused "acme:index:Box" {}
        resource after "acme:index:Box" { label = refused.id }
        resource apart "acme:index:Box" {}
        output lost { value = after.id }
        output kept { value = apart.id }"#;
    let (outcome, engine) = run_with(source, deployment());
    assert_eq!(result(&outcome), "error: cannot register `refused`: no room");
    assert_eq!(
        engine.events()[1..],
        ["register refused", "register apart", r#"outputs project-dev {kept = "apart-id"}"#]
    );
}

#[test]
fn a_resource_that_failed_is_unknown_and_can_be_recovered_from() {
    let source = r#"resource failed "acme:index:Box" { label = "x" }
        label = "${failed.label}!"
        resource after "acme:index:Box" { label = label }
        resource mended "acme:index:Box" { label = recover(label, error) }"#;
    let (outcome, engine) = run_with(source, deployment());
    assert_eq!((outcome.status, engine.all("finish").len()), (Status::AlreadyReported, 0));
    assert_eq!(
        [engine.inputs("after"), engine.inputs("mended")],
        ["{label = [unknown]}", r#"{label = "resource `failed` failed"}"#]
    );
    assert!(engine.dependencies("mended").is_empty());
}

#[test]
fn the_engine_can_stop_the_run_or_refuse_its_version() {
    let (outcome, engine) = run_with("resource last \"acme:index:Box\" {}", deployment());
    assert_eq!(
        (outcome.status, outcome.diagnostics.len(), engine.all("finish").len()),
        (Status::AlreadyReported, 0, 0)
    );
    let (outcome, engine) = run_with(
        "resource b \"acme:index:Box\" {}\npulumi { requiredVersionRange = \"<1\" }",
        deployment(),
    );
    assert_eq!(
        (result(&outcome).as_str(), engine.all("register").len()),
        ("error: the engine is too new", 1)
    );
}

#[test]
fn no_error_holds_a_secret() {
    let prelude = "s = secret(join(\"\", [\"open\", \"sesame\"]))\nm = { (s) = s }\nplain = secret([unsecret(s)])\n";
    for statement in [
        "x = s + 1",
        "x = secret(\"opensesame é\") == s + 1",
        "config c \"int\" {\nsecret = true\ndefault = \"opensesame${s}\"\n}",
        "resource r \"acme:index:Safe\" { code = \"opensesame${0 / 0}\" }",
        "x = [for p in plain : p + 1]",
        "x = \"%{ for p in plain }${p + 1}%{ endfor }\"",
        "x = {for p in [s, s] : p => 1}",
        "x = [for k, v in m : {a = 1}[k]]",
        "x = {a = 1}[s]",
        "x = m[\"opensesam\"]",
        "x = [1][s]",
        "x = readFile(s)",
        "x = fromBase64(s)",
        "x = notImplemented(s)",
        "x = max(plain...)",
        "x = singleOrNone([s, s])",
        "x = invoke(\"acme:index:count\", secret({ of = unsecret(s) }))",
        "resource r \"acme:index:Box\" { size = s }",
        "resource r \"acme:index:Box\" {\noptions { range = m }\n}",
        "resource r \"acme:index:Box\" {\noptions { dependsOn = plain }\n}",
        "resource r \"acme:index:Box\" {\noptions { range = plain }\nsize = range.value\n}",
        "config c \"map(int)\" { default = m }",
    ] {
        let text = rendered(&[prelude, statement].concat());
        assert!(!text.contains("opensesame"), "{text}");
    }
}

#[test]
fn limits_give_quick_errors() {
    let doubled = |first: &str, link: &str| -> String {
        let link = |n: usize| format!("v{} = {}\n", n + 1, link.replace('@', &format!("v{n}")));
        format!("v0 = {first}\n") + &(0..40).map(link).collect::<String>()
    };
    let lists = doubled("[1]", "[@, @]");
    for source in [
        doubled("\"ab\"", "\"${@}${@}\""),
        doubled("\"ab\"", "join(@, [@, @, @, @])"),
        format!("{lists}x = toJSON(v40)"),
        format!("{lists}output o {{ value = v40 }}"),
        format!("{lists}resource r \"acme:index:Box\" {{ any = v40 }}"),
        "resource r \"acme:index:Box\" {\noptions { range = 1000001 }\n}".into(),
    ] {
        assert!(rendered(&source).starts_with("error[limit-exceeded]"), "{source}");
    }
}

#[test]
fn a_secret_that_a_provider_repeats_is_taken_out() {
    let invoke = r#"invoke("acme:index:echo", { text = secret("repeat \"opensesame\"") })"#;
    for (source, expected) in [
        (format!("x = {invoke}"), r#"error: bad { text = "[secret]" }"#),
        (
            format!("output o {{ value = recover({invoke}.text, error) }}"),
            r#""bad { text = \"[secret]\" }""#,
        ),
        (
            r#"resource repeated "acme:index:Box" {
              label = "plain"
              any   = secret({ pins = [8765, "opensesame"] })
            }"#
            .into(),
            r#"any = { pins = [[secret], "[secret]"] }, "#,
        ),
    ] {
        let found = result(&run_with(&source, deployment()).0);
        assert!(found.contains(expected), "{found}");
    }
}

#[test]
fn the_id_of_a_resource_that_is_read_by_a_secret_is_secret() {
    let source = "read r \"acme:index:Box\" { id = secret(\"x\") }\noutput o { value = r.id }";
    assert_eq!(result(&run_with(source, deployment()).0), r#"secret("r-id")"#);
}
