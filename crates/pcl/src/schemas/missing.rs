//! What to tell someone whose package has no schema.

use std::collections::BTreeSet;

use pcl_schema::{LoadError, PackageRequest};

use super::Listing;

/// The error for a package that none of `places` has.
pub(super) fn missing(request: &PackageRequest, places: &[Listing]) -> LoadError {
    let looked: Vec<_> = places.iter().map(|place| format!("`{}`", place.path.display())).collect();
    let mut notes = vec![format!("looked in {}", looked.join(", "))];
    let unreadable = places.iter().filter_map(|place| place.packages.as_ref().err());
    notes.extend(unreadable.map(|error| format!("cannot read {error}")));
    notes.extend(other_versions(request, places));
    LoadError::Missing { request: Box::new(request.clone()), notes, help: Some(help(request)) }
}

fn other_versions(request: &PackageRequest, places: &[Listing]) -> Option<String> {
    let found = places.iter().flat_map(|place| place.packages.iter().flatten());
    let named = found.filter(|found| found.name == request.name);
    let versions: BTreeSet<_> = named.filter_map(|found| found.version.as_ref()).collect();
    let versions: Vec<_> = versions.into_iter().map(ToString::to_string).collect();
    let note = || format!("found `{}` only at {}", request.name, versions.join(", "));
    (request.version.is_some() && !versions.is_empty()).then(note)
}

fn help(request: &PackageRequest) -> String {
    let argument = request.parameterization.as_ref().map_or(request.to_string(), |base| {
        let base = PackageRequest::new(base.base_name.clone(), base.base_version.clone());
        format!("{base} -- PARAMETERS")
    });
    format!("run `pcl schema add {argument}` to get it, or pass a schema file with `--schema`")
}
