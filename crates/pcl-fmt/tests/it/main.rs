//! Tests of the formatter through its public interface.

use pcl_diagnostics::{Code, FileId};
use pcl_syntax::{TokenKind, parse, tokenize};
use proptest::prelude::*;
use proptest::sample::select;
use proptest::test_runner::RngSeed;

const MESSY: &str = include_str!("../../../../testdata/fmt/messy.pp");
const VALID: &str = include_str!("../../../../testdata/syntax/valid.pp");

fn format(text: &str) -> String {
    pcl_fmt::format(FileId(0), text).unwrap()
}

#[test]
fn a_messy_file_gets_the_canonical_layout() {
    insta::with_settings!({
        snapshot_path => "../../../../testdata/fmt",
        prepend_module_to_snapshot => false,
        omit_expression => true,
    }, { insta::assert_snapshot!("messy", format(MESSY)) });
}

#[test]
fn line_endings_and_a_byte_order_mark_are_kept() {
    let saved = |text: &str| format!("\u{feff}{}", text.replace('\n', "\r\n"));
    assert_eq!(format(&saved(MESSY)), saved(&format(MESSY)));
    assert_eq!(format("a=1"), "a = 1");
    assert_eq!(format(""), "");
}

#[test]
fn numbers_are_not_run_together_with_what_follows() {
    assert_eq!(format("a = [b . 0 . 1, b . 0 . e1, b . 0 . c]"), "a = [b.0 .1, b.0 .e1, b.0.c]");
}

#[test]
fn a_syntax_error_is_returned() {
    let errors = pcl_fmt::format(FileId(0), "a = [1\n").unwrap_err();
    assert_eq!(errors[0].code, Code::UnclosedDelimiter);
}

/// `text` with one of the `fillers` before each token that is code and not text.
fn scramble(text: &str, fillers: &[&str]) -> String {
    use TokenKind::*;
    let (mut scrambled, mut in_text) = (std::string::String::new(), false);
    let mut previous = Newline;
    for (token, filler) in
        tokenize(FileId(0), text).unwrap().into_iter().zip(fillers.iter().cycle())
    {
        if !in_text && !matches!(previous, LineComment | CloseHeredoc) && token.kind != End {
            scrambled += filler;
        }
        scrambled += &text[token.range];
        in_text = matches!(token.kind, OpenQuote | OpenHeredoc | Text | CloseSequence);
        previous = token.kind;
    }
    scrambled
}

/// The tree and the comments of a file.
fn meaning(text: &str) -> (String, Vec<&str>) {
    let parsed = parse(FileId(0), text);
    assert_eq!(parsed.diagnostics, []);
    let comments = parsed.tree.comments().iter().map(|comment| &text[comment.range]);
    (parsed.tree.dump(text), comments.collect())
}

fn fillers(choices: &'static [&str]) -> impl Strategy<Value = Vec<&'static str>> {
    prop::collection::vec(select(choices), 1..50)
}

proptest! {
    #![proptest_config(ProptestConfig {
        cases: 64,
        rng_seed: RngSeed::Fixed(1),
        failure_persistence: None,
        ..ProptestConfig::default()
    })]

    #[test]
    fn blanks_do_not_matter(text in select(&[MESSY, VALID][..]), blanks in fillers(&[" ", "\t", "   "])) {
        prop_assert_eq!(format(&scramble(text, &blanks)), format(text));
    }

    #[test]
    fn formatting_keeps_the_tree_and_the_comments_and_is_stable(
        text in select(&[MESSY, VALID][..]),
        fillers in fillers(&[" ", "\t", " /* é */", " /* a\n b */ "]),
    ) {
        let scrambled = scramble(text, &fillers);
        let formatted = format(&scrambled);
        prop_assert_eq!(meaning(&formatted), meaning(&scrambled));
        prop_assert_eq!(format(&formatted), formatted);
    }
}
