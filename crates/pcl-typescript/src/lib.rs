//! Translates a PCL program to a Pulumi project in TypeScript.
//!
//! The generated code registers the same resources under the same names as the program does, so a
//! stack can move to it. The crate does no I/O, and uses nothing of PCL but the `pcl` crate.
//!
//! ```
//! let files = pcl::Files::memory().with("app/main.pp", "output greeting { value = \"hello\" }");
//! let checked = pcl::Checker::default().check_in(&files, "app")?;
//! let generated = pcl_typescript::generate(&checked, "app");
//! assert_eq!(generated[0].name, "index.ts");
//! assert_eq!(generated[0].text, "export const greeting = \"hello\";\n");
//! # Ok::<(), pcl::Error>(())
//! ```

mod classes;
mod code;
mod comments;
mod helpers;
mod imports;
mod names;
mod project;
mod sdk;
mod text;
mod writer;

use classes::Classes;
use imports::Needs;
use pcl::{Checked, SmolStr};

/// The name of the runtime in `Pulumi.yaml`.
pub const RUNTIME: &str = "nodejs";

/// One file of a generated project.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct File {
    /// Its name. Every file stands directly in the project's directory.
    pub name: String,
    /// Its contents.
    pub text: String,
}

impl File {
    fn new(name: impl Into<String>, text: impl Into<String>) -> Self {
        Self { name: name.into(), text: text.into() }
    }
}

/// The files of a project called `name` that does what `checked` does, `index.ts` first.
///
/// Whatever the checker reported and let pass is marked with a `TODO` comment, and an expression
/// that has no meaning throws when it is reached.
pub fn generate(checked: &Checked, name: &str) -> Vec<File> {
    generate_with_secrets(checked, name, &[])
}

/// The same, for stacks that keep the config with these logical names secret. An SDK does so only
/// if the code asks for it.
pub fn generate_with_secrets(checked: &Checked, name: &str, secrets: &[SmolStr]) -> Vec<File> {
    let lowered = pcl::lowered::lower_with_secrets(checked, secrets);
    let (classes, mut needs) = (Classes::new(checked, &lowered), Needs::default());
    let mut files = Vec::new();
    for (id, _) in checked.programs().rev() {
        let stem = classes.get(id).map_or("index", |class| &class.file);
        files.push(File::new(
            format!("{stem}.ts"),
            writer::write(checked, &lowered, id, &classes, &mut needs),
        ));
    }
    files.extend(
        helpers::module(&mut needs).map(|text| File::new(format!("{}.ts", helpers::MODULE), text)),
    );
    files.extend(project::files(name, &needs));
    files
}
