//! `pcl explain`, whose texts also make the manual's page of diagnostics.

use pcl::Rule;
use pcl::diagnostics::{Code, Severity};

use crate::shared::{Outcome, Status, output};

/// For each code a section, with a paragraph and then a wrong and a right example.
const TEXTS: &str = include_str!("codes.md");

#[derive(clap::Args)]
pub(crate) struct Arguments {
    /// A code, such as `unknown-name`; without one, all are listed
    code: Option<Rule>,
}

pub(crate) fn run(arguments: Arguments) -> Outcome {
    output::print(match arguments.code {
        Some(Rule::Code(code)) => format!("{code}\n\n{}", for_terminal(&explanation(code))),
        Some(Rule::Warnings) => list(|code| code.default_severity() == Severity::Warning),
        None => list(|_| true),
    })?;
    Ok(Status::Clean)
}

/// What a code means, in Markdown.
pub fn explanation(code: Code) -> String {
    let heading = format!("{code}\n");
    let text = TEXTS.split("## ").find_map(|section| section.strip_prefix(&heading));
    let level = match (code.default_severity(), code.can_be_allowed()) {
        (Severity::Warning, _) => "A warning",
        (Severity::Error, true) => "An error that can be allowed",
        (Severity::Error, false) => "An error",
    };
    format!("{} {level}.\n\n{}\n", code.summary(), text.unwrap_or_default().trim())
}

fn list(is_wanted: impl Fn(Code) -> bool) -> String {
    let width = Code::ALL.iter().map(|code| code.name().len()).max().unwrap_or(0);
    let row = |code: Code| {
        format!(
            "{:width$}  {:7}  {}\n",
            code.name(),
            code.default_severity().as_str(),
            code.summary()
        )
    };
    Code::ALL.iter().copied().filter(|&code| is_wanted(code)).map(row).collect()
}

/// Markdown with its examples indented instead of fenced.
fn for_terminal(markdown: &str) -> String {
    let mut is_example = false;
    let show = |line: &str| {
        if line.starts_with("```") {
            is_example = !is_example;
            return None;
        }
        Some(format!("{}{line}\n", if is_example && !line.is_empty() { "    " } else { "" }))
    };
    markdown.lines().filter_map(show).collect()
}
