//! `config`, `output` and `pulumi` blocks.

use pcl_syntax::{self as syntax, Block};
use pcl_types::Ty;

use super::Bound;
use crate::binder::Binder;
use crate::declare::{Declaration, Keyword};
use crate::expect::Place;
use crate::type_label::with_optional_properties;
use crate::{Config, ExprKind, NodeKind, Output};

impl Binder<'_> {
    pub(super) fn bind_config(&mut self, declaration: &Declaration, block: Block) -> Bound {
        self.report_ignored_items(Keyword::Config, block.body);
        let label = self.type_label(declaration.argument.as_ref());
        let declared = with_optional_properties(self.types, label);
        let default = self.attribute(block.body, "default").map(|value| self.bind_expr(value));
        let is_null = default.is_some_and(|default| matches!(self[default].kind, ExprKind::Null));
        let ty = if is_null { self.types.optional(declared) } else { declared };
        let secret = self.bool_attribute(block.body, "secret");
        if let Some(default) = default {
            self.expect(
                default,
                ty,
                Place::new(format_args!("the default of `{}`", declaration.name.text))
                    .secret_if(secret),
            );
        }
        let config = Config {
            declared,
            default,
            description: self.string_attribute(block.body, "description").map(|text| text.text),
            nullable: self.bool_attribute(block.body, "nullable"),
            secret,
        };
        let ty = if config.secret { self.types.output(ty) } else { ty };
        Bound {
            kind: NodeKind::Config(Box::new(config)),
            ty,
            logical_name: self.logical_name(block.body),
        }
    }

    pub(super) fn bind_output(&mut self, declaration: &Declaration, block: Block) -> Bound {
        self.report_ignored_items(Keyword::Output, block.body);
        let ty = self.type_label(declaration.argument.as_ref());
        let value = self.required_attribute(block, "value", ty);
        // Nothing reads it when the program runs, so one that is computed does no harm.
        let description = self.attribute(block.body, "description").and_then(|value| {
            if let syntax::ExprKind::String(text) = self.file.tree[value].kind {
                return Some(self.file.string(text).text);
            }
            self.bind_expr(value);
            None
        });
        Bound {
            kind: NodeKind::Output(Output { value, description }),
            ty,
            logical_name: self.logical_name(block.body),
        }
    }

    pub(super) fn bind_pulumi(&mut self, block: Block) -> Bound {
        self.report_ignored_items(Keyword::Pulumi, block.body);
        let required_version_range =
            self.typed_attribute(block.body, "requiredVersionRange", Ty::STRING);
        Bound {
            kind: NodeKind::Pulumi { required_version_range },
            ty: Ty::DYNAMIC,
            logical_name: None,
        }
    }
}
