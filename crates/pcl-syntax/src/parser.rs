//! The grammar, over token kinds: chumsky parsers, and plain matches where nearly every token passes.
//!
//! A rule fails only on its first token, so nothing is parsed twice. After that it reports what it
//! misses, skips what it must and still yields a node. Brackets are paired beforehand, which is why
//! skipping never runs past the end of the enclosing one.

mod body;
mod builder;
mod collection;
mod expected;
mod expr;
mod hints;
mod recover;
mod rule;
mod template;

use chumsky::prelude::*;
use pcl_diagnostics::Diagnostic;

use self::builder::Builder;
use self::expected::Expected;
use self::rule::{Input, total};
use crate::report::Reporter;
use crate::token::{TokenKind, Tokens};
use crate::{ExpressionParse, Id, Parse, SyntaxTree};

pub(crate) fn file<'t>(tokens: &'t Tokens, reporter: Reporter<'t>) -> Parse {
    let mut builder = Builder::new(tokens, reporter);
    builder.reserve();
    let mut root =
        run(&mut builder, |input| body::body(input, body::Level::Top)).unwrap_or_default();
    root.broken = builder.lost_top_level_item || tokens.may_hide_items;
    builder.tree.root = root;
    Parse { tree: builder.tree, diagnostics: builder.reporter.finish() }
}

/// The memory of a builder, between files.
#[derive(Default)]
pub(crate) struct Spare(SyntaxTree, SyntaxTree);

/// The errors of a file whose tree is not wanted.
pub(crate) fn errors<'t>(
    tokens: &'t Tokens,
    reporter: Reporter<'t>,
    spare: &mut Spare,
) -> Vec<Diagnostic> {
    let mut builder = Builder::new(tokens, reporter);
    Spare(builder.tree, builder.pending) = std::mem::take(spare);
    builder.tree.clear();
    builder.keeps_nodes = false;
    run(&mut builder, |input| body::body(input, body::Level::Top));
    *spare = Spare(builder.tree, builder.pending);
    builder.reporter.finish()
}

pub(crate) fn lone_expression<'t>(tokens: &'t Tokens, reporter: Reporter<'t>) -> ExpressionParse {
    let mut builder = Builder::new(tokens, reporter);
    let expr = run(&mut builder, |input| {
        let value = expr::expression(input);
        recover::end_value(input, value, Expected::Other("the end of the expression"), |_| false)
    });
    let expr = expr.unwrap_or(Id::new(0));
    ExpressionParse { tree: builder.tree, expr, diagnostics: builder.reporter.finish() }
}

/// Runs a rule that reads every token.
fn run<'t, O>(builder: &mut Builder<'t>, rule: fn(&mut Input<'t, '_>) -> O) -> Option<O> {
    let kinds = &builder.tokens.kinds[..];
    let whole = total(rule).then_ignore(just(TokenKind::End));
    let output = whole.parse_with_state(kinds, builder).into_output();
    debug_assert!(output.is_some(), "brackets are paired, so the rule stops only at the end");
    output
}
