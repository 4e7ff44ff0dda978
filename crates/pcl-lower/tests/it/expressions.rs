//! Where applies and conversions go.

use crate::sketch::sketch;

const PRELUDE: &str = r#"
config "n" "int" {}
config "s" "string" {}
config "key" "string" { secret = true }
resource "a" "acme:net:Server" {}
resource "pool" "acme:net:Server" {
  options { range = n }
}
zones = invoke("acme:index:getZones", {})
"#;

/// Asserts what each input of a resource lowers to, and its type.
#[track_caller]
fn assert_lowers(cases: &[(&str, &str)]) {
    for (input, expected) in cases {
        let checked = crate::check(&[(
            "main.pp",
            &format!("{PRELUDE}resource x \"acme:net:Server\" {{ {input} }}"),
        )]);
        assert!(!checked.has_errors(), "{input}: {:?}", checked.diagnostics());
        let program = &pcl::lowered::lower(&checked)[checked.root_id()];
        let value =
            program.root(checked.root().nodes().last().unwrap().1.inputs()[0].value).unwrap();
        let found = format!(
            "{}: {}",
            sketch(&checked, program, value),
            checked.types().display(program[value].ty)
        );
        assert_eq!(found, *expected, "{input}");
    }
}

#[test]
fn an_apply_is_around_the_smallest_expression_that_needs_one() {
    assert_lowers(&[
        (
            "extra = [a.address, !a.public]",
            "tuple(a.address, apply(a.public => !($public))): tuple(output(string), output(bool))",
        ),
        (
            "extra = a.address == a.address",
            "apply(a.address => ==($address, $address)): output(bool)",
        ),
        (
            "extra = toJSON({ at = [a.address] })",
            "apply(a.address => toJSON(object(tuple($address)))): output(string)",
        ),
        (
            "extra = [for r in pool : !r.public]",
            "for(pool, apply($r.public => !($public))): list(output(bool))",
        ),
        ("extra = length(pool)", "length(pool): int"),
    ]);
}

#[test]
fn reads_and_templates_need_no_apply_unless_a_value_is_optional_or_computed() {
    assert_lowers(&[
        ("extra = a.status.resources[0]", "a.status->resources->0: output(string)"),
        ("extra = a.status.reason", "apply(a.status => $status.reason): output(optional(string))"),
        ("extra = \"${a.address}:${n}\"", "interpolate(a.address, n): output(string)"),
        (
            "extra = \"${a.address}:${!a.public}\"",
            "apply(a.public, a.address => template($address, !($public))): output(string)",
        ),
    ]);
}

#[test]
fn promises_are_told_from_outputs() {
    assert_lowers(&[
        ("extra = !zones.ready", "apply(zones->ready => !($ready)): promise(bool)"),
        (
            "extra = zones.ready && a.public",
            "apply(zones->ready, a.public => &&($ready, $public)): output(bool)",
        ),
    ]);
}

#[test]
fn what_can_fail_stays_in_its_branch() {
    assert_lowers(&[
        (
            "extra = sha1(s == \"\" ? a.address : s)",
            "apply(a.address => sha1(if(==(s, ''), $address, s))): output(string)",
        ),
        (
            "extra = sha1(s == \"\" ? pool[0].address : s)",
            "apply(gather(if(==(s, ''), pool.0.address, s)) => sha1($value)): output(string)",
        ),
        (
            "extra = s == \"\" && pool[0].public",
            "gather(if(==(s, ''), pool.0.public, false)): output(bool)",
        ),
        ("extra = try(a.zones[0], s)", "try(apply(a.zones => $zones.0), s): output(string)"),
    ]);
}

#[test]
fn secrets_keep_their_reach() {
    assert_lowers(&[
        ("extra = s == \"\" ? key : s", "apply(key => if(==(s, ''), $key, s)): output(string)"),
        ("extra = length([key])", "apply(gather(tuple(key)) => length($items)): output(int)"),
        ("extra = unsecret(secret([s, key]))", "tuple(s, key): tuple(string, output(string))"),
    ]);
}

#[test]
fn a_loop_with_an_eventual_condition_takes_two_rounds() {
    assert_lowers(&[(
        "extra = [for r in pool : s if r.public]",
        "apply(gather(for(pool, apply($r.public => if($public, object(s), null)))) => for($items, !=($row, null), $row.value)): output(list(string))",
    )]);
}

#[test]
fn conversions_are_explicit() {
    assert_lowers(&[
        ("label = n", "(n as string): string"),
        ("label = a.size", "(a.size as output(string)): output(string)"),
        ("tier = \"free\"", "('free' as acme::Tier): acme::Tier"),
        ("zones = [s, n]", "tuple(s, (n as string)): tuple(string, string)"),
        ("extra = n + 1", "+((n as number), 1): number"),
        ("size = 1", "1: int"),
    ]);
}
