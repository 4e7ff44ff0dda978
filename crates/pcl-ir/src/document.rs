//! The document, its programs and their packages.

use std::borrow::Cow;

use base64::Engine;
use base64::prelude::BASE64_STANDARD;
use pcl::diagnostics::record::Record;
use pcl::program::{self as bound, ProgramId, VariableKind};
use pcl::{SmolStr, schema};
use serde_json::Value;

use crate::expr::Expr;
use crate::lowered::LoweredProgram;
use crate::member::Member;
use crate::node::Node;
use crate::types::Type;
use crate::writer::{NodeAt, PackageAt, ProgramAt, Span, TypeAt, Writer};

json_types! {
    /// A checked PCL program, as `pcl ir` prints it.
    struct Document<'a> {
        /// The version of this format.
        version: u32,
        /// The path that was asked for.
        path: &'a str,
        /// `ok`, or `error` if any diagnostic is an error. The rest is there either way.
        verdict: &'static str,
        diagnostics: Vec<Record<'a>>,
        /// The paths of the source files, components' too.
        files: Vec<Cow<'a, str>>,
        /// The program that was asked for, which is the last.
        root: ProgramAt,
        /// Each component's directory once, before the programs that use it.
        programs: Vec<Program<'a>>,
        types: Vec<Type<'a>>,
        /// The members of schemas that a node or an expression names, or has in its type.
        members: Vec<Member>,
        /// The schemas that were loaded.
        packages: Vec<Package>,
    }

    /// The files of one directory.
    struct Program<'a> {
        directory: Cow<'a, str>,
        /// Positions in the document's `files`.
        files: Vec<u32>,
        /// The packages that it describes or uses, not counting its components'.
        packages: Vec<PackageUse<'a>>,
        /// The declarations, in source order.
        nodes: Vec<Node<'a>>,
        /// The nodes with each after those that it depends on.
        order: Vec<NodeAt>,
        /// Every expression, parts before wholes.
        exprs: Vec<Expr<'a>>,
        variables: Vec<Variable<'a>>,
        /// Null without `--lowered`.
        lowered: Option<LoweredProgram<'a>>,
    }

    /// A name of an inner scope.
    struct Variable<'a> {
        name: &'a str,
        /// What introduces it: `loop`, `range`, `hook_args` or `recovered_error`.
        kind: &'static str,
        r#type: TypeAt,
        span: Span,
    }

    /// A package as a program asks for it.
    struct PackageUse<'a> {
        name: &'a str,
        /// The version, if it is pinned.
        version: Option<String>,
        download_url: Option<&'a str>,
        parameterization: Option<Parameterization>,
        /// The `package` block, if there is one.
        span: Option<Span>,
        /// The schema, if a token uses it and it could be loaded.
        package: Option<PackageAt>,
    }

    /// A package as its schema describes it.
    struct Package {
        name: String,
        version: Option<String>,
        namespace: Option<String>,
        download_url: Option<String>,
        parameterization: Option<Parameterization>,
        /// The schema's settings for each language.
        language: Value,
    }

    /// The provider from which a package is made.
    struct Parameterization {
        base_name: String,
        base_version: Option<String>,
        /// The provider's parameter, in Base64.
        value: String,
    }
}

impl<'a> Writer<'a> {
    pub(crate) fn document(mut self, path: &'a str) -> Document<'a> {
        let checked = self.checked;
        let programs = checked.programs().map(|(id, program)| self.program(id, program)).collect();
        let (types, members) = self.types_and_members();
        Document {
            version: crate::VERSION,
            path,
            verdict: if checked.has_errors() { "error" } else { "ok" },
            diagnostics: checked
                .diagnostics()
                .iter()
                .map(|found| Record::new(checked.sources(), found))
                .collect(),
            files: checked
                .sources()
                .iter()
                .map(|(_, file)| file.path().to_string_lossy())
                .collect(),
            root: checked.root_id().into(),
            programs,
            types,
            members,
            packages: self.packages.values().map(|loaded| package(loaded)).collect(),
        }
    }

    fn program(&mut self, id: ProgramId, program: &'a bound::Program) -> Program<'a> {
        let lowered = self.lowered.map(|lowered| &lowered[id]);
        let directory = program.directory().to_string_lossy();
        Program {
            directory: if directory.is_empty() { ".".into() } else { directory },
            files: program.files().iter().map(|file| file.0).collect(),
            packages: program.packages().map(|(_, used)| self.package_use(used)).collect(),
            nodes: program.nodes().map(|(_, node)| self.node(program, node)).collect(),
            order: program.nodes_by_dependency().map(|(id, _)| id.into()).collect(),
            exprs: Vec::from_iter(program.exprs().map(|(id, expr)| {
                self.expr(program, expr, lowered.and_then(|lowered| lowered.root(id)))
            })),
            variables: program.variables().map(|(_, variable)| self.variable(variable)).collect(),
            lowered: lowered.map(|lowered| self.lowered_program(program, lowered)),
        }
    }

    fn variable(&mut self, variable: &'a bound::Variable) -> Variable<'a> {
        let kind = match variable.kind {
            VariableKind::Loop => "loop",
            VariableKind::Range => "range",
            VariableKind::HookArgs => "hook_args",
            VariableKind::RecoveredError => "recovered_error",
        };
        Variable {
            name: &variable.name.text,
            kind,
            r#type: self.ty(variable.ty),
            span: self.span(variable.name.span),
        }
    }

    fn package_use(&mut self, used: &'a bound::PackageUse) -> PackageUse<'a> {
        PackageUse {
            name: &used.request.name,
            version: used.request.version.as_ref().map(ToString::to_string),
            download_url: used.request.download_url.as_ref().map(SmolStr::as_str),
            parameterization: used.request.parameterization.as_ref().map(parameterization),
            span: used.block.map(|span| self.span(span)),
            package: used.schema.as_ref().map(|schema| self.package(schema)),
        }
    }
}

fn package(package: &schema::Package) -> Package {
    Package {
        name: package.name().into(),
        version: package.version().map(ToString::to_string),
        namespace: package.namespace().map(String::from),
        download_url: package.download_url().map(String::from),
        parameterization: package.parameterization().map(parameterization),
        language: package.languages().unwrap_or_default(),
    }
}

fn parameterization(base: &schema::Parameterization) -> Parameterization {
    Parameterization {
        base_name: base.base_name.to_string(),
        base_version: base.base_version.as_ref().map(ToString::to_string),
        value: BASE64_STANDARD.encode(&base.value),
    }
}
