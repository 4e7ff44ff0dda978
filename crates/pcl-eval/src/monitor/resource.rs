//! Requests that declare or read a resource, and their answer.

use std::path::Path;
use std::sync::Arc;

use pcl_value::{MarkSet, Object, SmolStr, Urn, Value};

use super::{Package, ResourceOptions};

/// A resource to register.
#[derive(Clone, Debug)]
pub struct ResourceRequest {
    /// The type token, as the schema spells it.
    pub token: SmolStr,
    /// The name, with the prefix of its components and the suffix of its `range`.
    pub name: SmolStr,
    /// Who implements it.
    pub kind: ResourceKind,
    /// The inputs. [`Value::all_marks`] gives the dependencies of each.
    pub inputs: Object,
    /// The options.
    pub options: Arc<ResourceOptions>,
    /// The plugin, unless the engine or the program implements the type.
    pub package: Option<Arc<Package>>,
    /// Where it is declared. The root stack has no place.
    pub position: Option<SourcePosition>,
}

impl ResourceRequest {
    /// All that it depends on, sorted: `dependsOn` and the dependencies of every input.
    pub fn dependencies(&self) -> Vec<Urn> {
        let mut marks = MarkSet::default();
        self.inputs.values().for_each(|input| marks.add_all(input));
        marks.add(&pcl_value::Marks::new(false, self.options.depends_on.iter().cloned()));
        marks.finish().dependencies().to_vec()
    }
}

/// Who implements a resource.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum ResourceKind {
    /// A provider creates, updates and deletes it. Providers are of this kind too.
    Custom,
    /// A component that a provider constructs.
    RemoteComponent,
    /// A component of the program, or the root stack.
    Component,
}

/// An existing resource to read.
#[derive(Clone, Debug)]
pub struct ReadRequest {
    /// Its id: a string, or unknown.
    pub id: Value,
    /// The rest, with the state that identifies it as the inputs. The id's dependencies are in
    /// `dependsOn`.
    pub resource: ResourceRequest,
}

/// The answer to a [`ResourceRequest`] or a [`ReadRequest`].
#[derive(Clone, Debug)]
pub struct Registration {
    /// The resource's identity.
    pub urn: Urn,
    /// The provider's id, or `None` if it has none or none yet.
    pub id: Option<SmolStr>,
    /// Its outputs. The dependencies that a remote component gives for each are marks on it.
    pub outputs: Object,
    /// Whether the outputs can be trusted.
    pub status: ResourceStatus,
}

/// How a registration went.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum ResourceStatus {
    /// It succeeded.
    Ready,
    /// It was skipped or put off, so its outputs are unknown.
    Unknown,
    /// It failed and the engine has reported that. The run goes on, with its outputs unknown.
    Failed,
}

/// A place in a source file.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct SourcePosition {
    /// The file, by the path under which the program was loaded.
    pub path: Arc<Path>,
    /// The line, from 1.
    pub line: u32,
    /// The column, from 1.
    pub column: u32,
}
