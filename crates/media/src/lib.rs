//! Pictures, animation and music from paid providers. The results go into the game's `painted/` folder, from which
//! `opengame_assets::make` works with no network.

mod allowance;
mod artist;
mod composer;
mod config;
mod endpoint;
mod prompt;
mod provider;
mod task;
mod video;

pub use artist::Artist;
pub use config::{configured, configured_from};
