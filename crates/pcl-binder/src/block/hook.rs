//! `hook` blocks, and the `hooks` option that binds them to events.

use pcl_diagnostics::{Code, Diagnostic};
use pcl_syntax::{self as syntax, Block};
use pcl_types::{Field, Ty};

use super::Bound;
use crate::binder::Binder;
use crate::declare::{Declaration, Keyword};
use crate::wording::{Quoted, list};
use crate::{
    EntryKey, ExprId, ExprKind, Hook, HookBinding, HookEvent, HookKind, Name, NodeKind,
    VariableKind,
};

impl Binder<'_> {
    pub(super) fn bind_hook(&mut self, declaration: &Declaration, block: Block) -> Bound {
        let kind = self.hook_kind(declaration.argument.as_ref());
        let known = kind.attributes();
        for (_, attribute) in self.attributes(block.body).filter(|(name, _)| !known.contains(name))
        {
            let name = self.file.word(attribute.name);
            self.report(self.unknown_attribute(Code::InvalidHook, Keyword::Hook, known, &name));
        }
        for (_, nested) in self.blocks(block.body) {
            self.report(self.unexpected_block(nested, "a hook"));
        }
        let scope = self
            .attribute(block.body, "command")
            .map_or(declaration.name.span, |command| self.file.span(command));
        let name = Name { text: "args".into(), span: declaration.name.span };
        let args = self.add_variable(name, VariableKind::HookArgs, self.hook_args(kind), scope);
        let words = self.types.list(Ty::STRING);
        let command = self
            .with_variables([args], |binder| binder.required_attribute(block, "command", words));
        let on_dry_run = self.typed_attribute(block.body, "onDryRun", Ty::BOOL);
        let ignore_errors = self.typed_attribute(block.body, "ignoreErrors", Ty::BOOL);
        let hook = Hook { kind, args, command, on_dry_run, ignore_errors };
        Bound { kind: NodeKind::Hook(hook), ty: Ty::DYNAMIC, logical_name: None }
    }

    fn hook_kind(&mut self, label: Option<&Name>) -> HookKind {
        match label {
            Some(label) if label.text == "error" => return HookKind::Error,
            Some(label) if label.text != "resource" => {
                let diagnostic = Diagnostic::new(
                    Code::InvalidHook,
                    format!("there is no kind of hook {}", Quoted(&label.text)),
                );
                self.report(
                    diagnostic
                        .primary(label.span, "")
                        .help("write `hook resource NAME` or `hook error NAME`"),
                );
            }
            _ => {}
        }
        HookKind::Resource
    }

    fn hook_args(&self, kind: HookKind) -> Ty {
        let state = self.types.map(Ty::DYNAMIC);
        let texts = ["urn", "name", "type"].map(|name| Field::new(name, Ty::STRING));
        let states = ["newInputs", "oldInputs", "oldOutputs"].map(|name| Field::new(name, state));
        let outcome = (kind == HookKind::Resource).then(|| Field::new("newOutputs", state));
        self.types.object(
            texts.into_iter().chain([Field::new("id", Ty::ID)]).chain(states).chain(outcome),
        )
    }

    /// The value of the `hooks` option: an object literal of tuple literals.
    pub(super) fn bind_hooks_option(&mut self, value: syntax::ExprId) -> Box<[HookBinding]> {
        let value = self.bind_expr(value);
        let ExprKind::Object(entries) = self[value].kind.clone() else {
            self.report_hooks_shape(value, "`hooks` must be an object literal");
            return Box::default();
        };
        entries.iter().filter_map(|entry| self.bind_event(&entry.key, entry.value)).collect()
    }

    fn bind_event(&mut self, key: &EntryKey, value: ExprId) -> Option<HookBinding> {
        let name = match key {
            EntryKey::Name(name) => name,
            EntryKey::Computed(key) => {
                return self.report_hooks_shape(*key, "an event of `hooks` must be a literal");
            }
        };
        let Some(event) = HookEvent::from_name(&name.text) else {
            self.reporter.report(self.unknown_event(name));
            return None;
        };
        let ExprKind::Tuple(hooks) = self[value].kind.clone() else {
            return self
                .report_hooks_shape(value, "the hooks of an event must be listed in brackets");
        };
        hooks.iter().for_each(|&hook| self.check_hook_kind(event, hook));
        Some(HookBinding { event, hooks })
    }

    fn unknown_event(&self, name: &Name) -> Diagnostic {
        let events = || HookEvent::ALL.iter().map(|event| event.name());
        Diagnostic::new(Code::InvalidHook, format!("there is no event {}", Quoted(&name.text)))
            .primary(name.span, "unknown event")
            .help(format!("the events are {}", list(events(), "and")))
            .suggest(name.span, self.reporter.closest(&name.text, events()))
    }

    fn check_hook_kind(&mut self, event: HookEvent, hook: ExprId) {
        let ExprKind::Node(id) = self[hook].kind else { return };
        let Some((NodeKind::Hook(declared), at)) =
            self.node(id).map(|node| (&node.kind, node.name.span))
        else {
            return;
        };
        if declared.kind != event.hook_kind() {
            let (wanted, found) = (event.hook_kind().label(), declared.kind.label());
            let message =
                format!("`{}` takes a `hook {wanted}`, not a `hook {found}`", event.name());
            let diagnostic =
                Diagnostic::new(Code::InvalidHook, message).primary(self[hook].span, "");
            self.reporter.report(diagnostic.secondary(at, "declared here"));
        }
    }

    fn report_hooks_shape(&mut self, value: ExprId, message: &str) -> Option<HookBinding> {
        if self[value].ty != Ty::ERROR {
            let span = self[value].span;
            let help = "write `hooks = { beforeCreate = [myHook] }`";
            self.reporter
                .report(Diagnostic::new(Code::InvalidHook, message).primary(span, "").help(help));
        }
        None
    }
}
