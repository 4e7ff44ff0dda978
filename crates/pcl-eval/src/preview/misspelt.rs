//! Holds the mocks that were used against the schemas of what they stood in for.

use pcl::Checked;
use pcl::diagnostics::{Code, Diagnostic};
use pcl::program::{ExprKind, NodeKind};
use pcl::schema::{Function, Resource};
use pcl_value::Object;
use rustc_hash::FxHashMap;

use super::mocks::{Mocks, Table};
use crate::convert::{Converted, Schema, declared};

/// The members that programs use, by token.
type Members<'a, T> = FxHashMap<&'a str, (Schema<'a>, &'a T)>;

impl Mocks {
    /// An error for each mock that gave a run of `checked` a property which its schema lacks.
    pub fn misspelt(&self, checked: &Checked) -> Vec<Diagnostic> {
        let mut errors = misspelt(&self.resources, || resources(checked), declared::outputs);
        errors.extend(misspelt(&self.invokes, || functions(checked), declared::result));
        errors
    }
}

/// One name may stand for several types, and a mock need only suit one of them.
fn misspelt<'a, T: 'a>(
    table: &Table<Object>,
    members: impl FnOnce() -> Members<'a, T>,
    check: fn(Schema<'_>, &Object, &T) -> Converted<()>,
) -> Vec<Diagnostic> {
    let members = std::cell::LazyCell::new(members);
    let errors = table.mocks().filter_map(|mock| {
        let mismatches = mock.tokens().into_iter().map(|token| {
            let (schema, member) = members.get(token.as_str())?;
            check(*schema, &mock.value, member).err()
        });
        let mismatch = mismatches.collect::<Option<Vec<_>>>()?.into_iter().next()?;
        let fault = mismatch.into_fault(&format!("the mock `{}`", mock.written));
        Some(fault.code(Code::InvalidMock).into_diagnostic())
    });
    errors.collect()
}

fn resources(checked: &Checked) -> Members<'_, Resource> {
    let members = checked.programs().flat_map(|(_, program)| {
        program.nodes().filter_map(|(_, node)| match &node.kind {
            NodeKind::Resource(resource) | NodeKind::Read { resource, .. } => {
                Schema::member(checked, program, &resource.schema)
            }
            _ => None,
        })
    });
    members.map(|member| (member.1.token.as_str(), member)).collect()
}

fn functions(checked: &Checked) -> Members<'_, Function> {
    let members = checked.programs().flat_map(|(_, program)| {
        program.exprs().filter_map(|(_, expr)| match &expr.kind {
            ExprKind::Invoke(invoke) => Schema::member(checked, program, &invoke.schema),
            ExprKind::MethodCall(call) => Schema::member(checked, program, &call.schema),
            _ => None,
        })
    });
    members.map(|member| (member.1.token.as_str(), member)).collect()
}
