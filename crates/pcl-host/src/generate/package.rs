//! `GeneratePackage`, `Pack` and `Link`. A package's SDK in PCL is its `package` block.

use std::io::ErrorKind;
use std::path::Path;

use pcl::diagnostics::SourceMap;
use pcl::schema::{Package, PackageRequest};
use pcl::{Files, Source};

use super::draft::{Draft, block};
use super::output::{Output, relative, write};
use crate::grpc::Status;
use crate::program::{Location, absolute};
use crate::proto::language::{
    GeneratePackageRequest, GenerateResponse, LinkRequest, LinkResponse, PackRequest, PackResponse,
};
use crate::{check, packages, report};

/// The file of an SDK.
const SDK_FILE: &str = "package.pp";

/// Answers `GeneratePackage`.
pub(crate) fn package(request: GeneratePackageRequest) -> Result<GenerateResponse, Status> {
    let directory = absolute("package directory", &request.directory)?;
    let schema = Package::from_bytes("the schema", request.schema)
        .map_err(|error| Status::invalid_argument(error.to_string()))?;
    let mut files = Output::default();
    for (name, contents) in request.extra_files {
        files.insert(relative("extra file", &name)?, contents);
    }
    files.insert(SDK_FILE.into(), block(&describe(&schema)).into_bytes());
    write(&files, &directory)?;
    Ok(GenerateResponse::default())
}

/// The request that loads `schema` again.
pub(super) fn describe(schema: &Package) -> PackageRequest {
    PackageRequest {
        name: schema.name().into(),
        version: schema.version().cloned(),
        download_url: schema.download_url().map(Into::into),
        parameterization: schema.parameterization().cloned(),
    }
}

/// Answers `Pack`. The artifact is one file, `NAME-VERSION.pp`.
pub(crate) fn pack(request: PackRequest) -> Result<PackResponse, Status> {
    let package = read_sdk(&absolute("package directory", &request.package_directory)?)?;
    let destination = absolute("destination directory", &request.destination_directory)?;
    let name = relative("package name", &format!("{package}.pp").replace('@', "-"))?;
    let artifact_path = destination.join(&name).display().to_string();
    write(&Output::from_iter([(name, block(&package).into_bytes())]), &destination)?;
    Ok(PackResponse { artifact_path })
}

/// The package that an SDK's directory, or the artifact packed from it, describes.
pub(super) fn read_sdk(path: &Path) -> Result<PackageRequest, Status> {
    let file = if path.is_dir() { path.join(SDK_FILE) } else { path.into() };
    let refuse = |cause: &str| {
        Status::invalid_argument(format!("cannot use the SDK `{}`: {cause}", file.display()))
    };
    let text = std::fs::read_to_string(&file).map_err(|error| refuse(&error.to_string()))?;
    let checked = check::outline(&Files::memory().with(SDK_FILE, text), Path::new(""));
    let described = checked.root().packages().find(|(_, used)| used.block.is_some());
    let (_, used) = described
        .filter(|_| !checked.has_errors())
        .ok_or_else(|| refuse("it holds no valid `package` block"))?;
    Ok(used.request.clone())
}

/// Refuses a file that does not parse, since the program does not hold all that is in it.
fn require_intact(directory: &Path, name: &Path) -> Result<(), Status> {
    let path = directory.join(name);
    let bytes = match Files::disk().read(&path) {
        Err(error) if error.kind() == ErrorKind::NotFound => return Ok(()),
        bytes => bytes.map_err(|error| error.to_string()),
    };
    let mut sources = SourceMap::default();
    match &(Source { path, bytes }).parse(&mut sources).diagnostics[..] {
        [] => Ok(()),
        problems => Err(Status::failed_precondition(report::errors(&sources, problems, directory))),
    }
}

/// Answers `Link`: gives the program a `package` block for each package, in place of any it has.
pub(crate) fn link(request: LinkRequest) -> Result<LinkResponse, Status> {
    let location = Location::new(request.info.as_ref())?;
    let linked = request.packages.into_iter().map(|linked| match linked.package {
        Some(package) => Ok(packages::request(package)),
        None => read_sdk(&location.root.join(linked.path)),
    });
    let linked = linked.collect::<Result<Vec<_>, _>>()?;
    let checked = check::outline(&Files::disk(), &location.directory);
    let mut draft = Draft::new(&checked, checked.root());
    linked.iter().for_each(|package| draft.pin(package));
    let changed = draft
        .finish()
        .filter(|file| file.is_changed)
        .map(|file| (file.name, file.text.into_bytes()));
    let changed: Output = changed.collect();
    changed.keys().try_for_each(|name| require_intact(&location.directory, name))?;
    write(&changed, &location.directory)?;
    let usage = |package: &PackageRequest| {
        format!(
            "You can now use its resources and functions by their tokens, as in `resource example \"{}:index:Type\" {{}}`.\n",
            package.name
        )
    };
    Ok(LinkResponse { import_instructions: linked.iter().map(usage).collect() })
}
