//! Reading the parts of a type: properties, elements and iteration.

use smol_str::SmolStr;

use crate::kind::compare_names;
use crate::{Eventual, Field, Grade, Ty, TyKind, Types};

/// The literal key of a step: `.name`, `["name"]` or `[0]`.
#[derive(Clone, Copy, Debug)]
pub enum Key<'a> {
    /// A name.
    Name(&'a str),
    /// A number.
    Index(f64),
}

/// What a step yields.
#[derive(Clone, Debug)]
pub struct Stepped {
    /// The type of the result.
    pub ty: Ty,
    /// The property that was read, if the key names it in the wrong case.
    pub recased: Option<SmolStr>,
}

/// Why a step fails, with the part of the receiver that refuses it.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum StepError {
    /// The object has no such property.
    NoProperty(Ty),
    /// The tuple has no such position.
    NoElement(Ty),
    /// The type has no parts to read.
    NoParts(Ty),
}

/// What a `for` over some type binds.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Iteration {
    /// The type of the key.
    pub key: Ty,
    /// The type of the value.
    pub value: Ty,
    /// The eventual around the collection, which goes back around any result.
    pub eventual: Option<Eventual>,
}

impl Types {
    /// The properties of an object or schema object, sorted by name; of any other type, none.
    pub fn fields(&self, ty: Ty) -> &[Field] {
        match self.kind(ty) {
            TyKind::Object(fields) => fields,
            TyKind::Schema(object) => self.schema_fields(ty, object),
            _ => &[],
        }
    }

    /// The type of one property of an object or schema object.
    pub fn property(&self, ty: Ty, name: &str) -> Option<Ty> {
        match self.kind(ty) {
            TyKind::Object(fields) => fields
                .binary_search_by(|field| compare_names(&field.name, name))
                .ok()
                .map(|at| fields[at].ty),
            TyKind::Schema(object) => self.schema_property(ty, object, name),
            _ => None,
        }
    }

    /// The names of the properties of an object or schema object, without loading their types.
    pub fn property_names(&self, ty: Ty) -> Vec<&str> {
        match self.kind(ty) {
            TyKind::Schema(object) => object.names().collect(),
            _ => self.fields(ty).iter().map(|field| field.name.as_str()).collect(),
        }
    }

    /// Each property of `to` beside that of `from`, which is `none` where it is missing.
    pub(crate) fn property_pairs(&self, from: Ty, to: Ty) -> impl Iterator<Item = (Ty, Ty)> {
        let given = move |field: &Field| self.property(from, &field.name).unwrap_or(Ty::NONE);
        self.fields(to).iter().map(move |field| (given(field), field.ty))
    }

    /// The result of a step with a literal key. Optionality and eventuals spread to the result.
    pub fn step(&self, receiver: Ty, key: Key<'_>) -> Result<Stepped, StepError> {
        let found = |ty| Ok(Stepped { ty, recased: None });
        match self.kind(receiver) {
            TyKind::Error | TyKind::Dynamic | TyKind::None | TyKind::Enum(_) => found(receiver),
            TyKind::List(element) | TyKind::Map(element) => found(*element),
            TyKind::Tuple(elements) => {
                let element = key.position().and_then(|at| elements.get(at));
                found(*element.ok_or(StepError::NoElement(receiver))?)
            }
            TyKind::Object(_) | TyKind::Schema(_) => match key {
                Key::Name(name) => self.step_to_property(receiver, name),
                Key::Index(index) => self.step_to_property(receiver, &index.to_string()),
            },
            TyKind::Output(_) | TyKind::Promise(_) => {
                let (inner, eventual) = self.unwrap(receiver);
                self.step(inner, key)
                    .map(|step| Stepped { ty: self.wrap(step.ty, eventual), ..step })
            }
            TyKind::Union(members) => self.step_in_union(members, key),
            _ => Err(StepError::NoParts(receiver)),
        }
    }

    fn step_to_property(&self, object: Ty, name: &str) -> Result<Stepped, StepError> {
        if let Some(ty) = self.property(object, name) {
            return Ok(Stepped { ty, recased: None });
        }
        let is_ascii = name.is_ascii();
        let is_same = |known: &&str| {
            if is_ascii {
                known.eq_ignore_ascii_case(name)
            } else {
                lowered(known).eq(lowered(name))
            }
        };
        let meant = self.property_names(object).into_iter().find(is_same);
        let step = meant.and_then(|meant| {
            Some(Stepped { ty: self.property(object, meant)?, recased: Some(meant.into()) })
        });
        step.ok_or(StepError::NoProperty(object))
    }

