//! `pcl generate`

mod data;
mod paths;
mod secrets;
mod write;

use std::path::PathBuf;

use pcl::project::Project;
use pcl::{Files, Unit};
use pcl_typescript::File;

use crate::shared::flags::CheckFlags;
use crate::shared::{Outcome, Status, input, output};

#[derive(clap::Args)]
pub(crate) struct Arguments {
    /// A directory, a file, or `-` for standard input
    #[arg(default_value = ".")]
    path: PathBuf,

    /// The language to write
    #[arg(long)]
    language: Language,

    /// The directory to write the project to
    #[arg(long, value_name = "DIR")]
    out: PathBuf,

    /// Overwrite files that exist
    #[arg(long)]
    force: bool,

    #[command(flatten)]
    flags: CheckFlags,
}

#[derive(Clone, Copy, clap::ValueEnum)]
enum Language {
    Typescript,
}

pub(crate) fn run(arguments: Arguments) -> Outcome {
    let Arguments { path, language: Language::Typescript, out, force, flags } = arguments;
    let (checker, files) = (flags.checker()?, Files::disk());
    let unit = input::unit(&files, &path)?;
    let (project, name) = (unit.project.clone(), project_name(&unit));
    let checked = input::check_and_report(&checker, &files, unit);
    if checked.has_errors() {
        return Ok(Status::Problems);
    }
    let secrets = secrets::names(&files, checked, project.as_deref())?;
    let mut generated = pcl_typescript::generate_with_secrets(checked, &name, &secrets);
    if let Some(project) = project.as_ref().filter(|project| project.name.is_some()) {
        keep_settings(project, &mut generated)?;
    }
    let data = data::find(checked, project.as_deref(), &out, &generated)?;
    let count = write::project(&out, &generated, &data.files, force)?;
    output::eprint(data.warnings);
    output::eprint(format!("Wrote {} to {}\n", output::count(count, "file"), out.display()));
    Ok(Status::Clean)
}

/// The name in `Pulumi.yaml`, or else the directory's, as far as Pulumi allows its characters.
fn project_name(unit: &Unit) -> String {
    let of_directory = || {
        let directory = data::real(&unit.directory)?;
        Some(
            directory
                .file_name()?
                .to_string_lossy()
                .replace(|c: char| !c.is_ascii_alphanumeric() && !"._".contains(c), "-"),
        )
    };
    let named = unit.project.as_ref().and_then(|project| project.name.clone());
    named.or_else(of_directory).unwrap_or_else(|| "project".into())
}

/// The project's own `Pulumi.yaml` has its description and the defaults of its config.
fn keep_settings(project: &Project, generated: &mut [File]) -> anyhow::Result<()> {
    for file in generated.iter_mut().filter(|file| Project::is_file_name(file.name.as_ref())) {
        file.text = project.with_runtime(pcl_typescript::RUNTIME)?;
    }
    Ok(())
}
