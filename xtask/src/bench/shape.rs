//! The kinds of large input, and the doors that each goes through.

use std::path::{Path, PathBuf};

use anyhow::Result;
use xshell::Shell;

use super::door::*;
use super::programs::{self, Files};
use super::schema;

pub(super) struct Shape {
    /// What there are many of.
    pub(super) name: &'static str,
    /// How many, at 1x.
    pub(super) size: usize,
    files: fn(usize) -> Files,
    pub(super) doors: &'static [Door],
    /// The doors that `--wide` adds.
    pub(super) wider: &'static [Door],
}

/// Every door that takes a valid program.
const EVERY: &[Door] =
    &[CHECK, TYPES, IR, LOWERED, GENERATE, EVAL, EVAL_JSON, FMT, FMT_DIFF, SERVER, HOST, LIBRARY];
const REFUSALS: &[Door] = &[REFUSE, REFUSE_JSON, FIX, SERVER];

const fn valid(
    name: &'static str,
    size: usize,
    files: fn(usize) -> Files,
    doors: &'static [Door],
) -> Shape {
    Shape { name, size, files, doors, wider: EVERY }
}

const fn invalid(
    name: &'static str,
    size: usize,
    files: fn(usize) -> Files,
    doors: &'static [Door],
) -> Shape {
    Shape { name, size, files, doors, wider: REFUSALS }
}

pub(super) const ALL: &[Shape] = &[
    valid("resources", 1_000, programs::resources, EVERY),
    invalid("misspelt resources", 1_000, programs::misspelt_resources, &[REFUSE]),
    invalid("misspelt locals", 1_000, programs::misspelt_locals, &[REFUSE]),
    valid("chained operators", 10_000, programs::operators, &[CHECK]),
    valid("chained locals", 10_000, programs::locals, &[CHECK]),
    valid("strings in a `for`", 10_000, programs::strings, &[CHECK]),
    valid(
        "schema members",
        500,
        programs::schema_members,
        &[CHECK_COLD, CHECK, SHOW_PACKAGE, SHOW_MEMBER],
    ),
    valid("computed values", 50_000, programs::values, &[EVAL]),
    valid("instances of a range", 1_000, programs::instances, &[EVAL, HOST]),
    valid("chained resources", 1_000, programs::chained_resources, &[]),
    valid("dependencies", 1_000, programs::dependencies, &[]),
    valid("summed outputs", 1_000, programs::summed_outputs, &[]),
    valid("files", 300, programs::files, &[]),
    valid("components", 200, programs::components, &[]),
    valid("uses of a component", 500, programs::component_uses, &[]),
    valid("configs and outputs", 2_000, programs::outputs, &[]),
    valid("keys of an object", 5_000, programs::object, &[]),
    valid("lookups in a table", 1_000, programs::lookups, &[]),
    valid("unlike objects", 2_000, programs::unlike_objects, &[]),
    valid("lines of a heredoc", 5_000, programs::heredoc, &[]),
    valid("inputs of a resource", 1_000, programs::wide_resource, &[]),
    valid("levels of nesting", 20, programs::nesting, &[]),
];

impl Shape {
    /// Writes a project of `scale` times the size below `root`, and returns its directory.
    pub(super) fn write(&self, shell: &Shell, root: &Path, scale: usize) -> Result<PathBuf> {
        let name = self.name.replace(' ', "-").replace('`', "");
        let directory = root.join(format!("{name}-{scale}x"));
        shell.write_file(directory.join("Pulumi.yaml"), "name: bench\nruntime: pcl\n")?;
        shell.write_file(directory.join(schema::FILE), schema::package(schema::KINDS, 10))?;
        for (path, text) in (self.files)(self.size * scale) {
            shell.write_file(directory.join(path), text)?;
        }
        Ok(directory)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn only_the_inputs_that_are_meant_to_have_diagnostics_have_any() {
        let (shell, root) = (Shell::new().unwrap(), tempfile::tempdir().unwrap());
        for shape in ALL {
            let directory = Shape { size: 50, ..*shape }.write(&shell, root.path(), 1).unwrap();
            let checked = pcl::Checker::default().check(directory).unwrap();
            let found = checked.diagnostics();
            let expected = if shape.wider == EVERY { 0..1 } else { 50..usize::MAX };
            assert!(expected.contains(&found.len()), "{}: {:?}", shape.name, found.first());
        }
    }
}
