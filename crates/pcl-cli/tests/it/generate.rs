//! `pcl generate`

use crate::sandbox::Sandbox;

const GENERATE: &str = "generate --language typescript --out out app";

#[test]
fn it_overwrites_only_with_force() {
    let sandbox =
        Sandbox::new(&[("app/main.pp", "output a { value = 1 }"), ("out/package.json", "mine")]);
    let refused = sandbox.pcl(GENERATE);
    assert_eq!((refused.status, sandbox.read("out/package.json").as_str()), (2, "mine"));
    assert!(
        refused.stderr.contains("package.json; pass --force")
            && !sandbox.path("out/index.ts").exists()
    );
    assert_eq!(sandbox.pcl(&format!("{GENERATE} --force")).status, 0);
    assert_eq!(sandbox.read("out/index.ts"), "export const a = 1;\n");
    assert_eq!(sandbox.read("out/Pulumi.yaml"), "name: \"app\"\nruntime: nodejs\n");
}

#[test]
fn a_program_with_errors_gives_nothing_unless_leniency_covers_them() {
    let sandbox = Sandbox::new(&[("app/main.pp", "output a { value = missing }")]);
    assert_eq!((sandbox.pcl(GENERATE).status, sandbox.path("out").exists()), (1, false));
    assert_eq!(sandbox.pcl(&format!("{GENERATE} --lenient")).status, 0);
    assert!(
        sandbox.read("out/index.ts").contains(
            "// TODO: cannot find `missing`\nexport const a = notImplemented(\"missing\");"
        )
    );
}

#[test]
fn the_project_keeps_its_settings() {
    let block = "# Ours.\nname: shop\nruntime:\n  name: pcl\nmain: src\nconfig:\n  size: 3\n";
    let flow = "{name: shop, runtime: pcl, main: src}";
    let wanted = [
        "# Ours.\nname: shop\nruntime: nodejs\nconfig:\n  size: 3\n",
        "{\n  \"name\": \"shop\",\n  \"runtime\": \"nodejs\"\n}\n",
    ];
    for (project, wanted) in [block, flow].into_iter().zip(wanted) {
        let sandbox = Sandbox::new(&[("app/Pulumi.yaml", project), ("app/src/main.pp", "")]);
        assert_eq!(sandbox.pcl(GENERATE).status, 0);
        assert_eq!(sandbox.read("out/Pulumi.yaml"), wanted);
    }
}
