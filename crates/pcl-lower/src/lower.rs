//! The pass itself.
//!
//! An operation that needs the value of an eventual gets a variable in its stead, and the pair goes
//! on a stack of waits. The nearest place above that takes an eventual closes those waits into one
//! apply, which is therefore the smallest expression that needs one.

mod apply;
mod call;
mod convert;
mod expr;
mod facts;
mod literal;
mod loops;
mod node;
mod operators;
mod range;
mod read;
mod shapes;
mod template;

use pcl_binder::{self as bound, Checked, NodeId, ProgramId};
use pcl_types::{Ty, Types};
use rustc_hash::FxHashMap;
use smol_str::SmolStr;

use self::facts::Facts;
use self::shapes::Shapes;
use crate::{ExprId, Lowered, Parameter, Program, VariableId};

/// Lowers a program and its components.
pub fn lower(checked: &Checked) -> Lowered {
    lower_with_secrets(checked, &[])
}

/// The same, for stacks that keep the root's config with these logical names secret.
pub fn lower_with_secrets(checked: &Checked, secrets: &[SmolStr]) -> Lowered {
    let mut shapes = Shapes::new(checked);
    // A user needs the types of a component's outputs, and the component needs to know where its
    // users pass eventuals. The former do not depend on the latter, so two passes settle both.
    for (id, program) in checked.programs().filter(|&(id, _)| id != checked.root_id()) {
        let lowered = Lowerer::new(program, id, &shapes, &mut Arguments::default(), &[]).run();
        shapes.declare_outputs(id, program, &lowered);
    }
    let mut arguments = Arguments::default();
    let users_first = checked.programs().rev().map(|(id, program)| {
        let secrets = if id == checked.root_id() { secrets } else { &[] };
        Lowerer::new(program, id, &shapes, &mut arguments, secrets).run()
    });
    let mut programs: Vec<_> = users_first.collect();
    programs.reverse();
    Lowered { programs, components: shapes.into_components() }
}

/// What the users of each component pass for each of its configs, by logical name.
type Arguments = FxHashMap<(ProgramId, SmolStr), Vec<Known>>;

/// What is known of a value that has a name.
#[derive(Clone, Copy)]
struct Known {
    ty: Ty,
    is_secret: bool,
}

/// What a bound variable has become.
#[derive(Clone, Copy)]
enum Binding {
    Variable(VariableId),
    /// `range`, whose two properties are variables of their own.
    Range {
        key: VariableId,
        value: VariableId,
        is_secret: bool,
    },
}

/// Lowers one program.
struct Lowerer<'a> {
    bound: &'a bound::Program,
    id: ProgramId,
    types: &'a Types,
    shapes: &'a Shapes<'a>,
    arguments: &'a mut Arguments,
    /// The config that is secret whatever its block says.
    secrets: &'a [SmolStr],
    out: Program,
    /// By lowered expression.
    facts: Vec<Facts>,
    /// By lowered variable.
    secret_variables: Vec<bool>,
    declared: FxHashMap<NodeId, Known>,
    deferred: FxHashMap<NodeId, Ty>,
    /// What the node in hand is the first to defer.
    defers: Vec<(NodeId, Ty)>,
    bindings: FxHashMap<bound::VariableId, Binding>,
    waits: Vec<Parameter>,
    /// The outputs that the `range` in hand waits for and that can be read again, for their marks.
    range_sources: Vec<Parameter>,
    /// The variable for each reference that has been waited for.
    awaited: FxHashMap<String, VariableId>,
    /// Whether `try`, `can` or `recover` is watching for a failure, which a lifted read would hide.
    is_guarded: bool,
}

impl<'a> Lowerer<'a> {
    fn new(
        bound: &'a bound::Program,
        id: ProgramId,
        shapes: &'a Shapes<'a>,
        arguments: &'a mut Arguments,
        secrets: &'a [SmolStr],
    ) -> Self {
        Self {
            bound,
            id,
            types: shapes.types,
            shapes,
            arguments,
            secrets,
            out: Program { roots: vec![None; bound.exprs().len()], ..Program::default() },
            facts: Vec::new(),
            secret_variables: Vec::new(),
            declared: FxHashMap::default(),
            deferred: FxHashMap::default(),
            defers: Vec::new(),
            bindings: FxHashMap::default(),
            waits: Vec::new(),
            range_sources: Vec::new(),
            awaited: FxHashMap::default(),
            is_guarded: false,
        }
    }

    fn run(mut self) -> Program {
        for (id, node) in self.bound.nodes_by_dependency() {
            let node = self.node(id, node);
            self.out.nodes.push(node);
        }
        self.out
    }

    fn ty(&self, id: ExprId) -> Ty {
        self.out[id].ty
    }
}
