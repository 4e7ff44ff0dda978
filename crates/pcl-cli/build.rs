//! Links an optimised `pcl` so that it starts quickly, where the linker can.

use std::env;
use std::path::Path;
use std::process::{Command, Stdio};

fn main() {
    println!("cargo::rerun-if-changed=startup.ld");
    let is = |name, value| env::var(name).is_ok_and(|found| found == value);
    if !(is("PROFILE", "release") && is("CARGO_CFG_TARGET_OS", "linux")) {
        return;
    }
    let script =
        format!("-T{}", Path::new(env!("CARGO_MANIFEST_DIR")).join("startup.ld").display());
    // With the unwinder inside the binary, there is one shared library fewer to load.
    let unwinder = "-Wl,--whole-archive,-l:libgcc_eh.a,--no-whole-archive";
    for argument in [&script, unwinder].into_iter().filter(|argument| links_with(argument)) {
        println!("cargo::rustc-link-arg-bins={argument}");
    }
}

/// Whether this build's linker takes `argument`. Some read no scripts.
fn links_with(argument: &str) -> bool {
    let [rustc, target, out, flags] = ["RUSTC", "TARGET", "OUT_DIR", "CARGO_ENCODED_RUSTFLAGS"]
        .map(|name| env::var(name).unwrap_or_default());
    let source = Path::new(&out).join("probe.rs");
    let mut link = Command::new(rustc);
    link.arg(&source)
        .args(["--target", &target, "--out-dir", &out, &format!("-Clink-arg={argument}")])
        .args(flags.split_terminator('\x1f'))
        .args(env::var("RUSTC_LINKER").map(|linker| format!("-Clinker={linker}")))
        .stderr(Stdio::null());
    std::fs::write(&source, "fn main() {}")
        .and_then(|()| link.status())
        .is_ok_and(|it| it.success())
}
