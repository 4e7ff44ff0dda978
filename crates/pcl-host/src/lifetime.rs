//! Starting, and ending when told to, when interrupted or when the engine is gone.

use std::io::{self, Write};
use std::sync::Arc;
use std::time::Duration;

use tokio::net::TcpStream;
use tokio::time::sleep;

use crate::grpc::Listener;
use crate::host::Host;

/// How often the engine is looked for.
const PROBE_INTERVAL: Duration = Duration::from_millis(500);

/// How long the last answers may take to leave.
const GRACE: Duration = Duration::from_secs(1);

/// Serves Pulumi's `LanguageRuntime` on loopback, and prints the port as a line of output.
///
/// Without `engine`, the address of the engine must arrive in a handshake.
pub async fn serve(engine: Option<String>) -> io::Result<()> {
    let host = Arc::new(Host::default());
    if let Some(address) = engine {
        host.meet(address).map_err(|status| io::Error::other(status.message()))?;
    }
    let interrupted = interruption()?;
    let listener = Listener::open()?;
    writeln!(io::stdout(), "{}", listener.address().port())?;
    let end = async {
        tokio::select! {
            () = host.stop.cancelled() => {}
            () = interrupted => {}
            () = engine_death(&host) => {}
        }
        host.stop.cancel();
        sleep(GRACE).await;
    };
    tokio::select! {
        served = listener.serve(host.clone().router(), host.stop.clone()) => served,
        () = end => Ok(()),
    }
}

/// Ends when an engine that took connections refuses them.
async fn engine_death(host: &Host) {
    let mut reached = false;
    loop {
        if let Ok(engine) = host.engine() {
            match TcpStream::connect(engine.address()).await {
                Ok(_) => reached = true,
                Err(error) if reached && error.kind() == io::ErrorKind::ConnectionRefused => return,
                Err(_) => {}
            }
        }
        sleep(PROBE_INTERVAL).await;
    }
}

/// Takes over the signals that ask a process to end, and yields when one arrives.
#[cfg(unix)]
fn interruption() -> io::Result<impl Future<Output = ()>> {
    use tokio::signal::unix::{SignalKind, signal};

    let mut interrupt = signal(SignalKind::interrupt())?;
    let mut terminate = signal(SignalKind::terminate())?;
    Ok(async move {
        tokio::select! {
            _ = interrupt.recv() => {}
            _ = terminate.recv() => {}
        }
    })
}

#[cfg(windows)]
fn interruption() -> io::Result<impl Future<Output = ()>> {
    let mut interrupt = tokio::signal::windows::ctrl_break()?;
    Ok(async move {
        interrupt.recv().await;
    })
}
