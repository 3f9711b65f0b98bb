//! A web server that only this machine can reach, and only by the server's own address.

use anyhow::Result;
use axum::Router;
use axum::extract::{Request, State};
use axum::http::{HeaderValue, StatusCode, header};
use axum::middleware::{self, Next};
use axum::response::{IntoResponse, Response};
use opengame_files::BadInput;
use std::net::{Ipv4Addr, TcpListener};
use tokio_util::sync::CancellationToken;

/// It has a thread of its own, and ends when it is dropped.
#[derive(Debug)]
pub struct Loopback {
    port: u16,
    pub(crate) stop: CancellationToken,
}

impl Loopback {
    /// Port 0 takes any free one. A request with another `Host` or `Origin` never reaches the routes.
    pub fn start(port: u16, routes: Router) -> Result<Self> {
        let socket = TcpListener::bind((Ipv4Addr::LOCALHOST, port))
            .map_err(|error| BadInput(format!("cannot listen on port {port}: {error}")))?;
        socket.set_nonblocking(true)?;
        let server = Self { port: socket.local_addr()?.port(), stop: CancellationToken::new() };
        let (routes, stop) = (routes.layer(middleware::from_fn_with_state(server.port, guard)), server.stop.clone());
        let runtime = tokio::runtime::Builder::new_current_thread().enable_all().build()?;
        std::thread::spawn(move || {
            let serve = async { axum::serve(tokio::net::TcpListener::from_std(socket)?, routes).await };
            runtime.block_on(stop.run_until_cancelled(serve))
        });
        Ok(server)
    }

    /// It ends in a slash.
    pub fn url(&self) -> String {
        format!("http://127.0.0.1:{}/", self.port)
    }
}

impl Drop for Loopback {
    fn drop(&mut self) {
        self.stop.cancel();
    }
}

/// Another site can point a name of its own at 127.0.0.1, but its requests then carry that name.
async fn guard(State(port): State<u16>, request: Request, next: Next) -> Response {
    let is_ours = |scheme: &str, value: &HeaderValue| {
        ["127.0.0.1", "localhost"].iter().any(|name| *value == format!("{scheme}{name}:{port}"))
    };
    let headers = request.headers();
    if !headers.get(header::HOST).is_some_and(|host| is_ours("", host))
        || !headers.get(header::ORIGIN).is_none_or(|origin| is_ours("http://", origin))
    {
        return (StatusCode::FORBIDDEN, "This server answers only its own pages, at its own address.").into_response();
    }
    let added = [(header::CACHE_CONTROL, "no-store"), (header::X_CONTENT_TYPE_OPTIONS, "nosniff")];
    (added, next.run(request).await).into_response()
}
