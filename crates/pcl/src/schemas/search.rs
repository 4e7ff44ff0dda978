//! The search for a package on behalf of one program: the first place that has it wins.

use std::fmt;
use std::io::ErrorKind;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use pcl_schema::{LoadError, Loader, Package, PackageRequest, SchemaError, Version};
use smol_str::SmolStr;

use super::folder::{Contents, FileName};
use super::library::Library;
use super::missing::missing;

pub(super) struct Search {
    library: Arc<Library>,
    /// The `schemas` folders beside the program and its `Pulumi.yaml`.
    local: Vec<PathBuf>,
}

/// Why a place is searched.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Source {
    /// `--schema` names it.
    Explicit,
    /// `PCL_SCHEMA_PATH` names it.
    Environment,
    /// It is beside the program or its `Pulumi.yaml`.
    Project,
    /// `pcl schema add` fills it.
    Store,
    /// Pulumi fills it.
    Pulumi,
}

/// A file or folder that is searched, and the packages in it.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Listing {
    /// Why it is searched.
    pub source: Source,
    /// Where it is.
    pub path: PathBuf,
    /// Its packages by name, highest version first; or why it cannot be read.
    pub packages: Result<Vec<Found>, SchemaError>,
}

/// A schema on disk.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Found {
    /// The package's name.
    pub name: SmolStr,
    /// Its version, if the file's name or the schema gives one.
    pub version: Option<Version>,
    /// The file.
    pub path: PathBuf,
}

type Outcome = Option<Result<Arc<Package>, SchemaError>>;

impl Search {
    pub(super) fn new(library: Arc<Library>, directory: &Path, root: Option<&Path>) -> Self {
        let directories = [Some(directory), root.filter(|&root| root != directory)];
        let local = directories.into_iter().flatten().map(|path| path.join("schemas")).collect();
        Self { library, local }
    }

    pub(super) fn list(&self) -> Vec<Listing> {
        let listing = |(source, path): (Source, &Path)| Listing {
            source,
            path: path.into(),
            packages: self.packages_at(source, path),
        };
        self.places().map(listing).collect()
    }

    fn places(&self) -> impl Iterator<Item = (Source, &Path)> {
        let paths = &self.library.paths;
        let lists = [
            (Source::Explicit, &paths.explicit),
            (Source::Environment, &paths.environment),
            (Source::Project, &self.local),
        ];
        let listed = lists.into_iter();
        listed
            .flat_map(|(source, list)| list.iter().map(move |path| (source, path.as_path())))
            .chain(paths.store.iter().map(|store| (Source::Store, store.directory())))
            .chain(paths.pulumi.iter().map(|path| (Source::Pulumi, path.as_path())))
    }

    fn packages_at(&self, source: Source, path: &Path) -> Result<Vec<Found>, SchemaError> {
        match &*self.library.contents(path) {
            Contents::File if source.may_be_a_file() => {
                let package = self.library.package(path)?;
                let (name, version) = (package.name().into(), package.version().cloned());
                Ok(vec![Found { name, version, path: path.into() }])
            }
            Contents::Folder(files) => Ok(Vec::from_iter(files.iter().map(|(name, path)| Found {
                name: name.package.clone(),
                version: name.version.clone(),
                path: path.clone(),
            }))),
            Contents::File | Contents::Unreadable(ErrorKind::NotFound) => Ok(Vec::new()),
            Contents::Unreadable(cause) => Err(SchemaError::new(&path.to_string_lossy(), cause)),
        }
    }

    fn find_at(&self, source: Source, path: &Path, request: &PackageRequest) -> Outcome {
        match &*self.library.contents(path) {
            Contents::File if source.may_be_a_file() => {
                let found = self.in_file(path, request)?;
                Some(found.map(|package| self.file_at_version(source, package, request)))
            }
            Contents::Folder(files) => {
                files.iter().find_map(|(name, path)| self.in_folder(name, path, request))
            }
            Contents::File | Contents::Unreadable(_) => None,
        }
    }

    /// A file that was named holds the package that its `name` field says.
    fn in_file(&self, path: &Path, request: &PackageRequest) -> Outcome {
        let is_another = |name: FileName| name.version.is_some() && name.package != request.name;
        match self.library.package(path) {
            Ok(package) => (package.name() == request.name).then_some(Ok(package)),
            // To go on to a later place would hide that the intended schema is broken.
            Err(error) => (!FileName::of(path).is_some_and(is_another)).then_some(Err(error)),
        }
    }

    /// A named file serves any version, but gives way to one beside it that has the pinned one.
    fn file_at_version(
        &self,
        source: Source,
        first: Arc<Package>,
        request: &PackageRequest,
    ) -> Arc<Package> {
        let Some(pinned) = &request.version else { return first };
        self.places()
            .filter(|&(other, path)| {
                other == source && *self.library.contents(path) == Contents::File
            })
            .filter_map(|(_, path)| self.in_file(path, request)?.ok())
            .find(|package| package.version() == Some(pinned))
            .unwrap_or(first)
    }

    /// A file in a folder is opened only if its name fits, and asked only what the name leaves open.
    fn in_folder(&self, name: &FileName, path: &Path, request: &PackageRequest) -> Outcome {
        let is_named = |package: &SmolStr, version: &Option<Version>| {
            name.package == *package && agree(name.version.as_ref(), version.as_ref())
        };
        // Pulumi files a parameterized package under its base provider's name.
        let base = request.parameterization.as_ref().filter(|_| name.is_hashed);
        let under_base = base.is_some_and(|base| is_named(&base.base_name, &base.base_version));
        if !(is_named(&request.name, &request.version) || under_base) {
            return None;
        }
        let found = self.library.package(path);
        let fits = |package: &Arc<Package>| {
            let version_is_open = under_base || name.version.is_none();
            (!name.is_hashed || package.name() == request.name)
                && (!version_is_open || agree(package.version(), request.version.as_ref()))
        };
        found.as_ref().map_or(true, fits).then_some(found)
    }
}

/// Whether two versions are the same, if both are known.
fn agree(a: Option<&Version>, b: Option<&Version>) -> bool {
    a.zip(b).is_none_or(|(a, b)| a == b)
}

impl Loader for Search {
    fn load(&self, request: &PackageRequest) -> Result<Arc<Package>, LoadError> {
        let found = self.places().find_map(|(source, path)| self.find_at(source, path, request));
        Ok(found.ok_or_else(|| missing(request, &self.list()))??)
    }

    fn available(&self) -> Vec<SmolStr> {
        let found = self.list().into_iter().flat_map(|place| place.packages.unwrap_or_default());
        let mut names: Vec<SmolStr> = found.map(|found| found.name).collect();
        names.sort();
        names.dedup();
        names
    }
}

impl Source {
    fn may_be_a_file(self) -> bool {
        matches!(self, Self::Explicit | Self::Environment)
    }
}

impl fmt::Display for Source {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(match self {
            Self::Explicit => "--schema",
            Self::Environment => "PCL_SCHEMA_PATH",
            Self::Project => "project",
            Self::Store => "store",
            Self::Pulumi => "Pulumi",
        })
    }
}
