//! A monitor that records every request, answers late, and fails where a name or a text says so.

use std::sync::Mutex;
use std::sync::atomic::{AtomicUsize, Ordering::SeqCst};
use std::task::Poll;

use pcl_eval::monitor::{
    CallRequest, Error, ExistsRequest, HookRequest, InvokeRequest, Monitor, ReadRequest,
    Registration, ResourceRequest, ResourceStatus,
};
use pcl_value::{Object, Resource, Urn, Value};

use crate::show_object;

#[derive(Default)]
pub(crate) struct Engine {
    events: Mutex<Vec<String>>,
    resources: Mutex<Vec<ResourceRequest>>,
    pub(crate) invokes: Mutex<Vec<InvokeRequest>>,
    pub(crate) calls: Mutex<Vec<CallRequest>>,
    hooks: Mutex<Vec<HookRequest>>,
    in_flight: AtomicUsize,
    pub(crate) most_in_flight: AtomicUsize,
}

impl Engine {
    pub(crate) fn events(&self) -> Vec<String> {
        self.events.lock().unwrap().clone()
    }

    /// What follows `kind` in each event of that kind.
    pub(crate) fn all(&self, kind: &str) -> Vec<String> {
        self.events()
            .iter()
            .filter_map(|event| Some(event.strip_prefix(kind)?.trim().to_owned()))
            .collect()
    }

    pub(crate) fn resource(&self, name: &str) -> ResourceRequest {
        self.resources
            .lock()
            .unwrap()
            .iter()
            .find(|request| request.name == name)
            .expect(name)
            .clone()
    }

    pub(crate) fn inputs(&self, name: &str) -> String {
        show_object(&self.resource(name).inputs)
    }

    pub(crate) fn dependencies(&self, name: &str) -> Vec<String> {
        self.resource(name).dependencies().iter().map(|urn| urn.name().to_owned()).collect()
    }

    /// Notes the event, and lets every other request start before answering.
    async fn handle(&self, event: String) {
        self.events.lock().unwrap().push(event);
        self.most_in_flight.fetch_max(self.in_flight.fetch_add(1, SeqCst) + 1, SeqCst);
        let mut waited = false;
        std::future::poll_fn(|context| {
            context.waker().wake_by_ref();
            if std::mem::replace(&mut waited, true) { Poll::Ready(()) } else { Poll::Pending }
        })
        .await;
        self.in_flight.fetch_sub(1, SeqCst);
    }

    async fn fire(&self, names: &[pcl_value::SmolStr], resource: &str) {
        let hooks = self.hooks.lock().unwrap().clone();
        for request in hooks.iter().filter(|request| names.contains(&request.name)) {
            let command = request.hook.command(Object::from_iter([("name", resource)])).await;
            let command = command.map(|command| (command.words.join(" "), command.secret));
            self.handle(format!("fire {} {command:?}", request.name)).await;
        }
    }

    fn answer(&self, request: ResourceRequest) -> Result<Registration, Error> {
        let urn = Urn::new(
            "dev",
            "project",
            request.options.parent.as_ref(),
            &request.token,
            &request.name,
        );
        let status = match request.name.as_str() {
            "refused" => return Err(Error::Failed("no room".into())),
            "repeated" => return Err(Error::Failed(repeat(&request.inputs))),
            "last" => return Err(Error::Stopped),
            "failed" => ResourceStatus::Failed,
            _ => ResourceStatus::Ready,
        };
        let twin = Resource::reference(
            "urn:pulumi:dev::project::acme:index/box:Box::twin".into(),
            Some("t".into()),
        );
        let outputs =
            request.inputs.map(|_, input| input.without_dependencies()).with("twin", twin);
        let id = Some(format!("{}-id", request.name).into());
        self.resources.lock().unwrap().push(request);
        Ok(Registration { urn, id, outputs, status })
    }
}

impl Monitor for Engine {
    async fn register_resource(&self, request: ResourceRequest) -> Result<Registration, Error> {
        self.fire(&request.options.hooks.before_create, &request.name).await;
        self.handle(format!("register {}", request.name)).await;
        self.answer(request)
    }

    async fn register_outputs(&self, urn: Urn, outputs: Object) -> Result<(), Error> {
        self.handle(format!("outputs {} {}", urn.name(), show_object(&outputs))).await;
        Ok(())
    }

    async fn read_resource(&self, request: ReadRequest) -> Result<Registration, Error> {
        self.handle(format!("read {} {}", request.resource.name, request.id)).await;
        let outputs =
            Object::from_iter([("open", Value::from(1)), ("shut", Value::from(2).secret())]);
        let registration = self.answer(request.resource)?;
        Ok(Registration { outputs: registration.outputs.with("outputs", outputs), ..registration })
    }

    async fn resource_state(&self, urn: Urn) -> Result<Object, Error> {
        Ok(Object::from_iter([
            ("label", Value::from(urn.name())),
            ("twin", Resource::reference(urn, None).into()),
        ]))
    }

    async fn resource_exists(&self, request: ExistsRequest) -> Result<Option<bool>, Error> {
        self.handle(format!(
            "exists {} {} {}",
            request.token,
            request.id,
            show_object(&request.state)
        ))
        .await;
        Ok(Some(request.id == "there"))
    }

    async fn invoke(&self, request: InvokeRequest) -> Result<Option<Object>, Error> {
        self.handle(format!("invoke {}", show_object(&request.arguments))).await;
        self.invokes.lock().unwrap().push(request.clone());
        match request.arguments.get("text").and_then(Value::as_str) {
            Some("fail") => Err(Error::Failed("no echo".into())),
            Some(text) if text.starts_with("repeat") => {
                Err(Error::Failed(repeat(&request.arguments)))
            }
            _ => Ok(Some(request.arguments)),
        }
    }

    async fn call(&self, request: CallRequest) -> Result<Option<Object>, Error> {
        self.calls.lock().unwrap().push(request.clone());
        Ok(Some(request.arguments))
    }

    async fn register_hook(&self, request: HookRequest) -> Result<(), Error> {
        self.handle(format!("hook {} {:?}", request.name, request.kind)).await;
        self.hooks.lock().unwrap().push(request);
        Ok(())
    }

    async fn require_version(&self, range: String) -> Result<(), Error> {
        self.handle(format!("version {range}")).await;
        if range == "<1" { Err(Error::Failed("the engine is too new".into())) } else { Ok(()) }
    }

    async fn finish(&self) -> Result<(), Error> {
        self.handle("finish".into()).await;
        self.fire(&["onExit".into()], "gone").await;
        Ok(())
    }
}

/// The complaint of a provider that quotes all that it was sent.
fn repeat(sent: &Object) -> String {
    format!("bad {}", Value::from(sent.clone()).unmarked())
}
