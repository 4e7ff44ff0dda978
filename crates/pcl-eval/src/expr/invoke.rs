//! The expressions that ask the monitor: `invoke`, `call` and `resourceExists`.

use pcl::program::{ExprId, Invoke, MethodCall, SchemaMember};
use pcl::schema::{Function, FunctionResult};
use pcl_value::{Marks, Object, SmolStr, Value};

use super::{Interpreter, unknown_from};
use crate::builtin::Arguments;
use crate::convert::output::Completer;
use crate::convert::{self, input};
use crate::fault::{Fault, Result};
use crate::monitor::{CallRequest, ExistsRequest, InvokeOptions, InvokeRequest};
use crate::request::Request;
use crate::run::option_value as option;

type Signature = Option<SchemaMember<Function>>;

impl Interpreter<'_, '_> {
    pub(super) fn invoke(&mut self, id: ExprId, invoke: &Invoke) -> Result<Value> {
        let given = self.given(invoke.args)?;
        let settings =
            invoke.options.map(|options| self.evaluate(options)).transpose()?.unwrap_or_default();
        let all = unknown_from([&given, &settings]);
        let setting = |name| settings.as_object().and_then(|settings| settings.get(name));
        if given.is_unknown()
            || settings.is_unknown()
            || setting("provider").is_some_and(Value::is_unknown)
        {
            return Ok(all);
        }
        let explicit = setting("dependsOn").map(Value::all_marks).unwrap_or_default();
        let marks = given.all_marks().union(&explicit);
        let returned = self.ask(id, all.marks(), |this| {
            let in_options = |fault| this.blame(invoke.options.unwrap_or(id), fault);
            let options = this.invoke_options(&settings, &marks).map_err(in_options)?;
            this.invoke_request(id, invoke, &given, options)
        });
        let returned = returned.map_err(|fault| fault.without_secrets_of(&given))?;
        let keeps_marks = self.context.invokes_keep_marks && !returned.is_unknown();
        let marks = if keeps_marks { explicit.without_secret() } else { marks };
        Ok(self.result(&returned, &invoke.schema).marked(&marks))
    }

    fn invoke_request(
        &self,
        id: ExprId,
        invoke: &Invoke,
        given: &Value,
        options: InvokeOptions,
    ) -> Result<Request> {
        let plan = &self.scope.plan;
        let mut request = InvokeRequest {
            token: invoke
                .schema
                .as_ref()
                .map_or(&invoke.token.text, |schema| &schema.member.token)
                .clone(),
            declaration: self.declaration(),
            arguments: self
                .arguments(given, &invoke.schema)
                .map_err(|fault| self.blame(invoke.args, fault))?,
            options,
            package: plan
                .plugin(invoke.schema.as_ref().map(|schema| schema.package), &invoke.token.text),
            position: self.context.position(plan.program[id].span),
        };
        self.context.evaluator.transforms.apply_to_invoke(&mut request);
        if !self.context.invokes_keep_marks {
            request.arguments = request.arguments.map(|_, argument| argument.unmarked());
        }
        Ok(Request::Invoke(request.into()))
    }

    fn invoke_options(&self, settings: &Value, marks: &Marks) -> Result<InvokeOptions> {
        let settings = convert::arguments(settings)?;
        let explicit = option::field(&settings, "dependsOn", option::urns)?.unwrap_or_default();
        Ok(InvokeOptions {
            provider: option::field(&settings, "provider", option::provider)?,
            parent: option::field(&settings, "parent", option::urn)?
                .or_else(|| Some(self.scope.urn.clone())),
            depends_on: marks.union(&Marks::new(false, explicit)).dependencies().to_vec(),
            version: option::field(&settings, "version", option::string)?,
            plugin_download_url: option::field(&settings, "pluginDownloadUrl", option::string)?,
        })
    }

