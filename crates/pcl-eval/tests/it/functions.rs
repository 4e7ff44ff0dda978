use std::sync::atomic::Ordering::SeqCst;

use crate::engine::Engine;
use crate::{result, run};

/// The value of an expression in which `echo(x)` invokes with the text `x` and gives it back.
fn echoing(expression: &str) -> (String, Engine) {
    let expression = expression
        .replace("echo(", "invoke(\"acme:index:echo\", { text = (")
        .replace(")!", ") }).text");
    let (outcome, engine) = run(&format!("output o {{ value = {expression} }}"));
    (result(&outcome), engine)
}

#[test]
fn the_invokes_of_a_loop_are_sent_together_and_once() {
    let (value, engine) = echoing(r#"[for n in [1, 2, 1] : echo("${echo(n)!}+")!]"#);
    assert_eq!(value, r#"["1+", "2+", "1+"]"#);
    assert_eq!((engine.all("invoke").len(), engine.most_in_flight.load(SeqCst)), (6, 3));
}

#[test]
fn an_invoke_waits_for_what_it_is_made_from() {
    let (value, engine) =
        echoing(r#"[for s in [echo("a")!] : s == "a" ? echo([s][0])! : echo("never")!]"#);
    assert_eq!(value, r#"["a"]"#);
    assert_eq!(engine.all("invoke"), [r#"{text = "a"}"#; 2]);
}

#[test]
fn invokes_that_are_not_needed_are_not_sent() {
    let (value, engine) = echoing(
        r#"[true ? 1 : echo("x")!, false && echo("x")! == "", try(echo("a")!, echo("x")!)]"#,
    );
    assert_eq!(value, r#"["1", false, "a"]"#);
    assert_eq!(engine.all("invoke"), [r#"{text = "a"}"#]);
}

#[test]
fn a_failed_invoke_can_be_caught() {
    assert_eq!(
        echoing(r#"[try(echo("fail")!, 1), recover(echo("fail")!, error)]"#).0,
        r#"[1, "no echo"]"#
    );
}

#[test]
fn marks_move_from_the_arguments_to_the_result() {
    let (value, engine) =
        echoing(r#"[echo(secret("a"))!, [for s in secret(["b"]) : echo(s)!][0]]"#);
    assert_eq!(value, r#"[secret("a"), secret("b")]"#);
    assert_eq!(engine.all("invoke"), [r#"{text = "a"}"#, r#"{text = "b"}"#]);
}

#[test]
fn results_are_completed_and_unwrapped() {
    let (value, _) = echoing(
        r#"[invoke("acme:index:echo", { text = "a" }).note, invoke("acme:index:count", { of = "2" })]"#,
    );
    assert_eq!(value, "[null, 2]");
}

#[test]
fn options_and_dependencies_are_sent_and_kept() {
    let (outcome, engine) = run(r#"
        resource p "pulumi:providers:acme" {}
        resource a "acme:index:Box" {}
        resource s "acme:index:Safe" {}
        resource b "acme:index:Box" {
          label = invoke("acme:index:echo", { text = a.id }, { provider = p, dependsOn = [a, s] }).text
        }"#);
    let request = engine.invokes.lock().unwrap()[0].clone();
    assert_eq!(
        (request.token.as_str(), request.options.parent),
        ("acme:index/echo:echo", outcome.urn)
    );
    assert_eq!(
        (request.options.provider.unwrap().urn.name(), request.options.depends_on.len()),
        ("p", 2)
    );
    assert_eq!(engine.dependencies("b"), ["a", "s"]);
}

#[test]
fn a_method_goes_to_the_provider_that_its_receiver_inherits() {
    let (outcome, engine) = run(r#"
        resource p "pulumi:providers:acme" {}
        resource outer "acme:index:Crate" {
          options { providers = [p] }
        }
        resource b "acme:index:Box" {
          label = secret("x")
          options { parent = outer }
        }
        output o { value = call(b, "weigh", { unit = 1 }).unit }"#);
    assert_eq!(result(&outcome), r#""1""#);
    let request = engine.calls.lock().unwrap()[0].clone();
    assert_eq!(crate::show_object(&request.arguments), r#"{__self__ = resource("b"), unit = "1"}"#);
    assert_eq!(request.provider.unwrap().urn.name(), "p");
}

#[test]
fn existence_is_asked_of_the_engine_unless_the_id_is_empty() {
    let (value, engine) = echoing(
        r#"[resourceExists("a:b:C", "there", { x = secret(1) }), resourceExists("a:b:C", "")]"#,
    );
    assert_eq!(value, "[secret(true), [unknown]]");
    assert_eq!(engine.all("exists"), ["a:b:C there {x = 1}"]);
}
