//! Named values against an object type: an object literal, or a resource's inputs.

use pcl_diagnostics::{Code, Diagnostic, Severity, Span};
use pcl_schema::Property;
use pcl_types::{SchemaObject, Shape, Ty, TyKind, Types};

use super::Place;
use super::place::Role;
use crate::binder::Binder;
use crate::tokens::deprecated;
use crate::wording::{Quoted, list};
use crate::{ExprId, Input, Invoke, LOGICAL_NAME, Name, OptionKind, terraform};

/// The properties that are given for an object type.
pub(crate) struct Properties<I> {
    pub(crate) entries: I,
    /// What to point at when one is missing.
    pub(crate) span: Span,
    /// Whether an error may have hidden some.
    pub(crate) may_be_partial: bool,
}

/// The names and values of [`Properties`].
pub(crate) trait Entries<'e>: Iterator<Item = (&'e Name, ExprId)> + Clone {}

impl<'e, I: Iterator<Item = (&'e Name, ExprId)> + Clone> Entries<'e> for I {}

impl<'e, I: Entries<'e>> Properties<I> {
    pub(crate) fn has(&self, name: &str) -> bool {
        self.entries.clone().any(|(given, _)| given.text == name)
    }
}

impl Input {
    pub(crate) fn as_entry(&self) -> (&Name, ExprId) {
        (&self.name, self.value)
    }
}

/// The properties that a value of type `target` must give, of those that `among` selects.
pub fn required_properties(types: &Types, target: Ty, among: impl Fn(&str) -> bool) -> Vec<&str> {
    let TyKind::Schema(object) = types.kind(target) else {
        let required =
            types.fields(target).iter().filter(|field| !types.accepts(Ty::NONE, field.ty));
        return required.map(|field| field.name.as_str()).filter(|name| among(name)).collect();
    };
    // A resource's own constants are filled in when it is registered.
    let fills_constants =
        matches!(object.shape, Shape::ResourceInputs(_) | Shape::ResourceState(_));
    object
        .required()
        .filter(|property| types.is_required(object, property) && among(&property.name))
        .filter(|property| !fills_constants || property.constant().is_none())
        .filter(|property| !types.accepts(Ty::NONE, types.declared_type(object, property)))
        .map(|property| property.name.as_str())
        .collect()
}

