//! Top-level declarations.

use pcl_binder::{self as bound, ComponentSource, NodeId, NodeKind, OptionKind, OptionValue};
use pcl_types::Ty;
use smol_str::SmolStr;

use super::apply::Need;
use super::{Known, Lowerer};
use crate::{ExprId, Node, Parameter};

impl Lowerer<'_> {
    pub(super) fn node(&mut self, id: NodeId, node: &bound::Node) -> Node {
        let range = node
            .options()
            .and_then(|options| options.range.as_ref())
            .map(|range| self.range(range));
        let hook_args = match &node.kind {
            NodeKind::Hook(hook) => Some(self.bind(hook.args, self.bound[hook.args].ty, false)),
            _ => None,
        };
        let mark = self.mark();
        let Known { ty, is_secret } = self.body(node);
        let waits = self.take_waits(mark);
        let mut ty = self.after(&waits, ty);
        if let Some(range) = &range {
            ty = self.after(&range.waits, self.ranged(ty, Some(range.form)));
        }
        self.declared.insert(id, Known { ty, is_secret });
        let defers = std::mem::take(&mut self.defers).into();
        let late_inputs = self.late_inputs(id, node);
        Node {
            id,
            late_inputs,
            ty,
            range,
            waits,
            hook_args,
            defers,
            is_secret_config: self.is_secret_config(node),
            is_deferred: self.deferred.contains_key(&id),
        }
    }

    fn late_inputs(&self, id: NodeId, node: &bound::Node) -> Box<[SmolStr]> {
        let is_late = |input: &&bound::Input| {
            let mut pending = vec![input.value];
            while let Some(expr) = pending.pop() {
                match &self.bound[expr].kind {
                    bound::ExprKind::Node(other)
                        if self.bound[*other].dependencies.contains(&id) =>
                    {
                        return true;
                    }
                    kind => kind.for_each_part(&mut |part| pending.push(part)),
                }
            }
            false
        };
        let inputs = if matches!(node.kind, NodeKind::Component(_)) { node.inputs() } else { &[] };
        inputs.iter().filter(is_late).map(|input| input.name.text.clone()).collect()
    }

    fn after(&self, waits: &[Parameter], ty: Ty) -> Ty {
        self.types.lift(ty, waits.iter().map(|wait| self.ty(wait.source)))
    }

    /// Lowers all but the `range`, and describes one instance.
    fn body(&mut self, node: &bound::Node) -> Known {
        match &node.kind {
            NodeKind::Config(config) => return self.config(node, config),
            NodeKind::Local(value) | NodeKind::Output(bound::Output { value, .. }) => {
                let value = self.eventual_root(*value, Ty::DYNAMIC);
                return self.known(value);
            }
            NodeKind::Resource(resource) => self.resource(resource),
            NodeKind::Read { id, resource } => {
                self.eventual_root(*id, Ty::ID);
                self.resource(resource);
            }
            NodeKind::Component(component) => self.component(component),
            NodeKind::Hook(hook) => {
                self.eventual_root(hook.command, self.types.list(Ty::STRING));
                [hook.on_dry_run, hook.ignore_errors]
                    .into_iter()
                    .flatten()
                    .for_each(|flag| self.plain_root(flag, Ty::BOOL));
            }
            NodeKind::Pulumi { required_version_range } => {
                required_version_range.iter().for_each(|&range| self.plain_root(range, Ty::STRING));
            }
        }
        Known { ty: self.instance_type(node), is_secret: false }
    }

    pub(super) fn instance_type(&self, node: &bound::Node) -> Ty {
        match &node.kind {
            NodeKind::Resource(resource) | NodeKind::Read { resource, .. } => match resource.schema
            {
                Some(_) => self.types.resolved(resource.instance),
                None => self.types.map(self.types.output(Ty::DYNAMIC)),
            },
            NodeKind::Component(component) => {
                program_of(component).map_or(Ty::DYNAMIC, |program| self.shapes.instance(program))
            }
            _ => Ty::DYNAMIC,
        }
    }

    fn config(&mut self, node: &bound::Node, config: &bound::Config) -> Known {
        let types = self.types;
        let declared = if config.declared.is_unchecked() { Ty::DYNAMIC } else { config.declared };
        let default =
            config.default.map(|default| self.eventual_root(default, types.optional(declared)));
        let mut given =
            self.arguments.remove(&(self.id, node.logical_name.clone())).unwrap_or_default();
        given.extend(default.map(|default| self.known(default)));
        let may_be_null =
            default.map_or(config.nullable, |default| types.is_optional(self.ty(default)));
        let plain = if may_be_null { self.shapes.either([declared, Ty::NONE]) } else { declared };
        let ty = self
            .shapes
            .overlay(plain, types.union(given.iter().map(|known| known.ty).chain([plain])));
        if self.is_secret_config(node) {
            return Known { ty: types.output(ty), is_secret: true };
        }
        Known { ty, is_secret: given.iter().any(|known| known.is_secret) }
    }

    fn is_secret_config(&self, node: &bound::Node) -> bool {
        matches!(&node.kind, NodeKind::Config(config) if config.secret || self.secrets.contains(&node.logical_name))
    }

    fn resource(&mut self, resource: &bound::Resource) {
        for input in &resource.inputs {
            self.root(input.value, |this| {
                this.property(input.value, resource.accepted, &input.name.text, Need::Nothing)
            });
        }
        self.options(&resource.options);
    }

    fn component(&mut self, component: &bound::Component) {
        for input in &component.inputs {
            let value = self.root(input.value, |this| {
                this.property(input.value, component.accepted, &input.name.text, Need::Nothing)
            });
            if let Some(program) = program_of(component) {
                let known = self.known(value);
                self.arguments.entry((program, input.name.text.clone())).or_default().push(known);
            }
        }
        self.options(&component.options);
    }

    fn options(&mut self, options: &bound::ResourceOptions) {
        for setting in &options.settings {
            match (&setting.value, setting.kind) {
                (
                    OptionValue::Expr(value),
                    OptionKind::DependsOn | OptionKind::ReplacementTrigger,
                ) => {
                    self.eventual_root(*value, Ty::DYNAMIC);
                }
                (OptionValue::Expr(value), _) => self.plain_root(*value, Ty::DYNAMIC),
                (OptionValue::Hooks(bindings), _) => {
                    bindings
                        .iter()
                        .flat_map(|binding| &binding.hooks)
                        .for_each(|&hook| self.plain_root(hook, Ty::DYNAMIC));
                }
                (OptionValue::Paths(_), _) => {}
            }
        }
    }

    fn known(&self, value: ExprId) -> Known {
        Known { ty: self.ty(value), is_secret: self.facts(value).is_secret }
    }

    fn eventual_root(&mut self, origin: bound::ExprId, wanted: Ty) -> ExprId {
        self.root(origin, |this| this.closed(origin, wanted))
    }

    /// Lowers a value that the node has to wait for.
    fn plain_root(&mut self, origin: bound::ExprId, wanted: Ty) {
        self.root(origin, |this| this.lower(origin, wanted, Need::Everything));
    }

    pub(super) fn root(
        &mut self,
        origin: bound::ExprId,
        lower: impl FnOnce(&mut Self) -> ExprId,
    ) -> ExprId {
        let value = lower(self);
        self.out.roots[origin.index()] = Some(value);
        value
    }
}

fn program_of(component: &bound::Component) -> Option<bound::ProgramId> {
    match component.source {
        ComponentSource::Directory { program, .. } => program,
        ComponentSource::Token(_) => None,
    }
}
