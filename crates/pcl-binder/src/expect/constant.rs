//! Constants whose type converts but whose value never does, such as `"several"` for an `int`.

use pcl_diagnostics::{Code, Diagnostic};
use pcl_types::{Constant, Ty, TyKind};

use super::Place;
use super::place::Role;
use crate::binder::Binder;
use crate::wording::list;
use crate::{ExprId, ExprKind};

/// How a constant fares; greater is better.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Outcome {
    /// The types do not convert, which is not this module's to report.
    Mismatch,
    Impossible,
    BoolForNumber,
    Converts,
}

impl Binder<'_> {
    /// Returns false if an error was reported.
    pub(super) fn check_constant(&mut self, value: ExprId, expected: Ty, place: Place) -> bool {
        let types = self.types;
        let given = types.peel(self[value].ty).0;
        if self.context.caught
            || types.widen(given) == types.required(expected)
            || given == Ty::NONE
        {
            return true;
        }
        let targets = || types.members(&expected).iter().chain(types.members(&place.alternatives));
        let outcomes =
            types.members(&given).iter().flat_map(|&from| targets().map(move |&to| (from, to)));
        let diagnostic = match outcomes.map(|(from, to)| self.outcome(from, to, place.role)).max() {
            Some(Outcome::Impossible) => self.impossible(value, given, expected, place),
            Some(Outcome::BoolForNumber) => {
                let message =
                    format!("a bool is given for `{}`", types.brief(types.required(expected)));
                Diagnostic::new(Code::BoolForNumber, message)
                    .primary(self[value].span, "")
                    .help("say which number it means: `condition ? 1 : 0`")
            }
            _ => return true,
        };
        let is_literal = matches!(
            self[value].kind,
            ExprKind::String(_) | ExprKind::Number(_) | ExprKind::Bool(_)
        );
        let is_schema_literal = is_literal && matches!(place.role, Role::Input | Role::Arguments);
        // A union of constants comes of branches or of a loop, so each of them may never be the value.
        let is_one_of_many = types.members(&given).len() > 1;
        let may_never_run = (place.may_be_skipped || self.context.conditional || is_one_of_many)
            && !is_schema_literal;
        self.report_excusable(place.locate(diagnostic, &[]), may_never_run) != Ty::ERROR
    }

    fn outcome(&self, from: Ty, to: Ty, role: Role) -> Outcome {
        let types = self.types;
        let is_strict = matches!(role, Role::Operand | Role::Addend);
        let converts = match (types.kind(from), types.kind(to)) {
            (TyKind::Bool | TyKind::Constant(Constant::Bool(_)), TyKind::Int | TyKind::Number) => {
                return Outcome::BoolForNumber;
            }
            (TyKind::Constant(Constant::String(text)), TyKind::Number) => {
                text.parse::<f64>().is_ok()
            }
            (TyKind::Constant(Constant::String(text)), TyKind::Int) => {
                text.parse().is_ok_and(is_whole)
            }
            (TyKind::Constant(Constant::String(text)), TyKind::Bool) => match text.as_str() {
                "true" | "false" | "1" | "0" => true,
                "t" | "T" | "True" | "TRUE" | "f" | "F" | "False" | "FALSE" => !is_strict,
                _ => false,
            },
            (TyKind::Constant(Constant::Number(number)), TyKind::Int) => is_whole(*number),
            // Providers read 0 and 1 as bools; operators do not.
            (TyKind::Constant(Constant::Number(number)), TyKind::Bool) => {
                !is_strict && [0.0, 1.0].contains(number)
            }
            (TyKind::Constant(_), TyKind::Enum(_) | TyKind::Constant(_)) => types.accepts(from, to),
            _ if types.accepts(from, to) => true,
            _ => return Outcome::Mismatch,
        };
        if converts { Outcome::Converts } else { Outcome::Impossible }
    }

    fn impossible(&self, value: ExprId, given: Ty, expected: Ty, place: Place) -> Diagnostic {
        let types = self.types;
        let wanted = types.required(expected);
        let mut values: Vec<String> = self.choices(given).map(|value| value.to_string()).collect();
        values.sort();
        let shown =
            if self.may_quote(value, place) { list(&values, "or") } else { "this value".into() };
        let message = format!("{shown} can never convert to `{}`", types.brief(wanted));
        let diagnostic = Diagnostic::new(Code::ImpossibleConversion, message)
            .primary(self[value].span, format!("expected `{}`", types.brief(wanted)));
        let diagnostic = self.with_declaration(diagnostic, value);
        match wanted {
            _ if place.role == Role::Addend => {
                diagnostic.help("`+` only adds numbers; join text with a template: `\"${a}${b}\"`")
            }
            Ty::BOOL if place.role == Role::Operand => {
                diagnostic.help("write `true` or `false`, or compare it with `==`")
            }
            Ty::BOOL => diagnostic.help("write `true` or `false`"),
            Ty::INT => diagnostic.help("write a whole number"),
            Ty::NUMBER => diagnostic.help("write a number"),
            _ => self.with_choices(diagnostic, value, wanted),
        }
    }
}

fn is_whole(number: f64) -> bool {
    number.fract() == 0.0 || number.is_infinite()
}
