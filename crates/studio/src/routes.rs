//! The API that the page calls. An error is its message, as plain text.

use crate::Studio;
use crate::changes::{Change, Painting};
use crate::parts::Knob;
use anyhow::Result;
use axum::body::Bytes;
use axum::extract::{DefaultBodyLimit, FromRequest, Path, Query, Request, State};
use axum::http::{StatusCode, header};
use axum::response::{IntoResponse, Response};
use axum::routing::{get, post, put};
use axum::{Json, Router};
use opengame_files::{BadInput, decode, parse_json};
use opengame_model::{Entry, ModelError, Setup};
use opengame_publish::Format;
use serde::de::DeserializeOwned;
use serde::{Deserialize, Serialize};
use serde_json::json;
use std::sync::Arc;

/// Enough for the largest file that a game may have as an asset.
const MOST_BODY_BYTES: usize = 8 << 20;

type Shared = State<Arc<Studio>>;
type Name = Path<String>;
type Answer = Result<Response, Refusal>;

pub struct Refusal(anyhow::Error);

/// A request's body, within the limit.
struct Upload(Bytes);

/// A request's JSON, with a refusal that names the line and the key that was likely meant.
struct Body<T>(T);

impl<S: Send + Sync> FromRequest<S> for Upload {
    type Rejection = (StatusCode, String);

    async fn from_request(request: Request, state: &S) -> Result<Self, Self::Rejection> {
        let limit = MOST_BODY_BYTES >> 20;
        Bytes::from_request(request, state).await.map(Self).map_err(|error| match error.status() {
            status @ StatusCode::PAYLOAD_TOO_LARGE => (status, format!("it is larger than the limit of {limit} MB")),
            status => (status, error.body_text()),
        })
    }
}

impl<S: Send + Sync, T: DeserializeOwned> FromRequest<S> for Body<T> {
    type Rejection = (StatusCode, String);

    async fn from_request(request: Request, state: &S) -> Result<Self, Self::Rejection> {
        let Upload(bytes) = Upload::from_request(request, state).await?;
        let parsed = decode(&bytes).and_then(|text| Ok(parse_json(&text)?));
        parsed.map(Self).map_err(|error| (StatusCode::BAD_REQUEST, format!("cannot read the request: {error}")))
    }
}

pub fn api(studio: Studio) -> Router {
    Router::new()
        .route("/jobs", get(jobs))
        .route("/model", get(describe_model).put(save_model).delete(forget_model))
        .route("/model/test", post(test_model))
        .route("/games", get(gallery).post(make))
        .route("/games/{name}", get(game))
        .route("/games/{name}/file", get(file))
        .route("/games/{name}/edit", post(edit))
        .route("/games/{name}/repair", post(repair))
        .route("/games/{name}/cancel", post(cancel))
        .route("/games/{name}/resume", post(resume))
        .route("/games/{name}/prove", post(prove))
        .route("/games/{name}/back", post(go_back))
        .route("/games/{name}/tuning", post(tune))
        .route("/games/{name}/map", post(paint))
        .route("/games/{name}/asset", put(replace_asset).delete(restore_asset))
        .route("/games/{name}/export", post(export))
        .layer(DefaultBodyLimit::max(MOST_BODY_BYTES))
        .with_state(Arc::new(studio))
}

