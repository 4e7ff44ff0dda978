//! The files around the code.

use std::collections::BTreeMap;

use crate::imports::Needs;
use crate::text::quoted;
use crate::{File, RUNTIME};

/// Where a requirement in [`Needs`] names one of these packages, it wins.
const DEPENDENCIES: [(&str, &str); 3] =
    [("@pulumi/pulumi", "^3.248.0"), ("@types/node", "^20.0.0"), ("typescript", "^5.6.0")];

const TSCONFIG: &str = r#"{
    "compilerOptions": {
        "strict": true,
        "target": "es2022",
        "module": "nodenext",
        "moduleResolution": "nodenext",
        "types": ["node"],
        "skipLibCheck": true,
        "sourceMap": true,
        "outDir": "bin"
    },
    "include": ["*.ts"]
}
"#;

pub(crate) fn files(name: &str, needs: &Needs) -> [File; 3] {
    [
        File::new("package.json", package_json(name, needs)),
        File::new("tsconfig.json", TSCONFIG),
        File::new("Pulumi.yaml", format!("name: {}\nruntime: {RUNTIME}\n", quoted(name))),
    ]
}

fn package_json(name: &str, needs: &Needs) -> String {
    let needed =
        needs.packages.iter().map(|(name, requirement)| (name.as_str(), requirement.as_str()));
    let all: BTreeMap<_, _> = DEPENDENCIES.into_iter().chain(needed).collect();
    let section = |is_tool: bool| {
        let chosen = all
            .iter()
            .filter(|&(&name, _)| (name == "typescript" || name.starts_with("@types/")) == is_tool);
        chosen
            .map(|(name, requirement)| format!("        {}: {}", quoted(name), quoted(requirement)))
            .collect::<Vec<_>>()
            .join(",\n")
    };
    let name = quoted(
        &name.to_lowercase().replace(|character: char| !character.is_ascii_alphanumeric(), "-"),
    );
    format!(
        r#"{{
    "name": {name},
    "private": true,
    "main": "index.ts",
    "dependencies": {{
{}
    }},
    "devDependencies": {{
{}
    }}
}}
"#,
        section(false),
        section(true)
    )
}
