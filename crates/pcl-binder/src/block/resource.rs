//! `resource` and `read` blocks.

use pcl_diagnostics::{Code, Diagnostic};
use pcl_syntax::Block;
use pcl_types::{Shape, Ty};

use super::Bound;
use super::options::Owner;
use crate::binder::{Binder, Context};
use crate::declare::{Declaration, Keyword};
use crate::expect::{Place, Properties};
use crate::tokens::Found;
use crate::wording::Quoted;
use crate::{ExprId, Input, Name, NodeKind, Resource, ResourceOptions, SchemaMember};

/// What a token means in a `resource` or `read` block.
#[derive(Clone)]
pub(crate) struct ResourceType {
    schema: SchemaMember<pcl_schema::Resource>,
    instance: Ty,
    accepted: Ty,
}

impl Binder<'_> {
    pub(super) fn bind_resource(
        &mut self,
        declaration: &Declaration,
        block: Block,
        skips_inputs: bool,
    ) -> Bound {
        let is_read = declaration.keyword == Some(Keyword::Read);
        let found = declaration
            .argument
            .as_ref()
            .map_or(Err(Ty::ERROR), |token| self.resource_type(token, is_read));
        let (schema, instance, accepted) = match found {
            Ok(ResourceType { schema, instance, accepted }) => (Some(schema), instance, accepted),
            Err(ty) => (None, ty, ty),
        };
        let token = declaration
            .argument
            .clone()
            .unwrap_or_else(|| Name { text: "".into(), span: declaration.name.span });
        let resource = Resource {
            token,
            schema,
            instance,
            accepted,
            inputs: Box::default(),
            options: ResourceOptions::default(),
        };
        if skips_inputs {
            let (kind, logical_name) =
                (NodeKind::Resource(Box::new(resource)), self.logical_name(block.body));
            return Bound { kind, ty: instance, logical_name };
        }
        let context = Context { in_resource: true, ..Context::default() };
        self.within(context, |binder| {
            binder.bind_resource_body(declaration, block, Box::new(resource))
        })
    }

    fn resource_type(&mut self, token: &Name, is_read: bool) -> Result<ResourceType, Ty> {
        let key = (self.text(token.span), is_read);
        if let Some(known) = self.resource_types.get(&key) {
            return Ok(known.clone());
        }
        let (package, schema) = self.find_resource(token, is_read)?;
        let object = |shape: fn(_) -> Shape| {
            self.types.schema_object(&package, shape(schema.member.clone()))
        };
        let accepted = object(if is_read { Shape::ResourceState } else { Shape::ResourceInputs });
        let found = ResourceType { instance: object(Shape::Resource), accepted, schema };
        // A deprecated type is looked up, and so reported, at each use.
        if found.schema.member.deprecation.is_none() {
            self.resource_types.insert(key, found.clone());
        }
        Ok(found)
    }

    fn find_resource(
        &mut self,
        token: &Name,
        is_read: bool,
    ) -> Result<Found<pcl_schema::Resource>, Ty> {
        let (package, schema) =
            self.resolve_token::<pcl_schema::Resource>(token, self.lenient.skip_resource_checks)?;
        if is_read && (schema.member.is_provider || schema.member.is_component) {
            let what =
                if schema.member.is_provider { "a provider" } else { "a component resource" };
            let message = format!("{} is {what}, which cannot be read", Quoted(&token.text));
            let diagnostic =
                Diagnostic::new(Code::UnreadableResource, message).primary(token.span, "");
            return Err(self.report(diagnostic.help("declare it in a `resource` block")));
        }
        Ok((package, schema))
    }

    fn bind_resource_body(
        &mut self,
        declaration: &Declaration,
        block: Block,
        mut resource: Box<Resource>,
    ) -> Bound {
        let is_read = declaration.keyword == Some(Keyword::Read);
        let options = self.options_block(block.body);
        let range = self.bind_range(options, block, resource.accepted, false);
        let variable = range.as_ref().and_then(|range| range.variable);
        let id = self.with_variables(variable, |binder| {
            resource.inputs = binder.bind_inputs(block.body, is_read.then_some("id"));
            is_read.then(|| binder.read_id(block, &mut resource))
        });
        self.check_resource_inputs(declaration, block, &resource);
        let package = resource.schema.as_ref().map(|schema| schema.package);
        let owner = Owner {
            accepted: resource.accepted,
            instance: resource.instance,
            package,
            is_component: false,
        };
        let ty = self.ranged_type(resource.instance, range.as_ref(), true);
        resource.options = ResourceOptions { range, settings: self.bind_settings(options, owner) };
        let kind = match id {
            Some(id) => NodeKind::Read { id, resource },
            None => NodeKind::Resource(resource),
        };
        Bound { kind, ty, logical_name: self.logical_name(block.body) }
    }

    /// The `id` of a `read` block, which may also be set under `_` like any input.
    fn read_id(&mut self, block: Block, resource: &mut Resource) -> ExprId {
        let mut inputs = std::mem::take(&mut resource.inputs).into_vec();
        let escaped = inputs.extract_if(.., |input| input.name.text == "id").last();
        resource.inputs = inputs.into();
        match escaped {
            Some(Input { value, .. }) => {
                self.expect(value, Ty::ID, Place::new(format_args!("`id`")));
                value
            }
            None => self.required_attribute(block, "id", Ty::ID),
        }
    }

    fn check_resource_inputs(
        &mut self,
        declaration: &Declaration,
        block: Block,
        resource: &Resource,
    ) {
        let has_blocks = self.report_nested_blocks(block.body, "a resource", resource.accepted);
        let given = Properties {
            entries: resource.inputs.iter().map(Input::as_entry),
            span: self.header(block),
            may_be_partial: has_blocks || self.is_cut_short(block.body),
        };
        let subject = format_args!("resource `{}`", declaration.name.text);
        self.expect_properties(given, resource.accepted, Place::inputs(subject));
        self.check_plain_inputs(&resource.inputs, resource.accepted);
    }
}
