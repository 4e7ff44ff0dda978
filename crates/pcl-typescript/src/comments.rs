//! Hands out each comment of a program once, so that none is lost or repeated.

use std::cell::RefCell;
use std::collections::BTreeMap;

use pcl::Checked;
use pcl::diagnostics::{FileId, Label, Severity, Span};
use pcl::program::{NodeId, Program};
use pcl::syntax::Comment;
use rustc_hash::{FxHashMap, FxHashSet};

use crate::text;

/// Comments come out as lines of TypeScript. An empty line stands for a gap after a comment.
pub(crate) struct Comments<'a> {
    checked: &'a Checked,
    taken: RefCell<FxHashSet<(FileId, u32)>>,
    /// The comments in and before each node, back to the one before it.
    regions: FxHashMap<NodeId, &'a [Comment]>,
    /// What lenient mode let pass, by where it starts.
    mistakes: BTreeMap<(FileId, u32), Vec<&'a str>>,
}

impl<'a> Comments<'a> {
    pub(crate) fn new(checked: &'a Checked, program: &Program) -> Self {
        let mut starts = FxHashMap::default();
        let region = |(id, node): (NodeId, &pcl::program::Node)| {
            let (tree, source) =
                (checked.syntax(node.span.file), checked.sources()[node.span.file].text());
            let inside = tree
                .comments()
                .partition_point(|comment| comment.range.start < node.span.range.end);
            let end = inside + tree.comments_after(source, node.span.range).len();
            let start = starts.insert(node.span.file, end).unwrap_or(0);
            (id, &tree.comments()[start.min(inside)..inside])
        };
        let mut mistakes = BTreeMap::<_, Vec<_>>::new();
        for diagnostic in checked
            .diagnostics()
            .iter()
            .filter(|diagnostic| diagnostic.code.default_severity() == Severity::Error)
        {
            if let Some(Label { span, .. }) = &diagnostic.primary {
                mistakes
                    .entry((span.file, span.range.start))
                    .or_default()
                    .push(diagnostic.message.as_str());
            }
        }
        Self {
            checked,
            taken: RefCell::default(),
            regions: program.nodes().map(region).collect(),
            mistakes,
        }
    }

    /// What the checker found wrong inside `span`, leaving out mere advice.
    pub(crate) fn mistakes(&self, span: Span) -> Vec<String> {
        let inside =
            self.mistakes.range((span.file, span.range.start)..(span.file, span.range.end));
        inside.flat_map(|(_, messages)| messages).map(|&message| message.into()).collect()
    }

    /// The comments directly above `span`.
    pub(crate) fn above(&self, span: Span) -> Vec<String> {
        self.take(
            span.file,
            self.checked.syntax(span.file).comments_before(self.source(span.file), span.range),
        )
    }

    /// The comments after `span` on its last line.
    pub(crate) fn beside(&self, span: Span) -> Vec<String> {
        self.take(
            span.file,
            self.checked.syntax(span.file).comments_after(self.source(span.file), span.range),
        )
    }

    /// What is left of the comments before and inside a node.
    pub(crate) fn of_node(&self, id: NodeId, file: FileId) -> Vec<String> {
        self.take(file, self.regions[&id])
    }

    /// What is left of the comments of a file.
    pub(crate) fn of_file(&self, file: FileId) -> Vec<String> {
        self.take(file, self.checked.syntax(file).comments())
    }

    fn source(&self, file: FileId) -> &'a str {
        self.checked.sources()[file].text()
    }

    fn take(&self, file: FileId, comments: &[Comment]) -> Vec<String> {
        let (source, mut lines) = (self.source(file), Vec::new());
        for comment in comments
            .iter()
            .filter(|comment| self.taken.borrow_mut().insert((file, comment.range.start)))
        {
            let is_block = source[comment.range].starts_with("/*");
            let text = comment.text(source);
            if is_block {
                lines.extend(
                    text::lines(text.trim_matches(['*', ' ', '\r', '\n']))
                        .map(|part| line(part.trim_start_matches([' ', '\t', '*']))),
                );
            } else {
                lines.extend(prose(text.strip_prefix(' ').unwrap_or(text)));
            }
            let gap =
                source[comment.range.end as usize..].bytes().take_while(u8::is_ascii_whitespace);
            lines.extend(gap.filter(|&byte| byte == b'\n').nth(1).map(|_| String::new()));
        }
        lines
    }
}

/// `text` as `//` comments.
pub(crate) fn prose(text: &str) -> Vec<String> {
    if text.is_empty() { vec![line("")] } else { text::lines(text).map(line).collect() }
}

/// `text` as a comment that editors show with a declaration.
pub(crate) fn documentation(text: &str) -> Vec<String> {
    let text = text.replace("*/", "*\\/").replace("@ts-", "\\@ts-");
    match text::lines(text.trim()).collect::<Vec<_>>()[..] {
        [] => Vec::new(),
        [only] => vec![format!("/** {only} */")],
        ref lines => {
            let middle = lines.iter().map(|line| format!(" * {line}").trim_end().into());
            ["/**".into()].into_iter().chain(middle).chain([" */".into()]).collect()
        }
    }
}

fn line(text: &str) -> String {
    // The compiler obeys a comment that starts with `@ts-`.
    let guard = if text.trim_start().starts_with("@ts-") { "\\" } else { "" };
    format!("// {guard}{text}").trim_end().into()
}
