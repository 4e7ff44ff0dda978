//! `RunPlugin`: serves a directory of components as a provider, on a port of its own.

mod library;
mod provider;
mod schema;

use std::sync::Arc;

use futures_util::{Stream, StreamExt, stream};

use crate::grpc::{Listener, Status};
use crate::host::Host;
use crate::proto::language::{RunPluginRequest, RunPluginResponse};
use library::Library;
pub(crate) use library::{component_directories, is_plugin};
use provider::Provider;

/// What a plugin's process would give: its port as a line of output, and in the end its exit code.
///
/// The provider stops when it or the host is cancelled, and when the stream is dropped.
pub(crate) fn run(
    host: Arc<Host>,
    request: RunPluginRequest,
) -> Result<impl Stream<Item = RunPluginResponse> + use<>, Status> {
    if !matches!(request.kind.as_str(), "resource" | "") {
        let message =
            format!("PCL can implement a provider of components, but no {} plugin", request.kind);
        return Err(Status::invalid_argument(message));
    }
    let stop = host.stop.child_token();
    let provider = Provider::new(&request, host.engine()?, stop.clone())?;
    let listener = Listener::open()?;
    let port = format!("{}\n", listener.address().port()).into_bytes();
    let served = tokio::spawn(listener.serve(provider.router(), stop.clone()));
    let guard = stop.drop_guard();
    let ending = async move {
        let _stops_if_dropped = guard;
        stream::iter(last_words(served.await.unwrap_or_else(|panic| Err(panic.into()))))
    };
    let started = RunPluginResponse { stdout: Some(port), ..RunPluginResponse::default() };
    Ok(stream::iter([started]).chain(stream::once(ending).flatten()))
}

fn last_words(served: std::io::Result<()>) -> Vec<RunPluginResponse> {
    let exit = |code| RunPluginResponse { exit_code: Some(code), ..RunPluginResponse::default() };
    let Err(error) = served else { return vec![exit(0)] };
    let stderr = Some(format!("error: {error}\n").into_bytes());
    vec![RunPluginResponse { stderr, ..RunPluginResponse::default() }, exit(1)]
}
