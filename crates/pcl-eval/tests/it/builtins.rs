use pcl_eval::Settings;

use crate::{assert_table, deployment, result, run_with};

#[test]
fn collections() {
    assert_table(
        r#"
        [element([1, 2, 3], 4), element([1, 2, 3], -1), element([secret(1), 2], 1), element([1], secret(0))]  => [2, 3, 2, secret(1)]
        element(range(0), 0)  => error: an empty list has no element
        [length([later]), length({a = 1}), length("a\r\nb"), length("n\u0303👩‍👩‍👧"), length([secret(1)])]  => [1, 1, 3, 2, secret(1)]
        length(any.one)  => error: expected a collection or a string, found a number (the value is 1)
        [lookup({a = null}, "a", 1), lookup({a = 1}, "b", null), lookup({a = secret(1)}, "b", "x"), lookup([5], 0)]  => [null, null, "x", 5]
        lookup(secret({a = later}), "b", 1)  => secret([unknown])
        [entries({b = 1, a = 2}), entries([secret("x")])]  => [[{key = "a", value = 2}, {key = "b", value = 1}], secret([{key = 0, value = "x"}])]
        [singleOrNone([]), singleOrNone([1])]  => [null, 1]
        singleOrNone(range(2))  => error: the list has more than one element (the value is [0, 1])
    "#,
    );
}

#[test]
fn numbers() {
    assert_table(
        r#"
        [range(2), range(-2), range(3, 1), range(1 / 2, 2), range(1, null), length(range(5000))]  => [[0, 1], [0, -1], [3, 2], [0.5, 1.5], [0], 5000]
        range(1000001)  => error: there are more values in the range than the limit of 1,000,000 (it has 1000001)
        [min(2, "1"), max([1, 3]...), max(1, secret([2])...), max(later...)]  => [1, 3, secret(2), [unknown]]
    "#,
    );
}

#[test]
fn strings() {
    assert_table(
        r#"
        [join("-", ["a", 1, true]), join("-", ["a", later]), join("-", [secret("a")])]  => ["a-1-true", [unknown], secret("a")]
        join("-", [any.nothing])  => error: element 0 of the list: expected a string, found null
        [split(",", ""), split(",", ",a,,"), split("", "añ"), split("", ""), split("aa", "aaa")]  => [[""], ["", "a", "", ""], ["a", "ñ"], [], ["", "a"]]
        [toBase64("hi"), fromBase64("aG\nk="), toBase64(fromBase64("/w==")), sha1("a")]  => ["aGk=", "hi", "/w==", "86f7e437faa5a7fce15d1ddcb9eaeaea377667b8"]
        fromBase64("aGk")  => error: the string is not padded Base64 (the value is "aGk")
        [toJSON({b = null, a = ["<"]}), toJSON([later]), toJSON([secret(1)])]  => ["{\"a\":[\"\\u003c\"],\"b\":null}", [unknown], secret("[1]")]
        toJSON(1 / 0)  => error: JSON has no infinity
        [stack(), project(), organization(), mimeType("a/b.PNG")]  => ["dev", "project", "organization", "image/png"]
        notImplemented("loops")  => error: this is not implemented ("loops")
    "#,
    );
}

#[test]
fn secrets_and_catching() {
    assert_table(
        r#"
        [secret(null), secret(later), unsecret(null), unsecret(secret([secret(1)]))]  => [secret(null), secret([unknown]), null, [secret(1)]]
        [try(none.x, null, 1), try([secret(later)], 1), try(secret(none).x, 1)]  => [null, secret([unknown]), 1]
        try(none.x, none.y)  => error: every argument of `try` failed: there is no property `y`
        [can(none.x), can(null), can(secret(1)), can([secret(1)]), can([later])]  => [false, true, secret(true), true, [unknown]]
        [recover(secret(none).x, error), recover(secret(later), 1)]  => ["there is no property `x`", secret([unknown])]
    "#,
    );
}

#[test]
fn files_are_read_from_the_working_directory() {
    let directory = tempfile::tempdir().unwrap();
    std::fs::write(directory.path().join("b.txt"), "hi").unwrap();
    std::fs::write(directory.path().join("a.bin"), b"\xff").unwrap();
    let evaluate = |expression: &str| {
        let settings = Settings { working_directory: directory.path().into(), ..deployment() };
        result(&run_with(&format!("output o {{ value = {expression} }}"), settings).0)
    };
    assert_eq!(
        evaluate(
            r#"[readFile("b.txt"), filebase64("a.bin"), filebase64sha256("b.txt"), readDir(".")]"#
        ),
        r#"["hi", "/w==", "j0NDRmSPa5bfid2pAcUXaxCm2Dlh3TwayItZstwyeqQ=", ["a.bin", "b.txt"]]"#
    );
    assert_eq!(
        evaluate(
            r#"assetArchive({a = fileAsset("b.txt"), b = fileArchive("."), c = secret(remoteAsset("u"))})"#
        ),
        r#"secret(assetArchive({ a = fileAsset("b.txt"), b = fileArchive("."), c = remoteAsset("u") }))"#
    );
    let hash = "8f434346648f6b96df89dda901c5176b10a6d83961dd3c1ac88b59b2dc327aa4";
    assert_eq!(
        evaluate(r#"toJSON([fileAsset("b.txt"), stringAsset("hi")])"#).matches(hash).count(),
        2
    );
    assert_eq!(
        evaluate(r#"readFile(".")"#),
        r#"error: cannot read this path: it is not a file (the value is ".")"#
    );
    assert!(evaluate(r#"fileArchive("missing")"#).starts_with("error: cannot read this path"));
}
