//! `component` blocks.

use pcl_diagnostics::{Code, Diagnostic};
use pcl_syntax::Block;
use pcl_types::{Field, Ty};

use super::Bound;
use super::options::Owner;
use crate::binder::{Binder, Context};
use crate::declare::{Declaration, Keyword};
use crate::expect::{Place, Properties, missing_properties};
use crate::{Component, ComponentSource, Input, Name, NodeKind, Program, ResourceOptions};

impl<'a> Binder<'a> {
    pub(super) fn bind_component(&mut self, declaration: &Declaration, block: Block) -> Bound {
        let source = self.component_source(declaration, block);
        let (instance, accepted) =
            (self.component_instance(declaration), self.component_inputs(declaration));
        let options = self.options_block(block.body);
        let range = self.bind_range(options, block, accepted, true);
        let variable = range.as_ref().and_then(|range| range.variable);
        let reserved = declaration.argument.is_none().then_some("token");
        let (inputs, settings) = self.with_variables(variable, |binder| {
            (
                binder.bind_inputs(block.body, reserved),
                binder.bind_settings(options, Owner { accepted, instance, package: None }),
            )
        });
        self.check_component_inputs(declaration, block, &inputs, accepted);
        let ty = self.ranged_type(instance, range.as_ref(), false);
        let component = Component {
            source,
            instance,
            accepted,
            inputs,
            options: ResourceOptions { range, settings },
        };
        Bound {
            kind: NodeKind::Component(Box::new(component)),
            ty,
            logical_name: self.logical_name(block.body),
        }
    }

    fn component_source(&mut self, declaration: &Declaration, block: Block) -> ComponentSource {
        if let Some(path) = &declaration.argument {
            return ComponentSource::Directory { path: path.clone(), program: declaration.program };
        }
        if self.attribute(block.body, "token").is_none()
            && !block.broken_header
            && !self.is_cut_short(block.body)
        {
            let diagnostic = Diagnostic::new(Code::InvalidLabels, "this component has no path");
            let help = format!(
                "write `{} {{ .. }}`, or set `token` for one with no program",
                Keyword::Component.header()
            );
            self.report(diagnostic.primary(self.header(block), "").help(help));
        }
        let token = self.string_attribute(block.body, "token");
        ComponentSource::Token(
            token.unwrap_or_else(|| Name { text: "".into(), span: declaration.name.span }),
        )
    }

    /// The component's program, or the type that stands for what it would say.
    fn component_program(&self, declaration: &Declaration) -> Result<&'a Program, Ty> {
        let unknown = if declaration.argument.is_some() { Ty::ERROR } else { Ty::DYNAMIC };
        declaration
            .program
            .map(|id| &self.checked[id])
            .filter(|program| !program.is_incomplete)
            .ok_or(unknown)
    }

    fn component_instance(&self, declaration: &Declaration) -> Ty {
        self.component_program(declaration).map_or_else(
            |ty| ty,
            |program| {
                let field = |(node, output): (&crate::Node, &crate::Output)| {
                    Field::new(
                        node.logical_name.clone(),
                        self.types.output(program[output.value].ty),
                    )
                };
                self.types.object(program.outputs().map(field))
            },
        )
    }

    fn component_inputs(&self, declaration: &Declaration) -> Ty {
        self.component_program(declaration).map_or_else(
            |ty| ty,
            |program| {
                self.types.object(program.configs().map(|(node, _)| {
                    Field::new(node.logical_name.clone(), self.types.resolved(node.ty))
                }))
            },
        )
    }

    /// The type of a component that is still being bound, for another that it reads in turn.
    pub(crate) fn provisional_component(&self, declaration: &Declaration) -> Ty {
        let pcl_syntax::Item::Block(block) = declaration.item else { return Ty::ERROR };
        let (tree, text) = (
            self.checked.syntax(declaration.span.file),
            self.checked.sources()[declaration.span.file].text(),
        );
        let has_range = tree[block.body.items].iter().any(|item| match item {
            pcl_syntax::Item::Block(options) => {
                tree[options.body.items].iter().any(|option| &text[option.name()] == "range")
            }
            pcl_syntax::Item::Attribute(_) => false,
        });
        if has_range { Ty::DYNAMIC } else { self.component_instance(declaration) }
    }

    fn check_component_inputs(
        &mut self,
        declaration: &Declaration,
        block: Block,
        inputs: &[Input],
        accepted: Ty,
    ) {
        let has_blocks = self.report_nested_blocks(block.body, "a component", accepted);
        let Ok(program) = self.component_program(declaration) else { return };
        let subject = format_args!("component `{}`", declaration.name.text);
        let given = Properties {
            entries: inputs.iter().map(Input::as_entry),
            span: self.header(block),
            may_be_partial: has_blocks || self.is_cut_short(block.body),
        };
        let required = program.configs().filter(|(_, config)| config.is_required());
        let mut missing: Vec<&str> = required
            .map(|(node, _)| node.logical_name.as_str())
            .filter(|name| !given.has(name))
            .collect();
        for input in inputs {
            match self.types.property(accepted, &input.name.text) {
                Some(ty) => self.within(Context { in_resource: true, ..self.context }, |binder| {
                    let place = Place::new(subject);
                    place.inside(&input.name.text, |place| binder.expect(input.value, ty, place));
                }),
                None => drop(self.report(self.unknown_input(
                    &subject.to_string(),
                    accepted,
                    &input.name,
                    &given,
                    &mut missing,
                ))),
            }
        }
        if !missing.is_empty() && !given.may_be_partial {
            self.report(missing_properties(&subject.to_string(), &missing, given.span));
        }
    }
}
