//! Between byte offsets and the protocol's lines and columns.

use lsp_types::{Position, PositionEncodingKind, Range, TextEdit};
use pcl::diagnostics::TextRange;

/// What a column counts.
#[derive(Clone, Copy, Default)]
pub(crate) enum Encoding {
    Utf8,
    #[default]
    Utf16,
}

impl Encoding {
    pub(crate) fn kind(self) -> PositionEncodingKind {
        match self {
            Self::Utf8 => PositionEncodingKind::UTF8,
            Self::Utf16 => PositionEncodingKind::UTF16,
        }
    }

    fn width(self, text: &str) -> usize {
        match self {
            Self::Utf16 if !text.is_ascii() => text.encode_utf16().count(),
            Self::Utf8 | Self::Utf16 => text.len(),
        }
    }
}

/// The lines of one text. Unlike the language, the protocol also ends a line at a lone `\r`.
pub(crate) struct Positions<'a> {
    text: &'a str,
    starts: Vec<usize>,
    encoding: Encoding,
}

impl<'a> Positions<'a> {
    pub(crate) fn new(text: &'a str, encoding: Encoding) -> Self {
        let ends = memchr::memchr2_iter(b'\n', b'\r', text.as_bytes());
        let ends = ends.filter(|&at| !text[at..].starts_with("\r\n"));
        Self { text, starts: std::iter::once(0).chain(ends.map(|at| at + 1)).collect(), encoding }
    }

    /// For a file that the editor has yet to open, when it will drop any byte order mark.
    pub(crate) fn without_byte_order_mark(mut self) -> Self {
        self.starts[0] = self.text.len() - self.text.trim_start_matches('\u{feff}').len();
        self
    }

    /// The offset at `position`, or the nearest before it if there is no such place.
    pub(crate) fn offset(&self, position: Position) -> u32 {
        let Some(&start) = self.starts.get(position.line as usize) else {
            return self.text.len() as u32;
        };
        let line = self.text[start..].split(['\r', '\n']).next().unwrap_or_default();
        let mut column = 0;
        let beyond = line.char_indices().find(|&(at, char)| {
            column += self.encoding.width(&line[at..at + char.len_utf8()]);
            column > position.character as usize
        });
        (start + beyond.map_or(line.len(), |(at, _)| at)) as u32
    }

    pub(crate) fn offsets(&self, range: Range) -> TextRange {
        let (start, end) = (self.offset(range.start), self.offset(range.end));
        TextRange::new(start.min(end), start.max(end))
    }

    pub(crate) fn position(&self, offset: u32) -> Position {
        let offset = self.text.floor_char_boundary(offset as usize);
        let line = self.starts.partition_point(|&start| start <= offset).saturating_sub(1);
        let before = self.text.get(self.starts[line]..offset).unwrap_or_default();
        Position::new(line as u32, self.encoding.width(before.trim_end_matches('\r')) as u32)
    }

    pub(crate) fn range(&self, range: TextRange) -> Range {
        Range::new(self.position(range.start), self.position(range.end))
    }

    pub(crate) fn edit(&self, range: TextRange, text: impl Into<String>) -> TextEdit {
        TextEdit::new(self.range(range), text.into())
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    const TEXT: &str = "a😀é\r\nb\rc\n";

    #[test]
    fn columns_count_the_units_of_the_encoding() {
        for (encoding, column) in [(Encoding::Utf8, 5), (Encoding::Utf16, 3)] {
            let positions = Positions::new(TEXT, encoding);
            assert_eq!(positions.position(5), Position::new(0, column));
            assert_eq!(positions.offset(Position::new(0, column)), 5);
            assert_eq!(positions.position(11), Position::new(2, 0));
        }
    }

    #[test]
    fn a_place_that_does_not_exist_moves_back() {
        let positions = Positions::new(TEXT, Encoding::Utf16);
        assert_eq!(positions.offset(Position::new(0, 2)), 1);
        assert_eq!(positions.offset(Position::new(0, 99)), 7);
        assert_eq!(positions.offset(Position::new(99, 0)), 13);
    }
}
