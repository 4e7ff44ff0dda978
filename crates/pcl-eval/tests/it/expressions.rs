use crate::{assert_table, result, run};

#[test]
fn operators_convert_as_hcl_does() {
    assert_table(
        r#"
        [7 / 2, -7 % 3, 7 % 0, 2 + 3 * 4, 10 - 3 - 2]  => [3.5, -1, 7, 14, 5]
        [0.1 + 0.2 == 0.3, 1 < 2, 2 <= 2, 1 / 0 > 1e400]  => [true, true, true, true]
        ["2" + 1, -"2", !"false", "1" && true]  => [3, -2, true, true]
        [1 == "1", [1] == [1], {a = 1} != {a = 2}, null == null]  => [false, true, true, true]
        "n\u0303" == "ñ"  => true
        any.text + 1  => error: expected a number, found a string that is not one (the value is "x")
        any.truth + 1  => error: expected a number, found a bool (the value is true)
        any.one && true  => error: expected a bool, found a number (the value is 1)
        0 / 0  => error: zero over zero is undefined
    "#,
    );
}

#[test]
fn one_operand_can_decide_a_logical_operator() {
    assert_table(
        r#"
        [false && none.x, true || none.x, none.x && false]  => [false, true, false]
        [false && later, later || true, later && true]  => [false, true, [unknown]]
        true && none.x  => error: there is no property `x`
        false && secret(true)  => secret(false)
    "#,
    );
}

#[test]
fn conditionals_convert_to_strings_and_never_fail_on_shape() {
    assert_table(
        r#"
        [true ? 1 : "a", true ? [1] : ["a", "b"], true ? {a = true} : {a = "b"}]  => ["1", ["1"], {a = "true"}]
        [true ? {a = 1, b = [1]} : {}, true ? {a = 1, b = "x"} : {}, true ? 1 : false]  => [{a = 1, b = [1]}, {a = 1, b = "x"}, 1]
        true ? 1 : none.x  => 1
        [true ? {q = 1} : {for s in ["a"] : s => s}, true ? {q = 1} : {a = "a"}]  => [{q = "1"}, {q = 1}]
        [true ? 1 : secret(2), secret(true) ? 1 : 2]  => [secret(1), secret(1)]
        later ? [secret(1)] : none.x  => secret([unknown])
    "#,
    );
}

#[test]
fn templates_join_scalars_and_pass_on_marks() {
    assert_table(
        r#"
        "${1.50} ${true} ${1e21} ${1 / 0}"  => "1.5 true 1000000000000000000000 +Inf"
        "%{ for k, v in {b = 2, a = 1} }${k}%{ if v < 2 },%{ else }.%{ endif }%{ endfor }"  => "a,b."
        "a${"b${1}"}c"  => "ab1c"
        ["x${secret(1)}", "x${later}", "%{ if true }a%{ else }${secret(1)}%{ endif }"]  => [secret("x1"), [unknown], secret("a")]
        toBase64("${fromBase64("ww==")}${fromBase64("qQ==")}")  => "w6k="
        "x${any.nothing}"  => error: expected a string, found null
    "#,
    );
}

#[test]
fn for_expressions_visit_keys_in_order() {
    assert_table(
        r#"
        [for k, v in {b = 1, a = 2} : "${k}${v}"]  => ["a2", "b1"]
        {for i, s in ["x", "y", "x"] : s => i...}  => {x = [0, 2], y = [1]}
        [for n in [1, 2] : [for m in [n, 3] : n * m] if n > 1]  => [[4, 6]]
        [[for n in secret([1]) : n], {for n in [1] : secret("k") => n}]  => [secret([1]), secret({k = 1})]
        [[for n in secret(later) : n], [for n in [1] : n if later], {(later) = secret(1)}]  => [secret([unknown]), [unknown], secret([unknown])]
        {for s in ["x", "x"] : s => 1}  => error: two items have the same key (the value is "x")
        [for n in any.one : n]  => error: expected a list or a map, found a number (the value is 1)
    "#,
    );
}

