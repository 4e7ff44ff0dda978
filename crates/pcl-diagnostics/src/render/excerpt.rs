//! The little of each file that one diagnostic shows.
//!
//! codespan-reporting prints whole lines as they are, and walks every line under a label. It is
//! given these excerpts instead: only the lines to show, cut to the parts near a label, escaped.

use std::borrow::Cow;
use std::ops::Range;

use codespan_reporting::files::{Error, Files, Location};

use super::escape::{escape, printable};
use crate::{FileId, SourceFile, SourceMap, Span};

/// The lines shown after the first of a label that covers several.
pub(super) const CONTEXT_LINES: usize = 1;

/// A line of at most this many bytes is shown whole.
const LONGEST_LINE: usize = 160;

/// The bytes of a longer line that are shown on each side of a label's ends.
const MARGIN: usize = 36;

pub(super) struct Excerpts<'a>(Vec<Excerpt<'a>>);

struct Excerpt<'a> {
    id: FileId,
    file: &'a SourceFile,
    text: String,
    /// For each line of `text`, where it starts and its number in the file.
    lines: Vec<(usize, usize)>,
    /// For each end of a label, its offset in the file and in `text`.
    marks: Vec<(usize, usize)>,
}

impl<'a> Excerpts<'a> {
    pub(super) fn new(sources: &'a SourceMap, spans: &[Span]) -> Self {
        let mut ids: Vec<FileId> = spans.iter().map(|span| span.file).collect();
        ids.sort();
        ids.dedup();
        let excerpt = |id: FileId| {
            let ranges =
                spans.iter().filter(|span| span.file == id).map(|&span| shown(&sources[id], span));
            Excerpt::new(id, &sources[id], ranges)
        };
        Self(ids.into_iter().map(excerpt).collect())
    }

    /// The excerpt that shows one of the spans, and the span's range in it.
    pub(super) fn locate(&self, span: Span) -> (usize, Range<usize>) {
        let index = self.0.partition_point(|excerpt| excerpt.id < span.file);
        let excerpt = &self.0[index];
        let moved =
            |offset| excerpt.marks.iter().find(|mark| mark.0 == offset).map_or(0, |mark| mark.1);
        let range = shown(excerpt.file, span);
        (index, moved(range.start)..moved(range.end))
    }
}

/// The bytes to underline: whole characters, and no line break at the end.
fn shown(file: &SourceFile, span: Span) -> Range<usize> {
    let text = file.text();
    let start = text.floor_char_boundary(span.range.start as usize);
    let covered = &text[start..text.ceil_char_boundary(span.range.end as usize).max(start)];
    start..start + without_line_break(covered).len()
}

fn without_line_break(text: &str) -> &str {
    let text = text.strip_suffix('\n').unwrap_or(text);
    text.strip_suffix('\r').unwrap_or(text)
}

impl<'a> Excerpt<'a> {
    fn new(id: FileId, file: &'a SourceFile, ranges: impl Iterator<Item = Range<usize>>) -> Self {
        let (mut lines, mut ends) = (Vec::new(), Vec::new());
        for Range { start, end } in ranges {
            let [first, last] = [start, end].map(|offset| file.line_index(offset as u32));
            lines.extend((first..last).take(1 + CONTEXT_LINES).chain([last]));
            ends.extend([(first, start), (last, end)]);
        }
        lines.sort_unstable();
        lines.dedup();
        ends.sort_unstable();
        let mut excerpt =
            Self { id, file, text: String::new(), lines: Vec::new(), marks: Vec::new() };
        for line in lines {
            excerpt.bridge_to(line);
            let marks = ends.iter().filter(|end| end.0 == line).map(|end| end.1);
            excerpt.push_line(line, &marks.collect::<Vec<_>>());
        }
        excerpt
    }

    /// One line between two that are shown is shown too. Two blank ones stand for any more.
    fn bridge_to(&mut self, line: usize) {
        match self.lines.last().map(|&(_, number)| (number, line - number)) {
            None | Some((_, 0)) => {}
            Some((skipped, 1)) => self.push_line(skipped, &[]),
            Some((number, _)) => {
                self.lines.extend([(self.text.len(), number), (self.text.len() + 1, number)]);
                self.text += "\n\n";
            }
        }
    }

    fn push_line(&mut self, line: usize, marks: &[usize]) {
        let range = Range::from(self.file.line_range(line).unwrap_or_default());
        let end = range.start + without_line_break(&self.file.text()[range.clone()]).len();
        let is_long = end - range.start > LONGEST_LINE;
        self.lines.push((self.text.len(), line + 1));
        let mut done = range.start;
        for (index, &mark) in marks.iter().enumerate() {
            let until = mark.clamp(done, end);
            self.push_text(
                done..until,
                is_long.then_some((if index == 0 { 0 } else { MARGIN }, MARGIN)),
            );
            self.marks.push((mark, self.text.len()));
            done = until;
        }
        self.push_text(done..end, is_long.then_some((MARGIN, 0)));
        self.text.push('\n');
    }

    /// Appends `range`, or if `kept` is given only that many bytes of its head and its tail.
    fn push_text(&mut self, range: Range<usize>, kept: Option<(usize, usize)>) {
        let text = &self.file.text()[range];
        match kept {
            Some((head, tail)) if text.len() > head + tail + '…'.len_utf8() => {
                self.text += &escape(&text[..text.floor_char_boundary(head)], &['\t']);
                self.text.push('…');
                self.text += &escape(&text[text.ceil_char_boundary(text.len() - tail)..], &['\t']);
            }
            _ => self.text += &escape(text, &['\t']),
        }
    }
}

impl<'a> Files<'a> for Excerpts<'_> {
    type FileId = usize;
    type Name = String;
    type Source = &'a str;

    fn name(&'a self, id: usize) -> Result<String, Error> {
        Ok(Cow::into_owned(printable(&self.0[id].file.path().to_string_lossy())))
    }

    fn source(&'a self, id: usize) -> Result<&'a str, Error> {
        Ok(&self.0[id].text)
    }

    fn line_index(&'a self, id: usize, offset: usize) -> Result<usize, Error> {
        Ok(self.0[id].lines.partition_point(|&(start, _)| start <= offset).saturating_sub(1))
    }

    fn line_number(&'a self, id: usize, line: usize) -> Result<usize, Error> {
        self.0[id].lines.get(line).map(|&(_, number)| number).ok_or(Error::FileMissing)
    }

    fn line_range(&'a self, id: usize, line: usize) -> Result<Range<usize>, Error> {
        let Excerpt { lines, text, .. } = &self.0[id];
        let end = lines.get(line + 1).map_or(text.len(), |next| next.0);
        lines.get(line).map(|&(start, _)| start..end).ok_or(Error::FileMissing)
    }

    fn location(&'a self, id: usize, offset: usize) -> Result<Location, Error> {
        let Excerpt { marks, file, .. } = &self.0[id];
        let mark = marks.iter().find(|mark| mark.1 == offset).ok_or(Error::FileMissing)?;
        let position = file.position(mark.0 as u32);
        Ok(Location {
            line_number: position.line as usize,
            column_number: position.column as usize,
        })
    }
}
