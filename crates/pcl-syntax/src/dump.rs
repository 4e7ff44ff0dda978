//! A tree as text, for tests and for debugging. Layout, comments and positions do not show in it.

use crate::{
    Body, ExprId, ExprKind, For, Item, List, ObjectKey, Step, StepKind, SyntaxTree, TemplatePart,
};

impl SyntaxTree {
    /// One line for each item, with expressions in prefix notation and literal text decoded.
    pub fn dump(&self, source: &str) -> String {
        Dump { tree: self, source }.body(self.root, "")
    }

    /// One expression, as [`Self::dump`] shows it.
    pub fn dump_expr(&self, source: &str, expr: ExprId) -> String {
        Dump { tree: self, source }.expr(expr)
    }
}

struct Dump<'a> {
    tree: &'a SyntaxTree,
    source: &'a str,
}

/// `(head part part)`
fn form(head: &str, parts: impl IntoIterator<Item = String>) -> String {
    parts.into_iter().fold(format!("({head}"), |text, part| text + " " + &part) + ")"
}

fn flag(name: &str, set: bool) -> Option<String> {
    set.then(|| format!("<{name}>"))
}

fn with_stack(dump: impl FnOnce() -> String) -> String {
    stacker::maybe_grow(64 * 1024, 1024 * 1024, dump)
}

impl Dump<'_> {
    fn body(&self, body: Body, indent: &str) -> String {
        let items = self.tree[body.items].iter().map(|item| with_stack(|| self.item(item, indent)));
        items.chain(flag("broken", body.broken)).map(|line| format!("{indent}{line}\n")).collect()
    }

    fn item(&self, item: &Item, indent: &str) -> String {
        let mut words = vec![self.source[item.name()].to_owned()];
        match item {
            Item::Attribute(attribute) => {
                words.extend(flag("alone", attribute.name_only));
                words.push(format!("= {}", self.expr(attribute.value)));
            }
            Item::Block(block) => {
                let labels = self.tree[block.labels].iter();
                words.extend(labels.map(|label| format!("{:?}", label.text.decode(self.source))));
                words.extend(flag("broken", block.broken_header));
                words.push(format!(
                    "{{\n{}{indent}}}",
                    self.body(block.body, &format!("{indent}  "))
                ));
            }
        }
        words.join(" ")
    }

    fn exprs(&self, list: List<ExprId>) -> impl Iterator<Item = String> {
        self.tree[list].iter().map(|&id| self.expr(id))
    }

    fn expr(&self, id: ExprId) -> String {
        let (tree, source) = (self.tree, self.source);
        with_stack(|| match tree[id].kind {
            ExprKind::Error => "<error>".to_owned(),
            ExprKind::Null => "<null>".to_owned(),
            ExprKind::Bool(value) => format!("<{value}>"),
            ExprKind::Number | ExprKind::Name => source[tree[id].range].to_owned(),
            ExprKind::String(text) => format!("{:?}", text.decode(source)),
            ExprKind::LoneInterpolation(value) => form("lone", [self.expr(value)]),
            ExprKind::Template(parts) => self.parts("template", parts),
            ExprKind::Tuple(elements) => form("tuple", self.exprs(elements)),
            ExprKind::Object(object) => {
                let items = tree[object.items].iter().map(|item| {
                    let key = match item.key {
                        ObjectKey::Word(word) => format!(":{}", &source[word]),
                        ObjectKey::Expr(key) => self.expr(key),
                    };
                    form(
                        &key,
                        flag("alone", item.key_only).into_iter().chain([self.expr(item.value)]),
                    )
                });
                form("object", items.chain(flag("broken", object.broken)))
            }
            ExprKind::Paren(value) => form("paren", [self.expr(value)]),
            ExprKind::Unary(op, value) => form(op.symbol(), [self.expr(value)]),
            ExprKind::Binary { first, rest } => {
                let rest = tree[rest].iter();
                let rest =
                    rest.map(|next| format!("{} {}", next.op.symbol(), self.expr(next.operand)));
                form(&self.expr(first), rest)
            }
            ExprKind::Conditional { condition, then, otherwise } => {
                form("if", [condition, then, otherwise].map(|id| self.expr(id)))
            }
            ExprKind::For(node) => self.comprehension(&tree[node]),
            ExprKind::Call(call) => {
                let name: String = source[call.name].split_whitespace().collect();
                let arguments = self.exprs(call.args).chain(flag("spread", call.expand_last));
                form(&format!("call {name}"), arguments)
            }
            ExprKind::Traversal { base, steps } => self.steps(&self.expr(base), steps),
        })
    }

    fn comprehension(&self, node: &For) -> String {
        let variables = node.key_variable.into_iter().chain([node.value_variable]);
        let mut parts: Vec<_> = variables.map(|name| self.source[name].to_owned()).collect();
        parts.push(form("in", [self.expr(node.collection)]));
        parts.extend(node.key.map(|key| form("key", [self.expr(key)])));
        parts.push(self.expr(node.value));
        parts.extend(flag("grouped", node.grouped));
        parts.extend(node.condition.map(|condition| form("where", [self.expr(condition)])));
        form("for", parts)
    }

    fn steps(&self, head: &str, steps: List<Step>) -> String {
        let steps = self.tree[steps].iter().map(|step| match step.kind {
            StepKind::Attribute(name) => {
                format!(".{}", name.map_or("<missing>", |name| &self.source[name]))
            }
            StepKind::LegacyIndex(index) => format!(".{}", self.expr(index)),
            StepKind::Index(key) => format!("[{}]", self.expr(key)),
            StepKind::Splat { each, legacy } => {
                with_stack(|| self.steps(if legacy { ".*" } else { "[*]" }, each))
            }
        });
        form(head, steps)
    }

    fn parts(&self, head: &str, parts: List<TemplatePart>) -> String {
        let parts = self.tree[parts].iter().map(|part| match *part {
            TemplatePart::Text(text) => format!("{:?}", text.decode(self.source)),
            TemplatePart::Interpolation(value) => self.expr(value),
            TemplatePart::If { condition, then, otherwise, .. } => {
                let arms = [self.parts("then", then), self.parts("else", otherwise)];
                form(&format!("%if {}", self.expr(condition)), arms)
            }
            TemplatePart::For(node) => {
                let node = &self.tree[node];
                let variables = node.key_variable.into_iter().chain([node.value_variable]);
                let rest = [form("in", [self.expr(node.collection)]), self.parts("do", node.body)];
                form("%for", variables.map(|name| self.source[name].to_owned()).chain(rest))
            }
        });
        with_stack(|| form(head, parts))
    }
}
