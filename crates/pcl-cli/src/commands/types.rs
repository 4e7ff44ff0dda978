//! `pcl types`

use std::io::IsTerminal;
use std::path::PathBuf;

use pcl::diagnostics::render::printable;
use pcl::program::{Node, NodeKind};
use pcl::{Checked, Files};

use crate::shared::flags::CheckFlags;
use crate::shared::{Outcome, Status, input, output};

#[derive(clap::Args)]
pub(crate) struct Arguments {
    /// A directory, a file, or `-` for standard input
    #[arg(default_value = ".")]
    path: PathBuf,

    #[command(flatten)]
    flags: CheckFlags,
}

pub(crate) fn run(arguments: Arguments) -> Outcome {
    let (checker, files) = (arguments.flags.checker()?, Files::disk());
    let checked = input::check_and_report(&checker, &files, input::unit(&files, &arguments.path)?);
    // A key may hold control characters. A script gets them as they are, and a terminal escaped.
    let is_terminal = std::io::stdout().is_terminal();
    let shown =
        |line: String| if is_terminal { format!("{}\n", printable(&line)) } else { line + "\n" };
    output::print(
        checked
            .root()
            .nodes()
            .filter_map(|(_, node)| line(checked, node))
            .map(shown)
            .collect::<String>(),
    )?;
    Ok(Status::problems_if(checked.has_errors()))
}

fn line(checked: &Checked, node: &Node) -> Option<String> {
    let ty = match &node.kind {
        NodeKind::Hook(_) | NodeKind::Pulumi { .. } => return None,
        NodeKind::Output(output) => checked.root()[output.value].ty,
        _ => node.ty,
    };
    Some(format!(
        "{} {}: {}",
        node.kind.keyword(),
        printable(&node.name.text),
        checked.types().display(ty)
    ))
}
