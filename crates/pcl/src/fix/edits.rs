//! Making many edits at once, and following places through them.

use std::collections::BTreeMap;

use pcl_diagnostics::{Diagnostic, Edit, Fix, SourceMap, Span, TextRange};

use super::{Change, Changes, certain};

/// The certain fixes, less each that touches an earlier one. That gets its turn in the next round.
pub(super) fn disjoint_fixes(diagnostics: &[Diagnostic]) -> Vec<&Fix> {
    let mut taken = BTreeMap::new();
    let mut take = |fix: &&Fix| {
        let is_free = |Edit { span, .. }: &Edit| {
            let before = taken.range(..=(span.file, span.range.end)).next_back();
            before.is_none_or(|(&(file, _), &end)| file != span.file || end < span.range.start)
        };
        let are_free = fix.edits.iter().all(is_free);
        if are_free {
            taken.extend(
                fix.edits
                    .iter()
                    .map(|Edit { span, .. }| ((span.file, span.range.start), span.range.end)),
            );
        }
        are_free
    };
    diagnostics.iter().filter_map(certain).filter(|fix| take(fix)).collect()
}

/// Edits in order, each with the offset at which its text starts once all are applied.
pub(super) struct Edits<'a>(Vec<(&'a Edit, u32)>);

impl<'a> Edits<'a> {
    pub(super) fn new(fixes: &[&'a Fix]) -> Self {
        let mut sorted: Vec<&Edit> = fixes.iter().flat_map(|fix| &fix.edits).collect();
        sorted.sort_by_key(|edit| edit.span);
        let mut edits = Self(Vec::with_capacity(sorted.len()));
        for edit in sorted {
            edits.0.push((edit, edits.moved(edit.span)));
        }
        edits
    }

    /// Where `span` starts once the edits are applied.
    pub(super) fn moved(&self, span: Span) -> u32 {
        let offset = span.range.start;
        let earlier = self.0.partition_point(|(edit, _)| {
            (edit.span.file, edit.span.range.start) <= (span.file, offset)
        });
        match self.0[..earlier].last().filter(|(edit, _)| edit.span.file == span.file) {
            None => offset,
            Some(&(edit, start)) if offset < edit.span.range.end => start,
            Some(&(edit, start)) => start + edit.text.len() as u32 + (offset - edit.span.range.end),
        }
    }

    /// The span of the last edit whose new text starts at or before `span` of the edited files.
    pub(super) fn nearest_before(&self, span: Span) -> Option<Span> {
        let earlier = self.0.partition_point(|&(edit, start)| {
            (edit.span.file, start) <= (span.file, span.range.start)
        });
        self.0[..earlier].last().map(|(edit, _)| edit.span)
    }

    /// `earlier`, which led to `sources`, with these edits of `fixes` made too.
    pub(super) fn applied_to(
        &self,
        sources: &SourceMap,
        earlier: &Changes,
        fixes: &[&Fix],
    ) -> Changes {
        let mut changes = earlier.clone();
        for edits in self.0.chunk_by(|(a, _), (b, _)| a.span.file == b.span.file) {
            let id = edits[0].0.span.file;
            let (path, text) = (sources[id].path(), sources[id].text());
            let unchanged = || Change {
                path: path.into(),
                before: text.into(),
                after: String::new(),
                fixes: 0,
            };
            let change = changes.entry(path.into()).or_insert_with(unchanged);
            change.after = edited(text, edits.iter().map(|&(edit, _)| edit));
            change.fixes += fixes.iter().filter(|fix| fix.edits[0].span.file == id).count();
        }
        changes
    }
}

/// `text` after `edits`, which are in order and do not overlap.
pub fn edited<'a>(text: &str, edits: impl Iterator<Item = &'a Edit>) -> String {
    let (mut out, mut done) = (String::with_capacity(text.len()), 0);
    for edit in edits {
        out += &text[TextRange::new(done, edit.span.range.start)];
        out += &edit.text;
        done = edit.span.range.end;
    }
    out + &text[done as usize..]
}
