use pcl_diagnostics::{Diagnostic, SourceFile};

use crate::{assert_snapshot, codes, parse};

/// Each case, followed by a line that its mistake must not hide.
pub(crate) fn cases() -> impl Iterator<Item = String> {
    let cases = include_str!("../../../../testdata/syntax/mistakes.txt");
    cases.split("----\n").map(|case| format!("{case}after = 1\n"))
}

fn describe(text: &str, error: &Diagnostic) -> String {
    let file = SourceFile::new("main.pp", text);
    let mut lines = vec![format!("error[{}]: {}", error.code, error.message)];
    for label in error.primary.iter().chain(&error.secondary) {
        let (at, under) = (file.position(label.span.range.start), &text[label.span.range]);
        lines.push(format!("  {}:{} `{under}` {}", at.line, at.column, label.message));
    }
    lines.extend(error.notes.iter().map(|note| format!("  note: {note}")));
    lines.extend(error.help.iter().map(|help| format!("  help: {help}")));
    lines.iter().map(|line| format!("{}\n", line.trim_end())).collect()
}

#[test]
fn one_mistake_gives_one_error_and_hides_nothing() {
    let mut snapshot = String::new();
    for text in cases() {
        let parsed = parse(&text);
        let errors: Vec<_> =
            parsed.diagnostics.iter().map(|error| describe(&text, error)).collect();
        assert_eq!(errors.len(), 1, "{text}{}", errors.concat());
        let tree = parsed.tree.dump(&text);
        assert!(tree.contains("\nafter = 1\n") || tree.starts_with("after = 1\n"), "{text}{tree}");
        let case = format!("{text}\n{}\n{tree}----\n", errors[0]);
        snapshot += &case.replace("after = 1\n", "");
    }
    assert_snapshot("mistakes", &snapshot);
}

#[test]
fn every_fix_mends_its_mistake() {
    let mut fixes = 0;
    // The case that is left out is cut short, and so lacks more than a quote.
    for text in cases().filter(|text| !text.contains("\"demo:\n")) {
        for fix in &parse(&text).diagnostics[0].fixes {
            let mut mended = text.clone();
            for edit in &fix.edits {
                mended.replace_range(std::ops::Range::from(edit.span.range), &edit.text);
            }
            assert_eq!(codes(&mended), [], "{mended}");
            fixes += 1;
        }
    }
    assert!(fixes > 10);
}

#[test]
fn separate_mistakes_are_all_reported() {
    let text = "a = 'x'\nb {\n  c = [1\n  d \"y\"\n  e = \"z\n}\nf = g.\n";
    let file = SourceFile::new("main.pp", text);
    let spans = parse(text).diagnostics.into_iter().filter_map(|error| error.span());
    let lines: Vec<_> = spans.map(|span| file.position(span.range.start).line).collect();
    assert_eq!(lines, [1, 3, 4, 5, 7]);
}

#[test]
fn odd_layout_elsewhere_is_not_blamed() {
    let odd = "a = f(\n1,\n    g(2,\n3)\n        )\n";
    for mistake in ["b = f(1\n", "b = f(1))\n"] {
        let text = format!("{odd}{mistake}");
        let [error] = &parse(&text).diagnostics[..] else { panic!("{text}") };
        assert!(error.span().unwrap().range.start as usize > odd.len(), "{text}");
    }
}
