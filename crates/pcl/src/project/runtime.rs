//! `Pulumi.yaml` for the same project in another language.

use serde_json::{Map, Value};

use super::{Project, ProjectError};

/// The top-level keys that say how the program is run.
const REPLACED: [&str; 2] = ["runtime", "main"];

impl Project {
    /// The text of `Pulumi.yaml` with another `runtime` and no `main`. All else is kept: in the
    /// usual block layout with its comments, and in any other layout as JSON, which is also YAML.
    pub fn with_runtime(&self, runtime: &str) -> Result<String, ProjectError> {
        let mut wanted: Map<String, Value> = self.file.read()?.unwrap_or_default();
        wanted.retain(|key, _| !REPLACED.contains(&key.as_str()));
        wanted.insert("runtime".into(), runtime.into());
        let edited = edited(self.file().text(), runtime);
        let read = serde_saphyr::from_str::<Map<String, Value>>(&edited);
        Ok(if read.is_ok_and(|read| read == wanted) {
            edited
        } else {
            format!("{:#}\n", Value::Object(wanted))
        })
    }
}

fn edited(text: &str, runtime: &str) -> String {
    let mut setting = Some(format!("runtime: {runtime}"));
    let (mut lines, mut is_replaced) = (Vec::new(), false);
    for line in text.trim_start_matches('\u{feff}').lines() {
        if !line.starts_with([' ', '\t']) && !line.is_empty() {
            is_replaced =
                line.split_once(':').is_some_and(|(key, _)| REPLACED.contains(&key.trim_end()));
        }
        lines.extend(if is_replaced { setting.take() } else { Some(line.into()) });
    }
    lines.into_iter().chain(setting).map(|line| line + "\n").collect()
}