#[derive(Deserialize)]
struct After {
    after: u64,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct Idea {
    idea: String,
    #[serde(default)]
    offline: bool,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct Edit {
    request: String,
}

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct Back {
    to: u32,
}

#[derive(Deserialize)]
struct File {
    path: String,
}

async fn jobs(State(studio): Shared, Query(After { after }): Query<After>) -> Answer {
    Ok(Json(studio.jobs.after(after).await.map_err(Refusal)?).into_response())
}

async fn describe_model(State(studio): Shared) -> Answer {
    answer(move || {
        let mut described = json!(Setup::new(&studio.settings.home).describe(studio.settings.model.as_deref()));
        described["in_use"] = json!(studio.models().ok().flatten().map(|models| models.main.name()));
        Ok(described)
    })
    .await
}

async fn save_model(State(studio): Shared, Json(entry): Json<Entry>) -> Answer {
    answer(move || Ok(Setup::new(&studio.settings.home).save(&entry)?)).await
}

async fn test_model(State(studio): Shared, Json(entry): Json<Entry>) -> Answer {
    answer(move || Ok(Setup::new(&studio.settings.home).test(&entry)?)).await
}

async fn forget_model(State(studio): Shared) -> Answer {
    answer(move || Ok(Setup::new(&studio.settings.home).forget()?)).await
}

async fn gallery(State(studio): Shared) -> Answer {
    answer(move || Ok(json!({"folder": studio.workspace.root().to_string_lossy(), "games": studio.gallery()?}))).await
}

async fn make(State(studio): Shared, Body(Idea { idea, offline }): Body<Idea>) -> Answer {
    answer(move || Ok(json!({"name": studio.make(idea, offline)?}))).await
}

async fn game(State(studio): Shared, Path(name): Name) -> Answer {
    answer(move || studio.game(&name)).await
}

async fn file(State(studio): Shared, Path(name): Name, Query(File { path }): Query<File>) -> Answer {
    let (mime, bytes) = blocking(move || studio.media(&name, &path)).await?;
    Ok(([(header::CONTENT_TYPE, mime)], bytes).into_response())
}

async fn edit(State(studio): Shared, Path(name): Name, Body(Edit { request }): Body<Edit>) -> Answer {
    answer(move || studio.edit(&name, request)).await
}

async fn repair(State(studio): Shared, Path(name): Name) -> Answer {
    answer(move || studio.repair(&name)).await
}

async fn cancel(State(studio): Shared, Path(name): Name) -> Json<()> {
    studio.jobs.cancel(&name);
    Json(())
}

async fn resume(State(studio): Shared, Path(name): Name) -> Answer {
    answer(move || studio.resume(&name)).await
}

async fn prove(State(studio): Shared, Path(name): Name) -> Answer {
    answer(move || studio.change(&name, None)).await
}

async fn go_back(State(studio): Shared, Path(name): Name, Body(Back { to }): Body<Back>) -> Answer {
    answer(move || studio.change(&name, Some(Change::GoBack(to)))).await
}

async fn tune(State(studio): Shared, Path(name): Name, Body(knobs): Body<Vec<Knob>>) -> Answer {
    answer(move || studio.change(&name, Some(Change::Tune(knobs)))).await
}

async fn paint(State(studio): Shared, Path(name): Name, Body(painting): Body<Painting>) -> Answer {
    answer(move || studio.change(&name, Some(Change::Paint(painting)))).await
}

async fn replace_asset(
    State(studio): Shared,
    Path(name): Name,
    Query(File { path }): Query<File>,
    Upload(body): Upload,
) -> Answer {
    answer(move || studio.change(&name, Some(Change::Replace(path, Some(body.into()))))).await
}

async fn restore_asset(State(studio): Shared, Path(name): Name, Query(File { path }): Query<File>) -> Answer {
    answer(move || studio.change(&name, Some(Change::Replace(path, None)))).await
}

/// `path` is the name that the download will have, and gives only the format.
async fn export(State(studio): Shared, Path(name): Name, Query(File { path }): Query<File>) -> Answer {
    let bytes = blocking(move || studio.export(&name, Format::of(path.as_ref())?)).await?;
    // Not as HTML, which a blob of it would run on the studio's origin.
    Ok(([(header::CONTENT_TYPE, "application/octet-stream")], bytes).into_response())
}

async fn answer<T: Serialize + Send + 'static>(work: impl FnOnce() -> Result<T> + Send + 'static) -> Answer {
    Ok(Json(blocking(work).await?).into_response())
}

pub async fn blocking<T: Send + 'static>(work: impl FnOnce() -> Result<T> + Send + 'static) -> Result<T, Refusal> {
    tokio::task::spawn_blocking(work).await.map_err(|error| Refusal(error.into()))?.map_err(Refusal)
}

impl IntoResponse for Refusal {
    fn into_response(self) -> Response {
        let is_the_users = self.0.is::<BadInput>() || self.0.is::<ModelError>();
        let status = if is_the_users { StatusCode::BAD_REQUEST } else { StatusCode::INTERNAL_SERVER_ERROR };
        (status, format!("{:#}", self.0)).into_response()
    }
}
