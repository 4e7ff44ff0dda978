//! The door through which source files arrive.

use std::path::{Component, Path, PathBuf};

use pcl_diagnostics::{Code, Diagnostic, FileId, SourceFile, SourceMap, TextRange};
use pcl_syntax::SyntaxTree;

/// The largest source file, in bytes. A reader need not read more than one byte past it.
pub const MAX_SOURCE_BYTES: usize = 64 << 20;

/// Where the binder gets the directories of components.
pub trait Sources {
    /// A path that is the same however `directory` is named, or why there is no such directory.
    fn identify(&self, directory: &Path) -> Result<PathBuf, String>;

    /// The `*.pp` files directly in `directory`, in name order, or why it cannot be listed.
    fn read_directory(&self, directory: &Path) -> Result<Vec<Source>, String>;
}

/// One file as it was read.
#[derive(Clone, Debug)]
pub struct Source {
    /// The path, as diagnostics should show it.
    pub path: PathBuf,
    /// The contents, or why they cannot be read.
    pub bytes: Result<Vec<u8>, String>,
}

/// A file of a [`SourceMap`] with its tree.
#[derive(Debug)]
pub struct Parsed {
    /// The file.
    pub file: FileId,
    /// The tree, which is missing if the file is unreadable, too large or not UTF-8.
    pub tree: Option<SyntaxTree>,
    /// What is wrong with its bytes or its syntax.
    pub diagnostics: Vec<Diagnostic>,
}

impl Source {
    /// A file with the given contents.
    pub fn new(path: impl Into<PathBuf>, bytes: impl Into<Vec<u8>>) -> Self {
        Self { path: path.into(), bytes: Ok(bytes.into()) }
    }

    /// Adds the file to `sources` and parses it.
    pub fn parse(self, sources: &mut SourceMap) -> Parsed {
        match self.add_to(sources) {
            (file, None) => {
                let parse = pcl_syntax::parse(file, sources[file].text());
                Parsed { file, tree: Some(parse.tree), diagnostics: parse.diagnostics }
            }
            (file, Some(problem)) => Parsed { file, tree: None, diagnostics: vec![problem] },
        }
    }

    /// Adds the file to `sources`, and says why its text is not to be used if it is not.
    pub fn add_to(self, sources: &mut SourceMap) -> (FileId, Option<Diagnostic>) {
        let name = self.path.display();
        let (text, problem) = match self.bytes {
            Err(cause) => (
                String::new(),
                Diagnostic::new(Code::UnreadableSource, format!("cannot read `{name}`: {cause}")),
            ),
            Ok(bytes) if bytes.len() > MAX_SOURCE_BYTES => {
                let message =
                    format!("the file is larger than the limit of {} MiB", MAX_SOURCE_BYTES >> 20);
                (
                    String::new(),
                    Diagnostic::new(Code::LimitExceeded, message)
                        .help("split it into several files"),
                )
            }
            Ok(bytes) => match String::from_utf8(bytes) {
                Ok(text) => return (sources.add(SourceFile::new(self.path, text)), None),
                Err(error) => {
                    let valid = &error.as_bytes()[..error.utf8_error().valid_up_to()];
                    let problem =
                        Diagnostic::new(Code::InvalidEncoding, "the file is not valid UTF-8");
                    (String::from_utf8_lossy(valid).into_owned(), problem.help("save it as UTF-8"))
                }
            },
        };
        let end = TextRange::empty(text.len() as u32);
        let file = sources.add(SourceFile::new(self.path, text));
        (file, Some(problem.primary(end.in_file(file), "")))
    }
}

/// `path` without `.`, and without `..` where a name precedes it. Links are not followed.
pub fn normalize(path: &Path) -> PathBuf {
    let mut normal = PathBuf::new();
    for component in path.components() {
        match component {
            Component::CurDir => {}
            Component::ParentDir if normal.file_name().is_some() => _ = normal.pop(),
            _ => normal.push(component),
        }
    }
    normal
}
