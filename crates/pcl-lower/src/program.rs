//! Lowered programs and their nodes.

use std::ops::Index;

use pcl_binder::{self as bound, NodeId, ProgramId, RangeForm};
use pcl_types::Ty;
use rustc_hash::FxHashMap;
use smol_str::SmolStr;

use crate::{Expr, Parameter};

/// A program and its components, lowered. Index it with the id of a bound program.
///
/// Its types are in the table of the [`Checked`](pcl_binder::Checked) that it was made from.
#[derive(Debug)]
pub struct Lowered {
    pub(crate) programs: Vec<Program>,
    pub(crate) components: FxHashMap<Ty, ProgramId>,
}

impl Lowered {
    /// The program whose instances have type `ty`, if that is the type of a component.
    pub fn component(&self, ty: Ty) -> Option<ProgramId> {
        self.components.get(&ty).copied()
    }
}

impl Index<ProgramId> for Lowered {
    type Output = Program;

    fn index(&self, id: ProgramId) -> &Program {
        &self.programs[id.index()]
    }
}

/// One directory, lowered. Index it with an [`ExprId`] or a [`VariableId`].
#[derive(Debug, Default)]
pub struct Program {
    pub(crate) nodes: Vec<Node>,
    pub(crate) exprs: Vec<Expr>,
    pub(crate) variables: Vec<Variable>,
    /// By bound expression.
    pub(crate) roots: Vec<Option<ExprId>>,
}

impl Program {
    /// The nodes, in the order in which to declare them.
    pub fn nodes(&self) -> &[Node] {
        &self.nodes
    }

    /// The lowered form of one of the [expressions of a bound node](pcl_binder::Node::exprs).
    /// An expression inside one of those has none of its own.
    pub fn root(&self, expr: bound::ExprId) -> Option<ExprId> {
        *self.roots.get(expr.index())?
    }

    /// Every expression, parts before wholes. A few are not part of any node.
    pub fn exprs(&self) -> impl ExactSizeIterator<Item = (ExprId, &Expr)> + Clone {
        self.exprs.iter().enumerate().map(|(index, expr)| (ExprId(index as u32), expr))
    }

    /// Every variable.
    pub fn variables(&self) -> impl ExactSizeIterator<Item = (VariableId, &Variable)> + Clone {
        let variables = self.variables.iter().enumerate();
        variables.map(|(index, variable)| (VariableId(index as u32), variable))
    }
}

/// What lowering adds to a bound node. [`Program::root`] gives its expressions.
#[derive(Clone, Debug)]
pub struct Node {
    /// The bound node.
    pub id: NodeId,
    /// The type of a reference to it.
    pub ty: Ty,
    /// Whether it is a config that its block or [the stack](crate::lower_with_secrets) makes secret.
    pub is_secret_config: bool,
    /// Its `range`.
    pub range: Option<Range>,
    /// What each instance waits for before it can be made: eventuals in places that take none,
    /// such as the `protect` option or an input that the schema marks `plain`.
    pub waits: Box<[Parameter]>,
    /// The variable `args` of a hook.
    pub hook_args: Option<VariableId>,
    /// Later components that this node is the first to read. Each needs a deferred output, of the
    /// given type, to be declared before this node.
    pub defers: Box<[(NodeId, Ty)]>,
    /// The inputs of a component that read a component which reads this one. They arrive only after
    /// this one is registered, so its registration must leave them out.
    pub late_inputs: Box<[SmolStr]>,
    /// Whether an earlier node defers this one, so that its deferred output is resolved after it.
    pub is_deferred: bool,
}

/// The `range` of a resource, read or component.
#[derive(Clone, Debug)]
pub struct Range {
    /// What must arrive before the instances can be counted. If any, the node is eventual.
    pub waits: Box<[Parameter]>,
    /// What is ranged over. It is not itself eventual, though its elements may be.
    pub over: ExprId,
    /// The form.
    pub form: RangeForm,
    /// `range.key`; when counting, the number of the instance.
    pub key: VariableId,
    /// `range.value`; when counting, the same variable as `key`.
    pub value: VariableId,
}

/// A name that a loop, a range, an apply, a hook or `recover` binds.
#[derive(Clone, Debug)]
pub struct Variable {
    /// The name in the source, or a suggestion. It need not be unique, or an identifier.
    pub name: SmolStr,
    /// The type.
    pub ty: Ty,
    /// Whether any expression reads it.
    pub is_used: bool,
}

/// An [`Expr`] of one [`Program`]. An expression's parts have lower ids than it has.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub struct ExprId(pub(crate) u32);

/// A [`Variable`] of one [`Program`].
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub struct VariableId(pub(crate) u32);

impl ExprId {
    /// The position among the program's expressions, from 0.
    pub const fn index(self) -> usize {
        self.0 as usize
    }
}

impl VariableId {
    /// The position among the program's variables, from 0.
    pub const fn index(self) -> usize {
        self.0 as usize
    }
}

impl Index<ExprId> for Program {
    type Output = Expr;

    fn index(&self, id: ExprId) -> &Expr {
        &self.exprs[id.index()]
    }
}

impl Index<VariableId> for Program {
    type Output = Variable;

    fn index(&self, id: VariableId) -> &Variable {
        &self.variables[id.index()]
    }
}
