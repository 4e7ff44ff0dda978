//! One statement per node, with its comments.

use pcl::lowered::{self, ExprKind};
use pcl::program::{Node, NodeKind, Output};

use super::{Line, Writer};
use crate::code::{Code, Doc, Item, key};
use crate::comments;
use crate::names::capitalized;

impl<'a> Writer<'a> {
    /// Short declarations of one kind stand together, and any other has a gap around it.
    pub(super) fn statements(&mut self) -> Vec<Line<'a>> {
        let (mut lines, mut previous) = (Vec::new(), None);
        for lowered in self.program.nodes() {
            let node = &self.bound[lowered.id];
            if self.argument_path(node).is_some() {
                continue;
            }
            let before = self.declare_deferred(lowered);
            if matches!(node.kind, NodeKind::Config(_)) {
                lines.extend(self.declare_config().into_iter().flat_map(|line| [None, Some(line)]));
            }
            let doc = self.laid_out(|this| this.statement(node, lowered));
            let item = self.documented(doc, node, lowered);
            let kind = self.is_short(node).then(|| node.kind.keyword());
            if kind.is_none() || kind != previous || !item.above.is_empty() {
                lines.push(None);
            }
            previous = kind.filter(|_| description(node).is_empty());
            lines.extend(before);
            lines.push(Some(self.js.commented(item, self.js.text(""))));
            lines.extend(lowered.is_deferred.then(|| Some(self.resolve_deferred(lowered))));
        }
        lines
    }

    fn is_short(&self, node: &Node) -> bool {
        matches!(node.kind, NodeKind::Config(_) | NodeKind::Local(_) | NodeKind::Output(_))
            && !node.exprs().any(|expr| self.is_multiline(expr))
    }

    fn statement(&mut self, node: &Node, lowered: &lowered::Node) -> Doc<'a> {
        let value = match &node.kind {
            NodeKind::Output(output) => return self.output(node, output, lowered),
            NodeKind::Pulumi { required_version_range: None } => {
                return self.js.text("// Any version of Pulumi will do.");
            }
            NodeKind::Pulumi { required_version_range: Some(range) } => {
                let check = self.applied(&lowered.waits, |this| {
                    let range = this.root(*range);
                    this.call_pulumi("requirePulumiVersion", [range])
                });
                return check.doc + ";";
            }
            NodeKind::Config(config) => self.config_value(node, config, lowered.is_secret_config),
            NodeKind::Local(value) => self.root(*value),
            NodeKind::Hook(hook) => self.hook(node, hook, lowered),
            NodeKind::Resource(_) | NodeKind::Read { .. } | NodeKind::Component(_) => {
                self.instances(node, lowered)
            }
        };
        let name = self.file.nodes[&lowered.id].clone();
        self.constant(&name, lowered, value)
    }

    /// The compiler cannot tell the type of a variable that starts as `[]`.
    fn constant(&self, name: &str, lowered: &lowered::Node, value: Code<'a>) -> Doc<'a> {
        let annotation = if lowered.ty == self.types.tuple([]) { ": any[]" } else { "" };
        self.js.text(format!("const {name}{annotation} = ")) + value.doc + ";"
    }

    fn output(&mut self, node: &Node, output: &Output, lowered: &lowered::Node) -> Doc<'a> {
        let logical = &node.logical_name;
        let is_exported = self.exports[logical.as_str()] == lowered.id;
        if let (Some(class), true) = (self.class, is_exported) {
            return self.output_property(class.property(logical), output, lowered);
        }
        let is_free = self.file.names.claim_exactly(logical);
        if is_exported
            && !is_free
            && let Some(name) = self.name_of_value(output, lowered)
        {
            self.file.nodes.insert(lowered.id, name.clone());
            return self.export(&name, logical);
        }
        let name = if is_free {
            logical.to_string()
        } else {
            self.file.names.claim(&node.name.text, &format!("{} output", node.name.text))
        };
        let value = self.sent(output.value);
        let declaration = self.constant(&name, lowered, value);
        self.file.nodes.insert(lowered.id, name.clone());
        match (is_exported, is_free) {
            (false, _) => declaration,
            (true, true) => self.js.text("export ") + declaration,
            (true, false) => self.js.lines([Some(declaration), Some(self.export(&name, logical))]),
        }
    }

    fn output_property(&mut self, name: &str, output: &Output, lowered: &lowered::Node) -> Doc<'a> {
        self.file.nodes.insert(lowered.id, format!("this.{name}"));
        let mut value = self.root(output.value);
        if !self.is_eventual(lowered.ty) {
            value = self.call_pulumi("output", [value]);
        }
        self.js.text(format!("this.{name} = ")) + value.doc + ";"
    }

    /// The constant that holds the value of `output`, if that can be exported as it is.
    fn name_of_value(&self, output: &Output, lowered: &lowered::Node) -> Option<String> {
        let ExprKind::Node(source) = self.program[self.program.root(output.value)?].kind else {
            return None;
        };
        self.file.nodes.get(&source).filter(|_| !self.types.is_optional(lowered.ty)).cloned()
    }

    fn export(&self, name: &str, logical: &str) -> Doc<'a> {
        let alias = if name == logical { String::new() } else { format!(" as {}", key(logical)) };
        self.js.text(format!("export {{ {name}{alias} }};"))
    }

    /// `doc` with the node's comments, its description, and a mark for each thing that is amiss.
    pub(super) fn documented(
        &mut self,
        doc: Doc<'a>,
        node: &Node,
        lowered: &lowered::Node,
    ) -> Item<'a> {
        let mut above = self.comments.of_node(lowered.id, node.span.file);
        above.extend(
            self.flaws(node).iter().flat_map(|flaw| comments::prose(&format!("TODO: {flaw}"))),
        );
        if self.class.is_none() {
            above.extend(description(node));
        }
        Item { doc, above, beside: self.comments.beside(node.span) }
    }

    fn flaws(&self, node: &Node) -> Vec<String> {
        let mut flaws = self.comments.mistakes(node.span);
        if let NodeKind::Resource(resource) | NodeKind::Read { resource, .. } = &node.kind
            && resource.schema.is_none()
        {
            flaws.insert(
                0,
                format!("no schema has `{}`, so its class is a guess", resource.token.text),
            );
        }
        flaws.dedup();
        flaws
    }

    fn declare_deferred(&mut self, lowered: &lowered::Node) -> Vec<Line<'a>> {
        let declare = |&(id, ty): &(_, _)| {
            let name = &self.file.nodes[&id];
            let wishes = [format!("{name}Later"), format!("resolve{}", capitalized(name))];
            let [output, resolve] = wishes.map(|wish| self.file.names.claim(&wish, &wish));
            let (function, ty) =
                (self.pulumi("deferredOutput"), self.type_text(self.types.unwrap(ty).0));
            let line = format!("const [{output}, {resolve}] = {function}<{ty}>();");
            self.file.deferred.insert(id, [output, resolve]);
            Some(self.js.text(line))
        };
        lowered.defers.iter().map(declare).collect()
    }

    fn resolve_deferred(&mut self, lowered: &lowered::Node) -> Doc<'a> {
        let output = self.call_pulumi("output", [self.js.name(&self.file.nodes[&lowered.id])]);
        self.js.name(&self.file.deferred[&lowered.id][1]).call([output]).doc + ";"
    }
}

/// The description of a config or an output, as a comment.
pub(super) fn description(node: &Node) -> Vec<String> {
    let text = match &node.kind {
        NodeKind::Config(config) => &config.description,
        NodeKind::Output(output) => &output.description,
        _ => &None,
    };
    text.as_deref().map(comments::documentation).unwrap_or_default()
}
