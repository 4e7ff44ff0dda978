//! From a schema's types to PCL's, one level at a time.

use std::sync::{Arc, OnceLock};

use pcl_schema::{LoadError, Member, Package, Property, Reference, TypeKind};

use crate::memo::Memo;
use crate::{EnumType, Field, SchemaObject, Shape, Ty, TyKind, Types};

impl Types {
    /// The object type with the properties that `shape` names.
    pub fn schema_object(&self, package: &Arc<Package>, shape: Shape) -> Ty {
        self.intern(TyKind::Schema(SchemaObject { package: package.clone(), shape }))
    }

    /// The type that `package` means by `kind`. Named types in it are not expanded.
    pub fn schema_type(&self, package: &Arc<Package>, kind: &TypeKind) -> Ty {
        match kind {
            TypeKind::Bool => Ty::BOOL,
            TypeKind::Int => Ty::INT,
            TypeKind::Number => Ty::NUMBER,
            TypeKind::String => Ty::STRING,
            TypeKind::Any => Ty::DYNAMIC,
            TypeKind::Asset => self.union([Ty::ASSET, Ty::ARCHIVE]),
            TypeKind::Archive => Ty::ARCHIVE,
            TypeKind::Array(element) => self.list(self.schema_type(package, &element.kind)),
            TypeKind::Map(element) => self.map(self.schema_type(package, &element.kind)),
            TypeKind::Union(union) => self
                .union(union.members.iter().map(|member| self.schema_type(package, &member.kind))),
            TypeKind::Reference(reference) => self.referenced(package, reference),
        }
    }

    /// The type that `reference` names. If that cannot be loaded it is the error type, and
    /// [`Types::take_load_errors`] says why.
    pub fn referenced(&self, from: &Arc<Package>, reference: &Reference) -> Ty {
        let object = |package, shape| self.schema_object(&package, shape);
        match reference.resolve(from, &*self.loader) {
            Ok(Some((package, Member::Object(member)))) => object(package, Shape::Object(member)),
            Ok(Some((package, Member::Resource(member)))) => {
                object(package, Shape::Resource(member))
            }
            Ok(Some((package, Member::Enum(schema)))) => {
                self.intern(TyKind::Enum(EnumType { package, schema }))
            }
            Ok(Some((_, Member::Function(_))) | None) => {
                let opaque = self.intern(TyKind::Opaque(reference.token.clone()));
                let fallback = reference.fallback.as_ref().map(|kind| self.schema_type(from, kind));
                self.union(fallback.into_iter().chain([opaque]))
            }
            Err(error) => {
                self.unresolved.lock().push(error);
                Ty::ERROR
            }
        }
    }

    /// Why types that were reached since the last call could not be loaded.
    pub fn take_load_errors(&self) -> Vec<LoadError> {
        std::mem::take(&mut self.unresolved.lock())
    }

    /// The type of a value that is present for a property of `object`: no `none`, no `output`.
    pub fn declared_type(&self, object: &SchemaObject, property: &Property) -> Ty {
        match property.constant() {
            Some(value) if object.resource().is_none() => self.constant(value.into()),
            _ => self.schema_type(&object.package, &property.ty.kind),
        }
    }

    /// Whether a property of `object` must be present.
    #[inline]
    pub fn is_required(&self, object: &SchemaObject, property: &Property) -> bool {
        property.required && (!self.all_properties_optional || object.resource().is_some())
    }

    /// A property that a schema declares for `ty`, with its type as [`Types::property`] gives it.
    pub fn declaration(&self, ty: Ty, name: &str) -> Option<(&Property, Ty)> {
        let TyKind::Schema(object) = self.kind(ty) else { return None };
        let (at, property) = object.find(name)?;
        let known = self.expansion(ty, object)?.properties[at].get_or_init(|| {
            let declared = self.declared_type(object, property);
            self.as_read(
                object,
                if self.is_required(object, property) { declared } else { self.optional(declared) },
            )
        });
        Some((property, known))
    }

    pub(crate) fn schema_property(&self, ty: Ty, object: &SchemaObject, name: &str) -> Option<Ty> {
        match (self.declaration(ty, name), name) {
            (Some((_, ty)), _) => Some(ty),
            (None, "id") if object.resource().is_some() => Some(self.as_read(object, Ty::ID)),
            (None, "urn") if object.resource().is_some() => Some(self.as_read(object, Ty::STRING)),
            (None, _) => None,
        }
    }

    pub(crate) fn schema_fields(&self, ty: Ty, object: &SchemaObject) -> &[Field] {
        let expand = || {
            let field = |name| Some(Field::new(name, self.schema_property(ty, object, name)?));
            let mut fields: Box<[Field]> = object.names().filter_map(field).collect();
            fields.sort_by(|a, b| a.name.cmp(&b.name));
            fields
        };
        self.expansion(ty, object).map_or(&[], |expansion| expansion.fields.get_or_init(expand))
    }

    fn as_read(&self, object: &SchemaObject, ty: Ty) -> Ty {
        match object.shape {
            Shape::Resource(_) => self.output(ty),
            Shape::ResolvedResource(_) => self.resolved(ty),
            _ => ty,
        }
    }

    fn expansion(&self, ty: Ty, object: &SchemaObject) -> Option<&Expansion> {
        let empty = || Expansion {
            properties: object.listed().iter().map(|_| Memo::default()).collect(),
            fields: OnceLock::new(),
        };
        self.entry(ty).map(|entry| entry.expansion.get_or_init(|| Box::new(empty())))
    }
}

/// The types of a schema object's properties, each worked out when it is first asked for.
pub(crate) struct Expansion {
    /// In the schema's order.
    properties: Box<[Memo]>,
    fields: OnceLock<Box<[Field]>>,
}
