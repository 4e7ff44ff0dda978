//! The `options` block of a resource, read or component.

use std::fmt::{self, Write};

use pcl_diagnostics::Span;
use pcl_types::Eventual;
use smol_str::SmolStr;

use super::{ExprId, HookKind, VariableId};

/// What an `options` block sets.
#[derive(Clone, Debug, Default)]
pub struct ResourceOptions {
    /// The `range` option.
    pub range: Option<Range>,
    /// Every other option, in source order.
    pub settings: Box<[Setting]>,
}

impl ResourceOptions {
    /// The value of an option that takes an expression.
    pub fn value(&self, kind: OptionKind) -> Option<ExprId> {
        match self.get(kind)? {
            OptionValue::Expr(value) => Some(*value),
            OptionValue::Paths(_) | OptionValue::Hooks(_) => None,
        }
    }

    /// The paths of an option that takes property paths.
    pub fn paths(&self, kind: OptionKind) -> &[PropertyPath] {
        match self.get(kind) {
            Some(OptionValue::Paths(paths)) => paths,
            _ => &[],
        }
    }

    /// What the `hooks` option binds.
    pub fn hooks(&self) -> &[HookBinding] {
        match self.get(OptionKind::Hooks) {
            Some(OptionValue::Hooks(hooks)) => hooks,
            _ => &[],
        }
    }

    /// The expressions of every option but `range`.
    pub fn exprs(&self) -> impl Iterator<Item = ExprId> {
        let values = self.settings.iter().filter_map(|setting| self.value(setting.kind));
        values.chain(self.hooks().iter().flat_map(|binding| binding.hooks.iter().copied()))
    }

    fn get(&self, kind: OptionKind) -> Option<&OptionValue> {
        self.settings.iter().find(|setting| setting.kind == kind).map(|setting| &setting.value)
    }
}

/// One option.
#[derive(Clone, Debug)]
pub struct Setting {
    /// Which.
    pub kind: OptionKind,
    /// The whole attribute.
    pub span: Span,
    /// The value.
    pub value: OptionValue,
}

/// The value of a [`Setting`].
#[derive(Clone, Debug)]
pub enum OptionValue {
    /// An ordinary expression.
    Expr(ExprId),
    /// Of `ignoreChanges`, `replaceOnChanges`, `additionalSecretOutputs` and `hideDiffs`.
    Paths(Box<[PropertyPath]>),
    /// Of `hooks`.
    Hooks(Box<[HookBinding]>),
}

named! {
    /// The options that exist.
    OptionKind {
        /// Makes one instance per element of a list or map, a number of them, or one if a bool is true.
        Range = "range",
        /// The resource or component that this one belongs to.
        Parent = "parent",
        /// The provider instance that manages it.
        Provider = "provider",
        /// Provider instances for its children, as a list or by package.
        Providers = "providers",
        /// Resources that must exist first, beyond those that its inputs read.
        DependsOn = "dependsOn",
        /// Whether deleting it is refused.
        Protect = "protect",
        /// Whether it is left in the cloud when it is deleted from the stack.
        RetainOnDelete = "retainOnDelete",
        /// Whether a replacement deletes the old resource before creating the new one.
        DeleteBeforeReplace = "deleteBeforeReplace",
        /// A resource whose deletion also deletes this one.
        DeletedWith = "deletedWith",
        /// Resources whose replacement also replaces this one.
        ReplaceWith = "replaceWith",
        /// A value whose change replaces it.
        ReplacementTrigger = "replacementTrigger",
        /// The id of an existing resource to adopt.
        Import = "import",
        /// The version of the provider plugin, as a literal.
        Version = "version",
        /// Where the provider plugin is downloaded from.
        PluginDownloadUrl = "pluginDownloadURL",
        /// Its former URNs, names, types or parents, so that a move does not replace it.
        Aliases = "aliases",
        /// How long `create`, `update`, `delete` and `read` may take, such as `"5m"`.
        CustomTimeouts = "customTimeouts",
        /// Environment variables that a provider sees under other names.
        EnvVarMappings = "envVarMappings",
        /// Paths of inputs whose changes are ignored.
        IgnoreChanges = "ignoreChanges",
        /// Paths of inputs whose changes replace it.
        ReplaceOnChanges = "replaceOnChanges",
        /// Outputs that are stored as secrets.
        AdditionalSecretOutputs = "additionalSecretOutputs",
        /// Paths of properties whose differences are not shown.
        HideDiffs = "hideDiffs",
        /// The hooks to run at each event.
        Hooks = "hooks",
    }
}

