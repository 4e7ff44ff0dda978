//! Config: the root's is read before anything runs, and a component's comes from its inputs.

use pcl::diagnostics::{Code, Diagnostic};
use pcl::program::{Config, Node};
use pcl::types::{Ty, Types};
use pcl_value::{Object, Urn, Value};

use super::{Run, Task};
use crate::convert::Converted;
use crate::convert::config::{convert, parse};
use crate::expr::Effects;
use crate::fault::Result;

impl Run<'_> {
    /// Starts the root program under `urn`: as a component if there are `inputs`, else as a stack.
    pub(crate) fn start(&mut self, urn: Urn, inputs: Option<Object>) {
        self.report.urn = Some(urn.clone());
        let (checked, settings) = (self.context.evaluator.checked, self.context.settings());
        let (mut given, mut missing) = (Vec::new(), Vec::new());
        for (node, config) in checked.root().configs() {
            let name = &node.logical_name;
            let value = match &inputs {
                Some(inputs) => {
                    inputs.get(name).map(|value| to_declared(checked.types(), value, node, config))
                }
                None => settings.config.get(&settings.config_key(name)).map(|value| {
                    read(checked.types(), value, node, config, parse)
                        .map_err(|fault| fault.code(Code::InvalidConfig))
                }),
            };
            match value {
                Some(Ok(value)) => given.push((name.clone(), value)),
                Some(Err(fault)) => self.report.add(fault.at(node.name.span).into_diagnostic()),
                None => missing.extend(config.is_required().then_some(node)),
            }
        }
        if let Some(diagnostic) = missing_config(&missing) {
            self.report.add(diagnostic);
        }
        if self.status() == crate::Status::Succeeded {
            let name = inputs.map(|_| urn.name().into());
            self.instantiate(checked.root_id(), (urn, name), given.into(), None);
        }
    }

    /// The value of a `config` block.
    pub(super) fn config(
        &mut self,
        task: Task,
        config: &Config,
        effects: &mut Effects,
    ) -> Result<Value> {
        let (node, types) = (self.node(task), self.context.types());
        let convert = |value: &Value| to_declared(types, value, node, config);
        if let Some(value) = self.instances[task.instance].inputs.get(&node.logical_name) {
            return convert(value);
        }
        if let Some(value) = self.deferred_input(task, effects) {
            return convert(&value?);
        }
        match config.default {
            Some(default) => self.interpreter(task, effects).read(default, convert),
            None => convert(&Value::NULL),
        }
    }
}

/// A default or a component's input, as the value of its config.
pub(super) fn to_declared(
    types: &Types,
    value: &Value,
    node: &Node,
    config: &Config,
) -> Result<Value> {
    read(types, value, node, config, convert)
}

fn read(
    types: &Types,
    value: &Value,
    node: &Node,
    config: &Config,
    convert: fn(&Types, &Value, Ty) -> Converted,
) -> Result<Value> {
    let value = if config.secret { value.clone().secret() } else { value.clone() };
    convert(types, &value, config.declared)
        .map_err(|error| error.into_fault(&format!("config `{}`", node.logical_name)))
}

/// One error that lists every key.
fn missing_config(nodes: &[&Node]) -> Option<Diagnostic> {
    let (first, others) = nodes.split_first()?;
    let keys =
        nodes.iter().map(|node| format!("`{}`", node.logical_name)).collect::<Vec<_>>().join(", ");
    let fault = crate::fault::Fault::new(format!("required config is not set: {keys}"));
    let diagnostic =
        fault.code(Code::MissingConfig).at(first.name.span).label("no value").into_diagnostic();
    Some(
        others
            .iter()
            .fold(diagnostic, |diagnostic, node| diagnostic.secondary(node.name.span, "no value")),
    )
}
