//! Resources as values, and the URNs that name them.

use std::fmt;
use std::sync::Arc;

use smol_str::SmolStr;

use crate::{Object, Value};

/// A whole resource. It is sent and compared as a reference: its state stays behind.
#[derive(Clone, Debug)]
pub struct Resource {
    /// Its identity.
    pub urn: Urn,
    /// The provider's id, a string or unknown. Components have none.
    pub id: Option<Value>,
    /// The version of the package that defines its type.
    pub package_version: Option<SmolStr>,
    /// What a program can read from it, `urn` and `id` included. Empty in a bare reference.
    pub state: Object,
}

impl Resource {
    /// A reference with no state.
    pub fn reference(urn: Urn, id: Option<Value>) -> Self {
        Self { urn, id, package_version: None, state: Object::default() }
    }

    /// The resource with `outputs`, its `urn` and its `id` as its state.
    #[must_use]
    pub fn with_outputs(self, outputs: &Object) -> Self {
        let id = self.id.clone().map(|id| (SmolStr::new_static("id"), id));
        let urn = (SmolStr::new_static("urn"), Value::from(&self.urn));
        let state = id.into_iter().chain([urn]).chain(outputs.entries().iter().cloned()).collect();
        Self { state, ..self }
    }
}

/// The name of a resource: `urn:pulumi:STACK::PROJECT::PARENTTYPE$TYPE::NAME`.
#[derive(Clone, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub struct Urn(Arc<str>);

impl Urn {
    /// The type of the root stack, which the URNs of its children leave out.
    pub const STACK_TYPE: &str = "pulumi:pulumi:Stack";

    /// The URN that the engine gives to a resource.
    pub fn new(stack: &str, project: &str, parent: Option<&Self>, token: &str, name: &str) -> Self {
        let parent = parent.map(Self::qualified_type).filter(|&parent| parent != Self::STACK_TYPE);
        let (parent, separator) = parent.map_or(("", ""), |parent| (parent, "$"));
        ["urn:pulumi:", stack, "::", project, "::", parent, separator, token, "::", name]
            .concat()
            .into()
    }

    /// The whole text.
    pub fn as_str(&self) -> &str {
        &self.0
    }

    /// The resource's own type token.
    pub fn type_token(&self) -> &str {
        self.qualified_type().rsplit('$').next().unwrap_or_default()
    }

    /// The resource's name.
    pub fn name(&self) -> &str {
        self.part(3)
    }

    fn qualified_type(&self) -> &str {
        self.part(2)
    }

    fn part(&self, position: usize) -> &str {
        self.0.splitn(4, "::").nth(position).unwrap_or_default()
    }
}

impl From<&str> for Urn {
    fn from(text: &str) -> Self {
        Self(text.into())
    }
}

impl From<String> for Urn {
    fn from(text: String) -> Self {
        Self(text.into())
    }
}

impl From<&Urn> for Value {
    fn from(urn: &Urn) -> Self {
        SmolStr::from(Arc::clone(&urn.0)).into()
    }
}

impl fmt::Display for Urn {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.0)
    }
}

impl fmt::Debug for Urn {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        fmt::Display::fmt(self, f)
    }
}
