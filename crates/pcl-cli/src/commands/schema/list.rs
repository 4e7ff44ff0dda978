//! `pcl schema list`

use std::path::PathBuf;

use anyhow::ensure;
use pcl::schemas::{Found, Listing};

use crate::shared::Outcome;
use crate::shared::flags::SchemaFlags;

/// List the places that are searched for schemas, in order, and what each holds
///
/// The first place that has a package wins, with its highest version unless the program pins one.
#[derive(clap::Args)]
pub(crate) struct Arguments {
    /// The directory of the program for which to search
    #[arg(default_value = ".")]
    directory: PathBuf,

    #[command(flatten)]
    flags: SchemaFlags,
}

pub(super) fn run(Arguments { directory, flags }: Arguments) -> Outcome {
    ensure!(directory.is_dir(), "`{}` is not a directory", directory.display());
    let places = flags.schemas()?.list(&directory, super::project_root(&directory)?.as_deref());
    super::print(places.iter().flat_map(lines))
}

fn lines(place: &Listing) -> Vec<String> {
    let mut lines = vec![format!("{} ({})", place.path.display(), place.source)];
    match &place.packages {
        Ok(found) if found.is_empty() => lines.push("  no schemas".into()),
        Ok(found) => lines.extend(super::table(&Vec::from_iter(found.iter().map(row)))),
        Err(error) => lines.push(format!("  cannot be read: {}", error.cause)),
    }
    lines
}

fn row(found: &Found) -> [String; 3] {
    let version = found.version.as_ref().map_or("-".into(), ToString::to_string);
    let file = found.path.file_name().unwrap_or_default().to_string_lossy();
    [found.name.to_string(), version, file.into()]
}
