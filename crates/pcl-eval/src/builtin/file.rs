//! Builtins that read files or make assets. Nothing is fetched from the network: the engine
//! hashes remote assets, and archives.

use std::fs::{self, File};
use std::io::{self, Read};
use std::path::Path;

use pcl_value::{
    Archive, ArchiveSource, Asset, AssetSource, Kind, List, MAX_EXPANDED_SIZE, SmolStr, Value,
};
use sha2::digest::Output;
use sha2::{Digest, Sha256};
use smol_str::format_smolstr;

use super::{Arguments, text};
use crate::fault::{Fault, Result};

/// Applies `read` to the path in the first argument, taken from `directory`.
fn at_path<T>(
    arguments: &Arguments,
    directory: &Path,
    read: impl FnOnce(&Path) -> io::Result<T>,
) -> Result<T> {
    let path = directory.join(arguments.text(0)?.as_str());
    arguments.read(0, |written| {
        read(&path).map_err(|error| {
            let fault = Fault::new(format!("cannot read this path: {error}")).showing(written);
            fault.help(format!("paths are relative to `{}`", directory.display()))
        })
    })
}

/// Opens a regular file. A pipe or a device might never end.
fn open(path: &Path) -> io::Result<File> {
    if fs::metadata(path)?.is_file() {
        File::open(path)
    } else {
        Err(io::Error::other("it is not a file"))
    }
}

pub(super) fn read(arguments: &Arguments, directory: &Path) -> Result<Vec<u8>> {
    let mut bytes = Vec::new();
    at_path(arguments, directory, |path| {
        open(path)?.take(MAX_EXPANDED_SIZE + 1).read_to_end(&mut bytes)
    })?;
    text::within_limit(bytes.len()).map(|()| bytes)
}

pub(super) fn digest(arguments: &Arguments, directory: &Path) -> Result<Output<Sha256>> {
    let mut hasher = Sha256::new();
    at_path(arguments, directory, |path| io::copy(&mut open(path)?, &mut hasher))?;
    Ok(hasher.finalize())
}

pub(super) fn read_directory(arguments: &Arguments, directory: &Path) -> Result<Value> {
    let mut names: Vec<_> = at_path(arguments, directory, |path| {
        fs::read_dir(path)?.map(|entry| Ok(entry?.file_name())).collect()
    })?;
    names.sort();
    Ok(names.iter().map(|name| path_value(name.as_ref())).collect::<List>().into())
}

pub(super) fn path_value(path: &Path) -> Value {
    Value::from_bytes(path.as_os_str().as_encoded_bytes())
}

pub(super) fn media_type(path: &str) -> Value {
    mime_guess::from_path(path).first_raw().unwrap_or("application/octet-stream").into()
}

pub(super) fn file_asset(arguments: &Arguments, directory: &Path) -> Result<Value> {
    let hash = format_smolstr!("{:x}", digest(arguments, directory)?);
    Ok(Asset { source: AssetSource::Path(arguments.text(0)?), hash: Some(hash) }.into())
}

pub(super) fn string_asset(text: SmolStr) -> Value {
    let hash = format_smolstr!("{:x}", Sha256::digest(text.as_bytes()));
    Asset { source: AssetSource::Text(text), hash: Some(hash) }.into()
}

pub(super) fn remote_asset(uri: SmolStr) -> Value {
    Asset { source: AssetSource::Uri(uri), hash: None }.into()
}

pub(super) fn file_archive(arguments: &Arguments, directory: &Path) -> Result<Value> {
    at_path(arguments, directory, |path| fs::metadata(path))?;
    Ok(Archive { source: ArchiveSource::Path(arguments.text(0)?), hash: None }.into())
}

pub(super) fn remote_archive(uri: SmolStr) -> Value {
    Archive { source: ArchiveSource::Uri(uri), hash: None }.into()
}

pub(super) fn asset_archive(map: &Value) -> Result<Value> {
    let assets =
        map.as_object().ok_or_else(|| Fault::expected("a map of assets and archives", map))?;
    match assets.values().find(|value| !matches!(value.kind(), Kind::Asset(_) | Kind::Archive(_))) {
        Some(other) => Err(Fault::expected("an asset or an archive", other)),
        None => Ok(Archive { source: ArchiveSource::Assets(assets.clone()), hash: None }.into()),
    }
}
