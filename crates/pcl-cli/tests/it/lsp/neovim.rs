//! A real editor, set up with the lines that the manual gives.

use std::env;
use std::path::Path;

use super::editor::{NETWORK, project, schema};
use crate::sandbox::{Sandbox, repository, run};

const MAIN: &str = r#"component net "./network" { cidr = "10.0.0.0" }

resource logs "cloud:storage:Bucket" { label = net.gateway }
"#;

/// `PCL_EDITOR_PROJECT` and `PCL_EDITOR_SCHEMAS` name another project to try, which is copied, and
/// its schemas. It must be valid, with a resource in `main.pp`.
#[test]
#[ignore = "needs Neovim 0.11 or later"]
fn neovim_gets_diagnostics_completion_and_hover() {
    let sandbox = env::var_os("PCL_EDITOR_PROJECT")
        .map_or_else(|| project(&[NETWORK, ("main.pp", MAIN)]), |it| copy(it.as_ref()));
    let manual = std::fs::read_to_string(repository().join("docs/editors.md")).unwrap();
    sandbox.write(
        "../init.lua",
        manual.split("```").find_map(|part| part.strip_prefix("lua")).unwrap(),
    );
    sandbox.write("../puppet.pp", "class web {}\n");
    let mut neovim = sandbox.command("nvim");
    neovim.env("PCL_SCHEMA_PATH", env::var("PCL_EDITOR_SCHEMAS").unwrap_or_else(|_| schema()));
    // An older one takes `-l` for something else, and would wait for ever.
    neovim.args(["--cmd", "if !has('nvim-0.11') | echo 'too old' | cquit | endif"]);
    neovim.args(["--headless", "-n", "-i", "NONE", "-u", "../init.lua", "-l"]);
    let ran = run(neovim.arg(repository().join("testdata/lsp/neovim.lua")), "");
    println!("{}", ran.stdout);
    assert_eq!((ran.status, ran.stdout.lines().last()), (0, Some("done")), "{}", ran.stderr);
}

fn copy(directory: &Path) -> Sandbox {
    let sandbox = Sandbox::new(&[]);
    for entry in ignore::Walk::new(directory).flatten().filter(|entry| entry.path().is_file()) {
        let path = entry.path().strip_prefix(directory).unwrap();
        sandbox.write(path.to_str().unwrap(), std::fs::read(entry.path()).unwrap());
    }
    sandbox
}
