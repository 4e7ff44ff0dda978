//! The attributes of a resource or component that are its inputs.

use pcl_diagnostics::{Applicability, Code, Diagnostic, Fix};
use pcl_syntax::{self as syntax, Block, Body};
use pcl_types::Ty;
use rustc_hash::FxHashSet;

use super::Bound;
use crate::binder::Binder;
use crate::declare::Declaration;
use crate::wording::Quoted;
use crate::{Entry, EntryKey, ExprKind, Input, LOGICAL_NAME, Name, NodeKind, terraform};

/// The attribute that holds inputs whose names are not identifiers.
const ESCAPE: &str = "_";

impl Binder<'_> {
    /// Binds each attribute but `__logicalName` and `reserved`. Nothing is checked against a type.
    pub(super) fn bind_inputs(&mut self, body: Body, reserved: Option<&str>) -> Box<[Input]> {
        let mut inputs = Vec::with_capacity(body.items.len());
        for (name, attribute) in self.attributes(body) {
            match name {
                _ if name == LOGICAL_NAME || Some(name) == reserved => {}
                ESCAPE => self.bind_escaped_inputs(body, attribute.value, &mut inputs),
                _ => inputs.push(Input {
                    name: self.file.word(attribute.name),
                    value: self.bind_expr(attribute.value),
                }),
            }
        }
        inputs.into()
    }

    /// A fragment's bare attributes, as the arguments of the function that it names.
    pub(super) fn bind_function_inputs(
        &mut self,
        declaration: &Declaration,
        block: Block,
    ) -> Bound {
        let span = declaration.span;
        let inputs = self.bind_inputs(block.body, None).into_iter();
        let (kind, ty) = self.object_of(
            inputs
                .map(|input| Entry { key: EntryKey::Name(input.name), value: input.value })
                .collect(),
        );
        if self.report_nested_blocks(block.body, "a function's inputs", Ty::DYNAMIC)
            || self.is_cut_short(block.body)
        {
            self.disregarded.insert(span);
        }
        let args = self.add_expr(kind, span, ty);
        let token = declaration.argument.clone().unwrap_or_else(|| declaration.name.clone());
        let (kind, ty) = self.invoke(token, span, [args].into(), false);
        Bound { kind: NodeKind::Local(self.add_expr(kind, span, ty)), ty, logical_name: None }
    }

    fn bind_escaped_inputs(&mut self, body: Body, value: syntax::ExprId, inputs: &mut Vec<Input>) {
        let value = self.bind_expr(value);
        let malformed = |span| {
            let message =
                "`_` must be an object literal whose keys are literals that are not empty";
            Diagnostic::new(Code::ExpectedLiteral, message).primary(span, "")
        };
        let entries = match self[value].kind.clone() {
            ExprKind::Object(entries) => entries,
            ExprKind::Error(_) => return,
            _ => {
                self.reporter.report(malformed(self[value].span));
                return;
            }
        };
        let direct: FxHashSet<&str> = self.attributes(body).map(|(name, _)| name).collect();
        for entry in entries {
            let problem = match entry.key {
                EntryKey::Computed(key) => malformed(self[key].span),
                EntryKey::Name(name) if name.text.is_empty() => malformed(name.span),
                EntryKey::Name(name) if name.text != ESCAPE && direct.contains(&*name.text) => {
                    set_twice(&name)
                }
                EntryKey::Name(name) => {
                    inputs.push(Input { name, value: entry.value });
                    continue;
                }
            };
            self.reporter.report(problem);
        }
    }

    /// Reports each block of `body` but `options`. Says whether there was one, for it may have
    /// been meant to set an input that now seems to be missing.
    pub(super) fn report_nested_blocks(&mut self, body: Body, parent: &str, accepted: Ty) -> bool {
        let mut any = false;
        for (kind, block) in self.blocks(body).filter(|(kind, _)| *kind != "options") {
            let diagnostic = self.unexpected_block(block, parent);
            self.reporter.report(self.with_block_advice(diagnostic, kind, block, accepted));
            any = true;
        }
        any
    }

    fn with_block_advice(
        &self,
        diagnostic: Diagnostic,
        kind: &str,
        block: Block,
        accepted: Ty,
    ) -> Diagnostic {
        let names = self.types.property_names(accepted);
        let meant = self.reporter.closest(kind, names.iter().copied().chain(["options"]));
        let name = if names.contains(&kind) { Some(kind) } else { meant.map(|meant| meant.name) };
        let kind_span = block.kind.in_file(self.file.id);
        match (name, terraform::nested_block(kind)) {
            (Some("options"), _) => diagnostic.suggest(kind_span, meant),
            (None, Some(advice)) => diagnostic.help(advice),
            (name, _) => {
                let name = name.unwrap_or(kind);
                let ty = self
                    .types
                    .property(accepted, name)
                    .map(|ty| self.types.kind(self.types.peel(ty).0));
                if matches!(ty, Some(pcl_types::TyKind::List(_))) {
                    return diagnostic.help(format!(
                        "a property is set with `=`, and this one is a list: `{name} = [{{ .. }}]`"
                    ));
                }
                let diagnostic =
                    diagnostic.help(format!("a property is set with `=`: `{name} = {{ .. }}`"));
                diagnostic.fix(Fix::replace(kind_span, format!("{name} ="), Applicability::Guess))
            }
        }
    }
}

fn set_twice(name: &Name) -> Diagnostic {
    let message = format!("{} is set both directly and under `_`", Quoted(&name.text));
    Diagnostic::new(Code::DuplicateAttribute, message).primary(name.span, "")
}
