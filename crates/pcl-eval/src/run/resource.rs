//! `resource` and `read` blocks: from their expressions to requests.

use std::sync::Arc;

use pcl::program::{self, ExprId, Input};
use pcl::schema::{self, Properties};
use pcl_value::{Object, SmolStr, Value};

use super::Action;
use super::registration::Batch;
use crate::convert::{Schema, input, scalar};
use crate::expr::Interpreter;
use crate::fault::Result;
use crate::monitor::{ResourceKind, ResourceRequest};

/// The engine treats a stack reference as a read, by the stack's name.
const STACK_REFERENCE: &str = "pulumi:pulumi:StackReference";

impl Interpreter<'_, '_> {
    /// The registrations of a `resource` block, or the reads of one that has an `id`.
    pub(super) fn resource(
        &mut self,
        block: &program::Resource,
        id: Option<ExprId>,
    ) -> Result<Action> {
        let member = self.context.member(self.scope.plan.program, &block.schema);
        let token = member.map_or(&block.token.text, |(_, resource)| &resource.token).clone();
        let range = block.options.range.as_ref();
        let expansion = self.expansion(range)?;
        if expansion.len() == 0 {
            return Ok(Action::Register(Batch::new(token, expansion), Vec::new()));
        }
        let shared = self.shared_request(block, token.clone(), member)?;
        let accepted = member.map(|(schema, ty)| (schema, accepted(ty, id.is_some())));
        let requests = self.each_instance(range, &expansion, |this, name| {
            let inputs = this.inputs(&block.inputs, accepted)?;
            this.with_id(ResourceRequest { name, inputs, ..shared.clone() }, id)
        })?;
        Ok(Action::Register(Batch::new(token, expansion), requests))
    }

    /// All of a request but its name and inputs.
    fn shared_request(
        &mut self,
        block: &program::Resource,
        token: SmolStr,
        member: Option<(Schema<'_>, &schema::Resource)>,
    ) -> Result<ResourceRequest> {
        let implied = member.map(|member| self.scratch.implied.of(member, &self.scope.urn));
        let options = match implied {
            Some(implied) if block.options.settings.is_empty() => implied,
            implied => {
                let mut options = self.options(&block.options)?;
                if let Some(implied) = implied {
                    add_new(
                        &mut options.additional_secret_outputs,
                        &implied.additional_secret_outputs,
                    );
                    add_new(&mut options.replace_on_changes, &implied.replace_on_changes);
                }
                Arc::new(options)
            }
        };
        let is_remote = member.is_some_and(|(_, resource)| resource.is_component);
        Ok(ResourceRequest {
            package: self
                .scope
                .plan
                .plugin(block.schema.as_ref().map(|schema| schema.package), &token),
            token,
            name: SmolStr::default(),
            kind: if is_remote { ResourceKind::RemoteComponent } else { ResourceKind::Custom },
            inputs: Object::default(),
            options,
            position: Some(self.context.position(self.node.span)),
        })
    }

    pub(super) fn input(&mut self, input: &Input) -> Result<(SmolStr, Value)> {
        self.read(input.value, |value| {
            Ok(value.check_size().map(|()| (input.name.text.clone(), value.clone()))?)
        })
    }

    fn inputs(
        &mut self,
        inputs: &[Input],
        accepted: Option<(Schema<'_>, &Properties)>,
    ) -> Result<Object> {
        let values = inputs.iter().map(|input| self.input(input)).collect::<Result<Object>>()?;
        let Some((schema, properties)) = accepted else { return Ok(values) };
        input::convert(schema, &values, properties).map_err(|mismatch| {
            let culprit = inputs.iter().find(|input| mismatch.property() == Some(&input.name.text));
            let fault = mismatch.into_fault(&format!("`{}`", self.node.name.text));
            culprit.iter().fold(fault, |fault, input| self.blame(input.value, fault))
        })
    }

    /// The request, and the id to read it by if it is a read.
    fn with_id(
        &mut self,
        mut resource: ResourceRequest,
        id: Option<ExprId>,
    ) -> Result<(ResourceRequest, Option<Value>)> {
        let id = match id {
            Some(id) => self.read(id, |id| match id.is_unknown() {
                true => Ok(id.clone()),
                false => Ok(Value::from(scalar::text(id)?).marked(id.marks())),
            })?,
            None if resource.token == STACK_REFERENCE => {
                let name = resource.inputs.get("name").filter(|name| !name.is_null());
                let name = name.cloned().unwrap_or_else(|| resource.name.clone().into());
                resource.inputs = resource.inputs.with("name", name.clone());
                name
            }
            None => return Ok((resource, None)),
        };
        add_new(&mut Arc::make_mut(&mut resource.options).depends_on, id.marks().dependencies());
        Ok((resource, Some(id)))
    }
}

pub(super) fn accepted(resource: &schema::Resource, is_read: bool) -> &Properties {
    if is_read { &resource.state_inputs } else { &resource.inputs }
}

fn add_new<T: PartialEq + Clone>(list: &mut Vec<T>, items: &[T]) {
    let new: Vec<T> = items.iter().filter(|item| !list.contains(item)).cloned().collect();
    list.extend(new);
}
