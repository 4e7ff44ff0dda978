//! PCL's types as TypeScript's.

use pcl::types::{Constant, Field, SchemaObject, Shape, Ty, TyKind};

use super::Writer;
use crate::code::key;
use crate::names::capitalized;
use crate::text::quoted;

/// How many parts of a type are written out. The rest, which no reader would want, is `any`.
const BUDGET: usize = 400;

/// JavaScript's scalar types.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Scalar {
    Boolean,
    Number,
    String,
}

impl Scalar {
    /// What `typeof` gives.
    pub(super) fn name(self) -> &'static str {
        match self {
            Self::Boolean => "boolean",
            Self::Number => "number",
            Self::String => "string",
        }
    }
}

/// How to write a type.
struct Style {
    budget: usize,
    /// Whether every level also takes an output.
    is_input: bool,
}

impl Writer<'_> {
    pub(super) fn type_text(&mut self, ty: Ty) -> String {
        self.written(ty, &mut Style { budget: BUDGET, is_input: false })
    }

    /// `ty` with `pulumi.Input` at every level.
    pub(super) fn input_type_text(&mut self, ty: Ty) -> String {
        self.written(self.types.resolved(ty), &mut Style { budget: BUDGET, is_input: true })
    }

    fn written(&mut self, ty: Ty, style: &mut Style) -> String {
        let defined =
            self.types.members(&ty).iter().copied().filter(|&member| !self.is_undefined(member));
        let ty =
            Some(self.types.union(defined)).filter(|&defined| defined != Ty::NONE).unwrap_or(ty);
        let members = self.types.members(&ty);
        let (later, now): (Vec<Ty>, Vec<Ty>) = members
            .iter()
            .filter(|&&member| member != Ty::NONE)
            .partition(|&&member| self.is_eventual(member));
        let is_input = !now.is_empty() && (style.is_input || !later.is_empty());
        let mut texts = Vec::new();
        for &member in
            if is_input { &now } else { members }.iter().filter(|&&member| member != Ty::NONE)
        {
            let text = self.member_text(member, style);
            if text == "any" {
                return text;
            } else if !texts.contains(&text) {
                texts.push(text);
            }
        }
        if is_input {
            texts = vec![format!("{}<{}>", self.pulumi("Input"), texts.join(" | "))];
        }
        texts.extend(members.contains(&Ty::NONE).then(|| "undefined".into()));
        texts.join(" | ")
    }

    fn member_text(&mut self, ty: Ty, style: &mut Style) -> String {
        let Some(budget) = style.budget.checked_sub(1) else { return "any".into() };
        style.budget = budget;
        match self.types.kind(ty) {
            TyKind::Bool => "boolean".into(),
            TyKind::Int | TyKind::Number => "number".into(),
            TyKind::String | TyKind::Id => "string".into(),
            TyKind::Asset => self.pulumi("asset.Asset"),
            TyKind::Archive => self.pulumi("asset.Archive"),
            TyKind::Constant(Constant::String(text)) => quoted(text),
            TyKind::Constant(value) => value.to_string(),
            TyKind::Enum(enumeration) => {
                self.sdk_path(Some(&enumeration.package), enumeration.token(), "", capitalized)
            }
            TyKind::List(element) | TyKind::Set(element) => self.array_text(*element, style),
            TyKind::Tuple(elements) if elements.is_empty() => "any[]".into(),
            TyKind::Tuple(elements) => {
                self.array_text(self.types.union(elements.iter().copied()), style)
            }
            TyKind::Map(element) => format!("Record<string, {}>", self.written(*element, style)),
            TyKind::Object(fields) if fields.is_empty() => "{}".into(),
            TyKind::Object(fields) => {
                format!(
                    "{{ {} }}",
                    fields
                        .iter()
                        .map(|field| self.field_text(field, style))
                        .collect::<Vec<_>>()
                        .join("; ")
                )
            }
            TyKind::Schema(object) => self.schema_text(object),
            TyKind::Output(inner) | TyKind::Promise(inner) => {
                format!("{}<{}>", self.pulumi("Output"), self.written(*inner, style))
            }
            TyKind::Opaque(_) => self
                .whole
                .component(ty)
                .map_or_else(|| "any".into(), |program| self.component_class(program)),
            TyKind::Error | TyKind::Dynamic | TyKind::None | TyKind::Union(_) => "any".into(),
        }
    }

    fn array_text(&mut self, element: Ty, style: &mut Style) -> String {
        let text = self.written(element, style);
        let depth = |depth: &mut i32, character| {
            *depth += i32::from(matches!(character, '<' | '{' | '('))
                - i32::from(matches!(character, '>' | '}' | ')'));
            Some(*depth == 0 && character == '|')
        };
        if text.chars().scan(0, depth).any(|is_union| is_union) {
            format!("({text})[]")
        } else {
            format!("{text}[]")
        }
    }

    fn field_text(&mut self, field: &Field, style: &mut Style) -> String {
        let mark = if self.types.is_optional(field.ty) { "?" } else { "" };
        format!(
            "{}{mark}: {}",
            key(&field.name),
            self.written(self.types.required(field.ty), style)
        )
    }

    fn schema_text(&mut self, object: &SchemaObject) -> String {
        let root = match object.shape {
            Shape::Object(_) => ".types.output",
            Shape::Resource(_) | Shape::ResolvedResource(_) => "",
            Shape::FunctionResult(ref function)
                if !function.token.rsplit(':').next().is_some_and(|name| name.contains('/')) =>
            {
                ""
            }
            _ => return "any".into(),
        };
        self.sdk_path(Some(&object.package), &object.token(), root, capitalized)
    }

    /// The scalar type that holds every value of `ty`.
    pub(super) fn scalar(&self, ty: Ty) -> Option<Scalar> {
        match self.types.kind(ty) {
            TyKind::Bool => Some(Scalar::Boolean),
            TyKind::Int | TyKind::Number => Some(Scalar::Number),
            TyKind::String | TyKind::Id => Some(Scalar::String),
            TyKind::Constant(value) => self.scalar(value.base()),
            TyKind::Enum(enumeration) => self.scalar(enumeration.base()),
            TyKind::Union(members) => self
                .scalar(members[0])
                .filter(|&first| members.iter().all(|&member| self.scalar(member) == Some(first))),
            _ => None,
        }
    }

    pub(super) fn is_list(&self, ty: Ty) -> bool {
        self.types.members(&ty).iter().all(|&member| {
            matches!(self.types.kind(member), TyKind::List(_) | TyKind::Set(_) | TyKind::Tuple(_))
        })
    }

    /// Whether every value of `ty` is an `Output`, as promises are here too.
    pub(super) fn is_eventual(&self, ty: Ty) -> bool {
        self.types.unwrap(ty).1.is_some()
    }

    /// Whether a schema names `ty` without defining it. In an SDK it is the scalar that stands beside it.
    pub(super) fn is_undefined(&self, ty: Ty) -> bool {
        matches!(self.types.kind(ty), TyKind::Opaque(_)) && self.whole.component(ty).is_none()
    }

    pub(super) fn is_resource(&self, ty: Ty) -> bool {
        self.whole.component(ty).is_some()
            || matches!(self.types.kind(ty), TyKind::Schema(object) if object.resource().is_some())
    }

    /// The types of the elements or properties of a collection.
    pub(super) fn parts(&self, ty: Ty) -> Vec<Ty> {
        let parts = |&member: &Ty| match self.types.kind(member) {
            TyKind::List(element) | TyKind::Set(element) | TyKind::Map(element) => vec![*element],
            TyKind::Tuple(elements) => elements.to_vec(),
            _ => self.types.fields(member).iter().map(|field| field.ty).collect(),
        };
        self.types.members(&ty).iter().flat_map(parts).collect()
    }
}
