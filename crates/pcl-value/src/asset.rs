//! Assets and archives: data that the engine hands to providers as files.

use smol_str::SmolStr;

use crate::Object;

/// One file's worth of data.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Asset {
    /// Where the data is.
    pub source: AssetSource,
    /// The SHA-256 of the data in hex. The engine computes it if it is missing.
    pub hash: Option<SmolStr>,
}

/// Where the data of an [`Asset`] is.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum AssetSource {
    /// In this text.
    Text(SmolStr),
    /// In a file.
    Path(SmolStr),
    /// At a URI.
    Uri(SmolStr),
}

/// A collection of files.
#[derive(Clone, Debug, PartialEq)]
pub struct Archive {
    /// Where the files are.
    pub source: ArchiveSource,
    /// The SHA-256 of the packed archive in hex. The engine computes it if it is missing.
    pub hash: Option<SmolStr>,
}

/// Where the files of an [`Archive`] are.
#[derive(Clone, Debug, PartialEq)]
pub enum ArchiveSource {
    /// In these assets and archives, by name. They carry no marks.
    Assets(Object),
    /// In a directory or a packed file.
    Path(SmolStr),
    /// At a URI.
    Uri(SmolStr),
}

impl AssetSource {
    /// The name that Pulumi gives to this source, and its text.
    pub fn field(&self) -> (&'static str, &SmolStr) {
        match self {
            Self::Text(text) => ("text", text),
            Self::Path(path) => ("path", path),
            Self::Uri(uri) => ("uri", uri),
        }
    }
}

impl ArchiveSource {
    /// The name that Pulumi gives to this source, and its contents.
    pub fn field(&self) -> (&'static str, crate::Value) {
        match self {
            Self::Assets(assets) => ("assets", assets.clone().into()),
            Self::Path(path) => ("path", path.clone().into()),
            Self::Uri(uri) => ("uri", uri.clone().into()),
        }
    }
}
