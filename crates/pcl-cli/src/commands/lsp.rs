//! `pcl lsp`

use std::io;

use anyhow::Context;
use pcl_lsp::Ending;

use crate::shared::flags::CheckFlags;
use crate::shared::{Outcome, Status};

#[derive(clap::Args)]
pub(crate) struct Arguments {
    #[command(flatten)]
    flags: CheckFlags,

    /// Some editors pass this to every server.
    #[arg(long, hide = true)]
    stdio: bool,
}

pub(crate) fn run(arguments: Arguments) -> Outcome {
    let checker = arguments.flags.checker()?;
    let ending = pcl_lsp::serve(checker.clone(), io::stdin(), io::stdout().lock())
        .context("cannot write to the editor")?;
    Ok(Status::problems_if(ending == Ending::Abrupt))
}
