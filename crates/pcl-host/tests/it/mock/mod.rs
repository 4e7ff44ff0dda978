//! The real binary beside a mock engine.

mod engine;

use std::process::Stdio;
use std::sync::{Arc, MutexGuard};
use std::time::Duration;

pub(crate) use engine::{Behaviour, Record, SCHEMA};
use pcl_host::grpc::{Client, Listener, Message, Status};
use pcl_host::proto::language::{RUN, RunRequest, RunResponse};
use pcl_host::proto::{Method, Struct};
use pcl_value::wire;
use tokio::io::{AsyncBufReadExt, BufReader};
use tokio::process::{Child, Command};
use tokio::task::JoinHandle;
use tokio_util::sync::CancellationToken;

use crate::sandbox::Sandbox;

pub(crate) struct Session {
    /// The one address of the mock's engine, loader and monitor.
    pub address: String,
    pub host: Client,
    pub process: Child,
    pub engine_task: JoinHandle<std::io::Result<()>>,
    pub engine: Arc<engine::Engine>,
}

impl Session {
    pub(crate) async fn start() -> Self {
        Self::with(Behaviour::default()).await
    }

    pub(crate) async fn with(behaviour: Behaviour) -> Self {
        let listener = Listener::open().unwrap();
        let address = listener.address().to_string();
        let engine = Arc::new(engine::Engine::new(behaviour));
        let engine_task =
            tokio::spawn(listener.serve(engine.clone().router(), CancellationToken::new()));
        let mut command = Command::new(env!("CARGO_BIN_EXE_pulumi-language-pcl"));
        command.args(["--logtostderr", "-v=3", &address]).stdout(Stdio::piped()).kill_on_drop(true);
        let mut process = command.spawn().unwrap();
        let mut port = String::new();
        BufReader::new(process.stdout.take().unwrap()).read_line(&mut port).await.unwrap();
        Self { address, host: client_of(&port), process, engine_task, engine }
    }

    pub(crate) async fn call<Q: Message, R: Message>(&self, method: Method<Q, R>, request: Q) -> R {
        self.host.call(method, request).await.unwrap()
    }

    /// The status with which the host refuses a call.
    pub(crate) async fn refusal<Q: Message, R: Message>(
        &self,
        method: Method<Q, R>,
        request: Q,
    ) -> Status {
        self.host.call(method, request).await.err().expect("the call is refused")
    }

    pub(crate) fn run_request(&self, project: &Sandbox) -> RunRequest {
        RunRequest {
            project: "shop".into(),
            stack: "dev".into(),
            organization: "acme".into(),
            pwd: project.field(""),
            parallel: 8,
            monitor_address: self.address.clone(),
            loader_target: self.address.clone(),
            info: project.info(),
            ..RunRequest::default()
        }
    }

    pub(crate) async fn run(&self, project: &Sandbox) -> RunResponse {
        self.call(RUN, self.run_request(project)).await
    }

    pub(crate) fn record(&self) -> MutexGuard<'_, Record> {
        self.engine.record()
    }

    pub(crate) async fn ends_cleanly(&mut self) -> bool {
        let ended = tokio::time::timeout(Duration::from_secs(60), self.process.wait()).await;
        ended.expect("the host ends").unwrap().success()
    }
}

/// A client of the server that printed `line`.
pub(crate) fn client_of(line: &str) -> Client {
    let port: u16 = line.strip_suffix('\n').unwrap().parse().unwrap();
    Client::new(&format!("127.0.0.1:{port}")).unwrap()
}

/// Wire data as a program would write it, with secrets masked.
pub(crate) fn shown(fields: &Option<Struct>) -> String {
    wire::Message::from_struct(fields.clone().unwrap()).unwrap().decode().unwrap().to_string()
}

pub(crate) fn fields(json: &str) -> Option<Struct> {
    Some(wire::Message::from_json(json).unwrap().to_struct().unwrap())
}