#[test]
fn steps_yield_the_marks_of_the_container_and_the_key() {
    assert_table(
        r#"
        [[secret(1), 2][1], secret({a = 1}).a, {a = 1}[secret("a")], later.a[0]]  => [2, secret(1), secret(1), [unknown]]
        [[{a = 1}, {a = 2}][*].a, any.nothing[*], any.one[*], secret([1])[*], secret(1)[*]]  => [[1, 2], [], [1], secret([1]), secret([secret(1)])]
        [any.list["1"], {"1" = 2}[1]]  => [6, 2]
        range(2)[2]  => error: the index is out of range (the index is 2 and the length is 2)
        range(2)[0.5]  => error: the index of a list must be a whole number (the value is 0.5)
        none["x"]  => error: the map has no such key (the key is "x")
        any.nothing.a  => error: cannot read `a` of null
    "#,
    );
}

#[test]
fn numbers_are_rounded_when_stored() {
    let source = r#"big = [9007199254740993]
        tenth = 0.1
        output o { value = ["x${big[0]}", "x${9007199254740993}", "x${tenth}", tenth == 0.1] }"#;
    assert_eq!(
        result(&run(source).0),
        r#"["x9007199254740992", "x9007199254740993", "x0.1", true]"#
    );
}

#[test]
fn values_may_be_deep_and_shared() {
    let chain = |name: &str, link: &str, count: usize| -> String {
        let link =
            |n: usize| format!("{name}{} = {}\n", n + 1, link.replace('@', &format!("{name}{n}")));
        format!("{name}0 = secret(1)\n") + &(0..count).map(link).collect::<String>()
    };
    let source =
        [chain("a", "[@]", 10_000), chain("b", "[@, @]", 100), chain("c", "[@, @]", 100)].concat();
    let source = source
        + "output o { value = [length(toJSON(a10000)), b100 == c100, length(true ? b100 : c100)] }";
    assert_eq!(result(&run(&source).0), "[secret(20001), secret(true), secret(2)]");
}

#[test]
fn a_branch_that_is_not_taken_brings_the_marks_of_what_it_names() {
    let branches =
        r#"[true ? "a" : "${s}", true || s == "", "%{ if true }a%{ else }${s}%{ endif }"]"#;
    for (local, expected) in [
        (r#"secret("x")"#, r#"[secret("a"), secret(true), secret("a")]"#),
        (r#""x""#, r#"["a", true, "a"]"#),
    ] {
        let source = format!("s = {local}\noutput o {{ value = {branches} }}");
        assert_eq!(result(&run(&source).0), expected);
    }
}

#[test]
fn paths_and_arithmetic_in_loops_keep_marks_and_precision() {
    assert_table(
        r#"
        [for r in [{n = 1}, {n = secret(2)}, secret({n = 3})] : r.n * 2 + 1]  => [3, secret(5), secret(7)]
        [for i in [0, secret(1)] : any.list[i] > 5]  => [false, secret(true)]
        [for s in [["a"], [secret("a")]] : s == s]  => [true, secret(true)]
        [for b in [true, secret(true)] : false && b]  => [false, secret(false)]
        [for n in [3, 134217729] : "=${n * n}"]  => ["=9", "=18014398777917441"]
        [for n in [1, 3] : n / 3 * 3 == n]  => [true, true]
        [for r in [none] : try(r.b, r["c"])]  => error: every argument of `try` failed: the map has no such key (the key is "c")
    "#,
    );
}

#[test]
fn arithmetic_and_indexes_nest_as_deeply_as_the_parser_allows() {
    let nested = |open: &str, close: &str| open.repeat(500) + "0" + &close.repeat(500);
    let (sum, index) = (nested("(1 + ", ")"), nested("zeros[", "]"));
    let source = format!("zeros = range(1)\noutput o {{ value = [{sum}, {index}] }}");
    assert_eq!(result(&run(&source).0), "[500, 0]");
}
