//! Setting up a run.

use std::collections::BTreeMap;
use std::path::PathBuf;

use pcl::Checked;
use pcl_value::{Object, SmolStr, Urn, Value};
use smol_str::format_smolstr;

use crate::monitor::{Monitor, ResourceOptions};
use crate::transform::Transforms;
use crate::{InvokeTransform, Outcome, ResourceTransform, driver};

/// A program that is ready to run. It should have no errors: a broken part fails when reached.
pub struct Evaluator<'a> {
    pub(crate) checked: &'a Checked,
    pub(crate) settings: Settings,
    pub(crate) transforms: Transforms<'a>,
}

/// The stack that a program runs in.
#[derive(Clone, Debug)]
pub struct Settings {
    /// The result of `project()`.
    pub project: SmolStr,
    /// The result of `stack()`.
    pub stack: SmolStr,
    /// The result of `organization()`.
    pub organization: SmolStr,
    /// The result of `cwd()`, against which paths are resolved.
    pub working_directory: PathBuf,
    /// The result of `rootDirectory()`.
    pub root_directory: PathBuf,
    /// Config by full key, `PROJECT:NAME`. A string is parsed by the declared type and any other
    /// value is converted to it. Values may be secret or unknown.
    pub config: BTreeMap<SmolStr, Value>,
    /// Whether outputs that the monitor leaves out are unknown, and not null.
    pub preview: bool,
    /// The most requests in flight at once.
    pub parallelism: usize,
}

impl Default for Settings {
    fn default() -> Self {
        Self {
            project: "project".into(),
            stack: "dev".into(),
            organization: "organization".into(),
            working_directory: ".".into(),
            root_directory: ".".into(),
            config: BTreeMap::new(),
            preview: true,
            parallelism: 1024,
        }
    }
}

impl Settings {
    /// The full key of a config's logical name. A name with a namespace is a full key already.
    pub fn config_key(&self, name: &str) -> SmolStr {
        if name.contains(':') { name.into() } else { format_smolstr!("{}:{name}", self.project) }
    }
}

/// The component that a whole program runs as, in place of a stack.
#[derive(Clone, Debug)]
pub struct ComponentRoot {
    /// Its type token.
    pub token: SmolStr,
    /// Its name, which prefixes the names of its resources.
    pub name: SmolStr,
    /// The values of the program's config, by logical name.
    pub inputs: Object,
    /// Its options, the parent among them.
    pub options: ResourceOptions,
}

impl<'a> Evaluator<'a> {
    /// Prepares to run `checked` in the stack that `settings` describes.
    pub fn new(checked: &'a Checked, settings: Settings) -> Self {
        Self { checked, settings, transforms: Transforms::default() }
    }

    /// Adds a transform of every resource, read and component below the root. They run in order.
    #[must_use]
    pub fn transform_resources(
        mut self,
        transform: impl Fn(&mut ResourceTransform<'_>) + Send + Sync + 'a,
    ) -> Self {
        self.transforms.resources.push(Box::new(transform));
        self
    }

    /// Adds a transform of every invoke. They run in order.
    #[must_use]
    pub fn transform_invokes(
        mut self,
        transform: impl Fn(&mut InvokeTransform<'_>) + Send + Sync + 'a,
    ) -> Self {
        self.transforms.invokes.push(Box::new(transform));
        self
    }

    /// Runs the program as a stack.
    ///
    /// The root stack is registered first, and its outputs last, even after a failure. A failure
    /// stops only what depends on it. Hooks are served until [`Monitor::finish`] answers.
    pub async fn run(&self, monitor: &impl Monitor) -> Outcome {
        let root = ComponentRoot {
            token: Urn::STACK_TYPE.into(),
            name: format_smolstr!("{}-{}", self.settings.project, self.settings.stack),
            inputs: Object::default(),
            options: ResourceOptions::default(),
        };
        driver::run_stack(self, monitor, root).await
    }

    /// As [`Evaluator::run`], on this thread, for a monitor that needs no runtime.
    pub fn run_blocking(&self, monitor: &impl Monitor) -> Outcome {
        futures_executor::block_on(self.run(monitor))
    }

    /// Runs the program as one component of some other program's stack.
    ///
    /// `done` gets the outcome. If the program declared hooks, the future then serves them until
    /// it is dropped.
    pub async fn construct(
        &self,
        monitor: &impl Monitor,
        root: ComponentRoot,
        done: impl FnOnce(Outcome),
    ) {
        let root = ComponentRoot { inputs: self.with_secret_config(&root.inputs), ..root };
        driver::run_component(self, monitor, root, done).await;
    }

    /// The inputs go to the state, so those of secret config are marked before they are sent.
    fn with_secret_config(&self, inputs: &Object) -> Object {
        inputs.map(|name, value| {
            let mut configs = self.checked.root().configs();
            let is_secret =
                configs.any(|(node, config)| config.secret && node.logical_name == *name);
            if is_secret { value.clone().secret() } else { value.clone() }
        })
    }
}
