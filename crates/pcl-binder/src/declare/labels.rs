//! Mistakes in the labels of a top-level block.

use pcl_diagnostics::{Code, Diagnostic};
use pcl_syntax::Block;

use super::Keyword;
use crate::Name;
use crate::file::File;
use crate::report::Reporter;
use crate::wording::counted;

pub(super) fn check_count(file: File, keyword: Keyword, block: &Block, reporter: &mut Reporter) {
    let labels = &file.tree[block.labels];
    let (fewest, most) = keyword.label_counts();
    if block.broken_header || (fewest..=most).contains(&labels.len()) {
        return;
    }
    let (range, bound, wanted) = match labels.get(most) {
        Some(extra) => (extra.range, if fewest == most { "" } else { "at most " }, most),
        None => (block.kind, if fewest == most { "" } else { "at least " }, fewest),
    };
    let message = format!(
        "`{}` takes {bound}{}, but has {}",
        keyword.name(),
        counted(wanted, "label"),
        labels.len()
    );
    let help = format!("write `{} {{ .. }}`", keyword.header());
    reporter.report(
        Diagnostic::new(Code::InvalidLabels, message)
            .primary(range.in_file(file.id), "")
            .help(help),
    );
}

/// Whether the labels are in Terraform's order: `resource "aws_lb" "web"`.
pub(super) fn is_type_first(first: &str, second: &str) -> bool {
    !second.contains([':', '_']) && first.contains([':', '_']) && pcl_syntax::is_identifier(second)
}

pub(super) fn type_first(keyword: Keyword, token: &Name, name: &Name) -> Diagnostic {
    let example = if token.text.contains(':') { &token.text } else { "package:module:Type" };
    Diagnostic::new(Code::InvalidLabels, "the name comes first, and then the type")
        .primary(token.span.cover(name.span), "")
        .help(format!("write `{} {} \"{example}\"`", keyword.name(), name.text))
}
