//! The packages that a program describes and uses.

use std::sync::Arc;

use indexmap::IndexMap;
use pcl_diagnostics::{Code, Diagnostic, Span};
use pcl_schema::{LoadError, Loader, Package, PackageRequest};
use rustc_hash::FxBuildHasher;
use smol_str::SmolStr;

use crate::binder::Binder;
use crate::{PackageId, PackageUse};

/// The packages of one program, by name, in order of first mention.
#[derive(Default)]
pub(crate) struct Packages(IndexMap<SmolStr, Entry, FxBuildHasher>);

struct Entry {
    request: PackageRequest,
    block: Option<Span>,
    loaded: Option<Result<Arc<Package>, LoadError>>,
}

impl Packages {
    /// Records a `package` block, or returns the earlier one for the same package.
    pub(crate) fn describe(
        &mut self,
        request: PackageRequest,
        block: Span,
    ) -> Option<(&PackageRequest, Span)> {
        let entry = self.0.entry(request.name.clone()).or_insert(Entry {
            request,
            block: Some(block),
            loaded: None,
        });
        entry.block.filter(|&first| first != block).map(|first| (&entry.request, first))
    }

    /// The package called `name`, as its block describes it if it has one.
    pub(crate) fn load(
        &mut self,
        name: &str,
        loader: &dyn Loader,
    ) -> Result<(PackageId, Arc<Package>), LoadError> {
        let index = self.0.get_index_of(name).unwrap_or_else(|| {
            let entry =
                Entry { request: PackageRequest::new(name, None), block: None, loaded: None };
            self.0.insert_full(name.into(), entry).0
        });
        let Entry { request, loaded, .. } = &mut self.0[index];
        let package = loaded.get_or_insert_with(|| request.load(loader)).clone()?;
        Ok((PackageId::new(index), package))
    }

    pub(crate) fn request(&self, id: PackageId) -> &PackageRequest {
        &self.0[id.index()].request
    }

    pub(crate) fn finish(self) -> Vec<PackageUse> {
        let entries = self.0.into_values();
        entries
            .map(|Entry { request, block, loaded }| PackageUse {
                request,
                block,
                schema: loaded.and_then(Result::ok),
            })
            .collect()
    }
}

impl Binder<'_> {
    /// The finding for a package or member that `span` needs and that cannot be loaded.
    pub(crate) fn load_failure(&self, error: LoadError, span: Span) -> Diagnostic {
        let message = error.to_string();
        let (request, notes, help) = match error {
            LoadError::Missing { request, notes, help } => (request, notes, help),
            LoadError::Broken(error) => {
                let diagnostic = Diagnostic::new(Code::InvalidSchema, message.clone())
                    .primary(span, "needed here");
                return if diagnostic.message == message {
                    diagnostic
                } else {
                    diagnostic.note(error.to_string())
                };
            }
        };
        let diagnostic =
            Diagnostic { notes, help, ..Diagnostic::new(Code::MissingPackage, message) };
        let available = self.types.loader().available();
        let names = available.iter().map(SmolStr::as_str).chain(["pulumi"]);
        match self
            .reporter
            .closest(&request.name, names)
            .filter(|_| !available.contains(&request.name))
        {
            Some(meant) => {
                diagnostic.primary(span, format!("did you mean the package `{}`?", meant.name))
            }
            None => diagnostic.primary(span, "needed here"),
        }
    }

    /// Reports the schema types that were reached on behalf of `span` and could not be loaded.
    pub(crate) fn report_load_errors(
        &mut self,
        errors: impl Iterator<Item = LoadError>,
        span: Span,
    ) {
        for error in errors {
            self.report_excusable(
                self.load_failure(error, span),
                self.lenient.skip_resource_checks,
            );
        }
    }
}
