//! The `runtime.options` of a project that runs PCL.

use serde::Deserialize;
use serde::de::IgnoredAny;
use serde_saphyr::Spanned;

use super::{ProjectError, Yaml};
use crate::{Lenient, Settings};

const OPTIONS_EXAMPLE: &str =
    "`options` may hold `lenient: true`, `allow: [CODE]` and `deny: [CODE]`";

#[derive(Deserialize)]
struct WithOptions {
    runtime: Runtime,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct Runtime {
    #[serde(rename = "name")]
    _name: IgnoredAny,
    options: Option<RuntimeOptions>,
}

#[derive(Default, Deserialize)]
#[serde(deny_unknown_fields)]
struct RuntimeOptions {
    lenient: Option<bool>,
    allow: Option<Vec<Spanned<String>>>,
    deny: Option<Vec<Spanned<String>>>,
}

pub(super) fn read(file: &Yaml) -> Result<Settings, ProjectError> {
    let project = file.read::<WithOptions>().map_err(|mut error| {
        error.diagnostic.help = Some(OPTIONS_EXAMPLE.into());
        error
    })?;
    let options = project.and_then(|project| project.runtime.options).unwrap_or_default();
    Ok(Settings {
        lenient: options.lenient.map(|on| if on { Lenient::ALL } else { Lenient::default() }),
        allow: file.parse_each(&options.allow.unwrap_or_default())?,
        deny: file.parse_each(&options.deny.unwrap_or_default())?,
        prefer_output_invokes: None,
    })
}
