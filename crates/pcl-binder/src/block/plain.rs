//! Inputs that a schema marks `plain`, which take no outputs or promises at that level.

use std::sync::Arc;

use pcl_diagnostics::{Code, Diagnostic};
use pcl_schema::{Package, TypeKind, TypeRef};
use pcl_types::{Ty, TyKind, Types, with_stack};
use rustc_hash::FxHashMap;

use crate::Input;
use crate::binder::Binder;
use crate::wording::Quoted;

const WHY_PLAIN: &str = "the schema marks it, or a part of it, as `plain`: \
    it cannot come from a resource, an invoke or a secret";

impl Binder<'_> {
    pub(super) fn check_plain_inputs(&mut self, inputs: &[Input], accepted: Ty) {
        let types = self.types;
        let TyKind::Schema(object) = types.kind(accepted) else { return };
        for input in inputs {
            let value = &self[input.value];
            let Some(property) =
                types.eventual_in(value.ty).and_then(|_| object.declaration(&input.name.text))
            else {
                continue;
            };
            let is_refused = Walk { types, known: FxHashMap::default() }.refuses(
                &object.package,
                &property.ty,
                value.ty,
            );
            if is_refused && types.accepts(value.ty, types.declared_type(object, property)) {
                let message = format!(
                    "{} needs a plain value, found `{}`",
                    Quoted(&input.name.text),
                    types.brief(value.ty)
                );
                let diagnostic = Diagnostic::new(Code::TypeMismatch, message)
                    .primary(value.span, "not known until it is deployed");
                self.report(diagnostic.note(WHY_PLAIN));
            }
        }
    }
}

struct Walk<'a> {
    types: &'a Types,
    known: FxHashMap<(Ty, Ty), bool>,
}

impl Walk<'_> {
    /// Whether every value of `ty` has an eventual where `declared` takes none.
    fn refuses(&mut self, package: &Arc<Package>, declared: &TypeRef, ty: Ty) -> bool {
        let types = self.types;
        if types.eventual_in(ty).is_none() || declared.kind == TypeKind::Any {
            return false;
        }
        let mut any = |declared, parts: &[Ty]| {
            parts.iter().any(|&part| self.refuses(package, declared, part))
        };
        match (types.kind(ty), &declared.kind) {
            (TyKind::Output(_) | TyKind::Promise(_), _) => declared.plain,
            (TyKind::Union(members), _) => {
                members.iter().all(|&member| self.refuses(package, declared, member))
            }
            (TyKind::Tuple(parts), TypeKind::Array(element)) => any(element, parts),
            (TyKind::List(part) | TyKind::Set(part), TypeKind::Array(element))
            | (TyKind::Map(part), TypeKind::Map(element)) => any(element, &[*part]),
            (TyKind::Object(_), TypeKind::Map(element)) => any(element, &types.property_types(ty)),
            (TyKind::Object(_), TypeKind::Reference(reference)) => {
                self.refuses_object(types.referenced(package, reference), ty)
            }
            _ => false,
        }
    }

    fn refuses_object(&mut self, declared: Ty, ty: Ty) -> bool {
        let types = self.types;
        let TyKind::Schema(object) = types.kind(declared) else { return false };
        if let Some(&known) = self.known.get(&(declared, ty)) {
            return known;
        }
        let refused = types.fields(ty).iter().any(|field| {
            let property = object.declaration(&field.name).filter(|_| object.resource().is_none());
            property.is_some_and(|property| {
                with_stack(|| self.refuses(&object.package, &property.ty, field.ty))
            })
        });
        self.known.insert((declared, ty), refused);
        refused
    }
}
