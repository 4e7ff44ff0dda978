//! Functions of providers and methods of resources. Both always yield an `Output` here.

use pcl::lowered::{ExprId, ExprKind, Invoke, Key, MethodCall};
use pcl::schema::{Function, FunctionResult};

use super::{Place, Writer};
use crate::code::{Code, Item};
use crate::names::uncapitalized;

impl<'a> Writer<'a> {
    pub(super) fn invoke(&mut self, invoke: &Invoke) -> Code<'a> {
        let function = invoke.schema.as_ref().map(|schema| &*schema.member);
        let has_output_form =
            function.is_none_or(|function| function.result != FunctionResult::None);
        let spell = |name: &str| uncapitalized(name) + if has_output_form { "Output" } else { "" };
        let token = function.map_or(&invoke.token, |function| &function.token);
        let callee = self.sdk_path(self.package_of(invoke.schema.as_ref()), token, "", spell);
        let options = self.invoke_options(invoke.options);
        let args = match function {
            Some(function) if function.inputs.is_empty() => Vec::new(),
            Some(function) if !function.multi_argument_inputs.is_empty() => {
                self.positional(invoke.args, function, options.is_some())
            }
            _ => vec![self.arguments(invoke.args)],
        };
        let call = self.js.name(callee).call(args.into_iter().chain(options));
        if has_output_form { call } else { self.call_pulumi("output", [call]) }
    }

    pub(super) fn method_call(&mut self, call: &MethodCall) -> Code<'a> {
        let function = call.schema.as_ref().map(|schema| &*schema.member);
        let takes_args = function
            .is_none_or(|function| function.inputs.iter().any(|input| input.name != "__self__"));
        let receiver = self.operand(call.receiver);
        let result = receiver
            .method(&uncapitalized(&call.method), takes_args.then(|| self.arguments(call.args)));
        let is_output = function.is_none_or(|function| {
            !function.result_is_plain && function.result != FunctionResult::None
        });
        if is_output { result } else { self.call_pulumi("output", [result]) }
    }

    fn arguments(&mut self, args: ExprId) -> Code<'a> {
        match self.program[args].kind {
            ExprKind::Null => self.js.object(Vec::new(), false),
            _ => self.within(Place { is_sent: true, ..self.place }, |this| this.value(args)),
        }
    }

    /// The inputs one by one. Unless `pads`, absent ones at the end are left out.
    fn positional(&mut self, args: ExprId, function: &Function, pads: bool) -> Vec<Code<'a>> {
        let program = self.program;
        let mut argument = |name: &str| match &program[args].kind {
            ExprKind::Object(entries) => {
                let entry = entries
                    .iter()
                    .find(|entry| matches!(&entry.key, Key::Name(key) if key == name))?;
                Some(self.operand(entry.value))
            }
            _ => Some(self.operand(args).member(name)),
        };
        let mut args: Vec<_> =
            function.multi_argument_inputs.iter().map(|name| argument(name)).collect();
        while !pads && args.pop_if(|last| last.is_none()).is_some() {}
        args.into_iter().map(|arg| arg.unwrap_or_else(|| self.js.name("undefined"))).collect()
    }

    fn invoke_options(&mut self, options: Option<ExprId>) -> Option<Code<'a>> {
        let (mut items, mut has_parent) = (Vec::<Item<'a>>::new(), false);
        match options.map(|options| (options, &self.program[options].kind)) {
            None | Some((_, ExprKind::Null)) => {}
            Some((_, ExprKind::Object(entries))) => {
                for entry in entries {
                    let Key::Name(name) = &entry.key else { continue };
                    has_parent |= name == "parent";
                    items.extend(
                        self.invoke_option(name, entry.value)
                            .map(|(name, value)| self.js.entry(name, value).into()),
                    );
                }
            }
            Some((options, _)) => items.push(self.js.spread(self.operand(options)).doc.into()),
        }
        if !has_parent {
            items.splice(..0, self.default_parent());
        }
        self.js.options(items)
    }

    fn invoke_option<'n>(&mut self, name: &'n str, value: ExprId) -> Option<(&'n str, Code<'a>)> {
        match name {
            "provider" | "parent" | "version" => Some((name, self.operand(value))),
            "pluginDownloadUrl" => Some(("pluginDownloadURL", self.operand(value))),
            "dependsOn" => Some((name, self.resources(value))),
            _ => None,
        }
    }
}
