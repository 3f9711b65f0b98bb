//! An MCP server, through which the user's own agent makes games.

mod server;
mod tools;

use anyhow::{Context, Result};
use opengame_publish::Workspace;
use rmcp::ServiceExt;
use rmcp::service::ServerInitializeError;
use std::path::Path;
use std::time::Duration;

/// Long enough for a cancelled playtest to end its browser.
const TIME_TO_STOP: Duration = Duration::from_secs(5);

/// Speaks MCP on standard input and output until the client leaves. It touches no game outside the workspace.
pub fn serve(workspace: Workspace, home: &Path) -> Result<()> {
    // On one thread, calls begin in the order in which they were sent.
    let runtime = tokio::runtime::Builder::new_current_thread().enable_all().build()?;
    let result = runtime.block_on(async {
        match server::Server::new(workspace, home).serve(rmcp::transport::stdio()).await {
            Ok(running) => running.waiting().await.map(drop).context("the server failed"),
            Err(ServerInitializeError::ConnectionClosed(_)) => Ok(()),
            Err(error) => Err(error).context("the client did not open an MCP session"),
        }
    });
    runtime.shutdown_timeout(TIME_TO_STOP);
    result
}
