//! Help for a file that was checked alone and uses a name from a file beside it.

use std::path::{Path, PathBuf};
use std::sync::Arc;

use pcl_binder::Options;
use pcl_diagnostics::{Code, Diagnostic, FileId, SourceMap};
use pcl_schema::MemoryLoader;
use rustc_hash::FxHashMap;
use smol_str::SmolStr;

use crate::Files;
use crate::files::or_current;

/// A directory with more files is a collection of separate programs, and each would read them all.
const MOST_SIBLINGS: usize = 200;

/// Rewrites the help of each unknown name that a sibling of the root's one file declares.
pub(crate) fn point_to_declarations(
    files: &Files,
    directory: &Path,
    sources: &SourceMap,
    diagnostics: &mut [Diagnostic],
) {
    // The root is read before its components.
    let unknown = |found: &Diagnostic| {
        found.span().filter(|span| found.code == Code::UnknownName && span.file == FileId(0))
    };
    if !diagnostics.iter().any(|found| unknown(found).is_some()) {
        return;
    }
    let declared = declared_beside(files, directory, sources);
    let directory = or_current(directory).display();
    for found in diagnostics {
        if let Some(path) = unknown(found).and_then(|span| declared.get(sources.text(span))) {
            let path = path.display();
            found.help = Some(format!(
                "`{path}` declares it; to have every file in scope, name the directory `{directory}`"
            ));
            found.fixes.clear();
        }
    }
}

fn declared_beside(
    files: &Files,
    directory: &Path,
    read: &SourceMap,
) -> FxHashMap<SmolStr, PathBuf> {
    let mut siblings = files
        .list(directory)
        .ok()
        .filter(|listing| listing.source_count() <= MOST_SIBLINGS)
        .unwrap_or_default()
        .read(directory);
    siblings.retain(|sibling| read.iter().all(|(_, file)| file.path() != sibling.path));
    // Only names are wanted, so neither schemas nor components are loaded.
    let no_schemas = Arc::new(MemoryLoader::default());
    let checked =
        pcl_binder::check(directory, siblings, &Files::memory(), no_schemas, &Options::default());
    let nodes = checked.root().nodes();
    nodes
        .map(|(_, node)| (node.name.text.clone(), checked.sources()[node.span.file].path().into()))
        .collect()
}
