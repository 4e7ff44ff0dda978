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

/// The files below `out` that are not generated.
fn copies(sandbox: &Sandbox) -> Vec<String> {
    let out = sandbox.path("out");
    let all = ignore::WalkBuilder::new(&out).standard_filters(false).build().map(Result::unwrap);
    let files = all.filter(|entry| entry.path().is_file());
    let mut names: Vec<_> =
        files.map(|it| it.path().strip_prefix(&out).unwrap().display().to_string()).collect();
    names.retain(|name| ![".ts", ".json", "Pulumi.yaml"].iter().any(|end| name.ends_with(end)));
    names.sort();
    names
}

#[test]
fn the_files_that_the_program_reads_are_copied_and_no_others() {
    let program = r#"
config site string { default = "www" }
config stage string {}
names = { policy = ["notes", "policy-"], unread = "notes" }
scripts = { "up.sh" = "listed.txt" }
component part "./part" { file = "passed.txt" }
resource each "pulumi:index:Stash" {
  options { range = { "keyed.txt" = "notes.txt" } }
  input = readFile(range.key)
}
hook resource done { command = ["sh", "./done.sh", args.name] }
output all {
  value = [
    [for name in readDir(site) : fileAsset("${site}/${name}")],
    [for script, other in scripts : [readFile(script), filebase64(other)]],
    readFile("${cwd()}/keys/${stage}.pub"),
    readFile("${names.policy[1]}${stage}.txt"),
    readFile("${rootDirectory()}/top.txt"),
    fileArchive(stage == "a" ? "./lambda" : "other.zip"),
  ]
}
"#;
    let read = "done.sh keyed.txt keys/dev.pub lambda/lib/a.js listed.txt other.zip passed.txt policy-a.txt up.sh www/.well-known/a www/index.html";
    let sandbox = Sandbox::new(&[
        ("app/Pulumi.yaml", "name: app\nruntime: pcl\nmain: src\n"),
        ("app/top.txt", ""),
        ("app/src/main.pp", program),
        ("app/src/part/main.pp", "config file string {}\noutput text { value = readFile(file) }"),
    ]);
    for name in read.split(' ').chain([".env", "notes.txt", "part/passed.txt", "policy.txt"]) {
        sandbox.write(&format!("app/src/{name}"), name);
    }
    let ran = sandbox.pcl(GENERATE);
    assert_eq!((ran.status, &*ran.stderr), (0, "Wrote 18 files to out\n"));
    assert_eq!(copies(&sandbox).join(" "), read.replace("up.sh", "top.txt up.sh"));
    assert_eq!(sandbox.read("out/passed.txt"), "passed.txt");
}

#[test]
fn what_cannot_be_copied_is_named_by_its_place() {
    let program = "config key string {}\noutput all { value = [\nreadFile(\"${cwd()}${key}\"),\nreadFile(\"../a.txt\"),\n\
                   readFile(\"package.json\"),\nfileArchive(\".\"),\nreadFile(\"lost.txt\"),\nreadFile(\"/etc/hosts\")] }";
    let sandbox =
        Sandbox::new(&[("app/main.pp", program), ("a.txt", ""), ("app/package.json", "mine")]);
    let ran = sandbox.pcl(GENERATE);
    let reasons = [
        "its path is known only when the program runs",
        "it is outside the program's directory",
        "a generated file has its name",
        "it is the program's whole directory",
        "it does not exist",
    ];
    let warning = |(line, reason)| {
        format!("warning: app/main.pp:{line}: what is read here is not copied: {reason}\n")
    };
    let warnings: String = (3..).zip(reasons).map(warning).collect();
    assert_eq!((ran.status, ran.stderr), (0, warnings + "Wrote 4 files to out\n"));
    assert!(copies(&sandbox).is_empty() && sandbox.read("out/package.json") != "mine");
}

#[test]
fn a_data_file_that_differs_is_overwritten_only_with_force() {
    let sandbox = Sandbox::new(&[
        ("app/main.pp", "output a { value = [readFile(\"a.txt\"), readFile(\"b.txt\")] }"),
        ("app/a.txt", "new"),
        ("out/a.txt", "old"),
        ("app/b.txt", "same"),
        ("out/b.txt", "same"),
    ]);
    assert!(sandbox.pcl(GENERATE).stderr.contains("already has a.txt; pass --force"));
    assert_eq!(
        (&*sandbox.read("out/a.txt"), sandbox.path("out/index.ts").exists()),
        ("old", false)
    );
    assert_eq!(sandbox.pcl(&format!("{GENERATE} --force")).status, 0);
    assert_eq!(sandbox.read("out/a.txt"), "new");
    assert_eq!(sandbox.pcl("generate --language typescript --out app app").status, 0);
    assert_eq!(sandbox.read("app/a.txt"), "new");
}

#[test]
fn the_media_types_that_the_helper_lists_are_those_of_eval() {
    let sandbox = Sandbox::new(&[("app/main.pp", "output a { value = mimeType(\"a.js\") }")]);
    sandbox.pcl(GENERATE);
    let helpers = sandbox.read("out/helpers.ts");
    let rows =
        helpers.lines().filter_map(|line| line.trim().strip_prefix("[\"")?.strip_suffix("],"));
    let tests: Vec<_> =
        rows.map(|row| format!("mimeType(\"a.{}", row.replace(", ", ") == "))).collect();
    sandbox.write("same/main.pp", format!("output same {{ value = {} }}", tests.join(" && ")));
    let ran = sandbox.pcl("eval same");
    assert!(tests.len() > 10 && ran.stdout.contains("true"), "{}{}", ran.stdout, ran.stderr);
}

#[test]
fn config_that_the_project_or_a_stack_keeps_secret_is_read_as_a_secret() {
    let program = "config token string {}\nconfig pin int {}\nconfig plain string {}\n\
                   output all { value = \"${token}:${pin + 1}:${plain}\" }";
    let sandbox = Sandbox::new(&[
        ("app/main.pp", program),
        ("app/Pulumi.yaml", "name: app\nruntime: pcl\nconfig:\n  pin:\n    secret: true\n"),
        ("app/Pulumi.dev.yaml", "config:\n  app:token: test\n  other:plain:\n    secure: v1:a\n"),
        ("app/Pulumi.prod.eu.yaml", "config:\n  app:token:\n    secure: v1:a\n"),
    ]);
    assert_eq!(sandbox.pcl(GENERATE).status, 0);
    let code = sandbox.read("out/index.ts");
    for wanted in [
        "requireSecret(\"token\")",
        "requireSecretNumber(\"pin\")",
        "require(\"plain\")",
        ".apply(",
    ] {
        assert!(code.contains(wanted), "{wanted}: {code}");
    }
}
