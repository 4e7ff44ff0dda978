//! Decodes a `$ref`: `[/PACKAGE/vVERSION/schema.json]#/SECTION[/TOKEN]`, or one of Pulumi's own.

use std::sync::Arc;

use percent_encoding::percent_decode_str;
use smol_str::format_smolstr;

use super::Decoder;
use crate::index::Kind;
use crate::json::{Flaw, Result};
use crate::{PackageRequest, Reference, Target, TypeKind, parse_version};

impl Decoder<'_> {
    /// The type that the `$ref` `text` stands for.
    pub(super) fn referenced(
        &mut self,
        text: &str,
        fallback: Option<TypeKind>,
    ) -> Result<TypeKind> {
        match text {
            "pulumi.json#/Any" | "pulumi.json#/Json" => return Ok(TypeKind::Any),
            "pulumi.json#/Asset" => return Ok(TypeKind::Asset),
            "pulumi.json#/Archive" => return Ok(TypeKind::Archive),
            _ => {}
        }
        let invalid = || Flaw::new(format!("`{text}` is not a valid `$ref`"));
        let reference = Reference { fallback, ..self.reference(text).ok_or_else(invalid)? };
        match &reference.package {
            Some(other) if !self.dependencies.contains(other) => {
                self.dependencies.push(Arc::clone(other));
            }
            None if reference.target == Target::Resource => {
                self.require(Kind::Resource, &reference.token)?;
            }
            _ => {}
        }
        Ok(TypeKind::Reference(reference.into()))
    }

    pub(super) fn reference(&self, text: &str) -> Option<Reference> {
        let (document, fragment) = text.split_once('#')?;
        let package = match document {
            "" => None,
            _ => Some(self.document(document)?).filter(|request| !self.is_own(request)),
        };
        let fragment = percent_decode_str(fragment).decode_utf8().ok()?;
        let fragment = fragment.strip_prefix('/').unwrap_or(&fragment);
        let (target, token) = match fragment.split_once('/').unwrap_or((fragment, "")) {
            ("types", token) => (Target::Type, token.into()),
            ("resources", token) if token.starts_with("pulumi:providers:") => {
                (Target::Provider, token.into())
            }
            ("resources", token) => (Target::Resource, token.into()),
            ("provider", "") => {
                let name = package.as_ref().map_or(&self.index.header.name, |other| &other.name);
                (Target::Provider, format_smolstr!("pulumi:providers:{name}"))
            }
            _ => return None,
        };
        Some(Reference { package: package.map(Arc::new), target, token, fallback: None })
    }

    /// The package at a path or URL, with whatever `dependencies` says about it.
    fn document(&self, document: &str) -> Option<PackageRequest> {
        let document = percent_decode_str(document).decode_utf8().ok()?;
        let (rest, version) = document.strip_suffix("/schema.json")?.rsplit_once('/')?;
        let name = rest.rsplit('/').next().filter(|name| !name.is_empty())?;
        let request = PackageRequest::new(name, Some(parse_version(version)?));
        let mut declared = self.index.header.dependencies.iter();
        let declared =
            declared.find(|known| known.name == name && known.version == request.version);
        Some(declared.cloned().unwrap_or(request))
    }

    fn is_own(&self, request: &PackageRequest) -> bool {
        let own = &self.index.header;
        request.name == own.name && (own.version.is_none() || own.version == request.version)
    }
}
