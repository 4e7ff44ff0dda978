//! Reading properties and elements.

use pcl::lowered::{ExprId, ExprKind, Key, Step};
use pcl::types::{self, Ty, TyKind};

use super::Writer;
use crate::code::Code;
use crate::helpers::Helper;

/// What an `Output` answers itself, and so does not lift. The same goes for names that start with `__`.
const OUTPUT_MEMBERS: &str = "apply get then resources allResources isKnown isSecret promise toString toJSON constructor valueOf \
    hasOwnProperty isPrototypeOf propertyIsEnumerable toLocaleString doNotCapture deploymentOnlyModule";

impl<'a> Writer<'a> {
    pub(super) fn read(&mut self, base: ExprId, steps: &[Step]) -> Code<'a> {
        let code = self.operand(base);
        self.steps(code, self.ty(base), steps)
    }

    pub(super) fn lifted_read(&mut self, base: ExprId, steps: &[Step]) -> Code<'a> {
        let (code, receiver) = (self.operand(base), self.ty(base));
        let is_own = |name: &str| {
            name.starts_with("__") || OUTPUT_MEMBERS.split_whitespace().any(|member| member == name)
        };
        if !steps.iter().any(|step| self.key_name(&step.key).is_some_and(|name| is_own(&name))) {
            return self.steps(code, receiver, steps);
        }
        let mut receiver = receiver;
        steps.iter().fold(code, |code, step| {
            let from = std::mem::replace(&mut receiver, step.ty);
            code.method(
                "apply",
                [self.lambda("value", |this, value| {
                    this.step(value, this.types.unwrap(from).0, step)
                })],
            )
        })
    }

    fn steps(&mut self, base: Code<'a>, mut receiver: Ty, steps: &[Step]) -> Code<'a> {
        steps.iter().fold(base, |code, step| {
            let from = std::mem::replace(&mut receiver, step.ty);
            self.step(code, self.types.unwrap(from).0, step)
        })
    }

    fn step(&mut self, code: Code<'a>, receiver: Ty, step: &Step) -> Code<'a> {
        let required = self.types.required(receiver);
        let kind = self.types.kind(required);
        let is_checked = self.needs_check(required, &step.key);
        let is_mixed = is_checked && matches!(kind, TyKind::Union(_));
        let read = if is_checked {
            let key = match &step.key {
                Key::Name(name) => self.js.string(name),
                Key::Expr(key) => self.operand(*key),
            };
            self.helper_over(Helper::At, if is_mixed { Ty::DYNAMIC } else { required }, [code, key])
        } else {
            let code = if receiver == required { code } else { code.asserted() };
            match (&step.key, self.key_name(&step.key)) {
                (Key::Name(name), _) => self.member(code, required, name),
                // A class may hold an output under another name.
                (_, Some(name)) if self.whole.component(required).is_some() => {
                    self.member(code, required, &name)
                }
                (Key::Expr(key), _) => code.index(self.operand(*key)),
            }
        };
        // The compiler gives every element of an array the type of them all.
        let is_uneven = matches!(kind, TyKind::Tuple(elements) if elements.iter().any(|&element| element != step.ty));
        if is_mixed || (is_uneven && self.is_literal(&step.key)) {
            read.cast(&self.type_text(step.ty))
        } else {
            read
        }
    }

    /// Whether a step goes through `at`: so that it throws where something is missing, or because
    /// the compiler would refuse its key.
    fn needs_check(&self, receiver: Ty, key: &Key) -> bool {
        let (types, is_list) = (self.types, self.is_list(receiver));
        let Some(name) = self.key_name(key) else {
            return self.place.is_guarded
                || !(is_list || matches!(types.kind(receiver), TyKind::Map(_) | TyKind::Dynamic));
        };
        let is_certain =
            |&member: &Ty| self.is_resource(member) || types.property(member, &name).is_some();
        is_list || (self.place.is_guarded && !types.members(&receiver).iter().all(is_certain))
    }

    /// Calls a helper that is generic in the elements of a collection of type `ty`. The compiler
    /// would take those of an untyped one for `unknown`.
    pub(super) fn helper_over(
        &mut self,
        helper: Helper,
        ty: Ty,
        args: impl IntoIterator<Item = Code<'a>>,
    ) -> Code<'a> {
        let name = self.helper_name(helper);
        self.js.name(if ty.is_unchecked() { format!("{name}<any>") } else { name }).call(args)
    }

    fn member(&mut self, code: Code<'a>, receiver: Ty, name: &str) -> Code<'a> {
        if let Some(class) =
            self.whole.component(receiver).and_then(|program| self.classes.get(program))
        {
            return code.member(class.property(name));
        }
        let members = self.types.members(&receiver);
        let has_it = |&member: &Ty| {
            !self.is_list(member) && self.types.step(member, types::Key::Name(name)).is_ok()
        };
        let having: Vec<_> = members.iter().copied().filter(has_it).collect();
        if having.is_empty() || having.len() == members.len() {
            return code.member(name);
        }
        code.cast(&self.type_text(self.types.union(having))).member(name)
    }

    pub(super) fn as_list(&mut self, value: ExprId) -> Code<'a> {
        let (code, required) = (self.operand(value), self.types.required(self.ty(value)));
        if self.is_list(required) {
            code.or_else(self.js.array(Vec::new(), false))
        } else {
            self.helper(Helper::ToList, [code])
        }
    }

    fn key_name(&self, key: &Key) -> Option<pcl::SmolStr> {
        match key {
            Key::Name(name) => Some(name.clone()),
            Key::Expr(key) => match &self.program[*key].kind {
                ExprKind::String(name) => Some(name.clone()),
                _ => None,
            },
        }
    }

    fn is_literal(&self, key: &Key) -> bool {
        matches!(key, Key::Expr(key) if matches!(self.program[*key].kind, ExprKind::Number(_) | ExprKind::String(_)))
    }
}
