//! The state of binding one program. The modules `block`, `expr` and `expect` hold its rules.

use std::ops::Index;

use indexmap::IndexSet;
use pcl_diagnostics::{Diagnostic, FileId, Span};
use pcl_types::{Ty, Types};
use rustc_hash::{FxBuildHasher, FxHashMap, FxHashSet};
use smol_str::SmolStr;

use crate::block::ResourceType;
use crate::declare::Declarations;
use crate::expr::FunctionType;
use crate::file::File;
use crate::packages::Packages;
use crate::report::Reporter;
use crate::{
    Checked, Expr, ExprId, ExprKind, Lenient, Name, Node, NodeId, ProgramId, Variable, VariableId,
    VariableKind,
};

pub(crate) struct Binder<'a> {
    /// The sources, and the components, which are bound already.
    pub(crate) checked: &'a Checked,
    pub(crate) types: &'a Types,
    pub(crate) declarations: &'a Declarations,
    pub(crate) lenient: Lenient,
    pub(crate) reporter: Reporter<'a>,
    pub(crate) packages: Packages,
    /// By the token's text, and whether it is read.
    pub(crate) resource_types: FxHashMap<(&'a str, bool), ResourceType>,
    /// By the token.
    pub(crate) function_types: FxHashMap<SmolStr, FunctionType>,
    /// The types of an instance and of the inputs, by the component's program.
    pub(crate) component_types: FxHashMap<Option<ProgramId>, (Ty, Ty)>,

    pub(crate) progress: Vec<Progress>,
    pub(crate) nodes: Vec<Option<Node>>,
    pub(crate) exprs: Vec<Expr>,
    pub(crate) variables: Vec<Variable>,

    /// The file of the node being bound.
    pub(crate) file: File<'a>,
    pub(crate) context: Context,
    /// The variables in scope, innermost last.
    pub(crate) scope: Vec<VariableId>,
    /// The nodes that the node being bound has named so far, with repeats.
    pub(crate) named: Vec<NodeId>,
    /// The node being bound.
    pub(crate) current: Option<NodeId>,

    /// Object literals that a syntax error has cut short, and keys that a later key overrides.
    pub(crate) disregarded: FxHashSet<Span>,
    /// The locals whose values have been checked against a type through a reference.
    pub(crate) followed: IndexSet<(NodeId, Ty), FxBuildHasher>,
    /// Findings in locals that are errors only if each of those locals has no other use.
    pub(crate) if_sole_use: Vec<(Vec<NodeId>, Diagnostic)>,
}

/// How far a node has got.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Progress {
    Unbound,
    /// Binding it has begun, so naming it closes a cycle.
    Started,
    Bound,
}

/// What surrounds the expression being bound, as far as it bears on severities.
#[derive(Clone, Copy, Default)]
pub(crate) struct Context {
    /// In a part of a `resource` or `read` block that "skip resource checks" excuses.
    pub(crate) in_resource: bool,
    /// Where `try`, `can` or `recover` catches a failure.
    pub(crate) caught: bool,
    /// In a branch or operand that may never run.
    pub(crate) conditional: bool,
}

impl<'a> Binder<'a> {
    pub(crate) fn new(
        checked: &'a Checked,
        declarations: &'a Declarations,
        reporter: Reporter<'a>,
        first: FileId,
    ) -> Self {
        let expr_count =
            declarations.files.iter().map(|&file| checked.syntax(file).expr_count()).sum();
        Self {
            checked,
            types: checked.types(),
            declarations,
            lenient: reporter.options.lenient,
            reporter,
            packages: Packages::default(),
            resource_types: FxHashMap::default(),
            function_types: FxHashMap::default(),
            component_types: FxHashMap::default(),
            progress: vec![Progress::Unbound; declarations.nodes.len()],
            nodes: declarations.nodes.iter().map(|_| None).collect(),
            exprs: Vec::with_capacity(expr_count),
            variables: Vec::new(),
            file: File::open(checked, first),
            context: Context::default(),
            scope: Vec::new(),
            named: Vec::new(),
            current: None,
            disregarded: FxHashSet::default(),
            followed: IndexSet::default(),
            if_sole_use: Vec::new(),
        }
    }

    pub(crate) fn enter_file(&mut self, id: FileId) {
        self.file = File::open(self.checked, id);
    }

    /// Runs `bind` in another context.
    pub(crate) fn within<T>(&mut self, context: Context, bind: impl FnOnce(&mut Self) -> T) -> T {
        let outer = std::mem::replace(&mut self.context, context);
        let result = bind(self);
        self.context = outer;
        result
    }

    /// Runs `check`, whose errors stand even inside a resource in lenient mode.
    pub(crate) fn strictly<T>(&mut self, check: impl FnOnce(&mut Self) -> T) -> T {
        self.within(Context { in_resource: false, ..self.context }, check)
    }

    /// Runs `bind` on code that may never run.
    pub(crate) fn conditionally<T>(&mut self, bind: impl FnOnce(&mut Self) -> T) -> T {
        self.within(Context { conditional: true, ..self.context }, bind)
    }

    /// Runs `bind` with more variables in scope.
    pub(crate) fn with_variables<T>(
        &mut self,
        variables: impl IntoIterator<Item = VariableId>,
        bind: impl FnOnce(&mut Self) -> T,
    ) -> T {
        let outer = self.scope.len();
        self.scope.extend(variables);
        let result = bind(self);
        self.scope.truncate(outer);
        result
    }

    /// Records a finding, and returns the type with which to go on.
    pub(crate) fn report(&mut self, diagnostic: Diagnostic) -> Ty {
        self.report_excusable(diagnostic, false)
    }

    /// As `report`, for a finding that some other switch also turns into a warning.
    pub(crate) fn report_excusable(&mut self, diagnostic: Diagnostic, excused: bool) -> Ty {
        self.reporter.report_excusable(diagnostic, excused || self.is_excused())
    }

    /// Whether errors here are warnings.
    pub(crate) fn is_excused(&self) -> bool {
        self.context.in_resource && self.lenient.skip_resource_checks
    }

    pub(crate) fn add_expr(&mut self, kind: ExprKind, span: Span, ty: Ty) -> ExprId {
        self.exprs.push(Expr { kind, span, ty, expected: Ty::DYNAMIC, target: Ty::DYNAMIC });
        ExprId::new(self.exprs.len() - 1)
    }

    /// A stand-in for an expression that is missing, which has been reported.
    pub(crate) fn add_missing(&mut self, span: Span) -> ExprId {
        self.add_expr(ExprKind::Error(Box::default()), span, Ty::ERROR)
    }

    pub(crate) fn add_variable(
        &mut self,
        name: Name,
        kind: VariableKind,
        ty: Ty,
        scope: Span,
    ) -> VariableId {
        self.variables.push(Variable { name, kind, ty, scope });
        VariableId::new(self.variables.len() - 1)
    }

    /// A node, if it is bound.
    pub(crate) fn node(&self, id: NodeId) -> Option<&Node> {
        self.nodes[id.index()].as_ref()
    }

    /// The source text under `span`.
    pub(crate) fn text(&self, span: Span) -> &'a str {
        self.checked.sources().text(span)
    }
}

impl Index<ExprId> for Binder<'_> {
    type Output = Expr;

    fn index(&self, id: ExprId) -> &Expr {
        &self.exprs[id.index()]
    }
}
