use pcl_diagnostics::{FileId, TextRange};
use pcl_syntax::{parse_expression, tokenize};
use proptest::prelude::*;
use proptest::sample::{Index, select};
use proptest::test_runner::RngSeed;

use crate::{VALID, mistakes, parse};

#[rustfmt::skip]
const PIECES: &[&str] = &[
    "a", "é", "for", "in", "if", "else", "endif", "endfor", "resource", "1", ".", "...", "*", "-",
    "=", "=>", ":", "::", "?", ",", "{", "}", "[", "]", "(", ")", "\"", "'", "“", "\\", "${", "%{",
    "~", "<<E\n", "<<-E\n", "\nE\n", "#", "/*", "*/", " ", "  ", "\n", "\n", "\r", "\u{feff}",
];

fn soup() -> impl Strategy<Value = String> {
    prop::collection::vec(select(PIECES), 0..24).prop_map(|pieces| pieces.concat())
}

/// A sample file with a piece cut out and something else put in.
fn damaged() -> impl Strategy<Value = String> {
    let samples: Vec<_> = mistakes::cases().chain(VALID.split("\n\n").map(String::from)).collect();
    (select(samples), any::<Index>(), 0..8_usize, soup()).prop_map(|(text, at, length, soup)| {
        let start = text.floor_char_boundary(at.index(text.len()));
        [&text[..start], &soup, &text[text.floor_char_boundary(start + length)..]].concat()
    })
}

/// Slicing panics on a range that is out of bounds or splits a character, and dumping slices.
fn assert_ranges_are_valid(text: &str) {
    let (parsed, expression) = (parse(text), parse_expression(FileId(0), text));
    parsed.tree.dump(text);
    expression.tree.dump_expr(text, expression.expr);
    let mut ranges: Vec<TextRange> = vec![expression.tree[expression.expr].range];
    ranges.extend(parsed.tree[parsed.tree.root().items].iter().map(|item| item.range()));
    for error in parsed.diagnostics.iter().chain(&expression.diagnostics) {
        ranges.extend(error.primary.iter().chain(&error.secondary).map(|label| label.span.range));
        ranges.extend(error.fixes.iter().flat_map(|fix| &fix.edits).map(|edit| edit.span.range));
    }
    for range in ranges {
        assert!(text.get(std::ops::Range::from(range)).is_some(), "{range:?}");
    }
}

proptest! {
    #![proptest_config(ProptestConfig {
        cases: 3_000,
        rng_seed: RngSeed::Fixed(1),
        failure_persistence: None,
        ..ProptestConfig::default()
    })]

    #[test]
    fn any_text_parses_with_valid_ranges(text in prop_oneof![soup(), damaged(), any::<String>()]) {
        assert_ranges_are_valid(&text);
    }

    #[test]
    fn a_gap_in_the_tree_has_been_reported(text in prop_oneof![soup(), damaged()]) {
        let parsed = parse(&text);
        let dump = parsed.tree.dump(&text);
        let has_gap = ["<error>", "<missing>", "<broken>"].iter().any(|gap| dump.contains(gap));
        prop_assert!(!has_gap || !parsed.diagnostics.is_empty(), "{dump}");
    }
}

#[test]
fn tokens_cover_all_but_blanks() {
    let tokens = tokenize(FileId(0), VALID).unwrap();
    let joined: String = tokens.iter().map(|token| &VALID[token.range]).collect();
    assert_eq!(joined.replace(' ', ""), VALID.replace(' ', ""));
}
