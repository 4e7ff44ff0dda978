//! `call`: methods of resources.

use std::sync::Arc;

use pcl_diagnostics::{Code, Diagnostic};
use pcl_schema::{Function, FunctionResult, Package, Resource};
use pcl_syntax as syntax;
use pcl_types::{SchemaObject, Shape, Ty, TyKind};

use super::Typed;
use crate::binder::Binder;
use crate::wording::{Quoted, list};
use crate::{Builtin, ExprId, ExprKind, MethodCall, Name, SchemaMember};

impl<'a> Binder<'a> {
    pub(super) fn bind_method_call(
        &mut self,
        [receiver, method, args]: [syntax::ExprId; 3],
    ) -> Typed {
        let receiver = self.bind_expr(receiver);
        let method = self.literal_argument(method, "the method of `call`");
        let args = self.bind_expr(args);
        let method = match method {
            Ok(method) => method,
            Err(ty) => return (ExprKind::Error([receiver, args].into()), ty),
        };
        let (schema, ty) = match self.find_method(receiver, &method) {
            Ok((package, function)) => {
                let id = self
                    .packages
                    .load(package.name(), &**self.types.loader())
                    .ok()
                    .map(|(id, _)| id);
                let ty = self.method_type(package, &function, args);
                (id.map(|package| SchemaMember { package, member: function }), ty)
            }
            Err(ty) => (None, ty),
        };
        (ExprKind::MethodCall(Box::new(MethodCall { receiver, method, schema, args })), ty)
    }

    /// The resource type of an argument that must be a single resource.
    pub(super) fn receiver(
        &mut self,
        builtin: Builtin,
        argument: ExprId,
        ty: Ty,
    ) -> Result<(&'a Arc<Package>, &'a Resource), Ty> {
        match self.types.kind(ty) {
            TyKind::Schema(SchemaObject { package, shape: Shape::Resource(resource) }) => {
                Ok((package, resource))
            }
            _ => Err(self.wrong_kind(builtin, "a single resource", argument, ty)),
        }
    }

    fn find_method(
        &mut self,
        receiver: ExprId,
        name: &Name,
    ) -> Result<(&'a Arc<Package>, Arc<Function>), Ty> {
        let (package, resource) = self.receiver(Builtin::Call, receiver, self[receiver].ty)?;
        let problem =
            match resource.method(&name.text).map_or(Ok(None), |method| package.method(method)) {
                Ok(Some(function)) => return Ok((package, function)),
                Ok(None) => self.unknown_method(resource, self[receiver].ty, name),
                Err(error) => self.load_failure(error.into(), name.span),
            };
        Err(self.report(problem))
    }

    fn unknown_method(&self, resource: &Resource, ty: Ty, name: &Name) -> Diagnostic {
        let methods = || resource.methods.iter().map(|method| method.name.as_str());
        let help = if resource.methods.is_empty() {
            "it has no methods".into()
        } else {
            format!("it has {}", list(methods(), "and"))
        };
        Diagnostic::new(
            Code::UnknownMethod,
            format!("`{}` has no method {}", self.types.brief(ty), Quoted(&name.text)),
        )
        .primary(name.span, "unknown method")
        .help(help)
        .suggest(name.span, self.reporter.closest(&name.text, methods()))
    }

    fn method_type(
        &mut self,
        package: &Arc<Package>,
        function: &Arc<Function>,
        args: ExprId,
    ) -> Ty {
        let inputs = self.types.schema_object(package, Shape::FunctionInputs(function.clone()));
        self.expect_arguments(args, inputs, function);
        let result = if function.result == FunctionResult::None {
            Ty::NONE
        } else {
            self.function_result(package, function)
        };
        self.lift_unless_all_fit(
            if function.result_is_plain { result } else { self.types.output(result) },
            &[(args, inputs)],
        )
    }
}
