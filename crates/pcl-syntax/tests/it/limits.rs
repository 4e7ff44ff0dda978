//! Tests run on 2 MiB threads, so these also show that deep input cannot overflow a small stack.

use pcl_diagnostics::Code;
use pcl_syntax::MAX_NESTING;

use crate::{codes, parse};

/// Files that nest `depth` deep, in each way that there is.
fn nested(depth: usize) -> Vec<String> {
    let wrap = |open: &str, inner, close: &str| open.repeat(depth) + inner + &close.repeat(depth);
    let values = [
        wrap("(", "1", ")"),
        wrap("[\n", "1", "\n]"),
        wrap("{a = ", "1", "}"),
        wrap("f(", "1", ")"),
        wrap("a[", "1", "]"),
        wrap("[for x in xs : ", "1", "]"),
        wrap("\"a${", "1", "}\""),
        wrap("<<-E\n ${", "1", "}\nE\n"),
        wrap("!", "a", ""),
        wrap("a ? 1 : ", "2", ""),
        wrap("a ? ", "1", " : 2"),
        wrap("", "a", "[*]"),
        format!("\"{}\"", wrap("%{if a}", "b", "%{endif}")),
    ];
    let attributes = values.iter().map(|value| format!("a = {value}\n"));
    attributes.chain([wrap("b {\n", "a = 1\n", "}\n")]).collect()
}

#[test]
fn nesting_up_to_the_limit_is_accepted() {
    for text in nested(MAX_NESTING) {
        assert_eq!(codes(&text), [], "{}", &text[..30]);
    }
}

#[test]
fn deeper_nesting_is_one_error() {
    for text in [MAX_NESTING + 1, 2_000].into_iter().flat_map(nested) {
        assert_eq!(codes(&text), [Code::LimitExceeded], "{}", &text[..30]);
    }
}

#[test]
fn a_run_of_unclosed_brackets_is_one_error() {
    assert_eq!(codes(&format!("a = {}1\n", "(".repeat(20_000))), [Code::UnclosedDelimiter]);
}

#[test]
fn flat_things_are_not_nesting() {
    const COUNT: usize = 20_000;
    let attributes = (0..COUNT).map(|index| format!("a{index} = 1\n")).collect();
    let values = [" + 1", ".a", "[0]"].map(|step| format!("a = b{}", step.repeat(COUNT)));
    for text in values.into_iter().chain([attributes]) {
        assert_eq!(codes(&text), [], "{}", &text[..30]);
    }
}

#[test]
fn a_duplicate_is_found_among_many_attributes() {
    let text: String = (0..100).chain([7]).map(|index| format!("a{index} = 1\n")).collect();
    assert_eq!(codes(&text), [Code::DuplicateAttribute]);
}

#[test]
fn errors_are_capped_and_the_last_says_so() {
    let errors = parse(&"?!\na = 1\n".repeat(3_000)).diagnostics;
    assert_eq!(errors.len(), 1_000);
    assert_eq!(errors[999].notes, ["only 1000 syntax errors of a file are reported"]);
}
