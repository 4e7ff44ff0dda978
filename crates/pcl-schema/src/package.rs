//! A package: an indexed schema whose members are decoded on first use.

use std::fmt;
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};

use semver::Version;
use smol_str::{SmolStr, format_smolstr};

use crate::index::{self, Index, Kind};
use crate::json::{self, Flaw, Object};
use crate::saved::SavedMembers;
use crate::slots::Slots;
use crate::storage::{Extent, Storage, schema_text};
use crate::{
    Function, Member, MemberId, Method, Parameterization, Resource, SchemaError, Target, Token,
    decode,
};

/// One version of one Pulumi package, to be shared by all programs and threads.
///
/// A lookup gives `Ok(None)` if the schema has no such member, and an error if it has a broken one.
pub struct Package {
    origin: Arc<str>,
    source: Arc<dyn Storage>,
    default_version: Option<Version>,
    pub(crate) index: Index,
    pub(crate) members: Slots<Result<Member, SchemaError>>,
    pub(crate) saved: Option<SavedMembers>,
    /// Whether the schema's text has been read for anything that is not saved yet.
    pub(crate) has_unsaved: AtomicBool,
}

impl Package {
    /// Indexes the JSON text of a schema. Errors name it as `origin`.
    pub fn from_bytes(origin: &str, json: impl Into<Vec<u8>>) -> Result<Self, SchemaError> {
        Self::from_storage(origin, Arc::new(json.into()))
    }

    /// Indexes the schema in `source`, which is kept to read members from.
    pub fn from_storage(origin: &str, source: Arc<dyn Storage>) -> Result<Self, SchemaError> {
        let source = schema_text(source).map_err(|error| SchemaError::new(origin, error))?;
        let index = Index::build(&*source).map_err(|flaw| SchemaError::new(origin, flaw))?;
        Ok(Self::new(origin, source, index, None))
    }

    pub(crate) fn new(
        origin: &str,
        source: Arc<dyn Storage>,
        index: Index,
        saved: Option<SavedMembers>,
    ) -> Self {
        let members = Slots::new(index.entries.len());
        let has_unsaved = AtomicBool::new(saved.is_none());
        let origin = origin.into();
        Self { origin, source, default_version: None, index, members, saved, has_unsaved }
    }

    /// Gives the package a version in case its schema states none, as many do not.
    #[must_use]
    pub fn with_default_version(self, default_version: Option<Version>) -> Self {
        Self { default_version, ..self }
    }

    /// Where the schema came from, usually a file.
    pub fn origin(&self) -> &str {
        &self.origin
    }

    /// The package's name.
    pub fn name(&self) -> &str {
        &self.index.header.name
    }

    /// The package's version, if it is known.
    pub fn version(&self) -> Option<&Version> {
        self.index.header.version.as_ref().or(self.default_version.as_ref())
    }

    /// The organisation under which its SDKs are published, if the schema names one.
    pub fn namespace(&self) -> Option<&str> {
        self.index.header.namespace.as_deref()
    }

    /// Where its plugin comes from.
    pub fn download_url(&self) -> Option<&str> {
        self.index.header.download_url.as_deref()
    }

    /// Its base provider, if it is a parameterized package or an extension.
    pub fn parameterization(&self) -> Option<&Parameterization> {
        self.index.header.parameterization.as_ref()
    }

    /// Whether it extends its base provider, and so has no provider of its own.
    pub fn is_extension(&self) -> bool {
        self.index.header.is_extension
    }

    /// The resource that a program means by `token`, which may be `pulumi:providers:NAME`.
    pub fn resource(&self, token: Token<'_>) -> Result<Option<Arc<Resource>>, SchemaError> {
        if token.is_provider() {
            return self.provider();
        }
        Ok(self.listed(self.index.written(Kind::Resource, token))?.and_then(into_resource))
    }

    /// The package's provider. Only an extension has none.
    pub fn provider(&self) -> Result<Option<Arc<Resource>>, SchemaError> {
        let token = format_smolstr!("pulumi:providers:{}", self.name());
        let id = self.index.exact(Kind::Provider, &token).filter(|_| !self.is_extension());
        Ok(self.member(id, &token)?.and_then(into_resource))
    }

    /// The function that a program means by `token`.
    pub fn function(&self, token: Token<'_>) -> Result<Option<Arc<Function>>, SchemaError> {
        Ok(self.listed(self.index.written(Kind::Function, token))?.and_then(into_function))
    }

    /// The function behind a method of one of this package's resources.
    pub fn method(&self, method: &Method) -> Result<Option<Arc<Function>>, SchemaError> {
        Ok(self.listed(self.index.exact(Kind::Function, &method.token))?.and_then(into_function))
    }

