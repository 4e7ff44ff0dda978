//! An engine that echoes inputs and records what it is asked.
//!
//! Resources named `refused`, `stopped`, `abandoned` and `endless` fare as their names say.

use std::collections::HashMap;
use std::sync::{Arc, Mutex, MutexGuard};

use pcl_host::grpc::{Client, Router, Status};
use pcl_host::proto::monitor::{self, Feature, RegisterRequest, RegisterResponse};
use pcl_host::proto::{CheckFailure, callbacks, engine, loader};
use pcl_value::{Object, Urn, Value, wire};
use prost::Message;
use tokio::sync::{Barrier, Notify};

pub(crate) const SCHEMA: &str = r##"{
  "name": "acme", "version": "1.2.0",
  "resources": {"acme:index:Box": {
    "inputProperties": {"label": {"type": "string"}, "data": {"$ref": "pulumi.json#/Any"}},
    "properties": {"label": {"type": "string"}, "data": {"$ref": "pulumi.json#/Any"}},
    "required": ["label"],
    "stateInputs": {"properties": {"label": {"type": "string"}}}
  }, "acme:index:Shelf": {
    "isComponent": true,
    "inputProperties": {"box": {"$ref": "#/resources/acme:index:Box"}, "label": {"type": "string"}},
    "methods": {"swap": "acme:index:Shelf/swap"}
  }},
  "functions": {"acme:index:Shelf/swap": {
    "inputs": {"properties": {
      "__self__": {"$ref": "#/resources/acme:index:Shelf"}, "left": {"type": "string"}, "right": {"type": "string"}
    }},
    "outputs": {"properties": {"left": {"type": "string"}, "right": {"type": "string"}}}
  }, "acme:index:echo": {
    "inputs": {"properties": {"text": {"type": "string"}, "spare": {"type": "string"}}},
    "outputs": {"properties": {"text": {"type": "string"}}, "required": ["text"]}
  }}
}"##;

const PARTS: &str = r#"{"name": "parts", "version": "1.0.0", "types": {
  "parts:index:Part": {"type": "object", "properties": {"size": {"type": "string"}}}
}}"#;

pub(crate) struct Behaviour {
    /// If set, the monitor has no `GetDeploymentInfo` and supports only these features.
    pub only_features: Option<&'static [&'static str]>,
    /// How many custom resources must be under way before any is answered.
    pub batch: usize,
    pub schema: String,
}

impl Default for Behaviour {
    fn default() -> Self {
        Self { only_features: None, batch: 1, schema: SCHEMA.into() }
    }
}

#[derive(Default)]
pub(crate) struct Record {
    pub log: Vec<String>,
    pub schemas: Vec<loader::GetSchemaRequest>,
    pub packages: Vec<monitor::RegisterPackageRequest>,
    pub resources: Vec<RegisterRequest>,
    pub outputs: Vec<monitor::RegisterOutputsRequest>,
    pub hooks: HashMap<String, callbacks::Callback>,
    pub calls: Vec<monitor::CallRequest>,
    pub hook_errors: Vec<String>,
    pub under_way: usize,
    pub most_under_way: usize,
    pub finished: bool,
}

impl Record {
    pub(crate) fn names(&self) -> Vec<&str> {
        self.resources.iter().map(|resource| resource.name.as_str()).collect()
    }

    pub(crate) fn resource(&self, name: &str) -> &RegisterRequest {
        self.resources.iter().find(|resource| resource.name == name).expect(name)
    }
}

pub(crate) struct Engine {
    behaviour: Behaviour,
    batch: Barrier,
    record: Mutex<Record>,
    /// Notified when `endless` is registered.
    pub stuck: Notify,
}

impl Engine {
    pub(crate) fn new(behaviour: Behaviour) -> Self {
        Self {
            batch: Barrier::new(behaviour.batch),
            behaviour,
            record: Mutex::default(),
            stuck: Notify::new(),
        }
    }

