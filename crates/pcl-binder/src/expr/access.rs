//! One step with a literal key, and what can be wrong with it.

use pcl_diagnostics::{Applicability, Code, Diagnostic, Fix, Span};
use pcl_types::{Key, Shape, StepError, Stepped, Ty, TyKind};

use crate::binder::Binder;
use crate::tokens::deprecated;
use crate::wording::{Quoted, counted, list};

/// What is special about a step, where that softens a finding.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Excuse {
    None,
    /// It reads straight from a resource's name.
    ResourceOutput,
    /// It is the root of a property path, which counts as a variable.
    MissingVariable,
    /// If the receiver is `none`, it is not reached or has been reported.
    NeverRuns,
}

impl Binder<'_> {
    pub(crate) fn step(&mut self, receiver: Ty, key: Key, span: Span, excuse: Excuse) -> Stepped {
        match self.types.step(receiver, key) {
            Ok(stepped) => {
                if let Some(warning) = self.step_warning(receiver, key, &stepped, span, excuse) {
                    self.report(warning);
                }
                stepped
            }
            Err(error) => Stepped { ty: self.report_step(error, key, span, excuse), recased: None },
        }
    }

    fn step_warning(
        &self,
        receiver: Ty,
        key: Key,
        stepped: &Stepped,
        span: Span,
        excuse: Excuse,
    ) -> Option<Diagnostic> {
        let warning = |code, message| Diagnostic::new(code, message).primary(span, "");
        let present = self.types.peel(receiver).0;
        match (self.types.kind(present), key, &stepped.recased) {
            (_, Key::Name(name), Some(meant)) => {
                let diagnostic = warning(
                    Code::WrongCase,
                    format!("the property {} is written {}", Quoted(name), Quoted(meant)),
                );
                Some(diagnostic.help(format!("write `{meant}`")).fix(Fix::replace(
                    span,
                    meant.as_str(),
                    Applicability::Certain,
                )))
            }
            _ if self.context.caught => None,
            (TyKind::None, ..) if excuse != Excuse::NeverRuns => Some(warning(
                Code::NullAccess,
                "this reads from `null`, which fails when run".into(),
            )),
            (TyKind::List(element), Key::Name(name), _) if name.parse::<f64>().is_err() => {
                let diagnostic = warning(
                    Code::NameAsIndex,
                    format!("a list has no property {}, so this fails when run", Quoted(name)),
                );
                Some(diagnostic.help(self.list_advice(*element, name)))
            }
            (TyKind::Schema(object), Key::Name(name), _) if excuse != Excuse::MissingVariable => {
                object.declaration(name)?.deprecation().map(|advice| deprecated(name, span, advice))
            }
            _ => None,
        }
    }

    fn list_advice(&self, element: Ty, name: &str) -> String {
        match name {
            "length" | "count" | "size" if self.types.property(element, name).is_none() => {
                "use `length(..)`".into()
            }
            _ => format!("pick one element with `[0].{name}`, or all with `[*].{name}`"),
        }
    }

    fn report_step(&mut self, error: StepError, key: Key, span: Span, excuse: Excuse) -> Ty {
        let types = self.types;
        let written = match key {
            Key::Name(name) => name.to_owned(),
            Key::Index(index) => index.to_string(),
        };
        let invalid = |message| Diagnostic::new(Code::InvalidAccess, message).primary(span, "");
        let diagnostic = match (error, key) {
            (StepError::NoProperty(object), _) => {
                return self.report_unknown_property(object, key, &written, span, excuse);
            }
            (StepError::NoElement(tuple), Key::Name(name)) => {
                let element = types.iterate(tuple).map_or(Ty::DYNAMIC, |iteration| iteration.value);
                invalid(format!("a list has no property {}", Quoted(name)))
                    .help(self.list_advice(element, name))
            }
            (StepError::NoElement(tuple), Key::Index(_)) => {
                let length = if let TyKind::Tuple(elements) = types.kind(tuple) {
                    elements.len()
                } else {
                    0
                };
                invalid(format!(
                    "there is no element {written} in a list of {}",
                    counted(length, "element")
                ))
                .note("the first is element 0")
            }
            (StepError::NoParts(ty), Key::Name(name)) => {
                invalid(format!("`{}` has no property {}", types.brief(ty), Quoted(name)))
            }
            (StepError::NoParts(ty), Key::Index(_)) => {
                invalid(format!("`{}` cannot be indexed", types.brief(ty)))
            }
        };
        self.report(diagnostic)
    }

    fn report_unknown_property(
        &mut self,
        object: Ty,
        key: Key,
        name: &str,
        span: Span,
        excuse: Excuse,
    ) -> Ty {
        let (types, lenient) = (self.types, self.lenient);
        let schema =
            if let TyKind::Schema(schema) = types.kind(object) { Some(schema) } else { None };
        let excused = match (excuse, schema.map(|schema| &schema.shape)) {
            (Excuse::MissingVariable, _) => lenient.allow_missing_variables,
            (Excuse::ResourceOutput, _) => lenient.skip_resource_checks,
            (_, Some(Shape::Object(_) | Shape::FunctionResult(_))) => {
                lenient.allow_missing_properties || lenient.skip_resource_checks
            }
            _ => false,
        };
        let owner = schema.map_or("this object".into(), |_| format!("`{}`", types.brief(object)));
        let names = types.property_names(object);
        let diagnostic = Diagnostic::new(
            Code::UnknownProperty,
            format!("{owner} has no property {}", Quoted(name)),
        )
        .primary(span, "unknown property");
        let is_input = schema
            .and_then(|schema| schema.resource())
            .is_some_and(|resource| resource.inputs.get(name).is_some());
        let diagnostic = match (key, self.reporter.closest(name, names.iter().copied())) {
            (Key::Index(_), _) => {
                diagnostic.help("it is a single object, not a list: leave out the index")
            }
            _ if is_input => diagnostic
                .help("it is an input that cannot be read back; keep the value in a local"),
            (_, None) if names.is_empty() => diagnostic.help("it has no properties"),
            (_, None) => diagnostic.help(format!("it has {}", list(&names, "and"))),
            (_, meant) => diagnostic.suggest(span, meant),
        };
        self.report_excusable(diagnostic, excused)
    }
}
