//! Calling a service.

use http::uri::PathAndQuery;
use tonic::client::Grpc;
use tonic::transport::{Channel, Endpoint};
use tonic::{Request, Status, Streaming};
use tonic_prost::ProstCodec;

use super::{MAX_MESSAGE_BYTES, Message, WINDOW_BYTES};
use crate::proto::Method;

/// A connection that opens on first use. Clones share it.
#[derive(Clone)]
pub struct Client(Channel);

impl Client {
    /// A client of the server at `address`, which is `HOST:PORT`.
    pub fn new(address: &str) -> Result<Self, Status> {
        let endpoint = Endpoint::from_shared(format!("http://{address}"))
            .map_err(|_| Status::invalid_argument(format!("`{address}` is not an address")))?;
        let endpoint = endpoint
            .initial_stream_window_size(WINDOW_BYTES)
            .initial_connection_window_size(WINDOW_BYTES)
            .http2_max_header_list_size(WINDOW_BYTES); // The text of an error travels as a header.
        Ok(Self(endpoint.connect_lazy()))
    }

    /// Calls a method that gives one response.
    pub async fn call<Q: Message, R: Message>(
        &self,
        method: Method<Q, R>,
        request: Q,
    ) -> Result<R, Status> {
        let path = PathAndQuery::from_static(method.path);
        let mut grpc = self.ready().await?;
        Ok(grpc.unary(Request::new(request), path, ProstCodec::default()).await?.into_inner())
    }

    /// Calls a method that gives a stream of responses.
    pub async fn stream<Q: Message, R: Message>(
        &self,
        method: Method<Q, R>,
        request: Q,
    ) -> Result<Streaming<R>, Status> {
        let path = PathAndQuery::from_static(method.path);
        let mut grpc = self.ready().await?;
        let response = grpc.server_streaming(Request::new(request), path, ProstCodec::default());
        Ok(response.await?.into_inner())
    }

    async fn ready(&self) -> Result<Grpc<Channel>, Status> {
        let mut grpc = Grpc::new(self.0.clone()).max_decoding_message_size(MAX_MESSAGE_BYTES);
        grpc.ready().await.map_err(|error| Status::unavailable(error.to_string()))?;
        Ok(grpc)
    }
}
