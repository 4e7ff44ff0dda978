//! One step with a literal key, and what can be wrong with it.

use pcl_diagnostics::{Applicability, Code, Diagnostic, Fix, Span};
use pcl_types::{Key, Shape, StepError, Stepped, Ty, TyKind};

use crate::binder::Binder;
use crate::tokens::deprecated;
use crate::wording::{Quoted, counted, list};
use crate::{Node, NodeId, NodeKind, RangeForm, VariableId, VariableKind};

/// Where a step is taken.
#[derive(Clone, Copy)]
pub(crate) struct Site {
    /// The step's key.
    pub(crate) span: Span,
    pub(crate) receiver: Receiver,
}

/// What a step reads from, where that bears on a finding.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Receiver {
    /// The name of a node.
    Node(NodeId),
    /// A variable. If its type is `none`, it belongs to a loop over nothing, which never runs.
    Variable(VariableId),
    /// A block's inputs, at the root of a property path, which counts as a variable.
    Inputs,
    /// The result of another step or the item of a splat, whose being `none` is no new mistake.
    Part,
    /// Any other expression.
    Value,
}

impl Binder<'_> {
    pub(crate) fn step(&mut self, receiver: Ty, key: Key, site: Site) -> Stepped {
        match self.types.step(receiver, key) {
            Ok(stepped) => {
                if let Some(warning) = self.step_warning(receiver, key, &stepped, site) {
                    self.report(warning);
                }
                stepped
            }
            Err(error) => Stepped { ty: self.report_step(error, key, site), recased: None },
        }
    }

    fn step_warning(
        &self,
        receiver: Ty,
        key: Key,
        stepped: &Stepped,
        site: Site,
    ) -> Option<Diagnostic> {
        let span = site.span;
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
            (TyKind::None, ..) if matches!(site.receiver, Receiver::Node(_) | Receiver::Value) => {
                Some(warning(
                    Code::NullAccess,
                    "this reads from `null`, which fails when run".into(),
                ))
            }
            (TyKind::List(element), Key::Name(name), _)
                if name.parse::<f64>().is_err() && !self.may_be_keyed(site.receiver) =>
            {
                let diagnostic = warning(
                    Code::NameAsIndex,
                    format!("a list has no property {}, so this fails when run", Quoted(name)),
                );
                Some(diagnostic.help(self.list_advice(*element, name)))
            }
            (TyKind::Schema(object), Key::Name(name), _) if site.receiver != Receiver::Inputs => {
                object.declaration(name)?.deprecation().map(|advice| deprecated(name, span, advice))
            }
            _ => None,
        }
    }

    fn receiver_node(&self, receiver: Receiver) -> Option<&Node> {
        if let Receiver::Node(id) = receiver { self.node(id) } else { None }
    }

    /// A block that ranges over a `dynamic` value is typed as a list, and may be a map when run.
    fn may_be_keyed(&self, receiver: Receiver) -> bool {
        let range = self.receiver_node(receiver).and_then(|node| node.options()?.range.as_ref());
        range.is_some_and(|range| range.form == RangeForm::Dynamic)
    }

    fn list_advice(&self, element: Ty, name: &str) -> String {
        match name {
            "length" | "count" | "size" if self.types.property(element, name).is_none() => {
                "use `length(..)`".into()
            }
            _ => format!("pick one element with `[0].{name}`, or all with `[*].{name}`"),
        }
    }

    fn report_step(&mut self, error: StepError, key: Key, site: Site) -> Ty {
        let types = self.types;
        let written = match key {
            Key::Name(name) => name.to_owned(),
            Key::Index(index) => index.to_string(),
        };
        let invalid =
            |message| Diagnostic::new(Code::InvalidAccess, message).primary(site.span, "");
        let diagnostic = match (error, key) {
            (StepError::NoProperty(object), _) => {
                let excused = self.excuses_unknown_property(object, site.receiver);
                let diagnostic = self.unknown_property(object, key, &written, site);
                return self.report_excusable(diagnostic, excused);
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
            (StepError::NoParts(ty), Key::Name("length")) if types.widen(ty) == Ty::STRING => {
                invalid("`string` has no property `length`".into()).help("use `length(..)`")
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

    /// Whether lenient mode passes over an unknown property of `object`.
    fn excuses_unknown_property(&self, object: Ty, receiver: Receiver) -> bool {
        let lenient = self.lenient;
        let node = self.receiver_node(receiver).map(|node| &node.kind);
        match (node, self.schema_object(object).map(|schema| &schema.shape)) {
            _ if receiver == Receiver::Inputs => lenient.allow_missing_variables,
            (Some(NodeKind::Resource(_) | NodeKind::Read { .. }), _) => {
                lenient.skip_resource_checks
            }
            (_, Some(Shape::Object(_) | Shape::FunctionResult(_))) => {
                lenient.allow_missing_properties || lenient.skip_resource_checks
            }
            _ => false,
        }
    }

    /// What a message calls the `object` that a step reads from.
    fn receiver_name(&self, object: Ty, receiver: Receiver) -> String {
        let name = match receiver {
            _ if self.schema_object(object).is_some() => None,
            Receiver::Node(id) => Some(&self.declarations.nodes[id.index()].name),
            Receiver::Variable(id) => Some(&self.variables[id.index()].name),
            Receiver::Inputs | Receiver::Part | Receiver::Value => None,
        };
        name.map_or_else(|| self.owner(object), |name| Quoted(&name.text).to_string())
    }

    fn unknown_property(&self, object: Ty, key: Key, name: &str, site: Site) -> Diagnostic {
        let (types, span) = (self.types, site.span);
        let owner = self.receiver_name(object, site.receiver);
        let is_range = matches!(site.receiver, Receiver::Variable(id)
            if self.variables[id.index()].kind == VariableKind::Range);
        let names = types.property_names(object);
        let diagnostic = Diagnostic::new(
            Code::UnknownProperty,
            format!("{owner} has no property {}", Quoted(name)),
        )
        .primary(span, "unknown property");
        let is_input = self
            .schema_object(object)
            .and_then(|schema| schema.resource())
            .is_some_and(|resource| resource.inputs.get(name).is_some());
        match (key, self.reporter.closest(name, names.iter().copied())) {
            (Key::Index(_), _) => {
                diagnostic.help("it is a single object, not a list: leave out the index")
            }
            _ if name == "key" && is_range => {
                diagnostic.help("a range that counts has only `range.value`")
            }
            _ if is_input => diagnostic
                .help("it is an input that cannot be read back; keep the value in a local"),
            (_, None) if names.is_empty() => diagnostic.help("it has no properties"),
            (_, None) => diagnostic.help(format!("it has {}", list(&names, "and"))),
            (_, meant) => diagnostic.suggest(span, meant),
        }
    }
}
