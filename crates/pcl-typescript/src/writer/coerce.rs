//! Conversions, and the assertions that the compiler needs where PCL lets a null or a string pass.

use std::collections::BTreeSet;

use pcl::lowered::{Expr, ExprId, ExprKind};
use pcl::types::{Field, Ty, TyKind};

use super::Writer;
use super::types::Scalar;
use crate::code::{Code, Tightness};
use crate::helpers::Helper;

/// How far into a value a conversion reaches. Two recursive types would otherwise have no end.
const MAX_DEPTH: usize = 12;

impl<'a> Writer<'a> {
    pub(super) fn converted(&mut self, value: ExprId, to: Ty) -> Code<'a> {
        let folded = match (&self.program[value].kind, self.scalar(self.types.required(to))) {
            (ExprKind::Bool(value), Some(Scalar::String)) => {
                Some(self.js.string(&value.to_string()))
            }
            (ExprKind::Number(text), Some(Scalar::String)) => text
                .parse::<f64>()
                .ok()
                .filter(|_| text.len() < 16)
                .map(|number| self.js.string(&number.to_string())),
            (ExprKind::String(text), Some(Scalar::Number)) => text
                .parse::<f64>()
                .ok()
                .filter(|number| number.is_finite())
                .map(|number| self.js.number(&number.to_string())),
            (ExprKind::String(text), Some(Scalar::Boolean)) => {
                text.parse::<bool>().ok().map(|value| self.js.name(value.to_string()))
            }
            // The compiler checks a literal against an enum by itself.
            (ExprKind::Bool(_) | ExprKind::Number(_) | ExprKind::String(_), Some(scalar))
                if self.scalar(self.ty(value)) == Some(scalar) =>
            {
                Some(self.operand(value))
            }
            _ => None,
        };
        folded.unwrap_or_else(|| {
            let code = self.operand(value);
            self.coerce(code, self.ty(value), to)
        })
    }

    /// `code`, of type `from`, as a `to` or an input of one.
    pub(super) fn coerce(&mut self, code: Code<'a>, from: Ty, to: Ty) -> Code<'a> {
        self.coerce_at(code, from, to, 0)
    }

    fn coerce_at(&mut self, code: Code<'a>, from: Ty, to: Ty, depth: usize) -> Code<'a> {
        if depth > MAX_DEPTH || self.agrees(from, to) {
            return code;
        }
        let types = self.types;
        let (present, wanted) = (types.required(from), types.required(to));
        if self.agrees(present, wanted) {
            return if self.place.is_guarded {
                self.helper(Helper::Present, [code])
            } else {
                code.asserted()
            };
        }
        if types.members(&from).iter().any(|&member| self.is_eventual(member)) {
            let output =
                if self.is_eventual(from) { code } else { self.call_pulumi("output", [code]) };
            let convert = self.lambda("value", |this, value| {
                this.coerce_at(value, types.resolved(from), wanted, depth + 1)
            });
            return output.method("apply", [convert]);
        }
        let possible = self.possible(from, to);
        if possible != from {
            let narrowed = code.cast(&self.type_text(possible));
            return self.coerce_at(narrowed, possible, to, depth);
        }
        self.coerce_plain(code, from, to, depth)
    }

    /// The same for a value that is no output, and whose every member can convert.
    fn coerce_plain(&mut self, code: Code<'a>, from: Ty, to: Ty, depth: usize) -> Code<'a> {
        let types = self.types;
        let (present, wanted) = (types.required(from), types.required(to));
        let member = types.members(&wanted).iter().copied().max_by_key(|&member| {
            (self.suits(present, member), types.conversion(types.resolved(present), member))
        });
        let wanted = member
            .filter(|&member| self.scalar(wanted).is_none() || member.is_scalar())
            .unwrap_or(wanted);
        if let Some(scalar) = self.scalar(wanted) {
            let code = self.coerce_scalar(code, from, wanted, scalar);
            // A conversion lets a null or a collection pass, which PCL does not.
            let may_pass = self.scalar(from).is_none() && !types.is_optional(to);
            return if may_pass && self.place.is_guarded {
                self.helper(Helper::OfType, [code, self.js.string(scalar.name())])
            } else {
                code
            };
        }
        if from == present {
            return self.coerce_parts(code, from, wanted, depth + 1);
        }
        let converted = self.reusing(code, |this, value| {
            let parts = this.coerce_parts(value.clone(), present, wanted, depth + 1);
            value.operated(Tightness::And, [("&&", parts)])
        });
        if types.is_optional(to) { converted } else { converted.asserted() }
    }

    fn suits(&self, from: Ty, to: Ty) -> bool {
        self.scalar(from).is_some() && self.scalar(from) == self.scalar(to)
    }

    fn coerce_scalar(&mut self, code: Code<'a>, from: Ty, to: Ty, scalar: Scalar) -> Code<'a> {
        let code = match scalar {
            _ if self.scalar(self.types.required(from)) == Some(scalar) => code,
            Scalar::String if self.scalar(from).is_some() => self.js.name("String").call([code]),
            Scalar::String => self.helper(Helper::AsString, [code]),
            Scalar::Number => self.helper(Helper::AsNumber, [code]),
            Scalar::Boolean => self.helper(Helper::AsBoolean, [code]),
        };
        if to.is_scalar() { code } else { code.cast(&self.type_text(to)) }
    }

    fn coerce_parts(&mut self, code: Code<'a>, from: Ty, to: Ty, depth: usize) -> Code<'a> {
        let types = self.types;
        let part = types.union(self.parts(from));
        match types.kind(to) {
            TyKind::List(element) | TyKind::Set(element) => code.method(
                "map",
                [self.lambda("item", |this, item| this.coerce_at(item, part, *element, depth))],
            ),
            TyKind::Map(element) => {
                let convert = self
                    .lambda("value", |this, value| this.coerce_at(value, part, *element, depth));
                let map = self.as_map(code, from);
                self.helper(Helper::MapValues, [map, convert])
            }
            TyKind::Object(_) | TyKind::Schema(_) => {
                let object = self.as_one_object(code, from);
                self.reusing(object, |this, value| this.coerce_fields(&value, from, to, depth))
            }
            _ => code,
        }
    }

    /// A copy of `object` in which the fields that need it are converted or marked secret.
    fn coerce_fields(&mut self, object: &Code<'a>, from: Ty, to: Ty, depth: usize) -> Code<'a> {
        let (js, types) = (self.js, self.types);
        let mut items = vec![js.spread(object.clone()).doc.into()];
        for field in types.fields(to) {
            let Some(given) = self.property(from, &field.name) else { continue };
            let (wanted, is_secret) =
                (types.resolved(field.ty), self.is_secret_property(to, &field.name));
            if is_secret || !self.agrees(given, wanted) {
                let mut value =
                    self.coerce_at(object.clone().member(&field.name), given, wanted, depth);
                if is_secret {
                    value = self.marked(value, types.is_optional(given));
                }
                items.push(js.entry(&field.name, value).into());
            }
        }
        js.object(items, false)
    }

    /// `code` without repeated elements, if `expr` is a list that becomes a set.
    pub(super) fn as_set(&mut self, code: Code<'a>, expr: &Expr) -> Code<'a> {
        let types = self.types;
        let is_set = |ty| matches!(types.kind(types.required(ty)), TyKind::Set(_));
        let is_needed = is_set(expr.target)
            && match expr.kind {
                ExprKind::Null | ExprKind::Conditional { .. } | ExprKind::Apply(_) => false,
                ExprKind::Convert(_) => true,
                _ => !is_set(types.resolved(expr.ty)),
            };
        if is_needed && self.is_eventual(expr.ty) {
            code.method(
                "apply",
                [self.lambda("list", |this, list| this.helper(Helper::Distinct, [list]))],
            )
        } else if is_needed && types.eventual_in(expr.ty).is_none() {
            self.helper(Helper::Distinct, [code])
        } else {
            code
        }
    }

    /// The compiler finds no common element type for a union of objects and maps, unless it is told.
    pub(super) fn as_map(&mut self, code: Code<'a>, ty: Ty) -> Code<'a> {
        let members = self.types.members(&ty);
        if members.len() == 1
            || members.iter().any(|&member| self.is_list(member) || member.is_unchecked())
        {
            return code;
        }
        code.cast("object").cast(&self.type_text(self.types.map(self.types.union(self.parts(ty)))))
    }

    /// The compiler reads no property that only some members of a union have, unless it is told.
    fn as_one_object(&mut self, code: Code<'a>, ty: Ty) -> Code<'a> {
        let types = self.types;
        let members = types.members(&ty);
        let names: BTreeSet<_> =
            members.iter().flat_map(|&member| types.property_names(member)).collect();
        if members.iter().all(|&member| types.fields(member).len() == names.len()) {
            return code;
        }
        let fields =
            names.into_iter().filter_map(|name| Some(Field::new(name, self.property(ty, name)?)));
        code.cast(&self.type_text(types.object(fields)))
    }

    /// Lets `write` mention `code` more than once while it is evaluated once.
    pub(super) fn reusing(
        &mut self,
        code: Code<'a>,
        write: impl FnOnce(&mut Self, Code<'a>) -> Code<'a>,
    ) -> Code<'a> {
        if code.is_path { write(self, code) } else { self.lambda("value", write).call([code]) }
    }
}
