//! Any text parses with ranges inside it, and formatting changes neither tree nor comments.

#![no_main]

use std::ops::Range;

use pcl::diagnostics::{Diagnostic, FileId};
use pcl::syntax::{Parse, parse, parse_expression};

const FILE: FileId = FileId(0);

libfuzzer_sys::fuzz_target!(|text: &str| {
    let expression = parse_expression(FILE, text);
    expression.tree.dump_expr(text, expression.expr);
    assert_in_bounds(text, &expression.diagnostics);

    let parsed = parse(FILE, text);
    assert_in_bounds(text, &parsed.diagnostics);
    let before = meaning(text, &parsed);
    let Ok(formatted) = pcl::format(FILE, text) else { return };
    let reparsed = parse(FILE, &formatted);
    assert_eq!(reparsed.diagnostics, []);
    assert_eq!(meaning(&formatted, &reparsed), before);
    assert_eq!(pcl::format(FILE, &formatted).as_ref(), Ok(&formatted));
});

fn meaning<'a>(text: &'a str, Parse { tree, .. }: &Parse) -> (String, Vec<&'a str>) {
    for item in &tree[tree.root().items] {
        tree.comments_before(text, item.range());
        tree.comments_after(text, item.range());
    }
    (tree.dump(text), tree.comments().iter().map(|comment| comment.text(text)).collect())
}

fn assert_in_bounds(text: &str, diagnostics: &[Diagnostic]) {
    for error in diagnostics {
        let labels = error.primary.iter().chain(&error.secondary).map(|label| label.span);
        let edits = error.fixes.iter().flat_map(|fix| &fix.edits).map(|edit| edit.span);
        for span in labels.chain(edits) {
            assert!(text.get(Range::from(span.range)).is_some(), "{error:?}");
        }
    }
}
