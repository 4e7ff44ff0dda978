//! Binding of top-level declarations.

mod attributes;
mod component;
mod hook;
mod inputs;
mod options;
mod package;
mod paths;
mod plain;
mod range;
mod resource;
mod values;

use pcl_syntax::Item;
use pcl_types::Ty;
use smol_str::SmolStr;

pub(crate) use range::may_mean_range;
pub(crate) use resource::ResourceType;

use crate::binder::Binder;
use crate::declare::{Declaration, Keyword};
use crate::{Node, NodeKind};

/// What binding a declaration finds out.
pub(crate) struct Bound {
    kind: NodeKind,
    ty: Ty,
    logical_name: Option<SmolStr>,
}

impl Binder<'_> {
    /// Binds one declaration. Its dependencies are left in `self.named`.
    /// With `skips_inputs`, a resource gets its name and type and nothing else.
    pub(crate) fn bind_node(&mut self, declaration: &Declaration, skips_inputs: bool) -> Node {
        self.enter_file(declaration.span.file);
        let bound = match (declaration.item, declaration.keyword) {
            (Item::Attribute(attribute), _) => {
                let value = self.bind_expr(attribute.value);
                Bound { kind: NodeKind::Local(value), ty: self[value].ty, logical_name: None }
            }
            (Item::Block(block), Some(Keyword::Config)) => self.bind_config(declaration, block),
            (Item::Block(block), Some(Keyword::Output)) => self.bind_output(declaration, block),
            (Item::Block(block), Some(Keyword::Resource | Keyword::Read)) => {
                self.bind_resource(declaration, block, skips_inputs)
            }
            (Item::Block(block), Some(Keyword::Component)) => {
                self.bind_component(declaration, block)
            }
            (Item::Block(block), Some(Keyword::Hook)) => self.bind_hook(declaration, block),
            (Item::Block(block), None) => self.bind_function_inputs(declaration, block),
            (Item::Block(block), Some(Keyword::Pulumi | Keyword::Package)) => {
                self.bind_pulumi(block)
            }
        };
        let name = declaration.name.clone();
        let logical_name =
            bound.logical_name.filter(|name| !name.is_empty()).unwrap_or_else(|| name.text.clone());
        Node {
            name,
            logical_name,
            span: declaration.span,
            ty: bound.ty,
            dependencies: Box::default(),
            kind: bound.kind,
        }
    }
}
