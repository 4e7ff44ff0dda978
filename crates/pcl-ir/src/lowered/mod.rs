//! Lowered programs and their nodes.

mod expr;

use std::cell::RefCell;

use expr::LoweredExpr;
use pcl::lowered;
use pcl::program::Program;

use crate::options::range_form;
use crate::stream::Rows;
use crate::writer::{LoweredExprAt, LoweredVariableAt, NodeAt, TypeAt, Writer};

json_types! {
    /// A program with its applies, conversions and deferred outputs made explicit.
    struct LoweredProgram<'w, 'a> {
        /// The nodes, in the order in which to declare them.
        #[cfg_attr(test, schemars(with = "Vec<LoweredNode>"))]
        nodes: Rows<'w, LoweredNode>,
        /// Every expression, parts before wholes. A bound expression's `lowered` leads here.
        #[cfg_attr(test, schemars(with = "Vec<LoweredExpr<'a>>"))]
        exprs: Rows<'w, LoweredExpr<'a>>,
        #[cfg_attr(test, schemars(with = "Vec<LoweredVariable<'a>>"))]
        variables: Rows<'w, LoweredVariable<'a>>,
    }

    /// What lowering adds to a node.
    struct LoweredNode {
        node: NodeAt,
        /// The type of a reference to it.
        r#type: TypeAt,
        range: Option<LoweredRange>,
        /// What each instance waits for: eventuals in places that take none, such as `protect`.
        waits: Vec<Parameter>,
        /// The variable `args` of a hook.
        hook_args: Option<LoweredVariableAt>,
        /// Later components that it is the first to read. Each needs a deferred output before it.
        defers: Vec<Deferral>,
        /// The inputs of a component that arrive only after it is registered, as it and another read each other.
        late_inputs: Vec<String>,
        /// Whether an earlier node defers it, so that its deferred output is resolved after it.
        is_deferred: bool,
    }

    /// The deferred output of a component.
    struct Deferral {
        node: NodeAt,
        r#type: TypeAt,
    }

    /// The `range` of a resource, read or component.
    struct LoweredRange {
        /// What must arrive before the instances can be counted.
        waits: Vec<Parameter>,
        over: LoweredExprAt,
        /// `bool`, `count`, `list`, `map` or `dynamic`.
        form: &'static str,
        key: LoweredVariableAt,
        value: LoweredVariableAt,
    }

    /// An output or promise, and the variable for its value.
    struct Parameter {
        variable: LoweredVariableAt,
        source: LoweredExprAt,
    }

    /// A name that a loop, a range, an apply, a hook or `recover` binds.
    struct LoweredVariable<'a> {
        /// The name in the source, or a suggestion. It need not be unique, or an identifier.
        name: &'a str,
        r#type: TypeAt,
        is_used: bool,
    }
}

impl<'w, 'a> LoweredProgram<'w, 'a> {
    pub(crate) fn new(
        writer: &'w RefCell<Writer<'a>>,
        bound: &'a Program,
        program: &'a lowered::Program,
    ) -> Self {
        let variable = |(_, variable): (_, &'a lowered::Variable)| LoweredVariable {
            name: &variable.name,
            r#type: writer.borrow_mut().ty(variable.ty),
            is_used: variable.is_used,
        };
        Self {
            nodes: Rows::new(program.nodes().iter().map(|it| writer.borrow_mut().lowered_node(it))),
            exprs: Rows::new(
                program.exprs().map(|(_, it)| writer.borrow_mut().lowered_expr(bound, it)),
            ),
            variables: Rows::new(program.variables().map(variable)),
        }
    }
}

impl Writer<'_> {
    fn lowered_node(&mut self, node: &lowered::Node) -> LoweredNode {
        LoweredNode {
            node: node.id.into(),
            r#type: self.ty(node.ty),
            range: node.range.as_ref().map(|range| LoweredRange {
                waits: parameters(&range.waits),
                over: range.over.into(),
                form: range_form(range.form),
                key: range.key.into(),
                value: range.value.into(),
            }),
            waits: parameters(&node.waits),
            hook_args: node.hook_args.map(Into::into),
            defers: node
                .defers
                .iter()
                .map(|&(node, ty)| Deferral { node: node.into(), r#type: self.ty(ty) })
                .collect(),
            late_inputs: node.late_inputs.iter().map(ToString::to_string).collect(),
            is_deferred: node.is_deferred,
        }
    }
}

fn parameters(parameters: &[lowered::Parameter]) -> Vec<Parameter> {
    let written = |parameter: &lowered::Parameter| Parameter {
        variable: parameter.variable.into(),
        source: parameter.source.into(),
    };
    parameters.iter().map(written).collect()
}
