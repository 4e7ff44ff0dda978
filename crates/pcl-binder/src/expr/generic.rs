//! The result types of builtins that depend on their arguments.

use pcl_diagnostics::{Code, Diagnostic};
use pcl_types::{Grade, Ty, TyKind};

use super::call::Argument;
use crate::binder::Binder;
use crate::{Builtin, ExprId};

impl Binder<'_> {
    /// The type of a call with a valid number of arguments, before the shared rule lifts it.
    pub(super) fn result_type(&mut self, builtin: Builtin, arguments: &[Argument]) -> Ty {
        let types = self.types;
        let all = || arguments.iter().map(|argument| argument.ty);
        let Some(&first) = arguments.first() else { return builtin.result().ty(types) };
        // What the collection builtins see, and how they wrap a result that has to wait for it.
        let seen = types.resolved(first.ty);
        let out = |ty| if seen == first.ty { ty } else { types.output(ty) };
        match builtin {
            Builtin::Element => out(self.element_type(first, seen)),
            Builtin::Length => out(self.length_type(first, seen)),
            Builtin::Lookup => out(self.lookup_type(first, seen, arguments.get(2))),
            Builtin::SingleOrNone => out(self.single_type(first, seen)),
            Builtin::Entries => {
                let iteration = self.iterate(seen, self[first.expr].span);
                out(types.list(self.entry_type(iteration.key, iteration.value)))
            }
            Builtin::ToJson => out(Ty::STRING),
            Builtin::Secret | Builtin::Unsecret => types.output(first.ty),
            Builtin::Min | Builtin::Max
                if all().all(|ty| types.input_conversion(ty, Ty::INT) == Grade::Safe) =>
            {
                Ty::INT
            }
            Builtin::Min | Builtin::Max => Ty::NUMBER,
            Builtin::Try if all().any(|ty| ty == Ty::DYNAMIC) => types.output(Ty::DYNAMIC),
            Builtin::Try => {
                let any = types.join(&all().collect::<Vec<_>>());
                if all().any(|ty| types.eventual_in(ty).is_some()) {
                    types.output(any)
                } else {
                    any
                }
            }
            Builtin::Can => {
                let is_output = |&ty| matches!(types.kind(ty), TyKind::Output(_));
                if first.ty == Ty::DYNAMIC || types.members(&first.ty).iter().any(is_output) {
                    types.output(Ty::BOOL)
                } else {
                    Ty::BOOL
                }
            }
            Builtin::PulumiResourceName | Builtin::PulumiResourceType => {
                self.receiver(builtin, first.expr, first.ty).map_or_else(|ty| ty, |_| Ty::STRING)
            }
            _ => builtin.result().ty(types),
        }
    }

    fn element_type(&mut self, list: Argument, seen: Ty) -> Ty {
        match self.types.kind(seen) {
            TyKind::List(element) => *element,
            TyKind::Tuple(_) => self.types.join_parts(seen, Grade::Unsafe),
            _ if self.lenient.skip_range_checks && seen != Ty::ERROR => Ty::DYNAMIC,
            _ => self.wrong_kind(Builtin::Element, "a list", list.expr, seen),
        }
    }

    fn length_type(&mut self, value: Argument, seen: Ty) -> Ty {
        let types = self.types;
        let has_length =
            |&ty: &Ty| types.is_collection(ty) && !matches!(types.kind(ty), TyKind::Set(_));
        if types.members(&types.required(seen)).iter().all(has_length)
            || types.accepts(seen, Ty::STRING)
        {
            return Ty::INT;
        }
        self.wrong_kind(Builtin::Length, "a list, map, object or string", value.expr, seen)
    }

    fn lookup_type(&mut self, map: Argument, seen: Ty, default: Option<&Argument>) -> Ty {
        let types = self.types;
        let element = match types.kind(seen) {
            TyKind::Map(element) => *element,
            TyKind::Object(_) | TyKind::Schema(_) if types.fields(seen).is_empty() => {
                return default.map_or(Ty::NONE, |default| default.ty);
            }
            TyKind::Object(_) | TyKind::Schema(_) => types.join_parts(seen, Grade::Unsafe),
            _ => return self.wrong_kind(Builtin::Lookup, "a map or object", map.expr, seen),
        };
        default.map_or(element, |default| types.join(&[element, default.ty]))
    }

    fn single_type(&mut self, list: Argument, seen: Ty) -> Ty {
        let element = match self.types.kind(seen) {
            TyKind::List(element) => *element,
            TyKind::Tuple(elements) => elements.first().copied().unwrap_or(Ty::DYNAMIC),
            TyKind::Dynamic => Ty::DYNAMIC,
            _ => return self.wrong_kind(Builtin::SingleOrNone, "a list", list.expr, seen),
        };
        self.types.optional(element)
    }

    /// Reports a first argument that is not of the kind that `builtin` works on.
    pub(super) fn wrong_kind(
        &mut self,
        builtin: Builtin,
        wanted: &str,
        argument: ExprId,
        found: Ty,
    ) -> Ty {
        let types = self.types;
        if found == Ty::ERROR {
            return found;
        }
        let message = format!(
            "the first argument of `{}` must be {wanted}, found `{}`",
            builtin.name(),
            types.brief(found)
        );
        let diagnostic = Diagnostic::new(Code::TypeMismatch, message)
            .primary(self[argument].span, format!("expected {wanted}"));
        let is_unsure = found == Ty::DYNAMIC || types.is_optional(found);
        self.report(match builtin {
            Builtin::Element if is_unsure => diagnostic.help("index it instead: `list[index]`"),
            Builtin::Lookup if is_unsure => diagnostic.help("write `try(map[key], default)`"),
            Builtin::Recover => diagnostic.help("for a plain value, use `try(value, fallback)`"),
            _ => diagnostic,
        })
    }
}
