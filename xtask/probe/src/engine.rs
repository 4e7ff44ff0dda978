//! A deployment against an engine on loopback that answers at once, with each resource's inputs.

use std::io::{BufRead, BufReader};
use std::path::Path;
use std::process::{Child, Command, Stdio};
use std::sync::Arc;
use std::{env, fs};

use anyhow::{Context, Result, ensure};
use pcl_host::grpc::{Client, Listener, Router};
use pcl_host::proto::language::{ProgramInfo, RUN, RunRequest};
use pcl_host::proto::{engine, loader, monitor};
use tokio_util::sync::CancellationToken;

pub(crate) fn deploy(host: &Path, schema: &Path) -> Result<()> {
    let runtime = tokio::runtime::Builder::new_current_thread().enable_all().build()?;
    let _context = runtime.enter();
    let listener = Listener::open()?;
    let address = listener.address().to_string();
    let mut process = Command::new(host).arg(&address).stdout(Stdio::piped()).spawn()?;
    let deployed = runtime.block_on(async {
        tokio::spawn(listener.serve(router(fs::read(schema)?), CancellationToken::new()));
        run(&mut process, address).await
    });
    process.kill()?;
    process.wait()?;
    deployed
}

async fn run(host: &mut Child, engine: String) -> Result<()> {
    let mut port = String::new();
    BufReader::new(host.stdout.as_mut().context("no pipe")?).read_line(&mut port)?;
    let directory = env::current_dir()?.display().to_string();
    let request = RunRequest {
        project: "bench".into(),
        stack: "dev".into(),
        parallel: 8,
        monitor_address: engine.clone(),
        loader_target: engine,
        info: Some(ProgramInfo {
            root_directory: directory.clone(),
            program_directory: directory,
            entry_point: ".".into(),
            options: None,
        }),
        ..RunRequest::default()
    };
    let response = Client::new(&format!("127.0.0.1:{}", port.trim()))?.call(RUN, request).await?;
    ensure!(!response.bail && response.error.is_empty(), "the run failed: {}", response.error);
    Ok(())
}

fn router(schema: Vec<u8>) -> Router<Vec<u8>> {
    Router::new(Arc::new(schema))
        .unary(engine::LOG, async |_, entry| {
            eprintln!("{}", entry.message);
            Ok(())
        })
        .unary(loader::GET_SCHEMA, async |schema, _| {
            Ok(loader::GetSchemaResponse { schema: schema.to_vec().into() })
        })
        .unary(monitor::GET_DEPLOYMENT_INFO, async |_, ()| {
            let features = (0..=monitor::Feature::CallOutputValues.into()).collect();
            Ok(monitor::DeploymentInfo { features })
        })
        .unary(monitor::REGISTER_RESOURCE, async |_, request| {
            Ok(monitor::RegisterResponse {
                urn: format!("urn:pulumi:dev::bench::{}::{}", request.token, request.name),
                id: if request.custom { request.name } else { String::new() },
                object: request.object,
                ..Default::default()
            })
        })
        .unary(monitor::REGISTER_OUTPUTS, async |_, _| Ok(()))
}
