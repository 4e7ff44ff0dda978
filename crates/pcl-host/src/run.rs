//! `Run`: checks a program, and only if it has no errors evaluates it against the engine.

use std::collections::{BTreeMap, HashSet};
use std::sync::Arc;

use pcl::diagnostics::{Code, Diagnostic};
use pcl::program::Program;
use pcl_eval::{Evaluator, Settings};
use pcl_value::{SmolStr, Value};

use crate::grpc::{Status, unblock};
use crate::host::Host;
use crate::loader::EngineLoader;
use crate::monitor::{EngineMonitor, Workplace};
use crate::program::{Location, absolute};
use crate::proto::language::{RunRequest, RunResponse};
use crate::report::Reporter;
use crate::{check, packages};

/// Any answer but an empty response keeps the engine from deleting what was not registered.
///
/// A mistake in the program is logged and answered with `bail`; a failure of the host is a status.
pub(crate) async fn run(host: Arc<Host>, request: RunRequest) -> Result<RunResponse, Status> {
    let cancelled = || Ok(RunResponse { error: "the run was cancelled".into(), bail: false });
    host.stop.run_until_cancelled(deploy(&host, request)).await.unwrap_or_else(cancelled)
}

async fn deploy(host: &Host, request: RunRequest) -> Result<RunResponse, Status> {
    let location = Location::new(request.info.as_ref())?;
    let settings = settings(&request, &location)?;
    let engine = host.engine()?;
    let reporter = Reporter { engine: &engine, base: &location.root };

    let (place, loader) = (location.clone(), EngineLoader::new(&request.loader_target)?);
    let check = move || {
        let loader = loader.with_defaults(packages::described(&place.directory));
        check::program(&place.directory, check::project(&place)?, Arc::new(loader))
    };
    let checked = match unblock(|| Ok(check())).await? {
        Ok(checked) => checked,
        Err(error) => return Ok(failure(Err(error.to_string()))),
    };
    let logged = reporter.log(&checked, checked.diagnostics()).await;
    if checked.has_errors() {
        return Ok(failure(logged));
    }

    let workplace =
        Workplace { directory: settings.working_directory.clone(), environment: Vec::new() };
    let monitor =
        EngineMonitor::connect(&request.monitor_address, engine.clone(), workplace).await?;
    let mut outcome = Evaluator::new(&checked, settings.clone()).run(&monitor).await;
    for diagnostic in outcome.diagnostics.iter_mut().filter(|it| it.code == Code::MissingConfig) {
        advise_on_config(diagnostic, checked.root(), &settings);
    }
    let logged = reporter.log(&checked, &outcome.diagnostics).await;
    Ok(match outcome.status {
        pcl_eval::Status::Succeeded => RunResponse::default(),
        pcl_eval::Status::Failed | pcl_eval::Status::AlreadyReported => failure(logged),
    })
}

/// Says how to set each missing key, in the words by which Pulumi's tools know this error.
fn advise_on_config(missing: &mut Diagnostic, program: &Program, settings: &Settings) {
    let parts = [&*settings.organization, &settings.project, &settings.stack];
    let stack = if settings.organization.is_empty() { parts[2].into() } else { parts.join("/") };
    for (node, config) in program.configs() {
        let key = settings.config_key(&node.logical_name);
        if config.is_required() && !settings.config.contains_key(&key) {
            let flag = if config.secret { "--secret " } else { "" };
            missing.notes.push(format!(
                "Missing required configuration variable '{key}': \
                 run `pulumi config set {flag}{key} <value> --stack {stack}`"
            ));
        }
    }
}

/// The answer for a program that failed. What the log did not take goes in the answer itself.
fn failure(logged: Result<(), String>) -> RunResponse {
    match logged {
        Ok(()) => RunResponse { error: String::new(), bail: true },
        Err(error) => RunResponse { error, bail: false },
    }
}

fn settings(request: &RunRequest, location: &Location) -> Result<Settings, Status> {
    Ok(Settings {
        project: request.project.as_str().into(),
        stack: request.stack.as_str().into(),
        organization: request.organization.as_str().into(),
        working_directory: match request.pwd.as_str() {
            "" => location.directory.clone(),
            pwd => absolute("working directory", pwd)?,
        },
        root_directory: location.root.clone(),
        config: config(request),
        preview: request.dry_run,
        parallelism: window(request.parallel),
    })
}

fn config(request: &RunRequest) -> BTreeMap<SmolStr, Value> {
    let secret: HashSet<_> = request.config_secret_keys.iter().collect();
    let entry = |(key, text): (&String, &String)| {
        let value = Value::from(text.as_str());
        (key.into(), if secret.contains(key) { value.secret() } else { value })
    };
    request.config.iter().map(entry).collect()
}

/// How many requests to keep in flight: twice the engine's parallelism, so that it has the next
/// step at hand whenever one ends, or one at a time if it is serial.
pub(crate) fn window(parallel: i32) -> usize {
    match usize::try_from(parallel) {
        Ok(parallel @ 2..) => parallel.saturating_mul(2),
        _ => 1,
    }
}
