//! Resources, reads, components and hooks, with their names and ranges.

use pcl::lowered::{self, Range};
use pcl::program::{ComponentSource, Hook, HookKind, Node, NodeKind, RangeForm, Resource};
use pcl::schema::{Constant, Properties};

use super::Writer;
use crate::code::{Code, Item};
use crate::helpers::Helper;
use crate::text;

/// What follows the logical name in the name of an instance.
#[derive(Clone, Copy)]
enum Suffix<'s> {
    None,
    /// A hyphen and the value of this variable.
    Key(&'s str),
    /// The value of this variable.
    Text(&'s str),
}

impl<'a> Writer<'a> {
    /// All the instances of a resource, read or component.
    pub(super) fn instances(&mut self, node: &Node, lowered: &lowered::Node) -> Code<'a> {
        match &lowered.range {
            None => self.instance(node, lowered, Suffix::None),
            Some(range) => self.applied(&range.waits, |this| this.ranged(node, lowered, range)),
        }
    }

    fn ranged(&mut self, node: &Node, lowered: &lowered::Node, range: &Range) -> Code<'a> {
        let (js, mut over) = (self.js, self.operand(range.over));
        if range.form == RangeForm::Bool {
            return over.choose(self.instance(node, lowered, Suffix::None), js.name("undefined"));
        }
        if self.types.is_optional(self.ty(range.over)) && range.form != RangeForm::Dynamic {
            over = over.or_else(match range.form {
                RangeForm::Count => js.number("0"),
                RangeForm::Map => js.object(Vec::new(), false),
                _ => js.array(Vec::new(), false),
            });
        }
        if range.form == RangeForm::Dynamic {
            let suffix = self.file.names.claim("suffix", "suffix");
            let make = self.instance_function(node, lowered, range, Some(&suffix));
            self.file.names.release(&suffix);
            return self.helper(Helper::Instances, [over, make]);
        }
        let make = self.instance_function(node, lowered, range, None);
        match range.form {
            RangeForm::Count => {
                js.name("Array.from").call([js.tight_object(js.entry("length", over)), make])
            }
            RangeForm::Map => self.helper(Helper::MapValues, [over, make]),
            _ => over.method("map", [make]),
        }
    }

    /// `(value, key) => instance`, with `suffix` as the first parameter if there is one.
    fn instance_function(
        &mut self,
        node: &Node,
        lowered: &lowered::Node,
        range: &Range,
        suffix: Option<&str>,
    ) -> Code<'a> {
        let has_value = range.value != range.key && self.program[range.value].is_used;
        let variables: Vec<_> = [range.key]
            .into_iter()
            .chain(has_value.then_some(range.value))
            .map(|variable| self.plainly(variable))
            .collect();
        self.scoped(&variables, |this, names| {
            let value =
                names.get(1).cloned().unwrap_or_else(|| this.file.names.claim("_", "unused"));
            let instance =
                this.instance(node, lowered, suffix.map_or(Suffix::Key(&names[0]), Suffix::Text));
            this.file.names.release(&value);
            let parameters: Vec<_> =
                suffix.map(String::from).into_iter().chain([value, names[0].clone()]).collect();
            this.js.roomy_arrow(&parameters, instance)
        })
    }

    fn instance(&mut self, node: &Node, lowered: &lowered::Node, suffix: Suffix<'_>) -> Code<'a> {
        let name = self.registered_name(node, suffix);
        self.applied(&lowered.waits, |this| {
            let inputs = this.inputs(node);
            let (callee, mut args) = this.constructor(node, name);
            let (inputs, options) = (inputs.filter(|_| takes_inputs(node)), this.options(node));
            args.extend(inputs.or_else(|| {
                (takes_inputs(node) && options.is_some()).then(|| this.js.object(Vec::new(), false))
            }));
            this.js.name(callee).call(args.into_iter().chain(options))
        })
    }

    /// What to call, and the arguments that come before the inputs.
    fn constructor(&mut self, node: &Node, name: Code<'a>) -> (String, Vec<Code<'a>>) {
        match &node.kind {
            NodeKind::Resource(resource) => (
                format!("new {}", self.resource_class(&resource.token, resource.schema.as_ref())),
                vec![name],
            ),
            NodeKind::Read { id, resource } => (
                self.resource_class(&resource.token, resource.schema.as_ref()) + ".get",
                vec![name, self.root(*id)],
            ),
            NodeKind::Component(component) => match &component.source {
                ComponentSource::Directory { program: Some(program), .. } => {
                    (format!("new {}", self.component_class(*program)), vec![name])
                }
                ComponentSource::Directory { path: token, .. } | ComponentSource::Token(token) => (
                    format!("new {}", self.pulumi("ComponentResource")),
                    vec![self.js.string(&token.text), name],
                ),
            },
            _ => (self.helper_name(Helper::NotImplemented), vec![name]),
        }
    }

    fn registered_name(&self, node: &Node, suffix: Suffix<'_>) -> Code<'a> {
        let prefix = if self.class.is_some() { "${name}-" } else { "" };
        let suffix = match suffix {
            Suffix::None if prefix.is_empty() => return self.js.string(&node.logical_name),
            Suffix::None => String::new(),
            Suffix::Key(key) => format!("-${{{key}}}"),
            Suffix::Text(text) => format!("${{{text}}}"),
        };
        self.js.template(
            "",
            [self
                .js
                .text(format!("{prefix}{}{suffix}", text::templated(&node.logical_name, false)))],
        )
    }

    /// The inputs, unless there are none and the constructor can do without.
    fn inputs(&mut self, node: &Node) -> Option<Code<'a>> {
        let is_sent = !matches!(&node.kind, NodeKind::Component(component) if matches!(component.source, ComponentSource::Directory { .. }));
        let mut items = Vec::new();
        for input in node.inputs() {
            let value = if is_sent { self.sent(input.value) } else { self.root(input.value) };
            items.push(self.item(
                self.js.entry(&input.name.text, value),
                input.name.span,
                self.bound[input.value].span,
            ));
        }
        let declared = if let NodeKind::Resource(resource) = &node.kind {
            declared_inputs(resource)
        } else {
            None
        };
        items.extend(
            declared.into_iter().flat_map(|declared| self.required_constants(node, declared)),
        );
        let can_omit =
            declared.is_some_and(|declared| declared.iter().all(|input| !input.required));
        (!items.is_empty() || !can_omit).then(|| self.js.object(items, true))
    }

    /// PCL fills in a constant that is left out, but an SDK's types ask for it.
    fn required_constants(&self, node: &Node, declared: &Properties) -> Vec<Item<'a>> {
        let missing = declared.iter().filter(|property| {
            property.required && node.inputs().iter().all(|input| input.name.text != property.name)
        });
        let literal = |value: &Constant| match value {
            Constant::String(text) => self.js.string(text),
            _ => self.js.name(value.to_string()),
        };
        missing
            .filter_map(|property| {
                Some(self.js.entry(&property.name, literal(property.constant()?)).into())
            })
            .collect()
    }

    pub(super) fn hook(&mut self, node: &Node, hook: &Hook, lowered: &lowered::Node) -> Code<'a> {
        let (js, name) = (self.js, self.registered_name(node, Suffix::None));
        let args: Vec<_> = lowered
            .hook_args
            .filter(|&args| self.program[args].is_used)
            .map(|args| self.plainly(args))
            .into_iter()
            .collect();
        let callback = self.scoped(&args, |this, names| {
            let command = this.root(hook.command);
            let run = this.helper(Helper::RunCommand, [command]);
            // An error hook answers whether to try again.
            let verdicts = ["true", "false"].map(|verdict| js.arrow(&[], js.name(verdict)));
            js.arrow(
                names,
                if hook.kind == HookKind::Error { run.method("then", verdicts) } else { run },
            )
        });
        let class =
            self.pulumi(if hook.kind == HookKind::Error { "ErrorHook" } else { "ResourceHook" });
        self.applied(&lowered.waits, |this| {
            let flags = [("onDryRun", hook.on_dry_run), ("ignoreErrors", hook.ignore_errors)];
            let flags: Vec<_> = flags
                .into_iter()
                .filter_map(|(name, flag)| Some(js.entry(name, this.root(flag?)).into()))
                .collect();
            js.construct(class, [name, callback].into_iter().chain(js.options(flags)))
        })
    }
}

fn declared_inputs(resource: &Resource) -> Option<&Properties> {
    resource.schema.as_ref().map(|schema| &schema.member.inputs)
}

/// `get` has no parameter for the state of a resource whose schema declares none.
fn takes_inputs(node: &Node) -> bool {
    !matches!(&node.kind, NodeKind::Read { resource, .. } if resource.schema.as_ref().is_some_and(|schema| schema.member.state_inputs.is_empty()))
}
