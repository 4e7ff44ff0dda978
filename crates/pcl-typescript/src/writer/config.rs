//! Config: the stack's in the root, and the constructor's arguments in a component.

use pcl::program::{self as bound, Config, Node, NodeKind};
use pcl::types::{Ty, TyKind, with_stack};

use super::types::Scalar;
use super::{Line, Writer};
use crate::code::{Code, Tightness};
use crate::helpers::Helper;
use crate::text::quoted;

impl<'a> Writer<'a> {
    /// `args.NAME`, for a component's config that can be used as it is passed.
    pub(super) fn argument_path(&self, node: &Node) -> Option<String> {
        let NodeKind::Config(config) = &node.kind else { return None };
        let is_as_passed =
            self.class.is_some() && !config.secret && self.default_of(config).is_none();
        is_as_passed
            .then(|| self.js.name("args").member(&node.logical_name).doc.pretty(0).to_string())
    }

    /// The declaration of the `pulumi.Config`, if it is needed and not there yet.
    pub(super) fn declare_config(&mut self) -> Line<'a> {
        if self.class.is_some() || self.file.config.is_some() {
            return None;
        }
        let name = self.file.names.claim("config", "stackConfig");
        self.file.config = Some(name.clone());
        Some(self.js.text(format!("const {name} = new {}();", self.pulumi("Config"))))
    }

    pub(super) fn config_value(
        &mut self,
        node: &Node,
        config: &Config,
        is_secret: bool,
    ) -> Code<'a> {
        let declared = self.types.required(config.declared);
        // With a default, `getSecret` would give two outputs of types that the compiler cannot unite.
        let reads_secret = is_secret
            && config.is_required()
            && !declared.is_unchecked()
            && self.file.config.is_some();
        let given = match self.file.config.clone() {
            Some(source) => self.stack_value(&source, node, config, reads_secret),
            None => self.js.name("args").member(&node.logical_name),
        };
        let value = match self.default_of(config).map(|default| self.root(default)) {
            None => given,
            Some(default) if self.may_be_given_null(node) => {
                let (name, args) = (self.js.string(&node.logical_name), self.js.name("args"));
                name.operated(Tightness::Comparison, [("in", args)])
                    .choose(given.asserted(), default)
            }
            Some(default) => given.or_else(default),
        };
        if is_secret && !reads_secret { self.call_pulumi("secret", [value]) } else { value }
    }

    /// A null that is passed to a component stays null, and does not bring in the default.
    fn may_be_given_null(&self, node: &Node) -> bool {
        self.class.is_some_and(|class| class.nullable_inputs.contains(&node.logical_name))
    }

    fn default_of(&self, config: &Config) -> Option<bound::ExprId> {
        config.default.filter(|&default| !matches!(self.bound[default].kind, bound::ExprKind::Null))
    }

    fn stack_value(
        &mut self,
        source: &str,
        node: &Node,
        config: &Config,
        is_secret: bool,
    ) -> Code<'a> {
        let declared = self.types.required(config.declared);
        let kind = match self.scalar(declared) {
            Some(Scalar::String) => String::new(),
            Some(Scalar::Number) => "Number".into(),
            Some(Scalar::Boolean) => "Boolean".into(),
            None if declared.is_unchecked() => String::new(),
            None => format!("Object<{}>", self.type_text(declared)),
        };
        let verb = if config.is_required() { "require" } else { "get" };
        let secrecy = if is_secret { "Secret" } else { "" };
        // A name with a namespace is a whole key.
        let (source, key) = match node.logical_name.split_once(':') {
            Some((namespace, key)) => {
                (format!("new {}({})", self.pulumi("Config"), quoted(namespace)), key)
            }
            None => (source.into(), &*node.logical_name),
        };
        let value =
            self.js.name(format!("{source}.{verb}{secrecy}{kind}")).call([self.js.string(key)]);
        let conform =
            |this: &mut Self, value| this.helper(Helper::Conform, [value, this.shape(declared)]);
        match self.scalar(declared) {
            Some(_) => value,
            None if declared.is_unchecked() => self.helper(Helper::ParseConfig, [value]),
            None if is_secret => value.method("apply", [self.lambda("value", conform)]),
            None => conform(self, value),
        }
    }

    /// What tells `conform` to convert JSON to a `ty`.
    fn shape(&self, ty: Ty) -> Code<'a> {
        let (js, ty) = (self.js, self.types.required(ty));
        let entry = |name: &str, ty| js.entry(name, self.shape(ty)).into();
        with_stack(|| match self.types.kind(ty) {
            TyKind::List(element) => js.tight_array([self.shape(*element)]),
            TyKind::Set(element) => js.tight_array([self.shape(*element), js.string("distinct")]),
            TyKind::Map(element) => js.object(vec![entry("*", *element)], false),
            TyKind::Tuple(elements) => {
                let each = elements.iter().enumerate().map(|(at, &ty)| entry(&at.to_string(), ty));
                js.object(each.collect(), false)
            }
            TyKind::Object(fields) => {
                js.object(fields.iter().map(|field| entry(&field.name, field.ty)).collect(), false)
            }
            _ => js.string(self.scalar(ty).map_or("any", Scalar::name)),
        })
    }
}
