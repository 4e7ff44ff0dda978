//! `pcl schema add`

use std::ffi::OsString;
use std::io::{ErrorKind, Read};
use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};

use anyhow::{Context, bail, ensure};
use pcl::schema::{MAX_SCHEMA_BYTES, PackageRequest, parse_version};
use pcl::schemas::{Added, SchemaPaths, Store};

use crate::shared::{Outcome, output};

/// Put a schema in the store, where every program finds it
///
/// A file is copied. For a name, this runs `pulumi package get-schema`, which may download the
/// provider.
#[derive(clap::Args)]
pub(crate) struct Arguments {
    /// A schema file, or a package such as `aws` or `aws@6.17.0`
    #[arg(value_name = "FILE|NAME[@VERSION]")]
    source: PathBuf,

    /// What a parameterized provider is given, as in `terraform-provider -- hashicorp/tfe`
    #[arg(last = true)]
    parameters: Vec<OsString>,
}

pub(super) fn run(Arguments { source, parameters }: Arguments) -> Outcome {
    let store = SchemaPaths::from_env(Vec::new()).store;
    let store = store.context("cannot find the store: there is no home directory")?;
    let Added { package, path } = match package(&source)? {
        Some(request) => fetch(&store, request, &parameters)?,
        None => {
            ensure!(parameters.is_empty(), "parameters go with a provider's name, not with a file");
            store.add_file(&source)?
        }
    };
    super::print([format!("Added {package} as {}", path.display())])
}

/// The package that `source` names, unless it is a file or can only be meant as one.
fn package(source: &Path) -> anyhow::Result<Option<PackageRequest>> {
    let Some(text) = source.to_str().filter(|_| !source.is_file()) else { return Ok(None) };
    let (name, version) = text.split_once('@').map_or((text, None), |(a, b)| (a, Some(b)));
    let is_name = name.starts_with(char::is_alphanumeric)
        && name.chars().all(|c| c.is_alphanumeric() || matches!(c, '-' | '_'));
    if !is_name {
        return Ok(None);
    }
    let parse = |text| parse_version(text).with_context(|| format!("`{text}` is not a version"));
    Ok(Some(PackageRequest::new(name, version.map(parse).transpose()?)))
}

fn fetch(store: &Store, request: PackageRequest, parameters: &[OsString]) -> anyhow::Result<Added> {
    let shown = format!("`pulumi package get-schema {request}`");
    output::eprint(format!("Running {shown}\n"));
    let mut command = Command::new("pulumi");
    command.args(["package", "get-schema", &request.to_string()]);
    if !parameters.is_empty() {
        command.arg("--").args(parameters);
    }
    let json =
        capture(&mut command).with_context(|| format!("cannot get the schema of `{request}`"))?;
    // With parameters the version is the base provider's, and says nothing of the package.
    let version = request.version.filter(|_| parameters.is_empty());
    Ok(store.add(&format!("the output of {shown}"), &json, version)?)
}

/// What Pulumi prints. Its progress and errors go straight to the user.
fn capture(command: &mut Command) -> anyhow::Result<Vec<u8>> {
    let mut child = match command.stdout(Stdio::piped()).spawn() {
        Err(error) if error.kind() == ErrorKind::NotFound => {
            bail!("`pulumi` is not on PATH; install it, or give `pcl schema add` a schema file")
        }
        spawned => spawned.context("cannot run `pulumi`")?,
    };
    let mut json = Vec::new();
    if let Some(stdout) = child.stdout.take() {
        stdout.take(MAX_SCHEMA_BYTES + 1).read_to_end(&mut json)?;
    }
    let status = child.wait()?;
    // If we stopped reading, that is why it failed, and the store names the limit.
    ensure!(status.success() || json.len() as u64 > MAX_SCHEMA_BYTES, "`pulumi` failed ({status})");
    Ok(json)
}
