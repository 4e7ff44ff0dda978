//! Showing and making a change to a user's file.

use std::fs;
use std::path::Path;
use std::time::Duration;

use anyhow::{Context, ensure};
use pcl::diagnostics::render::printable;
use similar::TextDiff;

/// Past this, a diff is still right but may not be the shortest.
const DIFF_TIME: Duration = Duration::from_secs(5);

/// Replaces the file at `path`, unless it no longer holds `before`.
pub(crate) fn write(path: &Path, before: &str, after: &str) -> anyhow::Result<()> {
    let replace = || {
        ensure!(fs::metadata(path)?.is_file(), "it is not a regular file");
        ensure!(fs::read(path)? == before.as_bytes(), "it changed after it was read");
        Ok(pcl::write_atomically(path, after.as_bytes())?)
    };
    replace().with_context(|| format!("cannot write `{}`", path.display()))
}

/// A unified diff for standard output: exact for `patch -p0`, or escaped if a terminal shows it.
pub(crate) fn diff(path: &Path, before: &str, after: &str) -> String {
    let name = path.to_string_lossy();
    // Unless a tab ends a name, `patch` takes its first space for the end.
    let name = printable(&name) + if name.contains(' ') { "\t" } else { "" };
    let diff = TextDiff::configure().timeout(DIFF_TIME).diff_lines(before, after);
    let text = diff.unified_diff().header(&name, &name).to_string();
    let color = super::output::stdout_has_color();
    if color || std::io::IsTerminal::is_terminal(&std::io::stdout()) {
        text.lines().map(|line| shown(line, color)).collect()
    } else {
        text
    }
}

fn shown(line: &str, color: bool) -> String {
    let text = line.split('\t').map(printable).collect::<Vec<_>>().join("\t");
    match line.as_bytes().first().filter(|_| color) {
        Some(b'+') => format!("\x1b[32m{text}\x1b[0m\n"),
        Some(b'-') => format!("\x1b[31m{text}\x1b[0m\n"),
        Some(b'@') => format!("\x1b[36m{text}\x1b[0m\n"),
        _ => text + "\n",
    }
}
