//! Rendering, in each format.

use insta::assert_snapshot;
use pcl_diagnostics::render::{Format, Renderer, SNIPPETS};
use pcl_diagnostics::{
    Applicability, Code, Diagnostic, FileId, Fix, SourceFile, SourceMap, Span, TextRange,
};

fn span(text: &str, part: &str) -> Span {
    let start = text.find(part).unwrap();
    TextRange::new(start as u32, (start + part.len()) as u32).in_file(FileId(0))
}

fn render(format: Format, path: &str, text: &str, diagnostics: &[Diagnostic]) -> String {
    let mut sources = SourceMap::default();
    sources.add(SourceFile::new(path, text));
    Renderer { format, color: false }.render(&sources, diagnostics)
}

fn unknown(text: &str, part: &str) -> Diagnostic {
    Diagnostic::new(Code::UnknownName, format!("cannot find `{part}`"))
        .primary(span(text, part), "here")
}

#[test]
fn each_format_gives_the_place_and_the_help() {
    let text = "\u{feff}first = 1\r\n\r\n\r\n\r\né = frist\r\n";
    let found = [unknown(text, "frist")
        .secondary(span(text, "first"), "declared here")
        .note("100% sure")
        .help("did you mean `first`?")
        .fix(Fix::replace(span(text, "frist"), "first", Applicability::Guess))];
    assert_snapshot!(render(Format::Text, "a.pp", text, &found));
    assert_snapshot!(render(Format::Concise, "a.pp", text, &found));
    assert_snapshot!(render(Format::Github, "a,b:c.pp", text, &found));
    assert_snapshot!(render(Format::Json, "a.pp", text, &found));
}

#[test]
fn a_long_line_is_cut_to_the_parts_near_labels() {
    let text = format!("xs = [{0}frist, {0}]\n", "\"é\", ".repeat(2000));
    let found = [unknown(&text, "frist").secondary(span(&text, "xs"), "in this")];
    assert_snapshot!(render(Format::Text, "a.pp", &text, &found));
}

#[test]
fn a_tall_label_shows_its_first_and_last_lines() {
    let text = format!("xs = [\n{}]\n", "  1,\n".repeat(1000));
    let found =
        Diagnostic::new(Code::TypeMismatch, "too tall").primary(span(&text, &text[5..]), "here");
    assert_snapshot!(render(Format::Text, "a.pp", &text, &[found]));
}

#[test]
fn control_characters_are_never_raw() {
    let part = "\x1b[2J\r\u{9b}\u{202e}\x7f\n::error::";
    let text = format!("a = \x07{part}\n");
    let found = [unknown(&text, part).note(part).help(part)];
    for format in [Format::Text, Format::Concise, Format::Json, Format::Github] {
        let out = render(format, part, &text, &found);
        assert!(
            !out.contains(|c: char| (c.is_control() && c != '\n') || c == '\u{202e}'),
            "{out:?}"
        );
        assert!(format == Format::Text || out.lines().count() == 1, "{out:?}");
    }
}

#[test]
fn every_span_is_drawn() {
    let text = "\u{feff}é\r\n\r\n\t😀\n";
    for start in 0..text.len() as u32 + 2 {
        for end in start..text.len() as u32 + 2 {
            let span = TextRange::new(start, end).in_file(FileId(0));
            let found = Diagnostic::new(Code::UnknownName, "lost").primary(span, "here");
            assert!(render(Format::Text, "a.pp", text, &[found]).contains("^ here"), "{span:?}");
        }
    }
}

#[test]
fn a_flood_of_warnings_is_concise_and_hides_no_error() {
    let warning = Diagnostic::new(Code::Unused, "unused").primary(span("a = b", "a"), "");
    let mut found = vec![warning; 1000];
    found.push(unknown("a = b", "b"));
    let out = render(Format::Text, "a.pp", "a = b", &found);
    assert_eq!(out.matches("warning[unused]").count(), 1000);
    assert_eq!(out.matches("a = b").count(), SNIPPETS + 1);
}