    pub(super) fn call_method(&mut self, id: ExprId, call: &MethodCall) -> Result<Value> {
        let (receiver, given) = (self.evaluate(call.receiver)?, self.given(call.args)?);
        let all = unknown_from([&receiver, &given]);
        if receiver.is_unknown() || given.is_unknown() {
            return Ok(all);
        }
        let returned =
            self.ask(id, all.marks(), |this| this.call_request(id, call, &receiver, &given));
        let returned = returned.map_err(|fault| fault.without_secrets_of(&given))?;
        let returns_nothing =
            call.schema.as_ref().is_some_and(|schema| schema.member.result == FunctionResult::None);
        let result = if returns_nothing && !returned.is_unknown() {
            Value::NULL
        } else {
            self.result(&returned, &call.schema)
        };
        // The answer says which of the arguments each of its parts depends on.
        Ok(result.marked(&if returned.is_unknown() {
            all.marks().clone()
        } else {
            receiver.marks().without_secret()
        }))
    }

    fn call_request(
        &self,
        id: ExprId,
        call: &MethodCall,
        receiver: &Value,
        given: &Value,
    ) -> Result<Request> {
        let schema = call
            .schema
            .as_ref()
            .ok_or_else(|| Fault::new("a method cannot be called without its schema"))?;
        let urn = option::urn(receiver).map_err(|fault| self.blame(call.receiver, fault))?;
        let arguments =
            self.arguments(given, &call.schema).map_err(|fault| self.blame(call.args, fault))?;
        let route = self.context.route(&urn).cloned().unwrap_or_default();
        let package = schema.member.token.split(':').next().unwrap_or_default();
        let request = CallRequest {
            token: schema.member.token.clone(),
            arguments: arguments.with("__self__", receiver.clone()),
            provider: option::provider(receiver)
                .ok()
                .or_else(|| route.providers.get(package).cloned()),
            version: route.version,
            plugin_download_url: route.plugin_download_url,
            package: self.scope.plan.plugin(Some(schema.package), &schema.member.token),
            position: self.context.position(self.scope.plan.program[id].span),
        };
        Ok(Request::Call(request.into()))
    }

    pub(super) fn resource_exists(&mut self, id: ExprId, arguments: &Arguments) -> Result<Value> {
        let all = unknown_from(arguments.values());
        if arguments.values().any(Value::is_unknown) || arguments.get(1)?.as_str() == Some("") {
            return Ok(all);
        }
        let answer = self.ask(id, all.marks(), |this| {
            let token = arguments.text(0)?;
            let state = |state: &Value| convert::arguments(&state.rounded().unmarked());
            let state = (arguments.0.len() > 2).then(|| arguments.read(2, state)).transpose();
            let request = ExistsRequest {
                package: this.scope.plan.plugin(None, &token),
                token,
                declaration: this.declaration(),
                id: arguments.text(1)?,
                state: state
                    .map_err(|fault| fault.concealed_if(all.is_secret()))?
                    .unwrap_or_default(),
                parent: Some(this.scope.urn.clone()),
            };
            Ok(Request::Exists(request.into()))
        });
        let redact = |fault: Fault| {
            let sent = Value::from(arguments.values().skip(1).cloned().collect::<Vec<_>>());
            fault.without_secrets_of(&if self.in_secret { sent.secret() } else { sent })
        };
        Ok(answer.map_err(redact)?.marked(all.marks()))
    }

    fn declaration(&self) -> SmolStr {
        self.scope.prefixed(&self.node.name.text)
    }

    /// The value given as a function's arguments, which is secret if it may be made from a secret's parts.
    fn given(&mut self, id: ExprId) -> Result<Value> {
        let value = self.evaluate(id)?;
        Ok(if self.in_secret { value.secret() } else { value })
    }

    fn arguments(&self, given: &Value, signature: &Signature) -> Result<Object> {
        given.check_size()?;
        let arguments = convert::arguments(&given.rounded())?;
        let Some((schema, function)) = self.context.member(self.scope.plan.program, signature)
        else {
            return Ok(arguments);
        };
        input::convert(schema, &arguments, &function.inputs).map_err(|mismatch| {
            mismatch.concealed_if(given.is_secret()).into_fault("the arguments")
        })
    }

    fn result(&self, returned: &Value, signature: &Signature) -> Value {
        match self.context.member(self.scope.plan.program, signature) {
            Some((schema, function)) => {
                Completer { schema, unknown: false }.result(returned, function)
            }
            None => returned.clone(),
        }
    }
}