impl OptionKind {
    /// Whether the option's paths may also start at an output.
    pub const fn sees_outputs(self) -> bool {
        matches!(self, Self::HideDiffs | Self::AdditionalSecretOutputs)
    }

    /// Whether the option's value is a list of property paths.
    pub const fn takes_paths(self) -> bool {
        matches!(
            self,
            Self::IgnoreChanges
                | Self::ReplaceOnChanges
                | Self::AdditionalSecretOutputs
                | Self::HideDiffs
        )
    }
}

named! {
    /// When a hook runs.
    HookEvent {
        /// Before the resource is created.
        BeforeCreate = "beforeCreate",
        /// After the resource is created.
        AfterCreate = "afterCreate",
        /// Before the resource is updated.
        BeforeUpdate = "beforeUpdate",
        /// After the resource is updated.
        AfterUpdate = "afterUpdate",
        /// Before the resource is deleted.
        BeforeDelete = "beforeDelete",
        /// After the resource is deleted.
        AfterDelete = "afterDelete",
        /// When an operation on the resource fails.
        OnError = "onError",
    }
}

impl HookEvent {
    /// The kind of hook that the event takes.
    pub const fn hook_kind(self) -> HookKind {
        if matches!(self, Self::OnError) { HookKind::Error } else { HookKind::Resource }
    }
}

/// The hooks of one event.
#[derive(Clone, Debug)]
pub struct HookBinding {
    /// The event.
    pub event: HookEvent,
    /// The hooks, which are usually references to hook nodes.
    pub hooks: Box<[ExprId]>,
}

/// The `range` option.
#[derive(Clone, Debug)]
pub struct Range {
    /// What is ranged over.
    pub value: ExprId,
    /// The form, as far as the type tells. When run, the value decides.
    pub form: RangeForm,
    /// The eventual that the value has to be awaited through. Its elements may hold others.
    pub eventual: Option<Eventual>,
    /// The variable `range`, which a bool does not have.
    pub variable: Option<VariableId>,
}

/// The forms of a [`Range`].
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum RangeForm {
    /// One instance or none.
    Bool,
    /// A list of so many instances.
    Count,
    /// A list with an instance per element.
    List,
    /// A map with an instance per key.
    Map,
    /// Not known until run time; typed as a list.
    Dynamic,
}

/// A path into a resource's properties. It displays as the engine expects it: `rules[0].port`.
#[derive(Clone, Debug)]
pub struct PropertyPath {
    /// Where it is written.
    pub span: Span,
    /// The property, then each step.
    pub segments: Box<[PathSegment]>,
}

/// One step of a [`PropertyPath`].
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum PathSegment {
    /// `name` or `.name`
    Name(SmolStr),
    /// `["key"]`
    Key(SmolStr),
    /// `[0]`
    Index(u64),
}

impl fmt::Display for PropertyPath {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        for (at, segment) in self.segments.iter().enumerate() {
            match segment {
                PathSegment::Name(name) => {
                    if at > 0 {
                        f.write_char('.')?;
                    }
                    f.write_str(name)?;
                }
                PathSegment::Key(key) => write!(f, "[\"{}\"]", key.replace('"', "\\\""))?,
                PathSegment::Index(index) => write!(f, "[{index}]")?,
            }
        }
        Ok(())
    }
}