impl<'a> Binder<'a> {
    pub(crate) fn expect_properties<'e>(
        &mut self,
        given: Properties<impl Entries<'e>>,
        target: Ty,
        place: Place,
    ) -> bool {
        if target.is_unchecked() {
            return true;
        }
        let mut missing = if place.is_decisive {
            required_properties(self.types, target, |name| !given.has(name))
        } else {
            Vec::new()
        };
        let mut is_sound = missing.is_empty();
        for (name, value) in given.entries.clone() {
            if !self.disregarded.is_empty() && self.disregarded.contains(&name.span) {
                continue;
            }
            let alternatives = self.alternative_property(place, &name.text);
            let place = place.with_alternatives(alternatives);
            match self.types.declaration(target, &name.text) {
                Some(declared) => {
                    is_sound &= self.expect_declared(target, (name, value), declared, place)
                }
                None if let Some(ty) = self.types.property(target, &name.text) => {
                    is_sound &= place.inside(&name.text, |place| self.expect(value, ty, place));
                }
                _ if alternatives != Ty::NONE => {}
                _ => self.report_unknown_key(target, name, &given, &mut missing, place),
            }
        }
        if !missing.is_empty() && !given.may_be_partial {
            let span =
                if place.role == Role::Inputs { given.span } else { self.first_line(given.span) };
            self.report(place.locate(missing_properties(&self.owner(target), &missing, span), &[]));
        }
        is_sound
    }

    fn expect_declared(
        &mut self,
        target: Ty,
        (name, value): (&Name, ExprId),
        (property, ty): (&Property, Ty),
        place: Place,
    ) -> bool {
        if let Some(advice) = property.deprecation() {
            self.report(deprecated(&name.text, name.span, advice));
        }
        let place = place.secret_if(property.secret);
        let narrowed = if place.role == Role::Inputs {
            self.discriminated(target, property, value)
        } else {
            None
        };
        let Some(member) = narrowed else {
            return place.inside(&name.text, |place| self.expect(value, ty, place));
        };
        let is_sound = place
            .with_alternatives(ty)
            .inside(&name.text, |place| self.expect(value, member, place));
        self.exprs[value.index()].expected = ty;
        is_sound
    }

    pub(crate) fn schema_object(&self, ty: Ty) -> Option<&'a SchemaObject> {
        if let TyKind::Schema(object) = self.types.kind(ty) { Some(object) } else { None }
    }

    fn report_unknown_key<'e>(
        &mut self,
        target: Ty,
        name: &Name,
        given: &Properties<impl Entries<'e>>,
        missing: &mut Vec<&'a str>,
        place: Place,
    ) {
        let object = self.schema_object(target);
        let is_open = place.role != Role::Inputs && self.types.property_names(target).is_empty();
        if is_open || (object.is_none() && place.route.is_some()) {
            return;
        }
        let mut still_missing = missing.clone();
        let mut diagnostic =
            self.unknown_input(&self.owner(target), target, name, given, &mut still_missing);
        diagnostic
            .notes
            .extend(object.map(|object| format!("its properties come from {}", object.package)));
        let explains_missing = still_missing.len() < missing.len();
        if place.role != Role::Inputs {
            diagnostic =
                place.locate(Diagnostic { code: Code::UnknownNestedProperty, ..diagnostic }, &[]);
            // Only a schema's type is sure to refuse the key; others pass over it.
            if !explains_missing && (object.is_none() || self.context.caught) {
                diagnostic.severity = Severity::Warning;
            }
        }
        if place.route.is_some() {
            return self
                .if_sole_use
                .push((place.locals().map(|(local, _)| local).collect(), diagnostic));
        }
        if self.report(diagnostic) == Ty::ERROR || self.is_excused() {
            *missing = still_missing;
        }
    }

    /// The finding for a name that `target` lacks. If it was meant as a missing one, that is
    /// taken out of `missing`: one mistake gives one error.
    pub(crate) fn unknown_input<'e>(
        &self,
        owner: &str,
        target: Ty,
        name: &Name,
        given: &Properties<impl Entries<'e>>,
        missing: &mut Vec<&str>,
    ) -> Diagnostic {
        let known = self.types.property_names(target);
        let diagnostic = Diagnostic::new(
            Code::UnknownProperty,
            format!("{owner} has no property {}", Quoted(&name.text)),
        )
        .primary(name.span, "unknown property");
        let meant = self.reporter.closest(&name.text, known.iter().copied());
        let unset = || {
            self.reporter
                .closest(&name.text, known.iter().copied().filter(|known| !given.has(known)))
        };
        let meant =
            meant.filter(|meant| !given.has(meant.name)).or_else(|| meant.and_then(|_| unset()));
        if let Some(meant) = meant {
            missing.retain(|name| *name != meant.name);
            return diagnostic.suggest(name.span, Some(meant));
        }
        if let Some(advice) = self.misplaced(target, &name.text, given.span) {
            return diagnostic.help(advice);
        }
        match missing[..] {
            [only] => {
                missing.clear();
                diagnostic.help(format!("did you mean `{only}`, which is required and not set?"))
            }
            _ if known.is_empty() => diagnostic.help("it takes no inputs"),
            _ => diagnostic.help(format!("it has {}", list(&known, "and"))),
        }
    }

    /// Advice for a name that belongs somewhere else than in the block or literal at `owner`.
    fn misplaced(&self, target: Ty, name: &str, owner: Span) -> Option<String> {
        let resource = match self.schema_object(target).map(|object| &object.shape) {
            Some(Shape::FunctionInputs(_)) => {
                let options = self.types.required(Invoke::options_type(self.types));
                let advice =
                    format!("it is an option: write `invoke(TOKEN, {{ .. }}, {{ {name} = .. }})`");
                return self.types.property(options, name).map(|_| advice);
            }
            _ if self.text(owner).starts_with('{') => return None,
            Some(Shape::ResourceInputs(resource)) => Some(resource),
            _ => None,
        };
        match name {
            "options" => Some("`options` is a block: write `options { .. }` with no `=`".into()),
            "token" if resource.is_none() => {
                Some("a component has a path or a `token`, not both".into())
            }
            _ if resource.is_some_and(|resource| resource.outputs.get(name).is_some()) => {
                Some("it is an output, which can be read but not set".into())
            }
            _ if OptionKind::from_name(name).is_some() => {
                Some(format!("it is an option: write `options {{ {name} = .. }}`"))
            }
            _ if self.reporter.closest(name, [LOGICAL_NAME]).is_some() => {
                Some("did you mean `__logicalName`?".into())
            }
            _ => terraform::meta_argument(name).map(String::from),
        }
    }

    /// What a message calls an object of type `target`.
    pub(crate) fn owner(&self, target: Ty) -> String {
        self.schema_object(target)
            .map_or("this object".into(), |object| format!("`{}`", object.short_name()))
    }

    /// The start of a literal, which stands for all of it.
    fn first_line(&self, span: Span) -> Span {
        let length = self.text(span).lines().next().map_or(0, str::len);
        pcl_diagnostics::TextRange::new(span.range.start, span.range.start + length as u32)
            .in_file(span.file)
    }
}

pub(crate) fn missing_properties(owner: &str, missing: &[&str], span: Span) -> Diagnostic {
    let names = list(missing, "and");
    let (noun, verb) = if missing.len() == 1 { ("property", "is") } else { ("properties", "are") };
    Diagnostic::new(Code::MissingProperty, format!("{owner} needs the {noun} {names}"))
        .primary(span, format!("{names} {verb} not set"))
}
