//! What a preview has recorded, as a list and as one value.

use std::sync::Arc;

use pcl_value::{List, Object, Urn, Value};
use rustc_hash::FxHashMap;

use super::Preview;
use crate::monitor::{ResourceKind, ResourceOptions, ResourceRequest};
use crate::{Outcome, UnknownRange};

/// A resource, read or component of a previewed program.
#[derive(Clone, Debug)]
pub struct Declared {
    /// Its identity.
    pub urn: Urn,
    /// Its type, name, inputs and options.
    pub request: ResourceRequest,
    /// What it stands for.
    pub instances: Instances,
}

/// What a [`Declared`] stands for.
#[derive(Clone, Debug)]
pub enum Instances {
    /// One resource or component of the stack.
    Managed,
    /// One resource that is read, by this id.
    Read(Value),
    /// A block whose `range` is unknown. It has no inputs, and no option but its parent.
    Unknown,
}

impl Preview {
    /// Takes all that the run of `outcome` declared below the root, in source order.
    pub fn take_declared(&self, outcome: &Outcome) -> Vec<Declared> {
        let mut declared = std::mem::take(&mut self.state().declared);
        declared.retain(|declared| Some(&declared.urn) != outcome.urn.as_ref());
        declared.extend(outcome.unknown_ranges.iter().map(|range| self.unknown_block(range)));
        declared.sort_by(|a, b| a.request.position.cmp(&b.request.position));
        declared
    }

    fn unknown_block(&self, range: &UnknownRange) -> Declared {
        let UnknownRange { token, name, parent, position } = range.clone();
        let urn = Urn::new(&self.stack, &self.project, Some(&parent), &token, &name);
        let options =
            Arc::new(ResourceOptions { parent: Some(parent), ..ResourceOptions::default() });
        let (kind, inputs, position) = (ResourceKind::Custom, Object::default(), Some(position));
        let request =
            ResourceRequest { token, name, kind, inputs, options, package: None, position };
        Declared { urn, request, instances: Instances::Unknown }
    }
}

impl Declared {
    /// All of `declared` as one object, by name. Those that share a name are under their URNs.
    pub fn to_object(declared: &[Self]) -> Object {
        let mut uses = FxHashMap::<&str, u32>::default();
        declared.iter().for_each(|one| *uses.entry(&one.request.name).or_default() += 1);
        let key = |one: &Self| {
            if uses[&*one.request.name] == 1 {
                one.request.name.clone()
            } else {
                one.urn.as_str().into()
            }
        };
        declared.iter().map(|one| (key(one), one.to_value())).collect()
    }

    fn to_value(&self) -> Value {
        let request = &self.request;
        let (kind, id) = match (&self.instances, request.kind) {
            (Instances::Unknown, _) => ("range", None),
            (Instances::Read(id), _) => ("read", Some(("id", id.clone()))),
            (_, ResourceKind::Custom) => ("custom", None),
            (_, ResourceKind::RemoteComponent) => ("remoteComponent", None),
            (_, ResourceKind::Component) => ("component", None),
        };
        let identity = [
            ("kind", kind.into()),
            ("name", request.name.clone().into()),
            ("parent", request.options.parent.as_ref().into()),
            ("type", request.token.clone().into()),
        ];
        if matches!(self.instances, Instances::Unknown) {
            return identity
                .into_iter()
                .chain([("range", Value::UNKNOWN)])
                .collect::<Object>()
                .into();
        }
        let details = [
            ("dependencies", request.dependencies().iter().collect::<List>().into()),
            ("inputs", request.inputs.clone().into()),
            ("options", self.options().into()),
            ("urn", Value::from(&self.urn)),
        ];
        identity.into_iter().chain(details).chain(id).collect::<Object>().into()
    }
}
