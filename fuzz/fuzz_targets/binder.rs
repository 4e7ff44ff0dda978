//! Any program is checked, reported, lowered and exported without a panic.
//!
//! What follows a form feed in the input is the component `./part`.

#![no_main]

use std::sync::{Arc, LazyLock};

use pcl::diagnostics::render::Renderer;
use pcl::schema::{MemoryLoader, Package};
use pcl::{Checker, Files, Lenient, Settings};

static LOADER: LazyLock<Arc<MemoryLoader>> = LazyLock::new(|| {
    let schema = include_str!("../../testdata/cli/schemas/acme-1.0.0.json");
    Arc::new(MemoryLoader::new([Package::from_bytes("acme.json", schema).expect("it is valid")]))
});

libfuzzer_sys::fuzz_target!(|text: &str| {
    let (main, part) = text.split_once('\x0c').unwrap_or((text, ""));
    let files = Files::memory().with("app/main.pp", main).with("app/part/main.pp", part);
    let has_errors = [Lenient::default(), Lenient::ALL].map(|lenient| check(&files, lenient));
    assert_ne!(has_errors, [false, true], "lenient mode rejects what strict mode accepts");
});

/// Whether the program has errors.
fn check(files: &Files, lenient: Lenient) -> bool {
    let settings = Settings { lenient: Some(lenient), ..Settings::default() };
    let checker = Checker::with_shared_loader(LOADER.clone()).settings(settings);
    let checked = checker.check_in(files, "app").expect("the program is there");
    Renderer::default().render(checked.sources(), checked.diagnostics());
    for (_, node) in checked.root().nodes() {
        _ = checked.types().display(node.ty).to_string();
    }
    pcl_ir::to_json("app", &checked, Some(&pcl::lowered::lower(&checked)));
    checked.has_errors()
}