    pub(crate) fn record(&self) -> MutexGuard<'_, Record> {
        self.record.lock().unwrap()
    }

    fn note(&self, change: impl FnOnce(&mut Record)) -> Result<(), Status> {
        change(&mut self.record());
        Ok(())
    }

    pub(crate) fn router(self: Arc<Self>) -> Router<Self> {
        Router::new(self)
            .unary(engine::LOG, async |it, entry| {
                it.note(|record| {
                    record.log.push(format!("{:?}: {}", entry.severity(), entry.message))
                })
            })
            .unary(engine::REQUIRE_VERSION, async |_, request| match request.range.as_str() {
                ">=3.0.0" => Ok(()),
                range => Err(Status::unknown(format!("3.1.0 is not {range}"))),
            })
            .unary(loader::GET_SCHEMA, Self::schema)
            .unary(monitor::GET_DEPLOYMENT_INFO, async |it, ()| match it.behaviour.only_features {
                Some(_) => Err(Status::unimplemented("")),
                None => Ok(monitor::DeploymentInfo {
                    features: (0..=Feature::CallOutputValues.into()).collect(),
                }),
            })
            .unary(monitor::SUPPORTS_FEATURE, async |it, request| {
                let has_support = it.behaviour.only_features.unwrap().contains(&&*request.id);
                Ok(monitor::FeatureResponse { has_support })
            })
            .unary(monitor::REGISTER_PACKAGE, async |it, request| {
                it.record().packages.push(request);
                Ok(monitor::RegisterPackageResponse { reference: "package-1".into() })
            })
            .unary(monitor::REGISTER_RESOURCE, Self::register)
            .unary(monitor::REGISTER_OUTPUTS, async |it, request| {
                it.note(|record| record.outputs.push(request))
            })
            .unary(monitor::READ_RESOURCE, async |_, request| {
                let urn = Urn::new("dev", "shop", None, &request.token, &request.name).to_string();
                Ok(monitor::ReadResponse {
                    urn,
                    properties: request.properties,
                    ..Default::default()
                })
            })
            .unary(monitor::INVOKE, async |_, request| {
                if request.token == "pulumi:pulumi:getResource" {
                    let state =
                        Value::from(Object::from_iter([("label", Value::from("kept"))])).secret();
                    let result = Object::from_iter([("state", state)]).into();
                    let result =
                        wire::encode(&result, wire::Options::ALL).unwrap().to_struct().ok();
                    return Ok(monitor::InvokeResponse { result, ..Default::default() });
                }
                let is_empty = request.args.as_ref().unwrap().fields.is_empty();
                let failure = CheckFailure { property: "text".into(), reason: "is missing".into() };
                let failures = is_empty.then_some(failure).into_iter().collect();
                Ok(monitor::InvokeResponse { result: request.args, failures, unknown: false })
            })
            .unary(monitor::CALL, async |it, request| {
                it.record().calls.push(request.clone());
                Ok(monitor::CallResponse { result: request.args, ..Default::default() })
            })
            .unary(monitor::REGISTER_RESOURCE_HOOK, async |it, request| {
                it.note(|record| _ = record.hooks.insert(request.name, request.callback.unwrap()))
            })
            .unary(monitor::SIGNAL_AND_WAIT, async |it, ()| {
                it.note(|record| record.finished = true)
            })
    }

    async fn schema(
        self: Arc<Self>,
        request: loader::GetSchemaRequest,
    ) -> Result<loader::GetSchemaResponse, Status> {
        let name =
            request.parameterization.as_ref().map_or(&request.package, |it| &it.name).clone();
        self.record().schemas.push(request);
        match name.as_str() {
            "acme" => {
                Ok(loader::GetSchemaResponse { schema: self.behaviour.schema.clone().into() })
            }
            "parts" => Ok(loader::GetSchemaResponse { schema: PARTS.into() }),
            _ => Err(Status::unknown(format!("no plugin {name}"))),
        }
    }

    async fn register(
        self: Arc<Self>,
        request: RegisterRequest,
    ) -> Result<RegisterResponse, Status> {
        self.record().resources.push(request.clone());
        match request.name.as_str() {
            "refused" => return Err(Status::unknown("quota exceeded")),
            "stopped" => return Err(Status::unavailable("no more steps")),
            "abandoned" => return Err(Status::unknown("resource monitor shut down")),
            "endless" => {
                self.stuck.notify_one();
                std::future::pending().await
            }
            _ if request.custom => self.wait_for_batch().await,
            _ => {}
        }
        for hook in request.hooks.iter().flat_map(|hooks| &hooks.after_create) {
            self.fire(hook, &request).await;
        }
        let parent = Some(Urn::from(request.parent)).filter(|urn| !urn.as_str().is_empty());
        Ok(RegisterResponse {
            urn: Urn::new("dev", "shop", parent.as_ref(), &request.token, &request.name)
                .to_string(),
            id: if request.custom { format!("{}-id", request.name) } else { String::new() },
            object: request.object,
            ..RegisterResponse::default()
        })
    }

    async fn wait_for_batch(&self) {
        {
            let mut record = self.record();
            record.under_way += 1;
            record.most_under_way = record.most_under_way.max(record.under_way);
        }
        self.batch.wait().await;
        tokio::task::yield_now().await;
        self.record().under_way -= 1;
    }

    pub(crate) async fn fire(&self, hook: &str, resource: &RegisterRequest) {
        let callback = self.record().hooks[hook].clone();
        let event = callbacks::HookRequest {
            name: resource.name.clone(),
            new_inputs: resource.object.clone(),
            ..Default::default()
        };
        let request =
            callbacks::InvokeRequest { token: callback.token, request: event.encode_to_vec() };
        let answer = Client::new(&callback.target).unwrap().call(callbacks::INVOKE, request).await;
        let Ok(answer) = answer else { return };
        self.record()
            .hook_errors
            .push(callbacks::HookResponse::decode(&*answer.response).unwrap().error);
    }
}
