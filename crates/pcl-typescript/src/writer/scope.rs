//! The names of nodes and variables, and the functions that bind variables.

use pcl::lowered::{ExprId, ExprKind, Parameter, VariableId};
use pcl::program::{Node, NodeKind};

use super::Writer;
use crate::code::Code;
use crate::names::capitalized;

/// `pulumi.all` knows the type of each element of a list up to this length.
const LONGEST_TYPED_LIST: usize = 8;

impl<'a> Writer<'a> {
    /// Names the packages first, then the nodes that can keep their names, then the rest.
    pub(super) fn name_nodes(&mut self) {
        if let Some(class) = self.class {
            for name in ["name", "args", "opts", &class.name, &class.args] {
                self.file.names.claim_exactly(name);
            }
        }
        for (_, package) in self.bound.packages() {
            if let Some(schema) = package.schema.as_deref() {
                self.import_sdk(schema.name(), Some(schema));
            }
        }
        let mut clashing = Vec::new();
        for (id, node) in
            self.bound.nodes().filter(|(_, it)| !matches!(it.kind, NodeKind::Output(_)))
        {
            let path = self.argument_path(node);
            let own = || {
                self.file.names.claim_exactly(&node.name.text).then(|| node.name.text.to_string())
            };
            match path.or_else(own) {
                Some(name) => _ = self.file.nodes.insert(id, name),
                None => clashing.push((id, node)),
            }
        }
        for (id, node) in clashing {
            let name = self
                .file
                .names
                .claim(&node.name.text, &format!("{} {}", node.name.text, noun(node)));
            self.file.nodes.insert(id, name);
        }
    }

    /// Runs `write` with a name for each variable, which hides no other name.
    pub(super) fn scoped<T>(
        &mut self,
        variables: &[(VariableId, String)],
        write: impl FnOnce(&mut Self, &[String]) -> T,
    ) -> T {
        let claim = |(variable, second): &(VariableId, String)| {
            self.file.names.claim(&self.program[*variable].name, second)
        };
        let names: Vec<_> = variables.iter().map(claim).collect();
        let outer: Vec<_> = variables
            .iter()
            .zip(&names)
            .map(|((variable, _), name)| {
                (*variable, self.file.variables.insert(*variable, name.clone()))
            })
            .collect();
        let written = write(self, &names);
        self.file
            .variables
            .extend(outer.into_iter().filter_map(|(variable, name)| Some((variable, name?))));
        names.iter().for_each(|name| self.file.names.release(name));
        written
    }

    /// A variable that gets a number if its name is taken.
    pub(super) fn plainly(&self, variable: VariableId) -> (VariableId, String) {
        (variable, self.program[variable].name.to_string())
    }

    /// `wish => body`, for a parameter that the program does not have.
    pub(super) fn lambda(
        &mut self,
        wish: &str,
        body: impl FnOnce(&mut Self, Code<'a>) -> Code<'a>,
    ) -> Code<'a> {
        let name = self.file.names.claim(wish, wish);
        let body = body(self, self.js.name(&name));
        self.file.names.release(&name);
        self.js.arrow(&[name], body)
    }

    /// What `body` writes, once `parameters` have arrived.
    pub(super) fn applied(
        &mut self,
        parameters: &[Parameter],
        body: impl FnOnce(&mut Self) -> Code<'a>,
    ) -> Code<'a> {
        if parameters.is_empty() {
            return body(self);
        }
        let source = |parameter: &Parameter| match self.program[parameter.source].kind {
            ExprKind::Gather(inner) if parameters.len() > 1 => self.operand(inner),
            _ => self.operand(parameter.source),
        };
        let mut sources: Vec<_> = parameters.iter().map(source).collect();
        let variables: Vec<_> = parameters
            .iter()
            .map(|parameter| (parameter.variable, self.qualified_name(parameter)))
            .collect();
        let (names, body) = self.scoped(&variables, |this, names| (names.to_vec(), body(this)));
        let (source, pattern) = match names.len() {
            1 if !self.program[parameters[0].variable].is_used => {
                (sources.remove(0), String::new())
            }
            1 => (sources.remove(0), names.concat()),
            2..=LONGEST_TYPED_LIST => {
                let list = self
                    .js
                    .array(sources.into_iter().map(|source| source.doc.into()).collect(), false);
                (self.call_pulumi("all", [list]), format!("[{}]", names.join(", ")))
            }
            _ => {
                let entries = names
                    .iter()
                    .zip(sources)
                    .map(|(name, source)| self.js.entry(name, source).into());
                let object = self.js.object(entries.collect(), false);
                (self.call_pulumi("output", [object]), format!("{{ {} }}", names.join(", ")))
            }
        };
        source.method("apply", [self.js.arrow(&[pattern], body)])
    }

    /// `queueArn` for `queue.arn`, and `passwordValue` for `password`.
    fn qualified_name(&self, parameter: &Parameter) -> String {
        let name = &self.program[parameter.variable].name;
        match self.root_name(parameter.source).filter(|root| root != name) {
            Some(root) => format!("{root} {name}"),
            None if name == "value" => name.to_string(),
            None => format!("{name} value"),
        }
    }

    fn root_name(&self, mut id: ExprId) -> Option<&'a str> {
        loop {
            id = match &self.program[id].kind {
                ExprKind::Node(node) => return Some(&self.bound[*node].name.text),
                ExprKind::Variable(variable) => return Some(&self.program[*variable].name),
                ExprKind::Read { base, .. }
                | ExprKind::LiftedRead { base, .. }
                | ExprKind::Gather(base) => *base,
                _ => return None,
            };
        }
    }
}

/// What to put after a node's name to set it apart.
fn noun(node: &Node) -> String {
    match &node.kind {
        NodeKind::Resource(resource) | NodeKind::Read { resource, .. } => {
            resource.token.text.rsplit(':').next().map(capitalized).unwrap_or_default()
        }
        NodeKind::Local(_) | NodeKind::Config(_) => "Value".into(),
        kind => capitalized(kind.keyword()),
    }
}
