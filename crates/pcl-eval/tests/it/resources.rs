use std::sync::atomic::Ordering::SeqCst;

use pcl_eval::monitor::{Alias, AliasParent, ResourceKind};
use pcl_eval::{Evaluator, Settings};
use pcl_value::{Object, Value};

use crate::engine::Engine;
use crate::{check, deployment, result, run, run_with};

#[test]
fn the_stack_comes_first_and_last_and_is_the_parent() {
    let (outcome, engine) = run(
        "output o { value = b.id }\n\nresource b \"acme:index:Box\" {}\npulumi { requiredVersionRange = \">=3\" }",
    );
    assert_eq!(
        engine.events(),
        [
            "register project-dev",
            "version >=3",
            "register b",
            r#"outputs project-dev {o = "b-id"}"#,
            "finish"
        ]
    );
    let request = engine.resource("b");
    assert_eq!(engine.resource("project-dev").token, "pulumi:pulumi:Stack");
    assert_eq!(
        (request.token.as_str(), &request.options.parent),
        ("acme:index/box:Box", &outcome.urn)
    );
    assert_eq!(
        (request.position.unwrap().line, request.package.unwrap().version.as_deref()),
        (3, Some("1.0.0"))
    );
}

#[test]
fn independent_resources_are_in_flight_together() {
    let source = "resource a \"acme:index:Box\" {\noptions { range = 20 }\n}\nresource b \"acme:index:Box\" {}";
    assert_eq!(run(source).1.most_in_flight.load(SeqCst), 21);
    assert_eq!(
        run_with(source, Settings { parallelism: 4, ..deployment() }).1.most_in_flight.load(SeqCst),
        4
    );
}

