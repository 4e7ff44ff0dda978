//! Operations on lowered types.
//!
//! The checker joins `output(string)` and `string` into the former. Generated code has to know that
//! a value may be either, so everything here builds unions instead.

use std::cell::RefCell;

use pcl_binder::{self as bound, Checked, ProgramId};
use pcl_types::{Key, Ty, TyKind, Types, with_stack};
use rustc_hash::FxHashMap;
use smol_str::SmolStr;

use crate::Program;

pub(super) struct Shapes<'a> {
    pub(super) types: &'a Types,
    /// The type of an instance of each program.
    instances: Vec<Ty>,
    components: FxHashMap<Ty, ProgramId>,
    outputs: FxHashMap<(ProgramId, SmolStr), Ty>,
    live: RefCell<FxHashMap<Ty, bool>>,
    elements: RefCell<FxHashMap<Ty, Ty>>,
}

impl<'a> Shapes<'a> {
    pub(super) fn new(checked: &'a Checked) -> Self {
        let types = checked.types();
        let instance = |(_, program): (_, &bound::Program)| {
            types.opaque(format!("component {}", program.directory().display()))
        };
        let instances: Vec<_> = checked.programs().map(instance).collect();
        let components = checked.programs().map(|(id, _)| (instances[id.index()], id)).collect();
        Self {
            types,
            instances,
            components,
            outputs: FxHashMap::default(),
            live: RefCell::default(),
            elements: RefCell::default(),
        }
    }

    pub(super) fn declare_outputs(
        &mut self,
        id: ProgramId,
        program: &bound::Program,
        lowered: &Program,
    ) {
        for (node, output) in program.outputs() {
            let ty = lowered.root(output.value).map_or(Ty::DYNAMIC, |value| lowered[value].ty);
            self.outputs.insert((id, node.logical_name.clone()), self.types.output(ty));
        }
    }

    pub(super) fn into_components(self) -> FxHashMap<Ty, ProgramId> {
        self.components
    }

    pub(super) fn instance(&self, program: ProgramId) -> Ty {
        self.instances[program.index()]
    }

    /// The union of `members`, in which `dynamic` absorbs whatever needs no waiting.
    pub(super) fn either(&self, members: impl IntoIterator<Item = Ty>) -> Ty {
        let union = self.types.union(members);
        let members = self.types.members(&union);
        if !members.contains(&Ty::DYNAMIC) {
            return union;
        }
        self.types.union(
            members.iter().copied().filter(|&member| member == Ty::DYNAMIC || self.is_live(member)),
        )
    }

    /// Whether a value of `ty` is an output or a promise for certain.
    pub(super) fn is_eventual(&self, ty: Ty) -> bool {
        self.types.unwrap(ty).1.is_some()
    }

    pub(super) fn may_be_eventual(&self, ty: Ty) -> bool {
        self.types.members(&ty).iter().any(|&member| self.is_eventual(member))
    }

    /// Whether every value of `ty` that is not null has a kind that passes `test`.
    pub(super) fn all(&self, ty: Ty, test: impl Fn(&TyKind) -> bool) -> bool {
        let required = self.types.required(ty);
        self.types.members(&required).iter().all(|&member| test(self.types.kind(member)))
    }

    pub(super) fn is_list(&self, ty: Ty) -> bool {
        self.all(ty, |kind| matches!(kind, TyKind::List(_) | TyKind::Set(_) | TyKind::Tuple(_)))
    }

    /// The type of the keys that index `ty`.
    pub(super) fn key(&self, ty: Ty) -> Ty {
        if self.is_list(ty) {
            Ty::INT
        } else if self
            .all(ty, |kind| matches!(kind, TyKind::Map(_) | TyKind::Object(_) | TyKind::Schema(_)))
        {
            Ty::STRING
        } else {
            Ty::DYNAMIC
        }
    }

    /// The type of any one part of `ty`. It is remembered, since a large table is read often.
    pub(super) fn element(&self, ty: Ty) -> Ty {
        *self.elements.borrow_mut().entry(ty).or_insert_with(|| self.either_part(ty))
    }

