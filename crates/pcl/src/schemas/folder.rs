//! Folders of schemas, and what the names of their files say.

use std::cmp::Reverse;
use std::fs;
use std::io::ErrorKind;
use std::path::{Path, PathBuf};

use pcl_schema::Version;
use smol_str::SmolStr;

/// What is at a path on the search's way.
#[derive(Debug, PartialEq, Eq)]
pub(super) enum Contents {
    /// A schema of any name.
    File,
    /// Sorted by package, and then with the preferred file first.
    Folder(Vec<(FileName, PathBuf)>),
    Unreadable(ErrorKind),
}

impl Contents {
    pub(super) fn read(path: &Path) -> Self {
        let entries = match path.metadata() {
            Ok(metadata) if !metadata.is_dir() => return Self::File,
            metadata => metadata.and_then(|_| fs::read_dir(path)),
        };
        match entries {
            Ok(entries) => Self::folder(entries.flatten().map(|entry| entry.path())),
            Err(error) => Self::Unreadable(error.kind()),
        }
    }

    fn folder(paths: impl Iterator<Item = PathBuf>) -> Self {
        let named = paths.filter_map(|path| Some((FileName::of(&path)?, path)));
        // Opening a pipe would wait for ever.
        let mut files: Vec<_> = named.filter(|(_, path)| path.is_file()).collect();
        files.sort_by_cached_key(|(name, path)| {
            (name.package.clone(), Reverse(name.version.clone()), name.is_hashed, path.clone())
        });
        Self::Folder(files)
    }
}

/// The parts of `NAME[-VERSION][-HASH[-HASH]].json`.
#[derive(Debug, PartialEq, Eq)]
pub(super) struct FileName {
    pub(super) package: SmolStr,
    pub(super) version: Option<Version>,
    /// Pulumi adds a hash for a download URL, and another for a parameterization.
    pub(super) is_hashed: bool,
}

impl FileName {
    pub(super) fn of(path: &Path) -> Option<Self> {
        let is_json = path.extension()?.eq_ignore_ascii_case("json");
        let whole = path.file_stem().filter(|_| is_json)?.to_str()?;
        let stem = without_hash(without_hash(whole));
        let versioned = stem.match_indices('-').find_map(|(dash, _)| {
            let version = &stem[dash + 1..];
            let version = Version::parse(version.strip_prefix('v').unwrap_or(version)).ok()?;
            Some((&stem[..dash], Some(version)))
        });
        let (package, version) = versioned.unwrap_or((stem, None));
        let is_hashed = stem != whole;
        let is_hidden = package.is_empty() || package.starts_with('.');
        (!is_hidden).then(|| Self { package: package.into(), version, is_hashed })
    }
}

fn without_hash(stem: &str) -> &str {
    let is_hash =
        |text: &str| text.len() == 12 && text.bytes().all(|byte| byte.is_ascii_hexdigit());
    stem.rsplit_once('-').filter(|(_, last)| is_hash(last)).map_or(stem, |(rest, _)| rest)
}
