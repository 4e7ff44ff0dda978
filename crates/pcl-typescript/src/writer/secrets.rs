//! Properties that a schema marks secret. An SDK sees to those at the top of a resource, and to no others.

use pcl::lowered::{ExprId, ExprKind};
use pcl::program::{Builtin, NodeKind};
use pcl::types::{Shape, Ty, TyKind};

use super::Writer;
use crate::code::{Code, Tightness};

impl<'a> Writer<'a> {
    /// Whether `name` is a secret property of a nested object, and can take an output.
    pub(super) fn is_secret_property(&self, object: Ty, name: &str) -> bool {
        let TyKind::Schema(object) = self.types.kind(self.types.required(object)) else {
            return false;
        };
        matches!(object.shape, Shape::Object(_))
            && object
                .declaration(name)
                .is_some_and(|property| property.secret && !property.ty.plain)
    }

    /// Whether a reader can see that `value` needs no mark.
    pub(super) fn is_marked(&self, value: ExprId) -> bool {
        match self.program[value].kind {
            ExprKind::Null | ExprKind::Call { builtin: Builtin::Secret, .. } => true,
            ExprKind::Node(node) => {
                matches!(&self.bound[node].kind, NodeKind::Config(config) if config.secret)
            }
            _ => false,
        }
    }

    /// `value` as a secret, if it is there.
    pub(super) fn marked(&mut self, value: Code<'a>, is_optional: bool) -> Code<'a> {
        if !is_optional {
            return self.call_pulumi("secret", [value]);
        }
        self.reusing(value, |this, value| {
            let is_absent =
                value.clone().operated(Tightness::Equality, [("==", this.js.name("null"))]);
            is_absent.choose(this.js.name("undefined"), this.call_pulumi("secret", [value]))
        })
    }
}
