//! The text of the files that spans point into.

use std::ops::Index;
use std::path::{Path, PathBuf};
use std::sync::{Arc, OnceLock};

use fearless_simd::{Level, dispatch, prelude::*, u8x64};

use crate::{FileId, Span, TextRange};

/// The files of one program and of its components.
#[derive(Clone, Debug, Default)]
pub struct SourceMap {
    files: Vec<Arc<SourceFile>>,
}

impl SourceMap {
    /// Adds a file and returns its id.
    pub fn add(&mut self, file: impl Into<Arc<SourceFile>>) -> FileId {
        self.files.push(file.into());
        FileId(self.files.len() as u32 - 1)
    }

    /// The files, in the order in which they were added.
    pub fn iter(&self) -> impl ExactSizeIterator<Item = (FileId, &Arc<SourceFile>)> {
        self.files.iter().enumerate().map(|(index, file)| (FileId(index as u32), file))
    }

    /// The text under `span`.
    pub fn text(&self, span: Span) -> &str {
        &self[span.file].text()[span.range]
    }
}

impl Index<FileId> for SourceMap {
    type Output = Arc<SourceFile>;

    fn index(&self, id: FileId) -> &Arc<SourceFile> {
        &self.files[id.0 as usize]
    }
}

/// One file: the path by which users know it, and its text.
#[derive(Debug)]
pub struct SourceFile {
    path: PathBuf,
    text: String,
    /// Computed on first use, since most files never have a position asked of them.
    line_starts: OnceLock<Vec<u32>>,
    /// The characters before each block, so that a column of a very long line costs no more.
    block_characters: OnceLock<Vec<usize>>,
}

/// The bytes in one block of `block_characters`.
const BLOCK: usize = 1024;

/// A place as people count it: lines and characters, both from 1.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Position {
    /// The line, from 1.
    pub line: u32,
    /// The character in the line, from 1.
    pub column: u32,
}

impl SourceFile {
    /// A file with the given text. A byte order mark stays in the text and takes no column.
    pub fn new(path: impl Into<PathBuf>, text: impl Into<String>) -> Self {
        Self {
            path: path.into(),
            text: text.into(),
            line_starts: OnceLock::new(),
            block_characters: OnceLock::new(),
        }
    }

    /// The path, as it is shown in diagnostics.
    pub fn path(&self) -> &Path {
        &self.path
    }

    /// The whole text.
    pub fn text(&self) -> &str {
        &self.text
    }

    /// The number of lines; text after the last line break counts as one even if it is empty.
    pub fn line_count(&self) -> usize {
        self.line_starts().len()
    }

    /// The line that holds `offset`, from 0.
    pub fn line_index(&self, offset: u32) -> usize {
        self.line_starts().partition_point(|&start| start <= offset).saturating_sub(1)
    }

    /// The bytes of a line counted from 0, with its line break.
    pub fn line_range(&self, line: usize) -> Option<TextRange> {
        let starts = self.line_starts();
        let end = starts.get(line + 1).copied().unwrap_or(self.text.len() as u32);
        Some(TextRange::new(*starts.get(line)?, end))
    }

    /// The line and column of `offset`.
    pub fn position(&self, offset: u32) -> Position {
        let line = self.line_index(offset);
        let (start, end) = (self.line_starts()[line] as usize, offset as usize);
        let column = match self.text.get(start..end) {
            Some(before) if before.len() <= BLOCK => before.chars().count(),
            Some(_) => self.characters_before(end) - self.characters_before(start),
            None => 0,
        };
        Position { line: line as u32 + 1, column: column as u32 + 1 }
    }

    fn characters_before(&self, offset: usize) -> usize {
        let count = |bytes: &[u8]| bytes.iter().filter(|&&byte| byte & 0xc0 != 0x80).count();
        let bytes = self.text.as_bytes();
        let totals = self.block_characters.get_or_init(|| {
            let running = bytes.chunks(BLOCK).scan(0, |total, block| {
                *total += count(block);
                Some(*total)
            });
            std::iter::once(0).chain(running).collect()
        });
        totals[offset / BLOCK] + count(&bytes[offset / BLOCK * BLOCK..offset])
    }

    fn line_starts(&self) -> &[u32] {
        self.line_starts.get_or_init(|| {
            let first =
                self.text.len() - self.text.strip_prefix('\u{feff}').unwrap_or(&self.text).len();
            let mut starts = vec![first as u32];
            push_line_ends(self.text.as_bytes(), &mut starts);
            starts
        })
    }
}

/// Adds the offset after each line feed. Lines are too short for a search for each to pay.
fn push_line_ends(text: &[u8], ends: &mut Vec<u32>) {
    let (blocks, rest) = text.as_chunks::<64>();
    let mut last = [0; 64];
    last[..rest.len()].copy_from_slice(rest);
    for (block, start) in blocks.iter().chain([&last]).zip((0..).step_by(64)) {
        let mut feeds = dispatch!(Level::baseline(), simd => {
            u8x64::load_array_ref(simd, block).simd_eq(b'\n').to_bitmask()
        });
        while feeds != 0 {
            ends.push(start + feeds.trailing_zeros() + 1);
            feeds &= feeds - 1;
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn columns_count_characters_and_skip_the_byte_order_mark() {
        let file = SourceFile::new("main.pp", "\u{feff}é = 1\r\nb = 2");
        assert_eq!(file.position(0), Position { line: 1, column: 1 });
        assert_eq!(file.position(6), Position { line: 1, column: 3 });
        assert_eq!(file.position(11), Position { line: 2, column: 1 });
    }

    #[test]
    fn lines_of_every_length_are_counted() {
        let lines = (0..200).map(|length| "x".repeat(length) + "\n");
        let file = SourceFile::new("main.pp", String::from_iter(lines));
        for line in 1..=201 {
            assert_eq!(
                file.position(line * (line - 1) / 2),
                Position { line: line as _, column: 1 }
            );
        }
    }

    #[test]
    fn columns_of_a_very_long_line_count_characters() {
        let file = SourceFile::new("main.pp", format!("é\n{}", "é".repeat(5000)));
        assert_eq!(file.position(3 + 8000), Position { line: 2, column: 4001 });
        assert_eq!(file.position(3 + 10_000), Position { line: 2, column: 5001 });
    }
}
