//! `component` blocks.

use pcl_diagnostics::{Code, Diagnostic};
use pcl_syntax::{Block, Item};
use pcl_types::Ty;

use super::Bound;
use super::options::Owner;
use crate::binder::{Binder, Context};
use crate::declare::{Declaration, Keyword};
use crate::expect::{Place, Properties, missing_properties};
use crate::file::File;
use crate::{Component, ComponentSource, Input, Name, NodeKind, Program, ResourceOptions};

impl<'a> Binder<'a> {
    pub(super) fn bind_component(&mut self, declaration: &Declaration, block: Block) -> Bound {
        let source = self.component_source(declaration, block);
        let (instance, accepted) = self.component_types(declaration);
        let options = self.options_block(block.body);
        let range = self.bind_range(options, block, accepted, true);
        let variable = range.as_ref().and_then(|range| range.variable);
        let reserved = declaration.argument.is_none().then_some("token");
        let (inputs, settings) = self.with_variables(variable, |binder| {
            (
                binder.bind_inputs(block.body, reserved),
                binder.bind_settings(
                    options,
                    Owner { accepted, instance, package: None, is_component: true },
                ),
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

    /// The type of one instance of a component, and that of its inputs.
    fn component_types(&mut self, declaration: &Declaration) -> (Ty, Ty) {
        let (types, program) = match self.component_program(declaration) {
            Ok(program) => (self.types, program),
            Err(ty) => return (ty, ty),
        };
        *self.component_types.entry(declaration.program).or_insert_with(|| {
            let outputs = (program.outputs())
                .map(|(node, output)| (&node.logical_name, types.output(program[output.value].ty)));
            let inputs =
                program.configs().map(|(node, _)| (&node.logical_name, types.resolved(node.ty)));
            (types.object_of(outputs), types.object_of(inputs))
        })
    }

    /// The type of a component that is still being bound, for another that it reads in turn.
    pub(crate) fn provisional_component(&mut self, declaration: &Declaration) -> Ty {
        let Item::Block(block) = declaration.item else { return Ty::ERROR };
        let file = File::open(self.checked, declaration.span.file);
        let is_range = |option: &Item| &file.text[option.name()] == "range";
        let has_range = file.items(block.body).iter().any(|item| match item {
            Item::Block(options) => file.items(options.body).iter().any(is_range),
            Item::Attribute(_) => false,
        });
        if has_range { Ty::DYNAMIC } else { self.component_types(declaration).0 }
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
                None => {
                    let (owner, name) = (subject.to_string(), &input.name);
                    self.report(self.unknown_input(&owner, accepted, name, &given, &mut missing));
                }
            }
        }
        if !missing.is_empty() && !given.may_be_partial {
            self.report(missing_properties(&subject.to_string(), &missing, given.span));
        }
    }
}
