//! Where each directory of a program goes in a generated project.

use std::path::{Path, PathBuf};

use pcl::program::{ProgramId, Sources};
use pcl::{Checked, Files};

/// A place for each program of a [`Checked`], from the root program's directory.
///
/// A component keeps its place unless that is outside. Then it moves to `components/`, under the
/// same name, since its type is named after its directory.
pub(super) struct Layout(Vec<PathBuf>);

impl Layout {
    pub(super) fn new(checked: &Checked, files: &Files) -> Self {
        let real =
            |directory: &Path| files.identify(directory).unwrap_or_else(|_| directory.into());
        let root = real(checked.root().directory());
        let all: Vec<_> =
            checked.programs().map(|(_, program)| real(program.directory())).collect();
        let inside = |directory: &Path| Some(directory.strip_prefix(&root).ok()?.to_owned());
        let mut taken: Vec<_> = all.iter().filter_map(|directory| inside(directory)).collect();
        let place = |directory: &PathBuf| {
            inside(directory).unwrap_or_else(|| vacancy(directory, &mut taken))
        };
        Self(all.iter().map(place).collect())
    }

    pub(super) fn place(&self, program: ProgramId) -> &Path {
        &self.0[program.index()]
    }

    /// The path by which `user` finds `component`, unless `written` still leads there.
    pub(super) fn new_path(
        &self,
        user: ProgramId,
        written: &str,
        component: ProgramId,
    ) -> Option<String> {
        let (from, to) = (self.place(user), self.place(component));
        if follow(from, written).is_some_and(|end| end == to) {
            return None;
        }
        let ups = from.iter().map(|_| "..".into());
        let steps: Vec<_> = ups.chain(to.iter().map(|name| name.to_string_lossy())).collect();
        Some(steps.join("/"))
    }
}

fn vacancy(directory: &Path, taken: &mut Vec<PathBuf>) -> PathBuf {
    let name = directory.file_name().unwrap_or_default();
    let mut place = Path::new("components").join(name);
    for number in 2.. {
        if !taken.contains(&place) {
            break;
        }
        place = Path::new(&format!("components/{number}")).join(name);
    }
    taken.push(place.clone());
    place
}

/// Where `path` leads from `start`, if it stays inside.
fn follow(start: &Path, path: &str) -> Option<PathBuf> {
    Path::new(path).iter().try_fold(start.to_owned(), |mut place, step| {
        match step.to_str()? {
            "." => {}
            ".." => place.pop().then_some(())?,
            name => place.push(name),
        }
        Some(place)
    })
}
