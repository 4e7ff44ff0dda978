//! The package `pulumi`, which the engine itself provides.

use std::sync::{Arc, LazyLock};

use crate::Package;

impl Package {
    /// The package `pulumi`: stack references and stashes.
    pub fn builtin() -> Arc<Self> {
        static PULUMI: LazyLock<Arc<Package>> = LazyLock::new(|| {
            let package = Package::from_bytes("pulumi", include_str!("builtin.json"));
            Arc::new(package.expect("the built-in schema is valid"))
        });
        Arc::clone(&PULUMI)
    }
}
