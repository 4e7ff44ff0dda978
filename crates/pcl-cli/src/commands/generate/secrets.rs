//! The config that a project or its stacks keep secret, whatever the program says.

use pcl::project::Project;
use pcl::{Checked, Files, SmolStr};

/// The logical names of the root's config that `Pulumi.yaml` declares secret, or any stack encrypts.
pub(super) fn names(
    files: &Files,
    checked: &Checked,
    project: Option<&Project>,
) -> anyhow::Result<Vec<SmolStr>> {
    let Some(project) = project.filter(|_| checked.root().configs().next().is_some()) else {
        return Ok(Vec::new());
    };
    let mut keys = project.secret_keys()?;
    for stack in project.stacks() {
        let values = project.stack_config(files, &stack)?.into_iter().flatten();
        keys.extend(values.filter(|value| value.is_secret).map(|value| value.key));
    }
    let namespace = project.name.as_ref().map(|name| format!("{name}:")).unwrap_or_default();
    let own = keys.iter().filter_map(|key| key.strip_prefix(&namespace));
    Ok(own.chain(keys.iter().map(String::as_str)).map(SmolStr::from).collect())
}
