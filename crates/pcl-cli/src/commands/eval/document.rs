//! The result of a preview as one document, and the ways to print it or a part of it.

use anyhow::{Context, bail, ensure};
use pcl_eval::Outcome;
use pcl_eval::preview::Declared;
use pcl_value::{Object, Path, Value, json, wire};

use super::tree;
use crate::shared::{leak, output};

#[derive(clap::Args)]
pub(super) struct ViewFlags {
    /// How to print the resources and outputs
    #[arg(long, value_name = "FORMAT", default_value = "text")]
    output_format: Format,

    /// Print secrets in the clear
    #[arg(long)]
    show_secrets: bool,

    /// Print one value, such as `outputs.site.ports.0`; fails if it is absent, unknown or secret
    #[arg(long, value_name = "PATH")]
    get: Option<Path>,

    /// List the paths of the values that only a deployment can tell
    #[arg(long, conflicts_with = "get")]
    unknowns: bool,
}

#[derive(Clone, Copy, PartialEq, Eq, clap::ValueEnum)]
enum Format {
    /// A tree of the resources with their inputs, then the outputs
    Text,
    /// Plain data, shaped as Pulumi's SDKs shape stack outputs
    Json,
    /// Pulumi's wire form, which marks secrets, unknowns, assets and resources
    Wire,
}

impl ViewFlags {
    /// What to print, or why nothing can be.
    pub(super) fn render(
        &self,
        outcome: &Outcome,
        declared: &[Declared],
    ) -> anyhow::Result<Vec<u8>> {
        if self.output_format == Format::Text && self.get.is_none() && !self.unknowns {
            let style =
                tree::Style { color: output::stdout_has_color(), show_secrets: self.show_secrets };
            return Ok(tree::render(outcome, declared, style)?.into());
        }
        let parts =
            [("outputs", outcome.outputs.clone()), ("resources", Declared::to_object(declared))];
        let document = leak(Value::from(Object::from_iter(parts)));
        let document = if self.output_format == Format::Wire {
            document
        } else {
            leak(document.to_plain(true))
        };
        match &self.get {
            Some(path) => self.get(document, path),
            None if self.unknowns => self.unknown_paths(document),
            None => self.data(document),
        }
    }

    fn get(&self, document: &Value, path: &Path) -> anyhow::Result<Vec<u8>> {
        let found = document.get(path).with_context(|| format!("there is no value at `{path}`"))?;
        ensure!(!found.holds_unknown(), "`{path}` holds a value that only a deployment can tell");
        if found.holds_secret() && !self.show_secrets {
            bail!("`{path}` holds a secret; pass --show-secrets to print it");
        }
        match found.as_bytes() {
            Some(text) if self.output_format != Format::Wire => Ok([text, b"\n"].concat()),
            _ => self.data(&found),
        }
    }

    fn unknown_paths(&self, document: &Value) -> anyhow::Result<Vec<u8>> {
        document.check_size()?;
        let paths = if self.show_secrets {
            document.unmarked().computed_keys()
        } else {
            document.computed_keys()
        };
        let paths = paths.iter().map(Path::to_string);
        match self.output_format {
            Format::Text => Ok(paths.map(|path| path + "\n").collect::<String>().into()),
            Format::Json | Format::Wire => self.data(&paths.collect::<pcl_value::List>().into()),
        }
    }

    fn data(&self, value: &Value) -> anyhow::Result<Vec<u8>> {
        let value = leak(if self.show_secrets { value.clone() } else { value.masked() });
        let text = match self.output_format {
            Format::Wire => leak(wire::encode(value, wire::Options::PROPERTIES)?).to_json()?,
            Format::Text | Format::Json => json::to_string(value, json::Style::Pretty)?,
        };
        Ok((text + "\n").into())
    }
}
