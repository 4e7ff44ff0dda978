//! Makes a schema's descriptions fit for a PCL user.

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
    let text = without_markup(description);
    let mut filter = Filter::default();
    let mut lines: Vec<&str> = text.lines().filter(|line| filter.keeps(line.trim())).collect();
    lines.dedup_by(|a, b| a.trim().is_empty() && b.trim().is_empty());
    lines.join("\n").trim().to_owned()
}

/// Examples are most of a schema's text, and a regular expression is slow to pass over them.
fn without_markup(mut text: &str) -> String {
    let mut out = String::new();
    while let Some(start) = memchr::memchr2(b'{', b'<', text.as_bytes()) {
        out += &text[..start];
        let (kept, rest) = markup(&text[start..]).unwrap_or_else(|| text[start..].split_at(1));
        out += kept;
        text = rest;
    }
    out + text
}

/// If `text` starts with markup, what to keep of that and what follows it. One that is never
/// closed runs to the end.
fn markup(text: &str) -> Option<(&str, &str)> {
    let after = |text, end| str::split_once(text, end).map_or("", |(_, rest)| rest);
    if let Some(span) = text.strip_prefix("<span pulumi-lang-nodejs=\"") {
        // PCL spells properties as Node.js does.
        return Some((span.split('"').next()?, after(span, "</span>")));
    }
    let Some(code) = text.strip_prefix("{{%") else {
        return Some(("", after(text.strip_prefix("<!--")?, "-->")));
    };
    let mut rest = after(code, "%}}");
    if code.trim_start().starts_with("examples") {
        let is_end =
            |&(at, _): &(usize, &str)| rest[at + 3..].trim_start().starts_with("/examples");
        rest =
            rest.match_indices("{{%").find(is_end).map_or("", |(at, _)| after(&rest[at..], "%}}"));
    }
    Some(("", rest))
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
