//! Ctrl-C or SIGTERM ends a job in good order, so that it can be resumed. A second one ends the process at once.
//!
//! SIGHUP is left alone, since catching it would undo `nohup`. A job can be resumed after it too, as after a crash.

use anyhow::Result;
use tokio_util::sync::CancellationToken;

/// What a shell reports for a process that SIGINT ended.
const INTERRUPTED: i32 = 130;

pub fn on_ctrl_c() -> Result<CancellationToken> {
    let (runtime, token) =
        (tokio::runtime::Builder::new_current_thread().enable_io().build()?, CancellationToken::new());
    let (mut interrupts, mut requests_to_end) = runtime.block_on(async {
        #[cfg(unix)]
        let signals = {
            use tokio::signal::unix::{SignalKind, signal};
            (signal(SignalKind::interrupt())?, signal(SignalKind::terminate())?)
        };
        #[cfg(windows)]
        let signals = (tokio::signal::windows::ctrl_c()?, tokio::signal::windows::ctrl_break()?);
        anyhow::Ok(signals)
    })?;
    let cancel = token.clone();
    std::thread::spawn(move || {
        loop {
            runtime.block_on(async {
                tokio::select! { _ = interrupts.recv() => {}, _ = requests_to_end.recv() => {} }
            });
            if cancel.is_cancelled() {
                std::process::exit(INTERRUPTED);
            }
            cancel.cancel();
        }
    });
    Ok(token)
}
