//! Serves a game while it is changed, and exports it.

mod export;
mod loopback;
mod page;
mod server;
mod watch;
mod workspace;

pub use export::{Export, Format, export, export_to};
pub use loopback::Loopback;
pub use server::GameServer;
pub use workspace::Workspace;

/// Opens an address in the user's own browser, and does not wait for it.
pub fn open_in_browser(url: &str) -> std::io::Result<()> {
    open::that_detached(url)
}
