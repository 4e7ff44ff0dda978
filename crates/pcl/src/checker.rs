//! From files to a checked program.

use std::path::Path;
use std::sync::Arc;

use pcl_binder::{Checked, Diagnosed, Fragment, Join, Options};
use pcl_diagnostics::Code;
use pcl_schema::Loader;

use crate::project::Project;
use crate::schemas::{SchemaPaths, Schemas};
use crate::siblings::point_to_declarations;
use crate::{Error, Files, Settings, Unit};

/// Checks programs against schemas that it loads once.
///
/// One checker serves any number of programs and threads, and its clones share the schemas. The
/// default finds schemas only in each program's `schemas` folder, and keeps no cache.
#[derive(Clone)]
pub struct Checker {
    packages: Packages,
    settings: Settings,
}

#[derive(Clone)]
enum Packages {
    Searched(Schemas),
    Given(Arc<dyn Loader>),
}

/// What would silently drop a resource or a secret mark from a stack that is deployed.
const ALWAYS_DENIED_WHEN_RUN: [Code; 2] = [Code::UnknownBlock, Code::UnknownAttribute];

impl Default for Checker {
    fn default() -> Self {
        Self::new(Schemas::default())
    }
}

impl Checker {
    /// A checker that finds schemas on disk.
    pub fn new(schemas: Schemas) -> Self {
        Self { packages: Packages::Searched(schemas), settings: Settings::default() }
    }

    /// A checker that finds and caches schemas as the `pcl` command does without `--schema`.
    pub fn from_env() -> Self {
        // Only an explicit path can be refused, and there is none.
        Self::new(Schemas::new(SchemaPaths::from_env(Vec::new())).unwrap_or_default())
    }

    /// A checker that gets every schema from `loader`, such as a [`MemoryLoader`](pcl_schema::MemoryLoader).
    pub fn with_loader(loader: impl Loader + 'static) -> Self {
        Self::with_shared_loader(Arc::new(loader))
    }

    /// A checker that gets every schema from a loader that others use too.
    pub fn with_shared_loader(loader: Arc<dyn Loader>) -> Self {
        Self { packages: Packages::Given(loader), settings: Settings::default() }
    }

    /// Sets what overrides each project's own settings.
    #[must_use]
    pub fn settings(self, settings: Settings) -> Self {
        Self { settings, ..self }
    }

    /// Checks the program at `path` on disk. [`Files::unit`] says what a path stands for.
    pub fn check(&self, path: impl AsRef<Path>) -> Result<Checked, Error> {
        self.check_in(&Files::disk(), path)
    }

    /// Checks the program at `path` in `files`.
    pub fn check_in(&self, files: &Files, path: impl AsRef<Path>) -> Result<Checked, Error> {
        Ok(self.check_unit(files, files.unit(path.as_ref())?))
    }

    /// Checks a program that has been read. Its components are read from `files`.
    pub fn check_unit(&self, files: &Files, unit: Unit) -> Checked {
        let project = unit.project.as_deref();
        let (loader, options) = (self.loader(&unit.directory, project), self.options(project));
        let mut checked = pcl_binder::check(&unit.directory, unit.sources, files, loader, &options);
        if unit.is_alone {
            let sources = checked.sources().clone();
            point_to_declarations(files, &unit.directory, &sources, checked.diagnostics_mut());
        }
        checked
    }

    /// The diagnostics of [`Checker::check_unit`] alone, which a second core helps to find.
    pub fn diagnose_unit(&self, files: &Files, unit: Unit, join: Join) -> Diagnosed {
        let Unit { directory, sources, project, is_alone, .. } = unit;
        let (loader, options) =
            (self.loader(&directory, project.as_deref()), self.options(project.as_deref()));
        let mut found = pcl_binder::diagnose(&directory, sources, files, loader, &options, join);
        if is_alone {
            let sources = found.sources().clone();
            point_to_declarations(files, &directory, &sources, found.diagnostics_mut());
        }
        found
    }

    /// Checks one expression, or a bare list of inputs, with names that the caller supplies.
    pub fn check_fragment(&self, fragment: Fragment<'_>) -> Checked {
        pcl_binder::check_fragment(fragment, self.loader(Path::new(""), None), &self.options(None))
    }

    /// Where the program in `directory` gets its schemas.
    pub fn loader(&self, directory: &Path, project: Option<&Project>) -> Arc<dyn Loader> {
        match &self.packages {
            Packages::Searched(schemas) => {
                schemas.loader(directory, project.map(|project| &*project.root))
            }
            Packages::Given(loader) => Arc::clone(loader),
        }
    }

    /// The options for a program of `project`: its settings, under the checker's.
    pub fn options(&self, project: Option<&Project>) -> Options {
        let mut options = Options::default();
        project.inspect(|project| project.settings.apply(&mut options));
        self.settings.apply(&mut options);
        if project.is_some_and(Project::runs_pcl) {
            options.deny.extend(ALWAYS_DENIED_WHEN_RUN);
        }
        options
    }

    /// The schemas on disk, unless the checker was given a loader.
    pub fn schemas(&self) -> Option<&Schemas> {
        match &self.packages {
            Packages::Searched(schemas) => Some(schemas),
            Packages::Given(_) => None,
        }
    }

    /// Writes the schema cache now. It is also written when the last clone is dropped.
    pub fn save_cache(&self) {
        self.schemas().inspect(|schemas| schemas.save_cache());
    }
}
