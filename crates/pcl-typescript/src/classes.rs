//! The names under which components are written.

use pcl::lowered::Lowered;
use pcl::program::{ComponentSource, NodeKind, Program, ProgramId};
use pcl::types::Ty;
use pcl::{Checked, SmolStr};
use rustc_hash::{FxHashMap, FxHashSet};

use crate::helpers;
use crate::names::{Names, capitalized, identifier, uncapitalized};

/// What `pulumi.ComponentResource` has, and an output must not replace.
const INHERITED: &str = "constructor urn getProvider initialize getData registerOutputs then toString valueOf hasOwnProperty";

/// The class of each component directory.
pub(crate) struct Classes(FxHashMap<ProgramId, Class>);

pub(crate) struct Class {
    pub(crate) name: String,
    /// The name of the interface of its arguments.
    pub(crate) args: String,
    /// The file's name without `.ts`.
    pub(crate) file: String,
    pub(crate) token: String,
    /// The inputs that some instance gets only after it is registered.
    pub(crate) late_inputs: FxHashSet<SmolStr>,
    /// The inputs for which some instance may get a null.
    pub(crate) nullable_inputs: FxHashSet<SmolStr>,
    properties: FxHashMap<SmolStr, String>,
}

impl Classes {
    pub(crate) fn new(checked: &Checked, lowered: &Lowered) -> Self {
        let mut names = Names::of_module();
        let mut files = Names::taking(&format!("index package tsconfig {}", helpers::MODULE));
        let components = checked.programs().filter(|&(id, _)| id != checked.root_id());
        let mut classes: FxHashMap<_, _> = components
            .map(|(id, program)| (id, Class::new(program, &mut names, &mut files)))
            .collect();
        for (id, program) in checked.programs() {
            for node in lowered[id].nodes() {
                if let NodeKind::Component(component) = &program[node.id].kind
                    && let ComponentSource::Directory { program: Some(used), .. } = component.source
                    && let Some(class) = classes.get_mut(&used)
                {
                    class.late_inputs.extend(node.late_inputs.iter().cloned());
                    let nullable = component.inputs.iter().filter(|input| {
                        let ty = program[input.value].ty;
                        ty == Ty::DYNAMIC || checked.types().is_optional(ty)
                    });
                    class.nullable_inputs.extend(nullable.map(|input| input.name.text.clone()));
                }
            }
        }
        Self(classes)
    }

    /// The class of a program, unless it is the root.
    pub(crate) fn get(&self, id: ProgramId) -> Option<&Class> {
        self.0.get(&id)
    }
}

impl Class {
    fn new(program: &Program, names: &mut Names, files: &mut Names) -> Self {
        let token = program.component_token().to_string();
        let wish = capitalized(&identifier(token.rsplit(':').next().unwrap_or_default()));
        let name = names.claim(&wish, &format!("{wish}Component"));
        // Some file systems ignore case.
        let file = match files.claim_exactly(&name.to_lowercase()) {
            true => uncapitalized(&name),
            false => files.claim("component", &format!("{}_component", name.to_lowercase())),
        };
        let args = names.claim(&format!("{name}Args"), &format!("{name}Inputs"));
        let (mut members, mut properties) = (Names::taking(INHERITED), FxHashMap::default());
        for (node, _) in program.outputs() {
            let output = &node.logical_name;
            let claim = || {
                members.claim(
                    output.trim_start_matches('_'),
                    &format!("{}Output", output.trim_start_matches('_')),
                )
            };
            properties.entry(output.clone()).or_insert_with(claim);
        }
        let (late_inputs, nullable_inputs) = Default::default();
        Self { name, args, file, token, late_inputs, nullable_inputs, properties }
    }

    /// The property that holds the output with a logical name.
    pub(crate) fn property<'a>(&'a self, output: &'a str) -> &'a str {
        self.properties.get(output).map_or(output, String::as_str)
    }
}
