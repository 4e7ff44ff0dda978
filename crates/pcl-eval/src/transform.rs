//! Transforms: a library user's changes to every resource or invoke of a run.

use std::sync::Arc;

use pcl::schema;
use pcl_value::Object;

use crate::monitor::{
    InvokeOptions, InvokeRequest, ResourceKind, ResourceOptions, ResourceRequest,
};

/// A resource on its way to the monitor.
#[derive(Debug)]
pub struct ResourceTransform<'a> {
    /// The type token.
    pub token: &'a str,
    /// The name.
    pub name: &'a str,
    /// Who implements it.
    pub kind: ResourceKind,
    /// The inputs that its schema allows, if it has a schema.
    pub accepted: Option<&'a schema::Properties>,
    /// The inputs, already converted by the schema. A component's program sees the changes.
    pub inputs: &'a mut Object,
    /// The options.
    pub options: &'a mut ResourceOptions,
}

/// An invoke on its way to the monitor.
#[derive(Debug)]
pub struct InvokeTransform<'a> {
    /// The function's token.
    pub token: &'a str,
    /// The arguments, already converted by the schema.
    pub arguments: &'a mut Object,
    /// The options.
    pub options: &'a mut InvokeOptions,
}

type ChangeResource<'a> = dyn Fn(&mut ResourceTransform<'_>) + Send + Sync + 'a;
type ChangeInvoke<'a> = dyn Fn(&mut InvokeTransform<'_>) + Send + Sync + 'a;

#[derive(Default)]
pub(crate) struct Transforms<'a> {
    pub(crate) resources: Vec<Box<ChangeResource<'a>>>,
    pub(crate) invokes: Vec<Box<ChangeInvoke<'a>>>,
}

impl Transforms<'_> {
    pub(crate) fn apply_to_resource(
        &self,
        request: &mut ResourceRequest,
        accepted: Option<&schema::Properties>,
    ) {
        let ResourceRequest { token, name, kind, inputs, options, .. } = request;
        for transform in &self.resources {
            let options = Arc::make_mut(options);
            transform(&mut ResourceTransform {
                token,
                name,
                kind: *kind,
                accepted,
                inputs,
                options,
            });
        }
    }

    pub(crate) fn apply_to_invoke(&self, request: &mut InvokeRequest) {
        let InvokeRequest { token, arguments, options, .. } = request;
        for transform in &self.invokes {
            transform(&mut InvokeTransform { token, arguments, options });
        }
    }
}
