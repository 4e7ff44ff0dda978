//! Holds the TypeScript backend against a corpus of programs, a real compiler and the real SDK.

mod cases;
mod compare;
mod node;
mod tally;
mod wire;

use std::path::PathBuf;

use cases::{Case, Corpus};
use node::Node;
use rayon::prelude::*;
use tally::Tally;
use xshell::Shell;

/// The share of programs that must type-check. Some examples in providers' documentation are wrong.
const WELL_TYPED: f64 = 0.99;
const WEB_SERVICE: &str = "services/web-service";

#[derive(clap::Args)]
pub(crate) struct Arguments {
    /// What to check
    #[arg(required = true)]
    checks: Vec<Check>,

    /// The directory of real.jsonl and expressions.jsonl
    #[arg(long, value_name = "DIR")]
    corpus: PathBuf,

    /// The binary to test
    #[arg(long, value_name = "PATH")]
    pcl: PathBuf,

    /// Take only so many programs per check, evenly spaced, and the web service
    #[arg(long, value_name = "N")]
    sample: Option<usize>,
}

#[derive(Clone, Copy, clap::ValueEnum)]
enum Check {
    /// `pcl generate` and `pcl ir --lowered` succeed on every program that checks, also leniently
    Generate,
    /// The code for documentation examples and the web service passes `tsc --strict`
    Types,
    /// The code for generated expressions yields their recorded outputs
    Values,
    /// The code for conformance programs and the web service registers what `pcl eval` does
    Resources,
    /// The helpers and the driver pass the compiler and the linter
    Lint,
}

pub(crate) fn run(shell: &Shell, arguments: &Arguments) -> anyhow::Result<()> {
    let corpus = Corpus::new(&arguments.corpus, &arguments.pcl, arguments.sample)?;
    let node = Node::new(shell);
    let mut passes = true;
    for check in &arguments.checks {
        passes &= match check {
            Check::Generate => generate(&corpus, &node)?,
            Check::Types => types(&corpus, &node)?,
            Check::Values => compare::values(&corpus, &node)?,
            Check::Resources => compare::resources(&corpus, &node)?,
            Check::Lint => node.lint().map(|()| true)?,
        };
    }
    anyhow::ensure!(passes, "a check fell short");
    Ok(())
}

fn generate(corpus: &Corpus, node: &Node<'_>) -> anyhow::Result<bool> {
    let (out, mut passes) = (node.fresh("generate")?, true);
    for (mode, accepts) in
        [("--strict", Case::is_valid as fn(&Case) -> bool), ("--lenient", Case::is_leniently_valid)]
    {
        let cases = corpus.cases("real.jsonl", accepts)?;
        let judge = |case: &Case| {
            corpus.pcl(case, &["ir", "--lowered", mode])?;
            corpus.generate(case, &out, mode)
        };
        let verdicts = cases.par_iter().map(judge).collect();
        passes &= Tally::new(&format!("generate {mode}"), &cases, verdicts).reaches(1.0);
    }
    Ok(passes)
}

fn types(corpus: &Corpus, node: &Node<'_>) -> anyhow::Result<bool> {
    let kinds = ["docs-aws/", "docs-github/", "docs-random/", WEB_SERVICE];
    let cases = corpus.cases("real.jsonl", |case| case.is_valid() && case.is_under(&kinds))?;
    let out = node.fresh("types")?;
    let generated: Vec<_> =
        cases.par_iter().map(|case| corpus.generate(case, &out, "--strict")).collect();
    let errors = node.compile(&out, "--noEmit")?;
    let judge = |(case, generated): (&Case, Result<(), String>)| {
        let prefix = format!("{}/", case.folder());
        generated.and(
            errors
                .lines()
                .find_map(|line| line.strip_prefix(&prefix))
                .map_or(Ok(()), |error| Err(error.into())),
        )
    };
    let verdicts: Vec<_> = cases.iter().zip(generated).map(judge).collect();
    let has_service = cases
        .iter()
        .zip(&verdicts)
        .any(|(case, verdict)| case.is_under(&[WEB_SERVICE]) && verdict.is_ok());
    Ok(Tally::new("types", &cases, verdicts).reaches(WELL_TYPED) && has_service)
}
