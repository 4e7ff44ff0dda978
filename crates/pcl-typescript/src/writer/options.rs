//! Resource options.

use pcl::lowered::{Entry, ExprId, ExprKind, Key};
use pcl::program::{self as bound, HookBinding, Node, NodeKind, OptionKind, OptionValue, Setting};
use pcl::types::Ty;

use super::Writer;
use crate::code::{Code, Item};
use crate::helpers::Helper;

impl<'a> Writer<'a> {
    pub(super) fn options(&mut self, node: &Node) -> Option<Code<'a>> {
        let options = node.options()?;
        let mut items: Vec<_> = self
            .default_parent()
            .filter(|_| options.value(OptionKind::Parent).is_none())
            .into_iter()
            .collect();
        for setting in &options.settings {
            let entry = self.js.entry(setting.kind.name(), self.setting(setting));
            items.push(self.item(entry, setting.span, setting.span));
        }
        let object = self.js.options(items)?;
        if options.settings.iter().all(|setting| is_declared(node, setting.kind)) {
            return Some(object);
        }
        // The SDK passes on every option, but declares some for only one kind of resource.
        Some(
            object.cast(
                &["CustomResourceOptions", "ComponentResourceOptions"]
                    .map(|name| self.pulumi(name))
                    .join(" & "),
            ),
        )
    }

    /// `parent: this`, in a component.
    pub(super) fn default_parent(&self) -> Option<Item<'a>> {
        self.class.map(|_| self.js.text("parent: this").into())
    }

    fn setting(&mut self, setting: &Setting) -> Code<'a> {
        match &setting.value {
            OptionValue::Paths(paths) => self.js.array(
                paths.iter().map(|path| self.js.string(&path.to_string()).doc.into()).collect(),
                false,
            ),
            OptionValue::Hooks(bindings) => {
                let events = bindings.iter().map(|binding| self.hook_binding(binding)).collect();
                self.js.object(events, false)
            }
            OptionValue::Expr(value) => match (setting.kind, self.program.root(*value)) {
                (OptionKind::DependsOn, Some(value)) => self.resources(value),
                (OptionKind::Aliases, Some(aliases)) => self.aliases(aliases),
                _ => self.root(*value),
            },
        }
    }

    fn hook_binding(&mut self, binding: &HookBinding) -> Item<'a> {
        let hooks = binding.hooks.iter().map(|&hook| self.root(hook).doc.into()).collect();
        self.js.entry(binding.event.name(), self.js.array(hooks, false)).into()
    }

    /// A value for `dependsOn`, which takes neither nulls nor maps.
    pub(super) fn resources(&mut self, value: ExprId) -> Code<'a> {
        let (code, ty) = (self.operand(value), self.types.resolved(self.ty(value)));
        let is_one = |part: &Ty| {
            self.types
                .members(part)
                .iter()
                .all(|&member| self.is_resource(member) || member.is_unchecked())
        };
        let is_flat = is_one(&ty) || (self.is_list(ty) && self.parts(ty).iter().all(is_one));
        if is_flat { code } else { self.helper(Helper::ResourcesIn, [code]) }
    }

    fn aliases(&mut self, aliases: ExprId) -> Code<'a> {
        let program = self.program;
        let ExprKind::Tuple(elements) = &program[aliases].kind else {
            return self.operand(aliases);
        };
        let alias = |&alias: &ExprId| match &program[alias].kind {
            ExprKind::Object(entries) => self
                .js
                .object(entries.iter().filter_map(|entry| self.alias_entry(entry)).collect(), false)
                .doc
                .into(),
            _ => self.operand(alias).doc.into(),
        };
        let items = elements.iter().map(alias).collect();
        self.js.array(items, false)
    }

    /// The SDK has no `noParent`. It names the stack as the parent instead.
    fn alias_entry(&mut self, entry: &Entry) -> Option<Item<'a>> {
        if !matches!(&entry.key, Key::Name(name) if name == "noParent") {
            return Some(self.entry(entry).into());
        }
        let parent = self.js.text(format!("parent: {}", self.pulumi("rootStackResource")));
        match self.program[entry.value].kind {
            ExprKind::Bool(true) => Some(parent.into()),
            ExprKind::Bool(false) | ExprKind::Null => None,
            _ => {
                let [set, unset] =
                    [vec![parent.into()], Vec::new()].map(|items| self.js.object(items, false));
                Some(self.js.spread(self.operand(entry.value).choose(set, unset)).doc.into())
            }
        }
    }
}

fn is_declared(node: &Node, option: OptionKind) -> bool {
    let schema = |resource: &bound::Resource| {
        resource
            .schema
            .as_ref()
            .map(|schema| (schema.member.is_component, schema.member.is_provider))
    };
    let (is_component, is_provider) = match &node.kind {
        NodeKind::Resource(resource) | NodeKind::Read { resource, .. } => {
            schema(resource).unwrap_or_default()
        }
        _ => (true, false),
    };
    match option {
        OptionKind::Providers => is_component,
        OptionKind::DeleteBeforeReplace
        | OptionKind::AdditionalSecretOutputs
        | OptionKind::Import => !is_component && !is_provider,
        _ => true,
    }
}
