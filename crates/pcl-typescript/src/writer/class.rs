//! A component as an interface of arguments and a class.

use pcl::program::NodeKind;

use super::statement::description;
use super::{Line, Writer};
use crate::classes::Class;
use crate::code::{Code, Doc, Item, key};

impl<'a> Writer<'a> {
    pub(super) fn class_declaration(&mut self, class: &Class) -> Vec<Line<'a>> {
        let interface =
            self.js.text(format!("export interface {} ", class.args)) + self.arguments_body();
        let mut members = self.properties(class);
        members.extend([None, Some(self.class_constructor(class))]);
        let head =
            format!("export class {} extends {} ", class.name, self.pulumi("ComponentResource"));
        vec![
            Some(interface),
            None,
            Some(self.js.text(head) + self.js.block(self.js.lines(members))),
        ]
    }

    fn arguments_body(&mut self) -> Doc<'a> {
        let mut lines = Vec::new();
        for lowered in self.program.nodes() {
            let node = &self.bound[lowered.id];
            let NodeKind::Config(config) = &node.kind else { continue };
            let ty =
                if config.is_required() { lowered.ty } else { self.types.required(lowered.ty) };
            let ty = if config.secret { self.input_type_text(ty) } else { self.type_text(ty) };
            let doc = self.js.text(format!(
                "{}{}: {ty};",
                key(&node.logical_name),
                if config.is_required() { "" } else { "?" }
            ));
            let mut item = self.documented(doc, node, lowered);
            item.above.extend(description(node));
            lines.push(Some(self.js.commented(item, self.js.text(""))));
        }
        if lines.is_empty() { self.js.text("{}") } else { self.js.block(self.js.lines(lines)) }
    }

    /// The outputs that stand for their logical names, in source order.
    fn exported(&self) -> Vec<&'a pcl::lowered::Node> {
        let mut outputs: Vec<_> = self
            .program
            .nodes()
            .iter()
            .filter(|node| self.exports.get(&*self.bound[node.id].logical_name) == Some(&node.id))
            .collect();
        outputs.sort_by_key(|node| node.id);
        outputs
    }

    fn properties(&mut self, class: &Class) -> Vec<Line<'a>> {
        let outputs = self.exported();
        let property = |lowered: &pcl::lowered::Node| {
            let (node, ty) =
                (&self.bound[lowered.id], self.type_text(self.types.output(lowered.ty)));
            let doc = self
                .js
                .text(format!("public readonly {}: {ty};", class.property(&node.logical_name)));
            Some(
                self.js
                    .commented(Item { above: description(node), ..doc.into() }, self.js.text("")),
            )
        };
        outputs.into_iter().map(property).collect()
    }

    /// `args` with its secrets marked, and without what would wait for this very registration.
    fn registered_inputs(&mut self, class: &Class) -> Code<'a> {
        let (args, is_whole) = (self.js.name("args"), class.late_inputs.is_empty());
        let mut items = Vec::new();
        for (node, config) in self.bound.configs() {
            let name = &node.logical_name;
            if class.late_inputs.contains(name) || (is_whole && !config.secret) {
                continue;
            }

            let value = args.clone().member(name);
            items.push(
                self.js
                    .entry(
                        name,
                        if config.secret {
                            self.marked(value, !config.is_required())
                        } else {
                            value
                        },
                    )
                    .into(),
            );
        }
        if is_whole && items.is_empty() {
            return args;
        }
        items.splice(..0, is_whole.then(|| self.js.spread(args).doc.into()));
        self.js.object(items, false)
    }

    fn class_constructor(&mut self, class: &Class) -> Doc<'a> {
        let js = self.js;
        let args = self.registered_inputs(class);
        let call = js.name("super").call([
            js.string(&class.token),
            js.name("name"),
            args,
            js.name("opts"),
        ]);
        let mut lines = vec![Some(call.doc + ";"), None];
        lines.extend(self.statements());
        let output = |lowered: &pcl::lowered::Node| {
            let logical = &self.bound[lowered.id].logical_name;
            js.entry(logical, js.name("this").member(class.property(logical))).into()
        };
        let outputs = js.object(self.exported().into_iter().map(output).collect(), false);
        lines.extend([None, Some(js.name("this.registerOutputs").call([outputs]).doc + ";")]);
        let head = format!(
            "constructor(name: string, args: {}, opts?: {}) ",
            class.args,
            self.pulumi("ComponentResourceOptions")
        );
        js.text(head) + js.block(js.lines(lines))
    }
}
