//! The error for a value whose type does not convert.

use pcl_diagnostics::{Applicability, Code, Diagnostic, Edit, Fix, Span, TextRange};
use pcl_types::{Constant, Mismatch, Part, Ty, TyKind};

use super::Place;
use crate::binder::Binder;
use crate::wording::{Quoted, list};
use crate::{ExprId, ExprKind};

/// The longest expression that a help text repeats.
const LONGEST_EXAMPLE: usize = 40;

impl Binder<'_> {
    /// Reports that `value`, or what is spread from it, has type `found` where `expected` is needed.
    pub(crate) fn report_mismatch(&mut self, value: ExprId, found: Ty, expected: Ty, place: Place) {
        let Mismatch { mut path, found, expected } = self.types.mismatch(found, expected);
        let wanted = self.types.peel(expected).0;
        let diagnostic = match (found, path.last()) {
            (None, Some(Part::Property(name))) => {
                let diagnostic = Diagnostic::new(
                    Code::MissingProperty,
                    format!("this value lacks the required property {}", Quoted(name)),
                );
                let diagnostic =
                    self.with_misspelt_key(diagnostic.primary(self[value].span, ""), value, &path);
                path.pop();
                diagnostic
            }
            (found, _) => {
                let found = self.types.peel(found.unwrap_or(Ty::NONE)).0;
                let found =
                    if self.may_quote(value, place) { found } else { self.types.widen(found) };
                let diagnostic = self.type_mismatch(found, wanted, self[value].span);
                let diagnostic = if path.is_empty() {
                    self.with_repair(diagnostic, value, wanted)
                } else {
                    diagnostic
                };
                self.with_choices(diagnostic, value, wanted)
            }
        };
        self.report(place.locate(self.with_declaration(diagnostic, value), &path));
    }

    fn type_mismatch(&self, found: Ty, wanted: Ty, span: Span) -> Diagnostic {
        let types = self.types;
        let name = |ty| match types.kind(ty) {
            TyKind::Constant(value) if self.choices(wanted).next().is_some() => {
                Quoted(&value.to_string()).to_string()
            }
            TyKind::Union(members)
                if members.iter().all(|&ty| types.widen(ty) != ty) && ty == wanted =>
            {
                list(self.choices(ty).map(|value| value.to_string()), "or")
            }
            TyKind::None => "`null`".into(),
            _ => format!("`{}`", types.brief(ty)),
        };
        let message = format!("expected {}, found {}", name(wanted), name(found));
        Diagnostic::new(Code::TypeMismatch, message)
            .primary(span, format!("expected {}", name(wanted)))
    }

    /// Points at the declaration of a name, whose type is not to be seen where it is used.
    pub(super) fn with_declaration(&self, diagnostic: Diagnostic, value: ExprId) -> Diagnostic {
        match self[value].kind {
            ExprKind::Node(id) => {
                diagnostic.secondary(self.declarations.nodes[id.index()].name.span, "declared here")
            }
            _ => diagnostic,
        }
    }

    /// Names the key that stands where the last property of `path` is missing, if one is close.
    fn with_misspelt_key(
        &self,
        diagnostic: Diagnostic,
        value: ExprId,
        path: &[Part],
    ) -> Diagnostic {
        let types = self.types;
        let Some((Part::Property(missing), outer)) = path.split_last() else { return diagnostic };
        let object = outer.iter().try_fold(self[value].ty, |ty, part| match part {
            Part::Property(name) => types.property(types.peel(ty).0, name),
            Part::Position(at) => {
                types.step(ty, pcl_types::Key::Index(*at as f64)).ok().map(|step| step.ty)
            }
            Part::Each => types.iterate(ty).map(|iteration| iteration.value),
        });
        let names =
            object.map(|object| types.property_names(types.peel(object).0)).unwrap_or_default();
        match self.reporter.closest(missing, names) {
            Some(written) => {
                diagnostic.help(format!("it has `{}`; did you mean `{missing}`?", written.name))
            }
            None => diagnostic,
        }
    }

    /// Says how to get from the value to the kind that is wanted, for the usual slips.
    fn with_repair(&self, diagnostic: Diagnostic, value: ExprId, wanted: Ty) -> Diagnostic {
        let (types, span) = (self.types, self[value].span);
        let found = types.peel(self[value].ty).0;
        let text = Some(self.text(span))
            .filter(|text| text.len() <= LONGEST_EXAMPLE && !text.contains('\n'))
            .unwrap_or("..");
        let converts = |from, to| !types.holds_error(from) && types.accepts(from, to);
        let help = match (types.kind(found), types.kind(wanted)) {
            (TyKind::None, _) => "a value is required here".into(),
            (_, &(TyKind::List(element) | TyKind::Set(element))) if converts(found, element) => {
                return diagnostic
                    .help(format!("make it a list: `[{text}]`"))
                    .fix(wrap_in_brackets(span));
            }
            (TyKind::List(_) | TyKind::Tuple(_), _)
                if types.iterate(found).is_some_and(|each| converts(each.value, wanted)) =>
            {
                match self[value].kind {
                    ExprKind::Tuple(_) => "give a single value, without the brackets".into(),
                    _ => format!("pick one element, such as `{text}[0]`"),
                }
            }
            (TyKind::Schema(_), _)
                if wanted.is_scalar() && types.property(found, "id").is_some() =>
            {
                format!("read one of its properties, such as `{text}.id`")
            }
            (TyKind::Schema(_), _) if wanted.is_scalar() => {
                format!("read one of its properties: {}", list(types.property_names(found), "or"))
            }
            (TyKind::Object(_), TyKind::String)
                if matches!(self[value].kind, ExprKind::Object(_)) =>
            {
                "if it takes JSON text, use `toJSON(..)`".into()
            }
            (TyKind::Object(_), _) if wanted.is_scalar() => {
                format!("read one of its properties: {}", list(types.property_names(found), "or"))
            }
            (_, TyKind::Schema(object))
                if object.resource().is_none() && !types.is_collection(found) =>
            {
                format!(
                    "give an object, whose properties are {}",
                    list(types.property_names(wanted), "and")
                )
            }
            (_, TyKind::Archive) => "use `fileArchive(..)` or `assetArchive(..)`".into(),
            _ if types.members(&wanted).contains(&Ty::ASSET) => {
                "use `fileAsset(..)` or `stringAsset(..)`".into()
            }
            _ => return diagnostic,
        };
        diagnostic.help(help)
    }

    /// The values that `wanted` is limited to, if it is an enum or a constant.
    pub(super) fn choices(&self, wanted: Ty) -> impl Iterator<Item = Constant> {
        let mut members = self.types.members(&wanted).to_vec();
        // Ids depend on the order of files, so text decides.
        members.sort_by_cached_key(|&member| match self.types.kind(member) {
            TyKind::Constant(value) => (0, value.to_string()),
            _ => (1, self.types.display(member)),
        });
        members.into_iter().flat_map(|member| match self.types.kind(member) {
            TyKind::Enum(enumeration) => enumeration.values().collect(),
            TyKind::Constant(value) => vec![value.clone()],
            _ => Vec::new(),
        })
    }

    /// ``, or any `int` ``: the members of `wanted` that are not limited to some values.
    fn open_members(&self, wanted: Ty) -> String {
        let members = self.types.members(&wanted).iter().copied();
        match self.types.union(members.filter(|&member| self.choices(member).next().is_none())) {
            Ty::NONE => String::new(),
            open => format!(", or any `{}`", self.types.brief(open)),
        }
    }

    /// Lists the values that are allowed, and offers the closest.
    pub(super) fn with_choices(
        &self,
        diagnostic: Diagnostic,
        value: ExprId,
        wanted: Ty,
    ) -> Diagnostic {
        let choices: Vec<String> = self.choices(wanted).map(|choice| choice.to_string()).collect();
        if choices.is_empty() {
            return diagnostic;
        }
        let allowed = format!("it must be {}{}", list(&choices, "or"), self.open_members(wanted));
        let written = self.text(self[value].span);
        let texts = choices.iter().filter_map(|choice| choice.strip_prefix('"')?.strip_suffix('"'));
        let inner = written.strip_prefix('"').and_then(|text| text.strip_suffix('"'));
        match inner.and_then(|inner| self.reporter.closest(inner, texts)) {
            Some(meant) => {
                let Span { file, range } = self[value].span;
                diagnostic.note(allowed).suggest(
                    TextRange::new(range.start + 1, range.end - 1).in_file(file),
                    Some(meant),
                )
            }
            None => diagnostic.help(allowed),
        }
    }
}

fn wrap_in_brackets(Span { file, range }: Span) -> Fix {
    let insert =
        |at, text: &str| Edit { span: TextRange::empty(at).in_file(file), text: text.into() };
    Fix {
        title: "Make it a list".into(),
        applicability: Applicability::Guess,
        edits: vec![insert(range.start, "["), insert(range.end, "]")],
    }
}
