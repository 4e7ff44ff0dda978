//! The places that options and the environment name.

use std::env;
use std::path::PathBuf;

use etcetera::BaseStrategy;

use super::{Cache, Store};

/// Where schemas are sought and cached. The default names no place and no cache.
#[derive(Clone, Debug, Default)]
pub struct SchemaPaths {
    /// Files and folders from `--schema`, searched first.
    pub explicit: Vec<PathBuf>,
    /// Files and folders from `PCL_SCHEMA_PATH`, searched next.
    pub environment: Vec<PathBuf>,
    /// What `pcl schema add` fills, searched after the program's own `schemas` folders.
    pub store: Option<Store>,
    /// The folder in which Pulumi keeps schemas, searched last.
    pub pulumi: Option<PathBuf>,
    /// Where indexes are kept between runs.
    pub cache: Option<Cache>,
}

impl SchemaPaths {
    /// `explicit`, and the places that the environment and the user's directories give.
    pub fn from_env(explicit: Vec<PathBuf>) -> Self {
        let user = etcetera::choose_base_strategy().ok();
        let user = user.as_ref();
        let search_path = env::var_os("PCL_SCHEMA_PATH").unwrap_or_default();
        let environment =
            env::split_paths(&search_path).filter(|path| !path.as_os_str().is_empty());
        let pulumi = variable("PULUMI_HOME").or_else(|| Some(user?.home_dir().join(".pulumi")));
        let cache = variable("PCL_CACHE_DIR").or_else(|| Some(user?.cache_dir().join("pcl")));
        Self {
            explicit,
            environment: environment.collect(),
            store: user.map(|user| Store::new(user.data_dir().join("pcl").join("schemas"))),
            pulumi: pulumi.map(|home| home.join("schemas")),
            cache: cache.map(Cache::new),
        }
    }
}

fn variable(name: &str) -> Option<PathBuf> {
    env::var_os(name).filter(|value| !value.is_empty()).map(PathBuf::from)
}
