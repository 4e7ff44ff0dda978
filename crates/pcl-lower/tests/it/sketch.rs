//! A lowered expression as one line.

use pcl::Checked;
use pcl::lowered::{ExprId, ExprKind, Key, Program};

pub(crate) fn sketch(checked: &Checked, program: &Program, id: ExprId) -> String {
    let part = |id| sketch(checked, program, id);
    let mut parts = Vec::new();
    program[id].kind.for_each_part(&mut |id| parts.push(part(id)));
    let call = |name: &str| format!("{name}({})", parts.join(", "));
    match &program[id].kind {
        ExprKind::Error => "error".into(),
        ExprKind::Null => "null".into(),
        ExprKind::Bool(value) => value.to_string(),
        ExprKind::Number(text) => text.to_string(),
        ExprKind::String(text) => format!("'{text}'"),
        ExprKind::Node(node) => checked.root()[*node].name.text.to_string(),
        ExprKind::Deferred(node) => format!("later({})", checked.root()[*node].name.text),
        ExprKind::Variable(variable) => format!("${}", program[*variable].name),
        ExprKind::Read { base, steps } | ExprKind::LiftedRead { base, steps } => {
            let dot = if matches!(program[id].kind, ExprKind::Read { .. }) { "." } else { "->" };
            steps.iter().fold(part(*base), |text, step| match &step.key {
                Key::Name(name) => format!("{text}{dot}{name}"),
                Key::Expr(key) => format!("{text}{dot}{}", part(*key)),
            })
        }
        ExprKind::Apply(apply) => {
            format!("apply({} => {})", parts[..parts.len() - 1].join(", "), part(apply.body))
        }
        ExprKind::Convert(value) => {
            format!("({} as {})", part(*value), checked.types().display(program[id].ty))
        }
        ExprKind::Template(_) => call("template"),
        ExprKind::Interpolate(_) => call("interpolate"),
        ExprKind::Tuple(_) => call("tuple"),
        ExprKind::Object(_) => call("object"),
        ExprKind::Unary(op, _) => call(op.symbol()),
        ExprKind::Binary { rest, .. } => call(rest[0].0.symbol()),
        ExprKind::Conditional { .. } => call("if"),
        ExprKind::For(_) => call("for"),
        ExprKind::Call { builtin, .. } => call(builtin.name()),
        ExprKind::Invoke(_) => call("invoke"),
        ExprKind::MethodCall(_) => call("call"),
        ExprKind::Recover { .. } => call("recover"),
        ExprKind::Gather(_) => call("gather"),
        ExprKind::ToList(_) => call("list"),
    }
}
