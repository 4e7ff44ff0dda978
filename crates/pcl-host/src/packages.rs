//! The packages that a program needs, found without loading any schema.

use std::collections::BTreeMap;
use std::path::Path;

use pcl::schema::PackageRequest;
use pcl::{Checked, Files};

use crate::grpc::Status;
use crate::program::Location;
use crate::proto::Parameterization;
use crate::proto::field::{filled, text};
use crate::proto::language::{
    DependenciesRequest, DependenciesResponse, Dependency, PackageDependency, ProgramInfo,
    ProgramRequest, RequiredPackages, RequiredPluginsRequest,
};
use crate::{check, plugin};

/// Answers `GetRequiredPackages`.
pub(crate) fn required_packages(request: ProgramRequest) -> Result<RequiredPackages, Status> {
    let packages = needed(request.info.as_ref())?.iter().map(dependency).collect();
    Ok(RequiredPackages { packages })
}

/// Answers `GetRequiredPlugins`. One plugin may be the base of several packages.
pub(crate) fn required_plugins(
    request: RequiredPluginsRequest,
) -> Result<RequiredPackages, Status> {
    let mut packages = Vec::new();
    for request in needed(request.info.as_ref())? {
        let plugin = PackageDependency { parameterization: None, ..dependency(&request) };
        if !packages.contains(&plugin) {
            packages.push(plugin);
        }
    }
    Ok(RequiredPackages { packages })
}

/// Answers `GetProgramDependencies`. A program depends on nothing but its packages.
pub(crate) fn dependencies(request: DependenciesRequest) -> Result<DependenciesResponse, Status> {
    let describe = |package: PackageRequest| Dependency {
        name: package.name.to_string(),
        version: text(&package.version),
    };
    let dependencies = needed(request.info.as_ref())?.into_iter().map(describe).collect();
    Ok(DependenciesResponse { dependencies })
}

/// The packages of a program, or of a plugin's components, in order of their names.
///
/// Mistakes in the program are left for `Run` to report, with their source lines.
fn needed(info: Option<&ProgramInfo>) -> Result<Vec<PackageRequest>, Status> {
    let location = Location::new(info)?;
    let directories = if plugin::is_plugin(&location) {
        plugin::component_directories(&location.directory)?
    } else {
        vec![location.directory]
    };
    let mut by_name = BTreeMap::<_, Vec<PackageRequest>>::new();
    for directory in directories {
        for request in requests(&check::outline(&Files::disk(), &directory)) {
            let variants = by_name.entry(request.name.clone()).or_default();
            if !variants.contains(request) {
                variants.push(request.clone());
            }
        }
    }
    Ok(by_name.into_values().flat_map(prefer_pinned).collect())
}

/// What the `package` blocks in `directory` describe, which serves for the components that have none.
pub(crate) fn described(directory: &Path) -> Vec<PackageRequest> {
    let checked = check::outline(&Files::disk(), directory);
    let with_block = checked.root().packages().filter(|(_, used)| used.block.is_some());
    with_block.map(|(_, used)| used.request.clone()).collect()
}

fn requests(checked: &Checked) -> impl Iterator<Item = &PackageRequest> {
    let uses = checked.programs().flat_map(|(_, program)| program.packages());
    uses.map(|(_, used)| &used.request).filter(|request| request.name != "pulumi")
}

/// Any version serves a use that names none, so a pinned one spares the engine a search.
fn prefer_pinned(mut variants: Vec<PackageRequest>) -> Vec<PackageRequest> {
    if variants.len() > 1 {
        variants.retain(|request| *request != PackageRequest::new(request.name.clone(), None));
    }
    variants
}

/// `request` as the engine names it: by its plugin, and the parameters that make the package.
pub(crate) fn dependency(request: &PackageRequest) -> PackageDependency {
    let (name, version) = (request.name.to_string(), text(&request.version));
    let plugin = PackageDependency {
        kind: "resource".into(),
        server: text(&request.download_url),
        ..PackageDependency::default()
    };
    match &request.parameterization {
        None => PackageDependency { name, version, ..plugin },
        Some(base) => PackageDependency {
            name: base.base_name.to_string(),
            version: text(&base.base_version),
            parameterization: Some(Parameterization { name, version, value: base.value.clone() }),
            ..plugin
        },
    }
}

/// The reverse of [`dependency`].
pub(crate) fn request(dependency: PackageDependency) -> PackageRequest {
    let version = pcl::schema::parse_version(&dependency.version);
    let download_url = filled(dependency.server);
    let Some(derived) = dependency.parameterization.or(dependency.extension) else {
        return PackageRequest { download_url, ..PackageRequest::new(dependency.name, version) };
    };
    PackageRequest {
        name: derived.name.into(),
        version: pcl::schema::parse_version(&derived.version),
        download_url,
        parameterization: Some(pcl::schema::Parameterization {
            base_name: dependency.name.into(),
            base_version: version,
            value: derived.value,
        }),
    }
}
