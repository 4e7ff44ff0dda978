//! Lists the resources of a program: `cargo run -p pcl --example resources -- DIRECTORY`.

use std::process::ExitCode;

use pcl::Checker;
use pcl::diagnostics::render::Renderer;

fn main() -> Result<ExitCode, pcl::Error> {
    let path = std::env::args_os().nth(1).unwrap_or(".".into());
    let checked = Checker::from_env().check(path)?;
    eprint!("{}", Renderer::default().render(checked.sources(), checked.diagnostics()));
    let program = checked.root();
    for (node, resource) in program.resources() {
        println!("{} ({})", node.name.text, resource.token.text);
        for input in &resource.inputs {
            println!("  {}: {}", input.name.text, checked.types().brief(program[input.value].ty));
        }
    }
    Ok(if checked.has_errors() { ExitCode::FAILURE } else { ExitCode::SUCCESS })
}
