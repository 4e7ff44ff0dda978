//! What every task of a run can see.

use std::collections::BTreeMap;
use std::path::Path;
use std::sync::Arc;

use pcl::diagnostics::Span;
use pcl::program::{Program, SchemaMember};
use pcl::types::Types;
use pcl_value::{SmolStr, Urn, Value};
use rustc_hash::{FxHashMap, FxHashSet};

use crate::convert::Schema;
use crate::monitor::{ProviderRef, ResourceOptions, SourcePosition};
use crate::{Evaluator, Settings};

pub(crate) struct Context<'a> {
    pub(crate) evaluator: &'a Evaluator<'a>,
    pub(crate) invokes_keep_marks: bool,
    /// The resources that the engine has reported as failed.
    pub(super) failed: FxHashSet<Urn>,
    /// Only resources that choose a provider or inherit one are here.
    routes: FxHashMap<Urn, Route>,
    paths: Vec<Arc<Path>>,
}

/// Who serves the methods of a resource.
#[derive(Clone, Default, PartialEq)]
pub(crate) struct Route {
    /// Its own providers over those of its ancestors, by package.
    pub(crate) providers: BTreeMap<SmolStr, ProviderRef>,
    pub(crate) version: Option<SmolStr>,
    pub(crate) plugin_download_url: Option<SmolStr>,
}

impl<'a> Context<'a> {
    pub(super) fn new(evaluator: &'a Evaluator<'a>, invokes_keep_marks: bool) -> Self {
        let paths =
            evaluator.checked.sources().iter().map(|(_, file)| file.path().into()).collect();
        Self {
            evaluator,
            invokes_keep_marks,
            failed: FxHashSet::default(),
            routes: FxHashMap::default(),
            paths,
        }
    }

    pub(crate) fn settings(&self) -> &'a Settings {
        &self.evaluator.settings
    }

    pub(crate) fn types(&self) -> &'a Types {
        self.evaluator.checked.types()
    }

    pub(crate) fn position(&self, span: Span) -> SourcePosition {
        let position = self.evaluator.checked.sources()[span.file].position(span.range.start);
        let path = Arc::clone(&self.paths[span.file.0 as usize]);
        SourcePosition { path, line: position.line, column: position.column }
    }

    /// A resource type or function that `program` uses, with its schema.
    pub(crate) fn member<'m, T>(
        &self,
        program: &'a Program,
        member: &'m Option<SchemaMember<T>>,
    ) -> Option<(Schema<'a>, &'m T)> {
        Schema::member(self.evaluator.checked, program, member)
    }

    /// A failed resource that leaves some part of `value` unknown.
    pub(crate) fn failed_dependency(&self, value: &Value) -> Option<Urn> {
        let marks =
            (!self.failed.is_empty() && value.holds_unknown()).then(|| value.all_marks())?;
        marks.dependencies().iter().find(|urn| self.failed.contains(urn)).cloned()
    }

    pub(crate) fn route(&self, urn: &Urn) -> Option<&Route> {
        self.routes.get(urn)
    }

    pub(super) fn add_route(&mut self, urn: &Urn, options: &ResourceOptions) {
        let inherited = options.parent.as_ref().and_then(|parent| self.route(parent));
        let mut providers = inherited.map(|route| route.providers.clone()).unwrap_or_default();
        providers.extend(options.providers.clone());
        providers.extend(
            options.provider.iter().map(|provider| (provider.package().into(), provider.clone())),
        );
        let (version, plugin_download_url) =
            (options.version.clone(), options.plugin_download_url.clone());
        let route = Route { providers, version, plugin_download_url };
        if route != Route::default() {
            self.routes.insert(urn.clone(), route);
        }
    }
}
