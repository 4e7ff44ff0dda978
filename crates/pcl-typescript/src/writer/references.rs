//! Naming what other modules export, and importing it.

use pcl::program::{Name, ProgramId, SchemaMember};
use pcl::schema::{Package, Token};

use super::Writer;
use crate::code::Code;
use crate::helpers::{self, Helper};
use crate::names::capitalized;
use crate::sdk::{Sdk, exported};

impl<'a> Writer<'a> {
    /// `pulumi.PATH`
    pub(super) fn pulumi(&mut self, path: &str) -> String {
        self.file.imports.pulumi();
        format!("pulumi.{path}")
    }

    pub(super) fn call_pulumi(
        &mut self,
        path: &str,
        args: impl IntoIterator<Item = Code<'a>>,
    ) -> Code<'a> {
        self.js.name(self.pulumi(path)).call(args)
    }

    pub(super) fn helper(
        &mut self,
        helper: Helper,
        args: impl IntoIterator<Item = Code<'a>>,
    ) -> Code<'a> {
        self.js.name(self.helper_name(helper)).call(args)
    }

    pub(super) fn helper_name(&mut self, helper: Helper) -> String {
        self.needs.helpers.insert(helper);
        self.file.imports.member(helpers::MODULE, helper.name(), &mut self.file.names)
    }

    /// One of Node's own modules.
    pub(super) fn node_module(&mut self, name: &str) -> Code<'a> {
        self.js.name(self.file.imports.module(&format!("node:{name}"), name, &mut self.file.names))
    }

    pub(super) fn component_class(&mut self, program: ProgramId) -> String {
        match self.classes.get(program) {
            Some(class) if !self.class.is_some_and(|own| std::ptr::eq(own, class)) => {
                self.file.imports.member(&class.file, &class.name, &mut self.file.names)
            }
            Some(class) => class.name.clone(),
            None => self.pulumi("ComponentResource"),
        }
    }

    /// Imports the SDK of a package, and returns its local name.
    pub(super) fn import_sdk(&mut self, name: &str, package: Option<&Package>) -> String {
        if name == "pulumi" {
            self.file.imports.pulumi();
            return name.into();
        }
        let sdk = self
            .file
            .sdks
            .entry(name.into())
            .or_insert_with(|| package.map_or_else(|| Sdk::guess(name), Sdk::of));
        self.needs.packages.entry(sdk.npm_name.clone()).or_insert_with(|| sdk.requirement.clone());
        self.file.imports.module(&sdk.npm_name, name, &mut self.file.names)
    }

    /// The path to what `token` names: `aws` + `root` + `.s3.` + the member, as `spell` has it.
    pub(super) fn sdk_path(
        &mut self,
        package: Option<&Package>,
        token: &str,
        root: &str,
        spell: impl Fn(&str) -> String,
    ) -> String {
        let Ok(token) = Token::parse(token) else { return self.pulumi("CustomResource") };
        let name = package.map_or(token.package_name(), Package::name);
        let local = self.import_sdk(name, package);
        let module =
            self.file.sdks.get(name).map(|sdk| sdk.module_path(package, token)).unwrap_or_default();
        let member =
            if token.is_provider() { "Provider".into() } else { exported(&spell(token.name)) };
        format!("{local}{root}{module}.{member}")
    }

    pub(super) fn package_of<T>(&self, member: Option<&SchemaMember<T>>) -> Option<&'a Package> {
        self.bound[member?.package].schema.as_deref()
    }

    pub(super) fn resource_class(
        &mut self,
        written: &Name,
        schema: Option<&SchemaMember<pcl::schema::Resource>>,
    ) -> String {
        let token = schema.map_or(&written.text, |schema| &schema.member.token);
        self.sdk_path(self.package_of(schema), token, "", capitalized)
    }
}
