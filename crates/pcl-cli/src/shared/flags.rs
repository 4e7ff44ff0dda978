//! The flags of every command that checks a program.

use std::ops::Deref;
use std::path::PathBuf;

use pcl::diagnostics::render::Format;
use pcl::schemas::{SchemaPaths, Schemas};
use pcl::{Allowed, Checker, Lenient, Rule, Settings};

use super::leak;

#[derive(clap::Args)]
pub(crate) struct SchemaFlags {
    /// A provider's schema, or a folder of NAME-VERSION.json files, to search first [repeatable]
    #[arg(long, value_name = "PATH")]
    schema: Vec<PathBuf>,
}

impl SchemaFlags {
    pub(crate) fn schemas(&self) -> anyhow::Result<Schemas> {
        Ok(Schemas::new(SchemaPaths::from_env(self.schema.clone()))?)
    }
}

#[derive(clap::Args)]
pub(crate) struct CheckFlags {
    #[command(flatten)]
    schemas: SchemaFlags,

    /// Accept a half-converted program: unknown names, types and properties are only warnings
    #[arg(long, overrides_with = "strict")]
    lenient: bool,

    /// Do not be lenient, whatever Pulumi.yaml says
    #[arg(long)]
    strict: bool,

    /// Do not report a code, or any `warnings` [repeatable]
    #[arg(long, value_name = "CODE", value_delimiter = ',')]
    allow: Vec<Allowed>,

    /// Make an error of a code, or of all `warnings` [repeatable]
    #[arg(long, value_name = "CODE", value_delimiter = ',')]
    deny: Vec<Rule>,
}

impl CheckFlags {
    pub(crate) fn settings(&self) -> Settings {
        let lenient = self.lenient.then_some(Lenient::ALL).or(self.strict.then(Lenient::default));
        Settings {
            lenient,
            allow: self.allow.clone(),
            deny: self.deny.clone(),
            ..Settings::default()
        }
    }

    pub(crate) fn checker(&self) -> anyhow::Result<ProcessChecker> {
        self.checker_with(self.settings())
    }

    pub(crate) fn checker_with(&self, settings: Settings) -> anyhow::Result<ProcessChecker> {
        Ok(ProcessChecker(leak(Checker::new(self.schemas.schemas()?).settings(settings))))
    }
}

/// A checker that, when dropped, saves the schema cache but does not spend time freeing schemas.
pub(crate) struct ProcessChecker(&'static Checker);

impl Deref for ProcessChecker {
    type Target = Checker;

    fn deref(&self) -> &Checker {
        self.0
    }
}

impl Drop for ProcessChecker {
    fn drop(&mut self) {
        self.0.save_cache();
    }
}

/// The values of `--output-format` for diagnostics.
#[derive(Clone, Copy, Default, clap::ValueEnum)]
pub(crate) enum DiagnosticFormat {
    /// With the source lines at fault
    #[default]
    Text,
    /// One line each
    Concise,
    /// One JSON object on each line
    Json,
    /// Annotations for GitHub Actions
    Github,
}

impl From<DiagnosticFormat> for Format {
    fn from(format: DiagnosticFormat) -> Self {
        match format {
            DiagnosticFormat::Text => Self::Text,
            DiagnosticFormat::Concise => Self::Concise,
            DiagnosticFormat::Json => Self::Json,
            DiagnosticFormat::Github => Self::Github,
        }
    }
}
