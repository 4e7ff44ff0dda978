//! Makes a schema's descriptions fit for a PCL user.

use std::sync::LazyLock;

use regex_lite::Regex;

/// The languages whose code says nothing to someone writing PCL.
const OTHER_LANGUAGES: &[&str] = &[
    "typescript",
    "ts",
    "javascript",
    "python",
    "go",
    "csharp",
    "java",
    "yaml",
    "hcl",
    "terraform",
];

/// `description` without examples in other languages, and without the markup around them.
///
/// A section whose heading speaks of examples goes whole.
pub fn strip_examples(description: &str) -> String {
    static MARKUP: LazyLock<Regex> = LazyLock::new(|| {
        let patterns = [
            r"\{\{% *examples *%\}\}.*?\{\{% */examples *%\}\}",
            r"\{\{%.*?%\}\}",
            r"<!--.*?-->",
            r#"<span pulumi-lang-nodejs="([^"]*)".*?</span>"#,
        ];
        Regex::new(&format!("(?s){}", patterns.join("|"))).expect("the patterns are valid")
    });
    // PCL spells properties as Node.js does.
    let text = MARKUP.replace_all(description, "$1");
    let mut filter = Filter::default();
    let mut lines: Vec<&str> = text.lines().filter(|line| filter.keeps(line.trim())).collect();
    lines.dedup_by(|a, b| a.trim().is_empty() && b.trim().is_empty());
    lines.join("\n").trim().to_owned()
}

#[derive(Default)]
struct Filter {
    /// Inside a code block: whether it is kept.
    fence: Option<bool>,
    /// Inside a section of examples: the level of its heading.
    examples: Option<usize>,
}

impl Filter {
    fn keeps(&mut self, line: &str) -> bool {
        let kept = match (self.fence, line.strip_prefix("```")) {
            (Some(kept), None) => kept,
            (Some(kept), Some(_)) => {
                self.fence = None;
                kept
            }
            (None, Some(language)) => {
                *self.fence.insert(!OTHER_LANGUAGES.contains(&language.trim()))
            }
            (None, None) => {
                self.note_heading(line);
                true
            }
        };
        kept && self.examples.is_none()
    }

    fn note_heading(&mut self, line: &str) {
        let level = line.bytes().take_while(|&byte| byte == b'#').count();
        if level > 0 && self.examples.is_none_or(|open| level <= open) {
            self.examples = line.to_ascii_lowercase().contains("example").then_some(level);
        }
    }
}