    fn either_part(&self, ty: Ty) -> Ty {
        let mut parts = Vec::new();
        for &member in self.types.members(&ty) {
            match self.types.kind(member) {
                TyKind::List(element) | TyKind::Set(element) | TyKind::Map(element) => {
                    parts.push(*element)
                }
                TyKind::Tuple(elements) => parts.extend(elements),
                TyKind::Object(_) | TyKind::Schema(_) => {
                    parts.extend(
                        self.types
                            .fields(member)
                            .iter()
                            .map(|field| self.as_read(member, field.ty)),
                    );
                }
                TyKind::None => {}
                _ => parts.push(Ty::DYNAMIC),
            }
        }
        if parts.is_empty() { Ty::DYNAMIC } else { self.either(parts) }
    }

    /// The type of the part of `ty` under a literal key, if it can have one.
    pub(super) fn step(&self, ty: Ty, key: Key<'_>) -> Option<Ty> {
        let step = |&member: &Ty| match (self.components.get(&member), key) {
            (Some(&program), Key::Name(name)) => self.outputs.get(&(program, name.into())).copied(),
            _ if member == Ty::NONE => None,
            _ => Some(self.as_read(member, self.types.step(member, key).ok()?.ty)),
        };
        let parts: Vec<_> = self.types.members(&ty).iter().filter_map(step).collect();
        (!parts.is_empty()).then(|| self.either(parts))
    }

    fn as_read(&self, receiver: Ty, part: Ty) -> Ty {
        match self.types.kind(receiver) {
            TyKind::Schema(object) if object.resource().is_some() => self.types.output(part),
            TyKind::Schema(_) => self.types.resolved(part),
            _ => part,
        }
    }

    pub(super) fn is_resource(&self, ty: Ty) -> bool {
        self.components.contains_key(&ty)
            || matches!(self.types.kind(ty), TyKind::Schema(object) if object.resource().is_some())
    }

    /// Whether reading parts of `ty` can lead to an eventual.
    fn is_live(&self, ty: Ty) -> bool {
        if self.types.eventual_in(ty).is_some() || self.is_resource(ty) {
            return true;
        }
        if let Some(&known) = self.live.borrow().get(&ty) {
            return known;
        }
        let is_live = with_stack(|| match self.types.kind(ty) {
            TyKind::List(part) | TyKind::Set(part) | TyKind::Map(part) => self.is_live(*part),
            TyKind::Tuple(parts) | TyKind::Union(parts) => {
                parts.iter().any(|&part| self.is_live(part))
            }
            TyKind::Object(fields) => fields.iter().any(|field| self.is_live(field.ty)),
            _ => false,
        });
        self.live.borrow_mut().insert(ty, is_live);
        is_live
    }

    /// `base`, with eventuals wherever `given` has them.
    pub(super) fn overlay(&self, base: Ty, given: Ty) -> Ty {
        if !self.is_live(given) {
            return base;
        }
        let types = self.types;
        let (later, now): (Vec<Ty>, Vec<Ty>) =
            types.members(&given).iter().partition(|&&member| self.is_eventual(member));
        let eventual = later.iter().filter_map(|&member| types.eventual_in(member)).max();
        let later = eventual.map(|eventual| types.wrap(base, Some(eventual)));
        let now = (!now.is_empty()).then(|| types.union(now));
        let overlaid = types
            .members(&base)
            .iter()
            .filter_map(|&member| Some(self.overlay_parts(member, now?)));
        with_stack(|| types.union(overlaid.chain(later)))
    }

    fn overlay_parts(&self, base: Ty, given: Ty) -> Ty {
        let types = self.types;
        let part =
            |base, key| self.step(given, key).map_or(base, |given| self.overlay(base, given));
        match types.kind(base) {
            _ if !self.is_live(given) || self.is_resource(base) => base,
            TyKind::Dynamic => given,
            TyKind::List(element) | TyKind::Set(element) => {
                types.list(self.overlay(*element, self.element(given)))
            }
            TyKind::Map(element) => types.map(self.overlay(*element, self.element(given))),
            TyKind::Tuple(elements) => types.tuple(
                elements
                    .iter()
                    .enumerate()
                    .map(|(at, &element)| part(element, Key::Index(at as f64))),
            ),
            TyKind::Object(_) | TyKind::Schema(_) => {
                types.object(types.fields(base).iter().map(|field| {
                    pcl_types::Field::new(
                        field.name.clone(),
                        part(types.resolved(field.ty), Key::Name(&field.name)),
                    )
                }))
            }
            _ => base,
        }
    }
}
