//! Who may call the API. `Loopback` has already checked `Host` and `Origin`.

use anyhow::Result;
use axum::extract::{Request, State};
use axum::http::{HeaderMap, StatusCode, header};
use axum::middleware::{self, Next};
use axum::response::{IntoResponse, Response};
use axum::routing::post;
use axum::{Json, Router};
use std::sync::{Arc, Mutex};
use subtle::ConstantTimeEq;

const REFUSAL: (StatusCode, &str) = (StatusCode::UNAUTHORIZED, "Open the link that `opengame studio` printed.");

pub struct Gate {
    token: String,
    /// Can be traded for the token, once.
    ticket: Mutex<Option<String>>,
}

pub fn secret() -> Result<String> {
    Ok(format!("{:016x}{:016x}", getrandom::u64()?, getrandom::u64()?))
}

impl Gate {
    pub fn new() -> Result<Self> {
        Ok(Self { token: secret()?, ticket: Mutex::default() })
    }

    pub fn token(&self) -> &str {
        &self.token
    }

    pub fn issue_ticket(&self) -> Result<String> {
        Ok(self.ticket.lock().expect("no panic holds it").insert(secret()?).clone())
    }

    pub fn guard(self: Arc<Self>, api: Router) -> Router {
        api.layer(middleware::from_fn_with_state(self.clone(), admit)).route("/session", post(trade).with_state(self))
    }
}

fn bears(headers: &HeaderMap, secret: &str) -> bool {
    let given = headers.get(header::AUTHORIZATION).and_then(|value| value.as_bytes().strip_prefix(b"Bearer "));
    given.is_some_and(|given| given.ct_eq(secret.as_bytes()).into())
}

async fn admit(State(gate): State<Arc<Gate>>, request: Request, next: Next) -> Response {
    if bears(request.headers(), &gate.token) { next.run(request).await } else { REFUSAL.into_response() }
}

async fn trade(State(gate): State<Arc<Gate>>, headers: HeaderMap) -> Response {
    let ticket = gate.ticket.lock().expect("no panic holds it").take_if(|ticket| bears(&headers, ticket));
    if ticket.is_some() || bears(&headers, &gate.token) {
        Json(&gate.token).into_response()
    } else {
        REFUSAL.into_response()
    }
}
