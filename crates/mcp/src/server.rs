//! The protocol: the list of tools, and each call's turn, progress and cancellation.

use crate::tools::{self, Context, Lessons};
use base64::prelude::{BASE64_STANDARD, Engine};
use opengame_agent::guest::{Guest, Told};
use opengame_publish::Workspace;
use rmcp::model::{
    CallToolRequestParams, CallToolResponse, CallToolResult, ContentBlock, Implementation, ListToolsResult,
    PaginatedRequestParams, ProgressNotificationParam, ServerCapabilities, ServerConfig,
};
use rmcp::service::RequestContext;
use rmcp::{ErrorData, RoleServer, ServerHandler};
use std::path::{Path, PathBuf};
use std::sync::Arc;
use tokio::sync::{Mutex, mpsc};

pub struct Server {
    workspace: Workspace,
    home: PathBuf,
    /// Agents send several calls at once, and a game's folder takes one at a time.
    turn: Arc<Mutex<Lessons>>,
}

impl Server {
    pub fn new(workspace: Workspace, home: &Path) -> Self {
        Self { workspace, home: home.into(), turn: Arc::default() }
    }
}

impl ServerHandler for Server {
    fn get_info(&self) -> ServerConfig {
        ServerConfig::new(ServerCapabilities::builder().enable_tools().build())
            .with_server_info(Implementation::new("opengame", env!("CARGO_PKG_VERSION")))
            .with_instructions(include_str!("../instructions.md"))
    }

    async fn list_tools(
        &self,
        _: Option<PaginatedRequestParams>,
        request: RequestContext<RoleServer>,
    ) -> Result<ListToolsResult, ErrorData> {
        let families = Guest::new(&self.home, request.ct, &|_| {}).and_then(|guest| guest.families());
        let families = families.map_err(|error| ErrorData::internal_error(format!("{error:#}"), None))?;
        Ok(ListToolsResult::with_all_items(tools::ALL.iter().map(|tool| tool.described(&families)).collect()))
    }

    async fn call_tool(
        &self,
        call: CallToolRequestParams,
        request: RequestContext<RoleServer>,
    ) -> Result<CallToolResponse, ErrorData> {
        let Some(tool) = tools::ALL.iter().find(|tool| tool.name == call.name) else {
            return Err(ErrorData::invalid_params(format!("there is no tool \"{}\"", call.name), None));
        };
        let Some(mut lessons) = request.ct.run_until_cancelled(self.turn.clone().lock_owned()).await else {
            return Err(ErrorData::invalid_request("the call was cancelled", None));
        };
        let (workspace, home, cancel) = (self.workspace.clone(), self.home.clone(), request.ct.clone());
        let (sender, mut messages) = mpsc::unbounded_channel::<String>();
        let work = tokio::task::spawn_blocking(move || {
            let progress = |text: &str| drop(sender.send(text.into()));
            let guest = Guest::new(&home, cancel, &progress)?;
            let mut context = Context { workspace, guest, lessons: &mut lessons };
            (tool.run)(&mut context, &serde_json::to_string(&call.arguments.unwrap_or_default())?)
        });

        let (token, mut count) = (request.meta.get_progress_token(), 0.0);
        while let Some(message) = messages.recv().await {
            count += 1.0;
            if let Some(token) = token.clone().filter(|_| !request.ct.is_cancelled()) {
                let progress = ProgressNotificationParam::new(token, count).with_message(message);
                // A client that has gone is noticed by the transport.
                let _ = request.peer.notify_progress(progress).await;
            }
        }
        let told = work.await.unwrap_or_else(|panic| Err(panic.into()));
        Ok(result_of(told.unwrap_or_else(|error| Told { is_refusal: true, ..format!("{error:#}").into() })).into())
    }
}

/// A refusal is a result, not an error of the protocol, so that the agent reads it.
fn result_of(Told { text, images, is_refusal }: Told) -> CallToolResult {
    let images = images.into_iter().map(|image| ContentBlock::image(BASE64_STANDARD.encode(image.bytes), image.mime));
    let content = [ContentBlock::text(text.trim())].into_iter().chain(images).collect();
    if is_refusal { CallToolResult::error(content) } else { CallToolResult::success(content) }
}
