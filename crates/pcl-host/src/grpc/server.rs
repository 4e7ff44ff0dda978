//! Offering a service.

use std::collections::HashMap;
use std::convert::Infallible;
use std::io;
use std::net::{Ipv4Addr, SocketAddr};
use std::sync::Arc;

use futures_util::future::{BoxFuture, FutureExt, TryFutureExt, ready};
use futures_util::{Stream, StreamExt};
use tokio_util::sync::CancellationToken;
use tonic::body::Body;
use tonic::server::Grpc;
use tonic::transport::Server;
use tonic::transport::server::TcpIncoming;
use tonic::{Request, Response, Status};
use tonic_prost::ProstCodec;
use tower::service_fn;

use super::{MAX_MESSAGE_BYTES, Message, WINDOW_BYTES};
use crate::proto::Method;

type Reply = BoxFuture<'static, http::Response<Body>>;
type Route<State> = Box<dyn Fn(Arc<State>, http::Request<Body>) -> Reply + Send + Sync>;

/// The handlers of a server, which share a `State`. Any other method is `Unimplemented`.
pub struct Router<State> {
    state: Arc<State>,
    routes: HashMap<&'static str, Route<State>>,
}

impl<State: Send + Sync + 'static> Router<State> {
    /// A router with no handlers yet.
    pub fn new(state: Arc<State>) -> Self {
        Self { state, routes: HashMap::new() }
    }

    /// Handles a method that gives one response. The future is dropped if the caller gives up.
    #[must_use]
    pub fn unary<Q: Message, R: Message, F>(
        self,
        method: Method<Q, R>,
        handler: impl Fn(Arc<State>, Q) -> F + Copy + Send + Sync + 'static,
    ) -> Self
    where
        F: Future<Output = Result<R, Status>> + Send + 'static,
    {
        self.route(method.path, move |state, request| {
            let service = service_fn(move |request: Request<Q>| {
                handler(state.clone(), request.into_inner()).map_ok(Response::new)
            });
            async move { grpc().unary(service, request).await }.boxed()
        })
    }

    /// Handles a method that gives one response on a thread where it may block.
    #[must_use]
    pub(crate) fn blocking<Q: Message, R: Message>(
        self,
        method: Method<Q, R>,
        handler: fn(Q) -> Result<R, Status>,
    ) -> Self {
        self.unary(method, move |_, request| unblock(move || handler(request)))
    }

    /// Handles a method that gives a stream, which is dropped if the caller gives up.
    #[must_use]
    pub(crate) fn streaming<Q: Message, R: Message, S>(
        self,
        method: Method<Q, R>,
        handler: impl Fn(Arc<State>, Q) -> Result<S, Status> + Copy + Send + Sync + 'static,
    ) -> Self
    where
        S: Stream<Item = R> + Send + 'static,
    {
        self.route(method.path, move |state, request| {
            let service = service_fn(move |request: Request<Q>| {
                let stream = handler(state.clone(), request.into_inner());
                ready(stream.map(|stream| Response::new(stream.map(Ok).boxed())))
            });
            async move { grpc().server_streaming(service, request).await }.boxed()
        })
    }

    fn route(
        mut self,
        path: &'static str,
        route: impl Fn(Arc<State>, http::Request<Body>) -> Reply + Send + Sync + 'static,
    ) -> Self {
        self.routes.insert(path, Box::new(route));
        self
    }

    fn answer(&self, request: http::Request<Body>) -> Reply {
        let path = request.uri().path();
        match self.routes.get(path) {
            Some(route) => route(self.state.clone(), request),
            None => ready(Status::unimplemented(format!("no method {path}")).into_http()).boxed(),
        }
    }
}

fn grpc<R: Message, Q: Message>() -> Grpc<ProstCodec<R, Q>> {
    Grpc::new(ProstCodec::default()).max_decoding_message_size(MAX_MESSAGE_BYTES)
}

/// Runs `work` on a thread where it may block.
pub(crate) async fn unblock<T: Send + 'static>(
    work: impl FnOnce() -> Result<T, Status> + Send + 'static,
) -> Result<T, Status> {
    tokio::task::spawn_blocking(work).await.map_err(|error| Status::internal(error.to_string()))?
}

/// An open port on the loopback interface.
pub struct Listener {
    incoming: TcpIncoming,
    address: SocketAddr,
}

impl Listener {
    /// Opens a port that the system chooses.
    pub fn open() -> io::Result<Self> {
        let incoming = TcpIncoming::bind((Ipv4Addr::LOCALHOST, 0).into())?.with_nodelay(Some(true));
        Ok(Self { address: incoming.local_addr()?, incoming })
    }

    /// Where it listens.
    pub fn address(&self) -> SocketAddr {
        self.address
    }

    /// Serves until `stop` is cancelled and the calls under way have been answered.
    pub async fn serve<State: Send + Sync + 'static>(
        self,
        router: Router<State>,
        stop: CancellationToken,
    ) -> io::Result<()> {
        let router = Arc::new(router);
        let service = service_fn(move |request| router.answer(request).map(Ok::<_, Infallible>));
        Server::builder()
            .initial_stream_window_size(WINDOW_BYTES)
            .initial_connection_window_size(WINDOW_BYTES)
            .serve_with_incoming_shutdown(service, self.incoming, stop.cancelled_owned())
            .await
            .map_err(io::Error::other)
    }
}
