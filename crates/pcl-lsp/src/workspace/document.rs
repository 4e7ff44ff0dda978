//! A file as the editor has it.

use std::ops::Range;
use std::path::{Path, PathBuf};

use lsp_types::{DidChangeTextDocumentParams, TextDocumentItem, Uri};
use pcl::project::Project;

use crate::protocol::{Encoding, Positions, uri};

pub(crate) struct Document {
    pub(crate) uri: Uri,
    pub(crate) path: PathBuf,
    /// See [`identity`].
    pub(crate) identity: PathBuf,
    pub(crate) version: i32,
    pub(crate) text: String,
}

impl Document {
    pub(super) fn new(TextDocumentItem { uri, version, text, .. }: TextDocumentItem) -> Self {
        let path = uri::to_path(&uri);
        Self { identity: identity(&path), uri, path, version, text }
    }

    pub(super) fn edit(&mut self, note: DidChangeTextDocumentParams, encoding: Encoding) {
        self.version = note.text_document.version;
        for change in note.content_changes {
            match change.range {
                Some(range) => {
                    let range = Range::from(Positions::new(&self.text, encoding).offsets(range));
                    self.text.replace_range(range, &change.text);
                }
                None => self.text = change.text,
            }
        }
    }

    /// An editor may also send the project file, whose unsaved settings then apply.
    pub(super) fn is_pcl(&self) -> bool {
        !self.path.file_name().is_some_and(Project::is_file_name)
    }

    /// The directory whose program it is part of. A file with another suffix stands alone.
    pub(super) fn program_directory(&self) -> Option<&Path> {
        self.path.parent().filter(|_| self.path.as_os_str().as_encoded_bytes().ends_with(b".pp"))
    }
}

/// A path that is the same through whichever links the file's directory is reached.
pub(super) fn identity(path: &Path) -> PathBuf {
    let real = || Some(path.parent()?.canonicalize().ok()?.join(path.file_name()?));
    real().unwrap_or_else(|| path.into())
}
