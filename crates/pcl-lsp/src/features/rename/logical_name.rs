//! The edits to `__logicalName` that let a node change its label and stay the same to the outside.

use pcl::Checked;
use pcl::diagnostics::{Edit, TextRange};
use pcl::program::{Keyword, LOGICAL_NAME, Node};
use pcl::syntax::{Attribute, Block, ExprKind, Item};

type Change = (TextRange, String);

/// Whether `node` is of a kind that has a logical name.
pub(super) fn is_settable(node: &Node) -> bool {
    Keyword::from_name(node.kind.keyword())
        .is_some_and(|it| it.attributes().contains(&LOGICAL_NAME))
}

/// What must change in the body of `node` when its label becomes `new_name`.
pub(super) fn keep(checked: &Checked, node: &Node, new_name: &str) -> Vec<Edit> {
    let edit = |(range, text): Change| Edit { span: range.in_file(node.span.file), text };
    changes(checked, node, new_name).unwrap_or_default().into_iter().map(edit).collect()
}

fn changes(checked: &Checked, node: &Node, new_name: &str) -> Option<Vec<Change>> {
    is_settable(node).then_some(())?;
    let (tree, text) = (checked.syntax(node.span.file), checked.sources()[node.span.file].text());
    let block = tree[tree.root().items].iter().find_map(|item| match item {
        Item::Block(block) if block.range == node.span.range => Some(block),
        _ => None,
    })?;
    let items = &tree[block.body.items];
    let existing = items.iter().find_map(|item| match item {
        Item::Attribute(attribute) if &text[attribute.name] == LOGICAL_NAME => Some(attribute),
        _ => None,
    });
    let label = format!("\"{}\"", &text[node.name.span.range]);
    let Some(attribute) = existing else {
        return add(text, block, items, &format!("{LOGICAL_NAME} = {label}"));
    };
    match tree[attribute.value].kind {
        // An empty logical name means the label.
        ExprKind::String(value) if value.range.is_empty() => {
            Some(vec![(tree[attribute.value].range, label)])
        }
        _ if node.logical_name == new_name => remove(text, attribute),
        _ => None,
    }
}

/// Adds `line` at the top of a block, set apart so that the alignment of the rest holds.
fn add(text: &str, block: &Block, items: &[Item], line: &str) -> Option<Vec<Change>> {
    let open = block.open_brace?.end;
    let newline = if text.contains("\r\n") { "\r\n" } else { "\n" };
    let first = items.first().map(Item::range).or(block.close_brace);
    let before_first = TextRange::new(open, first.map_or(text.len() as u32, |first| first.start));
    let gap = if items.is_empty() { "" } else { newline };
    if let Some(line_end) = first_line_break(&text[before_first]) {
        let last_line = text[before_first].rsplit('\n').next().unwrap_or_default();
        let indent =
            Some(last_line).filter(|it| !items.is_empty() && it.trim().is_empty()).unwrap_or("  ");
        let at = TextRange::empty(open + line_end as u32 + 1);
        return Some(vec![(at, format!("{indent}{line}{newline}{gap}"))]);
    }
    // A block on one line holds one attribute at most, so it is opened up.
    let close = block.close_brace?.start;
    let inside = &text[TextRange::new(open, close)];
    let start = close - inside.trim_start().len() as u32;
    let end = start + inside.trim().len() as u32;
    let added = format!("{newline}  {line}{newline}");
    Some(if start == end {
        vec![(TextRange::new(open, close), added)]
    } else {
        vec![
            (TextRange::new(open, start), format!("{added}{gap}  ")),
            (TextRange::new(end, close), newline.into()),
        ]
    })
}

/// Where the first line of `gap` ends. One inside a `/* */` comment does not count.
fn first_line_break(gap: &str) -> Option<usize> {
    let mut rest = gap.trim_start_matches([' ', '\t']);
    while let Some(comment) = rest.strip_prefix("/*") {
        rest = comment.split_once("*/")?.1.trim_start_matches([' ', '\t']);
    }
    Some(gap.len() - rest.len() + rest.find('\n')?)
}

/// Removes an attribute that has a line to itself, and with the first one any blank line after it.
fn remove(text: &str, attribute: &Attribute) -> Option<Vec<Change>> {
    let before = text[..attribute.range.start as usize].trim_end_matches([' ', '\t']);
    let mut lines = text[attribute.range.end as usize..].split_inclusive('\n');
    let rest = lines.next().filter(|rest| rest.trim().is_empty() && before.ends_with('\n'))?;
    let blank =
        lines.next().filter(|line| line.trim().is_empty() && before.trim_end().ends_with('{'));
    let end = attribute.range.end as usize + rest.len() + blank.map_or(0, str::len);
    Some(vec![(TextRange::new(before.len() as u32, end as u32), String::new())])
}
