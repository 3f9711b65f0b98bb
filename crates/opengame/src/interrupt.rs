//! Ctrl-C ends a job in good order, so that it can be resumed. A second one ends the process at once.

use anyhow::Result;
use tokio_util::sync::CancellationToken;

/// What a shell reports for a process that SIGINT ended.
const INTERRUPTED: i32 = 130;

pub fn on_ctrl_c() -> Result<CancellationToken> {
    let (runtime, token) =
        (tokio::runtime::Builder::new_current_thread().enable_io().build()?, CancellationToken::new());
    let cancel = token.clone();
    std::thread::spawn(move || {
        while runtime.block_on(tokio::signal::ctrl_c()).is_ok() {
            if cancel.is_cancelled() {
                std::process::exit(INTERRUPTED);
            }
            cancel.cancel();
        }
    });
    Ok(token)
}