    fn step_in_union(&self, members: &[Ty], key: Key<'_>) -> Result<Stepped, StepError> {
        let (mut steps, mut errors) = (Vec::new(), Vec::new());
        for &member in members.iter().filter(|&&member| member != Ty::NONE) {
            match self.step(member, key) {
                Ok(step) => steps.push(step),
                Err(error) => errors.push(error),
            }
        }
        // Ids depend on the order in which types were met, so text chooses among equals.
        let rank = |error: &StepError| match *error {
            StepError::NoProperty(ty) => (0, self.display(ty)),
            StepError::NoElement(ty) => (1, self.display(ty)),
            StepError::NoParts(ty) => (2, self.display(ty)),
        };
        if steps.is_empty()
            && let Some(error) = errors.into_iter().min_by_key(rank)
        {
            return Err(error);
        }
        let none = members.contains(&Ty::NONE).then_some(Ty::NONE);
        let ty = self.union(steps.iter().map(|step| step.ty).chain(none));
        Ok(Stepped { ty, recased: steps.into_iter().map(|step| step.recased).min().flatten() })
    }

    /// What iterating `ty` binds, if it can be iterated. A union can if each of its members can.
    pub fn iterate(&self, ty: Ty) -> Option<Iteration> {
        let (collection, eventual) = self.peel(ty);
        let (key, value) = match self.kind(collection) {
            TyKind::Error | TyKind::Dynamic => (collection, collection),
            TyKind::List(element) | TyKind::Set(element) => (Ty::INT, *element),
            TyKind::Map(element) => (Ty::STRING, *element),
            TyKind::Tuple(_) => (Ty::INT, self.join_parts(collection, Grade::Safe)),
            TyKind::Object(_) | TyKind::Schema(_) => {
                (Ty::STRING, self.join_parts(collection, Grade::Safe))
            }
            TyKind::Union(members) => return self.iterate_union(members, eventual),
            _ => return None,
        };
        Some(Iteration { key, value, eventual })
    }

    fn iterate_union(&self, members: &[Ty], outer: Option<Eventual>) -> Option<Iteration> {
        let each =
            members.iter().map(|&member| self.iterate(member)).collect::<Option<Vec<_>>>()?;
        // An empty collection yields no values, so it says nothing about their type.
        let filled = || each.iter().filter(|iteration| iteration.value != Ty::NONE);
        let any = |types: Vec<Ty>| {
            if types.contains(&Ty::DYNAMIC) { Ty::DYNAMIC } else { self.union(types) }
        };
        Some(Iteration {
            key: any(each.iter().map(|iteration| iteration.key).collect()),
            value: any(filled().map(|iteration| iteration.value).collect()),
            eventual: each.iter().map(|iteration| iteration.eventual).fold(outer, Option::max),
        })
    }

    /// The type of each item of a splat over `ty`, and the eventual that goes around the result.
    pub fn splat_item(&self, ty: Ty) -> (Ty, Option<Eventual>) {
        let (source, eventual) = self.peel(ty);
        match self.kind(source) {
            TyKind::List(element) | TyKind::Set(element) => (*element, eventual),
            TyKind::Tuple(_) => (self.join_parts(source, Grade::Safe), eventual),
            TyKind::Union(members)
                if members.iter().all(|&member| self.is_sequence(self.peel(member).0)) =>
            {
                let items: Vec<_> = members.iter().map(|&member| self.splat_item(member)).collect();
                let eventual = items.iter().map(|item| item.1).fold(eventual, Option::max);
                (self.union(items.iter().map(|item| item.0)), eventual)
            }
            _ => (source, eventual),
        }
    }
}

impl Key<'_> {
    fn position(self) -> Option<usize> {
        let Key::Index(index) = self else { return None };
        (index >= 0.0 && index.fract() == 0.0).then_some(index as usize)
    }
}

fn lowered(name: &str) -> impl Iterator<Item = char> {
    name.chars().flat_map(char::to_lowercase)
}
