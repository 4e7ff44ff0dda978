//! Types as text.

use crate::{Ty, TyKind, Types};

/// Levels past this print as `...`.
const MAX_LEVELS: usize = 40;

/// How many types one printing may visit: shared parts can make the full text exponential.
const MAX_PARTS: usize = 10_000;

/// The most characters that a type takes in a message.
const BRIEF_LENGTH: usize = 60;

impl Types {
    /// `ty` in full, as `pcl types` prints it. Constants print as their base, schema objects by
    /// the token that their schema spells, and enums by their canonical token.
    pub fn display(&self, ty: Ty) -> String {
        Printer { types: self, parts_left: MAX_PARTS, short_names: false }.print(ty, MAX_LEVELS)
    }

    /// `ty` for a message: with as many levels as fit in a few words.
    pub fn brief(&self, ty: Ty) -> String {
        let at = |levels| {
            Printer { types: self, parts_left: BRIEF_LENGTH, short_names: true }.print(ty, levels)
        };
        (2..=6).rev().map(at).find(|text| text.len() <= BRIEF_LENGTH).unwrap_or_else(|| at(1))
    }
}

struct Printer<'a> {
    types: &'a Types,
    parts_left: usize,
    short_names: bool,
}

impl Printer<'_> {
    fn print(&mut self, ty: Ty, levels: usize) -> String {
        self.parts_left = self.parts_left.saturating_sub(1);
        match self.types.kind(ty) {
            TyKind::Error | TyKind::Dynamic => "dynamic".into(),
            TyKind::None => "none".into(),
            TyKind::Bool => "bool".into(),
            TyKind::Int => "int".into(),
            TyKind::Number => "number".into(),
            TyKind::String => "string".into(),
            TyKind::Id => "id".into(),
            TyKind::Asset => "asset".into(),
            TyKind::Archive => "archive".into(),
            TyKind::Constant(value) => self.print(value.base(), levels),
            TyKind::Opaque(token) => format!("type({})", token.to_lowercase()),
            TyKind::Enum(enumeration) if self.short_names => enumeration.short_name(),
            TyKind::Enum(enumeration) => enumeration.canonical_token(),
            TyKind::Schema(object) if self.short_names => object.short_name(),
            TyKind::Schema(object) => object.token(),
            TyKind::List(element) => format!("list({})", self.part(*element, levels)),
            TyKind::Set(element) => format!("set({})", self.part(*element, levels)),
            TyKind::Map(element) => format!("map({})", self.part(*element, levels)),
            TyKind::Output(inner) => format!("output({})", self.part(*inner, levels)),
            TyKind::Promise(inner) => format!("promise({})", self.part(*inner, levels)),
            TyKind::Tuple(elements) => {
                format!(
                    "tuple({})",
                    self.parts(elements.iter().map(|&ty| (None, ty)), levels).join(", ")
                )
            }
            TyKind::Object(fields) => {
                let fields = fields.iter().map(|field| (Some(field.name.as_str()), field.ty));
                format!("object({{{}}})", self.parts(fields, levels).join(", "))
            }
            TyKind::Union(members) => self.union(members, levels),
        }
    }

    fn part(&mut self, ty: Ty, levels: usize) -> String {
        if levels <= 1 || self.parts_left == 0 { "...".into() } else { self.print(ty, levels - 1) }
    }

    /// Each part after its name, if it has one, ending with a single `...` where printing stops.
    fn parts<'a>(
        &mut self,
        parts: impl Iterator<Item = (Option<&'a str>, Ty)>,
        levels: usize,
    ) -> Vec<String> {
        let mut texts = Vec::new();
        for (name, ty) in parts {
            if levels <= 1 || self.parts_left == 0 {
                texts.push("...".into());
                break;
            }
            let text = self.print(ty, levels - 1);
            texts.push(match name {
                Some(name) => format!("{name} = {text}"),
                None => text,
            });
        }
        texts
    }

    fn union(&mut self, members: &[Ty], levels: usize) -> String {
        let mut present: Vec<Ty> = members.iter().map(|&member| self.types.widen(member)).collect();
        present.retain(|&member| member != Ty::NONE);
        present.sort();
        present.dedup();
        let levels = levels + usize::from(present.len() == 1);
        let mut texts = self.parts(present.into_iter().map(|member| (None, member)), levels);
        texts.sort();
        texts.dedup();
        let text = match &texts[..] {
            [only] if only != "..." => only.clone(),
            _ => format!("union({})", texts.join(", ")),
        };
        if members.contains(&Ty::NONE) { format!("optional({text})") } else { text }
    }
}
