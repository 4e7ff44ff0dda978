//! Hides the secrets that are written in a program, for showing its lines beside diagnostics.

use pcl::Checked;
use pcl::diagnostics::{SourceFile, SourceMap, Span};
use pcl::program::{Builtin, EntryKey, ExprId, ExprKind, NodeKind, Program};

/// The sources of `checked`, with `*` over each literal that is made secret where it is written:
/// in a call of `secret`, in the default of a secret config, or in a secret input of a resource.
pub fn masked_sources(checked: &Checked) -> SourceMap {
    let mut spans: Vec<Span> =
        checked.programs().flat_map(|(_, program)| secret_literals(program)).collect();
    spans.sort();
    let mut masked = SourceMap::default();
    for (id, file) in checked.sources().iter() {
        let mut text = file.text().as_bytes().to_vec();
        let first = spans.partition_point(|span| span.file < id);
        for span in spans[first..].iter().take_while(|span| span.file == id) {
            let bytes = text[std::ops::Range::from(span.range)].iter_mut();
            bytes
                .filter(|byte| !matches!(byte, b'"' | b'\r' | b'\n'))
                .for_each(|byte| *byte = b'*');
        }
        masked.add(SourceFile::new(file.path(), String::from_utf8_lossy(&text)));
    }
    masked
}

fn secret_literals(program: &Program) -> Vec<Span> {
    let mut is_secret = vec![false; program.exprs().len()];
    declared_secrets(program).for_each(|id| is_secret[id.index()] = true);
    let mut spans = Vec::new();
    // Parts have lower ids than wholes, so each is reached after all that enclose it.
    for (id, expr) in program.exprs().collect::<Vec<_>>().into_iter().rev() {
        if !is_secret[id.index()]
            && !matches!(&expr.kind, ExprKind::Call(call) if call.builtin == Builtin::Secret)
        {
            continue;
        }
        match &expr.kind {
            ExprKind::String(_) | ExprKind::Number(_) | ExprKind::Template(_) => {
                spans.push(expr.span)
            }
            ExprKind::Object(entries) => {
                spans.extend(entries.iter().filter_map(|entry| match &entry.key {
                    EntryKey::Name(name) => Some(name.span),
                    EntryKey::Computed(_) => None,
                }))
            }
            _ => {}
        }
        expr.kind.for_each_part(&mut |part| is_secret[part.index()] = true);
    }
    spans
}

fn declared_secrets(program: &Program) -> impl Iterator<Item = ExprId> {
    program.nodes().flat_map(|(_, node)| {
        let (default, inputs) = match &node.kind {
            NodeKind::Config(config) => (config.default.filter(|_| config.secret), None),
            NodeKind::Resource(resource) => {
                (None, resource.schema.as_ref().map(|schema| &schema.member.inputs))
            }
            _ => (None, None),
        };
        let is_secret = move |name: &str| {
            inputs.and_then(|inputs| inputs.get(name)).is_some_and(|input| input.secret)
        };
        node.inputs()
            .iter()
            .filter(move |input| is_secret(&input.name.text))
            .map(|input| input.value)
            .chain(default)
    })
}