    /// The object type or enum that the schema spells `token`.
    pub fn named_type(&self, token: &str) -> Result<Option<Member>, SchemaError> {
        self.member(self.index.exact(Kind::Type, token), token)
    }

    pub(crate) fn referenced(
        &self,
        target: Target,
        token: &str,
    ) -> Result<Option<Member>, SchemaError> {
        match target {
            Target::Type => self.named_type(token),
            Target::Resource => self.listed(self.index.exact(Kind::Resource, token)),
            Target::Provider => Ok(self.provider()?.map(Member::Resource)),
        }
    }

    /// The canonical form of `token`'s module, which is empty for the index.
    pub fn canonical_module<'a>(&self, token: Token<'a>) -> &'a str {
        self.index.format.canonical(token.module)
    }

    /// The usual way to write `token` in a program: `aws:s3:Bucket` or `random:index:RandomPet`.
    pub fn short_token(&self, token: Token<'_>) -> SmolStr {
        let module = Some(self.canonical_module(token)).filter(|module| !module.is_empty());
        format_smolstr!("{}:{}:{}", self.name(), module.unwrap_or("index"), token.name)
    }

    /// The tokens of its resources as the schema spells them, in a fixed but arbitrary order.
    pub fn resource_tokens(&self) -> impl Iterator<Item = Token<'_>> {
        self.index.tokens(Kind::Resource).filter_map(|text| Token::parse(text).ok())
    }

    /// The same for its functions. Those behind methods have a `/` in their name.
    pub fn function_tokens(&self) -> impl Iterator<Item = Token<'_>> {
        self.index.tokens(Kind::Function).filter_map(|text| Token::parse(text).ok())
    }

    /// The tokens of its types. Unlike the two above, this reads the whole schema again.
    pub fn type_tokens(&self) -> Result<Vec<String>, SchemaError> {
        index::type_tokens(&*self.source).map_err(|flaw| self.error(flaw))
    }

    /// Checks that the whole schema is valid JSON, which indexing alone does not.
    pub fn check_syntax(&self) -> Result<(), SchemaError> {
        index::check_syntax(&*self.source).map_err(|flaw| self.error(flaw))
    }

    /// A member whose token the index lists.
    fn listed(&self, id: Option<MemberId>) -> Result<Option<Member>, SchemaError> {
        self.member(id, id.map_or("", |id| self.index.token(id)))
    }

    fn member(&self, id: Option<MemberId>, token: &str) -> Result<Option<Member>, SchemaError> {
        let Some(id) = id else { return Ok(None) };
        let saved = || self.saved.as_ref()?.member(id);
        let load = || saved().map_or_else(|| self.decode(id, token), Ok);
        self.members.get_or_init(id.0 as usize, load).clone().map(Some)
    }

    fn decode(&self, id: MemberId, token: &str) -> Result<Member, SchemaError> {
        let entry = self.index.entries[id.0 as usize];
        let kind = entry.kind();
        let member = self.read_object(entry.json, |json| {
            decode::member(&self.index, id, kind, token, json).map_err(|flaw| match kind {
                Kind::Provider => flaw.within(kind.section()),
                _ => flaw.within(token).within(kind.section()),
            })
        })?;
        self.has_unsaved.store(true, Ordering::Relaxed);
        Ok(member)
    }

    /// Applies `read` to the object at `extent` in the schema; an empty extent is an empty object.
    pub(crate) fn read_object<T>(
        &self,
        extent: Extent,
        read: impl FnOnce(&Object<'_>) -> json::Result<T>,
    ) -> Result<T, SchemaError> {
        let bytes = extent.read(&*self.source).map_err(|error| self.error(error.into()))?;
        let text = String::from_utf8_lossy(if bytes.is_empty() { b"{}" } else { &bytes });
        let object = Object::parse(text.as_bytes())
            .map_err(|flaw| self.check_syntax().err().unwrap_or_else(|| self.error(flaw)))?;
        read(&object).map_err(|flaw| self.error(flaw))
    }

    fn error(&self, flaw: Flaw) -> SchemaError {
        SchemaError::new(&self.origin, flaw)
    }
}

fn into_resource(member: Member) -> Option<Arc<Resource>> {
    if let Member::Resource(resource) = member { Some(resource) } else { None }
}

fn into_function(member: Member) -> Option<Arc<Function>> {
    if let Member::Function(function) = member { Some(function) } else { None }
}

/// Prints the name, and the version if it is known: `aws 6.17.0`.
impl fmt::Display for Package {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(self.name())?;
        self.version().map_or(Ok(()), |version| write!(f, " {version}"))
    }
}

impl fmt::Debug for Package {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "Package({self})")
    }
}
