//! Comments, which are kept beside the tree.

use pcl_diagnostics::TextRange;

use crate::SyntaxTree;

/// A `#`, `//` or `/* */` comment.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Comment {
    /// The comment with its markers, and without the line break that ends it.
    pub range: TextRange,
}

impl Comment {
    /// The text between the markers.
    pub fn text<'a>(&self, source: &'a str) -> &'a str {
        let text = &source[self.range];
        match text.strip_prefix("/*") {
            Some(rest) => rest.strip_suffix("*/").unwrap_or(rest),
            None => text.strip_prefix('#').or_else(|| text.strip_prefix("//")).unwrap_or(text),
        }
    }
}

impl SyntaxTree {
    /// Every comment, in source order.
    pub fn comments(&self) -> &[Comment] {
        &self.comments
    }

    /// The comments that lead up to `item`: back to a blank line or to a line with code.
    pub fn comments_before(&self, source: &str, item: TextRange) -> &[Comment] {
        let end = self.comments.partition_point(|comment| comment.range.start < item.start);
        let (mut first, mut next_start) = (end, item.start);
        for (index, comment) in self.comments[..end].iter().enumerate().rev() {
            let gap = source[..next_start as usize].trim_end_matches(BLANKS);
            let gap = gap.strip_suffix('\n').unwrap_or(gap).trim_end_matches(BLANKS);
            if gap.len() > comment.range.end as usize {
                break;
            }
            next_start = comment.range.start;
            let before = source[..next_start as usize].trim_end_matches(BLANKS);
            if before.is_empty() || before.ends_with('\n') {
                first = index;
            }
        }
        &self.comments[first..end]
    }

    /// The comments that follow `item` on its last line, with at most a comma before them.
    pub fn comments_after(&self, source: &str, item: TextRange) -> &[Comment] {
        let first = self.comments.partition_point(|comment| comment.range.start < item.end);
        let mut previous_end = item.end;
        let adjacent = self.comments[first..].iter().take_while(|comment| {
            let gap = &source[TextRange::new(previous_end, comment.range.start)];
            previous_end = comment.range.end;
            gap.bytes().all(|byte| matches!(byte, b' ' | b'\t' | b','))
        });
        &self.comments[first..first + adjacent.count()]
    }
}

const BLANKS: [char; 4] = [' ', '\t', '\r', '\u{feff}'];