#[test]
fn the_value_of_a_range_decides_names_and_shape() {
    let ranged = |range: &str, label: &str, value: &str| {
        let (outcome, engine) = run(&format!(
            "resource r \"acme:index:Box\" {{\noptions {{ range = {range} }}\nlabel = {label}\n}}\noutput o {{ value = {value} }}"
        ));
        format!("{} {}", engine.all("register")[1..].join(" "), result(&outcome))
    };
    assert_eq!(ranged("2.7", "range.value", "r[*].label"), r#"r-0 r-1 ["0", "1"]"#);
    assert_eq!(ranged("-1", "1", "r"), " []");
    assert_eq!(
        ranged("secret([\"x\"])", "\"${range.key}${range.value}\"", "r[0].label"),
        r#"r-0 secret("0x")"#
    );
    assert_eq!(
        ranged("{b = 1, a = secret(2)}", "range.value", "[r.a.label, r.b.label]"),
        r#"r-a r-b [secret("2"), "1"]"#
    );
    assert_eq!(ranged("true", "1", "r.id"), r#"r "r-id""#);
    assert_eq!(ranged("false", "1", "r"), " null");
}

#[test]
fn inputs_are_converted_by_the_schema() {
    let (_, engine) = run(r#"
        resource b "acme:index:Box" {
          label = 1.5
          size = "2"
          open = "true"
          any = "3"
          tags = { a = true }
        }
        resource s "acme:index:Safe" {
          code = 1
          locks = [{ word = "w" }, secret({ word = "x", pins = "1" })]
          either = "${"tr"}ue"
          door = { word = "d" }
        }"#);
    assert_eq!(
        engine.inputs("b"),
        r#"{any = "3", label = "1.5", open = true, size = 2, tags = {a = "true"}}"#
    );
    assert_eq!(
        engine.inputs("s"),
        r#"{code = secret("1"), door = {pins = 5, word = secret("d")}, either = true, kind = "steel", locks = [{pins = 5, word = secret("w")}, secret({pins = 1, word = "x"})], wall = 3}"#
    );
    let options = engine.resource("s").options;
    assert_eq!(options.additional_secret_outputs, ["key"]);
    assert_eq!(options.replace_on_changes, ["locks[*].pins"]);
}

#[test]
fn dependencies_follow_values() {
    let (_, engine) = run(r#"
        resource a "acme:index:Box" {}
        resource b "acme:index:Box" { label = [a.id, "k"][1] }
        resource c "acme:index:Box" {
          label = "x${a.urn}"
          options { dependsOn = [b] }
        }
        resource d "acme:index:Box" { any = c }"#);
    assert_eq!(
        ["b", "c", "d"].map(|name| engine.dependencies(name)),
        [vec![], vec!["a", "b"], vec!["c"]]
    );
    assert_eq!(engine.inputs("d"), r#"{any = resource("c")}"#);
}

#[test]
fn a_run_of_operators_keeps_the_marks_of_every_operand() {
    let (_, engine) = run(r#"
        resource a "acme:index:Box" { size = 1 }
        resource b "acme:index:Box" { size = secret(2) }
        resource c "acme:index:Box" { size = 3 }
        resource d "acme:index:Box" { size = a.size + 10 + b.size + 20 + c.size }"#);
    assert_eq!(engine.dependencies("d"), ["a", "b", "c"]);
    assert_eq!(engine.inputs("d"), "{size = secret(36)}");
}

#[test]
fn omitted_outputs_are_null_or_unknown_and_references_are_expanded() {
    let source = r#"resource s "acme:index:Safe" { locks = [{}] }
        resource b "acme:index:Box" { label = secret("x") }
        output o { value = [s.key, s.locks[0].word, b.size, b.twin.label, b.twin.size, pulumiResourceName(b), pulumiResourceType(b)] }"#;
    assert_eq!(
        result(&run(source).0),
        r#"[secret(null), secret(null), null, "twin", null, "b", "acme:index/box:Box"]"#
    );
    assert!(
        result(&run_with(source, Settings::default()).0)
            .starts_with("[secret([unknown]), secret([unknown]), [unknown], ")
    );
}

#[test]
fn the_json_of_a_resource_is_secret_if_a_property_is() {
    let (outcome, _) = run(
        "resource b \"acme:index:Box\" { label = secret(\"x\") }\noutput o { value = toJSON(b) }",
    );
    assert!(result(&outcome).starts_with("secret("));
}

#[test]
fn options_reach_the_monitor() {
    let (_, engine) = run(r#"
        resource p "pulumi:providers:acme" {}
        resource a "acme:index:Box" {}
        resource b "acme:index:Crate" {
          options { providers = [p] }
        }
        resource c "acme:index:Box" {
          options {
            parent = a
            provider = p
            protect = true
            deletedWith = null
            replaceWith = [a, null]
            replacementTrigger = secret([1])
            import = "old"
            aliases = ["urn:x", { name = "was", noParent = true }]
            customTimeouts = { create = "5m" }
            ignoreChanges = [tags["a.b"], size]
          }
        }"#);
    let (remote, options) = (engine.resource("b"), engine.resource("c").options);
    assert_eq!(
        (remote.kind, remote.options.providers["acme"].urn.name()),
        (ResourceKind::RemoteComponent, "p")
    );
    assert_eq!(
        options.provider.as_ref().unwrap().to_string(),
        "urn:pulumi:dev::project::pulumi:providers:acme::p::p-id"
    );
    assert_eq!(
        [options.parent.as_ref().unwrap().name(), options.replace_with[0].name()],
        ["a", "a"]
    );
    assert_eq!(
        (options.protect, options.retain_on_delete, &options.deleted_with),
        (Some(true), None, &None)
    );
    assert_eq!(
        (options.import.as_deref(), &options.concealed[..]),
        (Some("old"), &["replacementTrigger"][..])
    );
    assert_eq!(
        options.aliases,
        [
            Alias::Urn("urn:x".into()),
            Alias::Spec { name: Some("was".into()), token: None, parent: AliasParent::None }
        ]
    );
    assert_eq!(options.custom_timeouts.as_ref().unwrap().create.as_deref(), Some("5m"));
    assert_eq!(options.ignore_changes, [r#"tags["a.b"]"#, "size"]);
}

#[test]
fn reads_and_stack_references_are_read() {
    let (outcome, engine) = run(r#"
        resource a "acme:index:Box" {}
        read r "acme:index:Box" {
          options { range = 1 }
          id = a.id
          size = "1"
        }
        resource other "pulumi:pulumi:StackReference" {}
        output o { value = [r[0].size, getOutput(other, "open"), getOutput(other, "shut"), getOutput(other, "absent")] }"#);
    assert_eq!(engine.all("read"), [r#"other "other""#, r#"r-0 "a-id""#]);
    assert_eq!(engine.dependencies("r-0"), ["a"]);
    assert_eq!(result(&outcome), "[1, 1, secret(2), null]");
}

#[test]
fn hooks_are_evaluated_each_time_they_fire_until_the_engine_finishes() {
    let source = r#"
        hook resource tell {
          command = ["say", invoke("acme:index:echo", { text = args.name }).text]
          onDryRun = true
        }
        last = 1
        output also { value = last }
        hook error onExit { command = [secret(args.name), last] }
        resource b "acme:index:Box" {
          options {
            range = 2
            hooks = { beforeCreate = [tell] }
          }
        }"#;
    let (_, engine) = run_with(source, Settings { parallelism: 1, ..deployment() });
    assert_eq!(
        engine.all("hook"),
        ["tell Resource { on_dry_run: true, ignore_errors: false }", "onExit Error"]
    );
    assert_eq!(
        engine.all("fire"),
        [
            r#"tell Ok(("say b-0", false))"#,
            r#"tell Ok(("say b-1", false))"#,
            r#"onExit Ok(("gone 1", true))"#
        ]
    );
}

#[test]
fn transforms_run_in_order_for_everything_below_the_root() {
    let checked = check("component c \"./part\" { text = \"a\" }\n-- part\nconfig text {}
        resource b \"acme:index:Box\" { label = invoke(\"acme:index:echo\", { text = text }).text }");
    let append = |object: &mut Object, suffix: &str| {
        *object =
            object.map(|_, value| Value::from(format!("{}{suffix}", value.as_str().unwrap())));
    };
    let engine = Engine::default();
    Evaluator::new(&checked, deployment())
        .transform_resources(|resource| append(resource.inputs, "1"))
        .transform_resources(|resource| append(resource.inputs, "2"))
        .transform_resources(|resource| resource.options.protect = Some(true))
        .transform_invokes(|invoke| append(invoke.arguments, "i"))
        .transform_invokes(|invoke| invoke.options.version = Some("2.0.0".into()))
        .run_blocking(&engine);
    assert_eq!(engine.inputs("c-b"), r#"{label = "a12i12"}"#);
    assert_eq!(
        ["project-dev", "c", "c-b"].map(|name| engine.resource(name).options.protect),
        [None, Some(true), Some(true)]
    );
    assert_eq!(engine.invokes.lock().unwrap()[0].options.version.as_deref(), Some("2.0.0"));
}
