//! Writing a document while it is made, so that only one row of a large table exists at a time.

use std::cell::{Cell, RefCell};
use std::io::{self, Write};

use pcl::diagnostics::render::escape_json;
use serde::{Serialize, Serializer};

/// A list whose rows are made as they are written. It can be written once.
pub(crate) struct Rows<'a, T>(RefCell<Box<dyn Iterator<Item = T> + 'a>>);

impl<'a, T> Rows<'a, T> {
    pub(crate) fn new(rows: impl Iterator<Item = T> + 'a) -> Self {
        Self(RefCell::new(Box::new(rows)))
    }
}

impl<T: Serialize> Serialize for Rows<'_, T> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_seq(&mut *self.0.borrow_mut())
    }
}

/// A value that is made when all before it has been written. It can be written once.
pub(crate) struct Later<'a, T>(Cell<Option<Box<dyn FnOnce() -> T + 'a>>>);

impl<'a, T> Later<'a, T> {
    pub(crate) fn new(make: impl FnOnce() -> T + 'a) -> Self {
        Self(Cell::new(Some(Box::new(make))))
    }
}

impl<T: Serialize> Serialize for Later<'_, T> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        self.0.take().map(|make| make()).serialize(serializer)
    }
}

/// Escapes what a terminal would obey. Each write must hold whole characters, as serde_json's do.
pub(crate) struct Escaping<W>(pub(crate) W);

impl<W: Write> Write for Escaping<W> {
    fn write(&mut self, json: &[u8]) -> io::Result<usize> {
        let text = str::from_utf8(json).map_err(io::Error::other)?;
        self.0.write_all(escape_json(text.into()).as_bytes()).map(|()| json.len())
    }

    fn flush(&mut self) -> io::Result<()> {
        self.0.flush()
    }
}
