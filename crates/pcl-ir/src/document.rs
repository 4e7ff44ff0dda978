//! The document, its programs and their packages.

use std::borrow::Cow;
use std::cell::RefCell;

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
use crate::stream::{Later, Rows};
use crate::types::Type;
use crate::writer::{NodeAt, PackageAt, ProgramAt, Span, TypeAt, Writer};

json_types! {
    /// A checked PCL program, as `pcl ir` prints it.
    struct Document<'w, 'a> {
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
        #[cfg_attr(test, schemars(with = "Vec<Program<'w, 'a>>"))]
        programs: Rows<'w, Program<'w, 'a>>,
        #[serde(flatten)]
        #[cfg_attr(test, schemars(with = "Tables<'a>"))]
        tables: Later<'w, Tables<'a>>,
    }

    struct Tables<'a> {
        types: Vec<Type<'a>>,
        /// The members of schemas that a node or an expression names, or has in its type.
        members: Vec<Member>,
        /// The schemas that were loaded.
        packages: Vec<Package>,
    }

    /// The files of one directory.
    struct Program<'w, 'a> {
        directory: Cow<'a, str>,
        /// Positions in the document's `files`.
        files: Vec<u32>,
        /// The packages that it describes or uses, not counting its components'.
        packages: Vec<PackageUse<'a>>,
        /// The declarations, in source order.
        #[cfg_attr(test, schemars(with = "Vec<Node<'a>>"))]
        nodes: Rows<'w, Node<'a>>,
        /// The nodes with each after those that it depends on.
        order: Vec<NodeAt>,
        /// Every expression, parts before wholes.
        #[cfg_attr(test, schemars(with = "Vec<Expr<'a>>"))]
        exprs: Rows<'w, Expr<'a>>,
        #[cfg_attr(test, schemars(with = "Vec<Variable<'a>>"))]
        variables: Rows<'w, Variable<'a>>,
        /// Null without `--lowered`.
        lowered: Option<LoweredProgram<'w, 'a>>,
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

impl<'w, 'a> Document<'w, 'a> {
    pub(crate) fn new(writer: &'w RefCell<Writer<'a>>, path: &'a str) -> Self {
        let checked = writer.borrow().checked;
        let (sources, diagnostics) = (checked.sources(), checked.diagnostics());
        Self {
            version: crate::VERSION,
            path,
            verdict: if checked.has_errors() { "error" } else { "ok" },
            diagnostics: diagnostics.iter().map(|found| Record::new(sources, found)).collect(),
            files: sources.iter().map(|(_, file)| file.path().to_string_lossy()).collect(),
            root: checked.root_id().into(),
            programs: Rows::new(
                checked.programs().map(|(id, bound)| Program::new(writer, id, bound)),
            ),
            tables: Later::new(|| writer.borrow_mut().tables()),
        }
    }
}

impl<'w, 'a> Program<'w, 'a> {
    fn new(writer: &'w RefCell<Writer<'a>>, id: ProgramId, program: &'a bound::Program) -> Self {
        let lowered = writer.borrow().lowered.map(|lowered| &lowered[id]);
        let directory = program.directory().to_string_lossy();
        let expr = move |(id, expr)| {
            writer.borrow_mut().expr(program, expr, lowered.and_then(|lowered| lowered.root(id)))
        };
        Self {
            directory: if directory.is_empty() { ".".into() } else { directory },
            files: program.files().iter().map(|file| file.0).collect(),
            packages: program
                .packages()
                .map(|(_, used)| writer.borrow_mut().package_use(used))
                .collect(),
            nodes: Rows::new(
                program.nodes().map(|(_, node)| writer.borrow_mut().node(program, node)),
            ),
            order: program.nodes_by_dependency().map(|(id, _)| id.into()).collect(),
            exprs: Rows::new(program.exprs().map(expr)),
            variables: Rows::new(
                program.variables().map(|(_, it)| writer.borrow_mut().variable(it)),
            ),
            lowered: lowered.map(|lowered| LoweredProgram::new(writer, program, lowered)),
        }
    }
}

impl<'a> Writer<'a> {
    fn tables(&mut self) -> Tables<'a> {
        let (types, members) = self.types_and_members();
        Tables { types, members, packages: self.packages.values().map(|it| package(it)).collect() }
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
