//! The `options` block of a resource, read or component.

use pcl_diagnostics::{Code, Diagnostic};
use pcl_schema::PackageRequest;
use pcl_syntax::{self as syntax, Attribute, Body};
use pcl_types::{Field, Ty, Types};

use crate::binder::Binder;
use crate::expect::Place;
use crate::wording::Quoted;
use crate::{ExprId, ExprKind, Name, OptionKind, OptionValue, PackageId, Setting, terraform};

/// The block whose options are being bound.
#[derive(Clone, Copy)]
pub(super) struct Owner {
    /// The type of its inputs.
    pub(super) accepted: Ty,
    /// The type of one instance.
    pub(super) instance: Ty,
    pub(super) package: Option<PackageId>,
    pub(super) is_component: bool,
}

impl OptionKind {
    /// The type of the option's value; `dynamic` for one whose value has a form of its own.
    pub fn ty(self, types: &Types) -> Ty {
        let optional = |name, ty| Field::new(name, types.optional(ty));
        match self {
            Self::DependsOn | Self::ReplaceWith => types.list(Ty::DYNAMIC),
            Self::Providers => types.union([types.list(Ty::DYNAMIC), types.map(Ty::DYNAMIC)]),
            Self::Protect | Self::RetainOnDelete | Self::DeleteBeforeReplace => Ty::BOOL,
            Self::Import | Self::Version | Self::PluginDownloadUrl => Ty::STRING,
            Self::EnvVarMappings => types.map(Ty::STRING),
            Self::CustomTimeouts => types.object(
                ["create", "update", "delete", "read"].map(|name| optional(name, Ty::STRING)),
            ),
            Self::Aliases => {
                let parts = [
                    ("name", Ty::STRING),
                    ("type", Ty::STRING),
                    ("noParent", Ty::BOOL),
                    ("parent", Ty::DYNAMIC),
                ];
                types.list(
                    types.union([
                        Ty::STRING,
                        types.object(parts.map(|(name, ty)| optional(name, ty))),
                    ]),
                )
            }
            Self::Parent
            | Self::Provider
            | Self::DeletedWith
            | Self::ReplacementTrigger
            | Self::Range
            | Self::Hooks
            | Self::IgnoreChanges
            | Self::ReplaceOnChanges
            | Self::AdditionalSecretOutputs
            | Self::HideDiffs => Ty::DYNAMIC,
        }
    }
}

impl Binder<'_> {
    /// The body of the one `options` block in `body`.
    pub(super) fn options_block(&mut self, body: Body) -> Option<Body> {
        let mut blocks =
            self.blocks(body).filter(|(kind, _)| *kind == "options").map(|(_, block)| block);
        let first = blocks.next()?;
        for second in blocks {
            let diagnostic =
                Diagnostic::new(Code::UnexpectedBlock, "there is more than one `options` block");
            let diagnostic = diagnostic
                .primary(self.header(second), "")
                .secondary(self.header(first), "the first is here");
            self.reporter.report(diagnostic.help("merge them"));
        }
        for (kind, nested) in self.blocks(first.body) {
            let help = format!("an option is set with `=`: `{kind} = {{ .. }}`");
            self.reporter.report(self.unexpected_block(nested, "`options`").help(help));
        }
        Some(first.body)
    }

    /// Every option but `range`.
    pub(super) fn bind_settings(&mut self, options: Option<Body>, owner: Owner) -> Box<[Setting]> {
        let Some(options) = options else { return Box::default() };
        self.attributes(options)
            .filter_map(|(name, attribute)| self.bind_setting(name, attribute, owner))
            .collect()
    }

    fn bind_setting(&mut self, name: &str, attribute: Attribute, owner: Owner) -> Option<Setting> {
        let Some(kind) = OptionKind::from_name(name) else {
            self.reporter.report(self.unknown_option(&self.file.word(attribute.name)));
            return None;
        };
        let value = match kind {
            OptionKind::Range => return None,
            OptionKind::Hooks => OptionValue::Hooks(self.bind_hooks_option(attribute.value)),
            OptionKind::Version if !owner.is_component => {
                OptionValue::Expr(self.bind_version(attribute.value, owner.package))
            }
            _ if kind.takes_paths() => {
                OptionValue::Paths(self.bind_paths(kind, attribute.value, owner))
            }
            _ => {
                let (value, ty) = (self.bind_expr(attribute.value), kind.ty(self.types));
                self.strictly(|binder| {
                    binder.expect(value, ty, Place::new(format_args!("the option `{name}`")))
                });
                self.check_names_resources(kind, value);
                OptionValue::Expr(value)
            }
        };
        Some(Setting { kind, span: attribute.range.in_file(self.file.id), value })
    }

    /// Warns of a string where an option takes a resource, which its `dynamic` type lets through.
    fn check_names_resources(&mut self, kind: OptionKind, value: ExprId) {
        use OptionKind::{DeletedWith, DependsOn, Parent, Provider, Providers, ReplaceWith};
        let given = match (kind, &self[value].kind) {
            (Parent | Provider | DeletedWith, _) => std::slice::from_ref(&value),
            (DependsOn | ReplaceWith | Providers, ExprKind::Tuple(elements)) => elements,
            _ => return,
        };
        let types = self.types;
        let is_scalar = |&&given: &&ExprId| types.widen(types.peel(self[given].ty).0).is_scalar();
        let Some(&wrong) = given.iter().find(is_scalar) else { return };
        let found = types.brief(types.peel(self[wrong].ty).0);
        let message = format!("`{}` takes a resource, found `{found}`", kind.name());
        let diagnostic = Diagnostic::new(Code::ImpossibleConversion, message)
            .primary(self[wrong].span, "")
            .help("name the resource itself, with no quotes and no property");
        self.report_excusable(diagnostic, true);
    }

    /// The resource is checked against the program's version, but this one must exist too.
    fn bind_version(&mut self, value: syntax::ExprId, package: Option<PackageId>) -> ExprId {
        let text = self.string_literal(self.file.bare(value), "version");
        // An empty version asks for the default.
        let pinned = (text.filter(|text| !text.text.is_empty()).zip(package))
            .and_then(|(text, package)| Some((self.version(&text)?, text.span, package)));
        if let Some((version, span, package)) = pinned {
            let request =
                PackageRequest { version: Some(version), ..self.packages.request(package).clone() };
            if let (None, Err(error)) =
                (&request.parameterization, request.load(&**self.types.loader()))
            {
                self.report(self.load_failure(error, span));
            }
        }
        self.bind_expr(value)
    }

    fn unknown_option(&self, name: &Name) -> Diagnostic {
        let diagnostic = Diagnostic::new(
            Code::UnknownOption,
            format!("there is no option {}", Quoted(&name.text)),
        );
        let diagnostic = diagnostic.primary(name.span, "unknown option");
        let meant =
            self.reporter.closest(&name.text, OptionKind::ALL.iter().map(|kind| kind.name()));
        match (meant, terraform::meta_argument(&name.text)) {
            (None, Some(advice)) => diagnostic.help(advice),
            (None, None) => diagnostic
                .help("if it is one of the resource's own properties, move it out of `options`"),
            (meant, _) => diagnostic.suggest(name.span, meant),
        }
    }
}
