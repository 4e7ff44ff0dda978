//! The two outer levels of a schema, with everything deeper cut out.
//!
//! What is left is a few percent of the text and still JSON, so an ordinary parser reads it.

use std::borrow::Cow;
use std::io;

use super::brackets::{BLOCK, Bracket, MEMBER_DEPTH, Scanner};
use crate::json::{Object, Result};
use crate::storage::{Extent, Storage};

/// Small enough to stay in the processor's cache between reading and scanning.
const CHUNK: usize = 2048 * BLOCK;

/// Stands in for an object or array that was cut out.
const HOLE: &str = "[]";

/// The outline of a whole schema.
#[derive(Default)]
pub(super) struct Outline {
    pub(super) root: Layer,
    /// One for each hole in the root.
    sections: Vec<Layer>,
}

/// An object or array whose own objects and arrays are cut out.
#[derive(Default)]
pub(super) struct Layer {
    text: Vec<u8>,
    holes: Vec<Extent>,
}

impl Outline {
    /// Reads the JSON text in one pass, holding one chunk of it at a time.
    pub(super) fn read(storage: &dyn Storage) -> io::Result<Self> {
        let size = storage.size() as usize;
        let (mut outline, mut scanner, mut depth) = (Self::default(), Scanner::default(), 0);
        let mut buffer = vec![0; CHUNK.min(size)];
        let mut brackets = Vec::new();
        for start in (0..size).step_by(CHUNK) {
            let chunk = &mut buffer[..CHUNK.min(size - start)];
            storage.read_at(start as u64, chunk)?;
            scanner.scan(chunk, &mut brackets);
            let mut kept = 0;
            for bracket in brackets.drain(..) {
                let cut = bracket.position + usize::from(!bracket.opens);
                outline.keep(depth, &chunk[kept..cut]);
                outline.mark(bracket, (start + cut) as u32);
                (kept, depth) = (cut, bracket.depth - i64::from(!bracket.opens));
            }
            outline.keep(depth, &chunk[kept..]);
        }
        // A stray byte in the description of the package should not cost the whole schema.
        outline.root.text = String::from_utf8_lossy(&outline.root.text).into_owned().into_bytes();
        Ok(outline)
    }

    /// The root's field called `name`, if it is an object or array.
    pub(super) fn section(&self, name: &str) -> Result<Option<(Extent, &Layer)>> {
        let sections = self.root.entries()?.zip(&self.sections);
        let named = sections.filter(|((key, _), _)| key.eq_ignore_ascii_case(name));
        Ok(named.last().map(|((_, extent), layer)| (extent, layer)))
    }

    /// The layer that owns the text directly inside a bracket at `depth`.
    fn layer(&mut self, depth: i64) -> Option<&mut Layer> {
        match depth {
            ..=1 => Some(&mut self.root),
            MEMBER_DEPTH.. => None,
            _ => self.sections.last_mut(),
        }
    }

    fn keep(&mut self, depth: i64, text: &[u8]) {
        if let Some(layer) = self.layer(depth) {
            layer.text.extend_from_slice(text);
        }
    }

    /// Begins or ends a hole at `offset`.
    fn mark(&mut self, bracket: Bracket, offset: u32) {
        let Some(parent) = self.layer(bracket.depth - 1).filter(|_| bracket.depth > 1) else {
            return;
        };
        if bracket.opens {
            parent.text.extend_from_slice(HOLE.as_bytes());
            parent.holes.push(Extent { start: offset, len: 0 });
        } else if let Some(hole) = parent.holes.last_mut() {
            hole.len = offset - hole.start;
        }
        if bracket.opens && bracket.depth < MEMBER_DEPTH {
            self.sections.push(Layer::default());
        }
    }
}

impl Layer {
    /// The layer as an object, of which only the scalars are meaningful.
    pub(super) fn object(&self) -> Result<Object<'_>> {
        Object::parse(&self.text)
    }

    /// The key and place of each value that was cut out.
    pub(super) fn entries(&self) -> Result<impl Iterator<Item = (Cow<'_, str>, Extent)>> {
        let cut_out = self.object()?.0.into_iter().filter(|(_, value)| value.source() == HOLE);
        Ok(cut_out.map(|(key, _)| key).zip(self.holes.iter().copied()))
    }
}
