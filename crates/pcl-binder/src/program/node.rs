//! The top-level declarations of a program.

use pcl_diagnostics::Span;
use pcl_types::Ty;
use smol_str::SmolStr;

use super::{ExprId, Name, NodeId, ProgramId, ResourceOptions, SchemaMember};

/// A top-level declaration.
#[derive(Clone, Debug)]
pub struct Node {
    /// The name by which the program refers to it.
    pub name: Name,
    /// The name that the outside sees: `__logicalName`, or else the name.
    pub logical_name: SmolStr,
    /// The whole declaration.
    pub span: Span,
    /// The type of a reference to it.
    pub ty: Ty,
    /// The nodes that it names, each once, in source order.
    pub dependencies: Box<[NodeId]>,
    /// What it declares.
    pub kind: NodeKind,
}

/// The kinds of [`Node`].
#[derive(Clone, Debug)]
pub enum NodeKind {
    /// `config NAME [TYPE] { .. }`
    Config(Box<Config>),
    /// `NAME = value`
    Local(ExprId),
    /// `output NAME [TYPE] { .. }`
    Output(Output),
    /// `resource NAME TOKEN { .. }`
    Resource(Box<Resource>),
    /// `read NAME TOKEN { .. }`
    Read {
        /// The id of the resource to read.
        id: ExprId,
        /// The rest. Its inputs are the state to look it up by.
        resource: Box<Resource>,
    },
    /// `component NAME [PATH] { .. }`
    Component(Box<Component>),
    /// `hook KIND NAME { .. }`
    Hook(Hook),
    /// `pulumi { .. }`
    Pulumi {
        /// The versions of the engine that may run the program.
        required_version_range: Option<ExprId>,
    },
}

impl NodeKind {
    /// The word that declares it, or `local`.
    pub const fn keyword(&self) -> &'static str {
        match self {
            Self::Config(_) => "config",
            Self::Local(_) => "local",
            Self::Output(_) => "output",
            Self::Resource(_) => "resource",
            Self::Read { .. } => "read",
            Self::Component(_) => "component",
            Self::Hook(_) => "hook",
            Self::Pulumi { .. } => "pulumi",
        }
    }
}

impl Node {
    /// The options of a resource, read or component.
    pub fn options(&self) -> Option<&ResourceOptions> {
        match &self.kind {
            NodeKind::Resource(resource) | NodeKind::Read { resource, .. } => {
                Some(&resource.options)
            }
            NodeKind::Component(component) => Some(&component.options),
            _ => None,
        }
    }

    /// The inputs of a resource, read or component.
    pub fn inputs(&self) -> &[Input] {
        match &self.kind {
            NodeKind::Resource(resource) | NodeKind::Read { resource, .. } => &resource.inputs,
            NodeKind::Component(component) => &component.inputs,
            _ => &[],
        }
    }

    /// The expressions that stand directly in the node: its `range` first, its options last.
    pub fn exprs(&self) -> impl Iterator<Item = ExprId> {
        let own = match &self.kind {
            NodeKind::Config(config) => [config.default, None, None],
            NodeKind::Local(value) | NodeKind::Read { id: value, .. } => [Some(*value), None, None],
            NodeKind::Output(output) => [Some(output.value), None, None],
            NodeKind::Hook(hook) => [Some(hook.command), hook.on_dry_run, hook.ignore_errors],
            NodeKind::Pulumi { required_version_range } => [*required_version_range, None, None],
            NodeKind::Resource(_) | NodeKind::Component(_) => [None; 3],
        };
        let range =
            self.options().and_then(|options| options.range.as_ref()).map(|range| range.value);
        (range.into_iter().chain(own.into_iter().flatten()))
            .chain(self.inputs().iter().map(|input| input.value))
            .chain(self.options().into_iter().flat_map(ResourceOptions::exprs))
    }
}

/// A value that the stack's configuration, or a component's user, supplies.
#[derive(Clone, Debug)]
pub struct Config {
    /// The type of the label, or `dynamic`: without the `none` and `output` that the node's may add.
    pub declared: Ty,
    /// The value when none is supplied.
    pub default: Option<ExprId>,
    /// What it is for.
    pub description: Option<SmolStr>,
    /// Whether it is null when no value is supplied and there is no default.
    pub nullable: bool,
    /// Whether the value is secret.
    pub secret: bool,
}

impl Config {
    /// Whether a value must be supplied.
    pub fn is_required(&self) -> bool {
        self.default.is_none() && !self.nullable
    }
}

/// A value that the stack or component exports. The node's type is that of the label.
#[derive(Clone, Debug)]
pub struct Output {
    /// The value.
    pub value: ExprId,
    /// What it is.
    pub description: Option<SmolStr>,
}

/// The body of a `resource` or `read` block.
#[derive(Clone, Debug)]
pub struct Resource {
    /// The type's token as it is written. The engine gets the spelling of `schema`.
    pub token: Name,
    /// The type in its schema.
    pub schema: Option<SchemaMember<pcl_schema::Resource>>,
    /// The type of one instance. It is the node's type unless there is a `range`.
    pub instance: Ty,
    /// The object type that `inputs` are checked against.
    pub accepted: Ty,
    /// The inputs in source order, those under `_` included.
    pub inputs: Box<[Input]>,
    /// The `options` block.
    pub options: ResourceOptions,
}

/// One input of a resource or component.
#[derive(Clone, Debug)]
pub struct Input {
    /// The property, or the logical name of a component's config.
    pub name: Name,
    /// The value.
    pub value: ExprId,
}

/// The body of a `component` block.
#[derive(Clone, Debug)]
pub struct Component {
    /// What it is an instance of.
    pub source: ComponentSource,
    /// The type of one instance: an object of its outputs by logical name.
    pub instance: Ty,
    /// The object type that `inputs` are checked against.
    pub accepted: Ty,
    /// The inputs in source order, those under `_` included.
    pub inputs: Box<[Input]>,
    /// The `options` block.
    pub options: ResourceOptions,
}

/// What a [`Component`] is an instance of.
#[derive(Clone, Debug)]
pub enum ComponentSource {
    /// The program in another directory.
    Directory {
        /// The path as it is written.
        path: Name,
        /// The program, if it could be read.
        program: Option<ProgramId>,
    },
    /// No program: only a component resource with this type token is registered.
    Token(Name),
}

/// A command that the engine runs around an operation on a resource.
#[derive(Clone, Debug)]
pub struct Hook {
    /// When it can run.
    pub kind: HookKind,
    /// The variable `args`, which is in scope in `command`.
    pub args: super::VariableId,
    /// The program and its arguments.
    pub command: ExprId,
    /// Whether it also runs in a preview.
    pub on_dry_run: Option<ExprId>,
    /// Whether its failure is ignored.
    pub ignore_errors: Option<ExprId>,
}

/// The kinds of [`Hook`].
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum HookKind {
    /// Runs before or after an operation.
    Resource,
    /// Runs when an operation fails.
    Error,
}

impl HookKind {
    /// The attributes that a hook of this kind has.
    pub fn attributes(self) -> &'static [&'static str] {
        let all = crate::Keyword::Hook.attributes();
        if self == Self::Error { &all[..1] } else { all }
    }

    /// The label that declares it.
    pub const fn label(self) -> &'static str {
        match self {
            Self::Resource => "resource",
            Self::Error => "error",
        }
    }
}
