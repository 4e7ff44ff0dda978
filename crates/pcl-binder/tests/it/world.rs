//! Programs in memory, checked against a small schema.

use std::path::{Path, PathBuf};
use std::sync::{Arc, LazyLock};

use pcl_binder::{Checked, NodeKind, Options, Source, Sources};
use pcl_schema::{Loader, MemoryLoader, Package};

pub(crate) fn schemas() -> Arc<dyn Loader> {
    static SHOP: LazyLock<Arc<MemoryLoader>> = LazyLock::new(|| {
        let json = include_str!("../../../../testdata/check/shop.json");
        Arc::new(MemoryLoader::new([Package::from_bytes("shop.json", json).unwrap()]))
    });
    SHOP.clone()
}

/// Files by path. Those with no directory are the root program.
pub(crate) struct World(pub(crate) Vec<(String, String)>);

impl World {
    pub(crate) fn check(&self, options: &Options) -> Checked {
        let root = Path::new(".");
        pcl_binder::check(root, self.read_directory(root).unwrap(), self, schemas(), options)
    }
}

impl Sources for World {
    fn identify(&self, directory: &Path) -> Result<PathBuf, String> {
        Ok(directory.to_owned())
    }

    fn read_directory(&self, directory: &Path) -> Result<Vec<Source>, String> {
        let directory = directory.strip_prefix(".").unwrap_or(directory);
        let files = self.0.iter().filter(|(path, _)| Path::new(path).parent() == Some(directory));
        Ok(files.map(|(path, text)| Source::new(path, text.as_str())).collect())
    }
}

pub(crate) fn check(text: &str) -> Checked {
    World(vec![("main.pp".into(), text.into())]).check(&Options::default())
}

/// `KIND NAME: TYPE` for each node of the root.
pub(crate) fn types(checked: &Checked) -> Vec<String> {
    let program = checked.root();
    let line = |(_, node): (_, &pcl_binder::Node)| {
        let ty = if let NodeKind::Output(output) = &node.kind {
            program[output.value].ty
        } else {
            node.ty
        };
        format!("{} {}: {}", node.kind.keyword(), node.name.text, checked.types().display(ty))
    };
    program.nodes().map(line).collect()
}

pub(crate) fn errors(checked: &Checked) -> Vec<&str> {
    checked
        .diagnostics()
        .iter()
        .filter(|found| found.is_error())
        .map(|found| found.code.name())
        .collect()
}
