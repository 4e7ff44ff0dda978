//! The options that a resource's schema implies, worked out once for each type.

use std::sync::Arc;

use pcl::schema::{self, Member, Properties, TypeKind};
use pcl_value::{SmolStr, Urn};
use rustc_hash::FxHashMap;
use smol_str::format_smolstr;

use crate::convert::Schema;
use crate::convert::output::innermost;
use crate::descend;
use crate::monitor::ResourceOptions;

/// By the address of the type, which the checked program keeps alive.
#[derive(Default)]
pub(crate) struct ImpliedOptions(FxHashMap<usize, Arc<ResourceOptions>>);

impl ImpliedOptions {
    /// The options of a resource under `parent` that sets none.
    pub(super) fn of(
        &mut self,
        (schema, resource): (Schema<'_>, &schema::Resource),
        parent: &Urn,
    ) -> Arc<ResourceOptions> {
        let options = self.0.entry(std::ptr::from_ref(resource).addr()).or_insert_with(|| {
            let secrets = resource.outputs.iter().filter(|output| output.secret);
            Arc::new(ResourceOptions {
                additional_secret_outputs: secrets.map(|output| output.name.clone()).collect(),
                replace_on_changes: PathFinder::default().properties(schema, &resource.outputs),
                ..ResourceOptions::default()
            })
        });
        if options.parent.as_ref() != Some(parent) {
            Arc::make_mut(options).parent = Some(parent.clone());
        }
        Arc::clone(options)
    }
}

/// Finds the paths of the properties that are marked `replaceOnChanges`. Those inside a named type
/// are empty while it is being walked, which ends cycles.
#[derive(Default)]
struct PathFinder(FxHashMap<SmolStr, Vec<SmolStr>>);

impl PathFinder {
    fn properties(&mut self, schema: Schema<'_>, properties: &Properties) -> Vec<SmolStr> {
        let mut paths = Vec::new();
        for property in properties {
            let (inner, suffix) = innermost(&property.ty.kind);
            let prefix = || format_smolstr!("{}{}", property.name, suffix.concat());
            if property.replace_on_changes {
                paths.push(prefix());
            } else if let Some(inner) = inner {
                paths.extend(
                    self.named(schema, inner)
                        .iter()
                        .map(|path| format_smolstr!("{}.{path}", prefix())),
                );
            }
        }
        paths
    }

    fn named(&mut self, schema: Schema<'_>, ty: &TypeKind) -> Vec<SmolStr> {
        let TypeKind::Reference(reference) = ty else { return Vec::new() };
        if let Some(paths) = self.0.get(&reference.token) {
            return paths.clone();
        }
        self.0.insert(reference.token.clone(), Vec::new());
        let paths = schema.resolve(reference, |schema, member| match member {
            Member::Object(ty) => descend(|| self.properties(schema, &ty.properties)),
            _ => Vec::new(),
        });
        self.0.insert(reference.token.clone(), paths.clone().unwrap_or_default());
        paths.unwrap_or_default()
    }
}
